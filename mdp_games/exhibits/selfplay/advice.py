"""The network's policy beside the search's, a simulation at a time."""

from collections.abc import Iterator
from math import sqrt
from random import Random
from typing import Any, NamedTuple

from ..._support.words import count
from ...games.tictactoe import MARKS, SQUARES, Grid
from ...players.guided_search import Node, favourite, puct, simulate
from ...solvers.pricing import pricer
from ...ui import Choice, Moment, Number, Parts, Stepper, figure, percent, stages
from ...ui.html import Markup, aside, div, note, table, tag
from .grids import lettered_grid, require_learner

POSITIONS = {"X.O.X....": "A threat", "X...O...X": "The trap", "....X....": "The opening"}
LESSONS = 1, 3, 10, 50  # steps of learning, at which the network is shown


class Shown(NamedTuple):
    root: Node
    priors: dict[int, float]  # These leave the root's behind, once the network starts to learn.
    picked: int | None = None
    learning: bool = False


class AdviceStepper(Stepper):
    """One search by a descendant of an untrained `AlphaZero`, and what the network learns of it."""

    title = "The network beside the search"

    def __init__(self, player: Any) -> None:
        self.family = [require_learner(player)]
        self.cells, self.generation = next(iter(POSITIONS)), 0
        self.c, self.simulations = player.settings.c, 25
        self.restart()

    @property
    def s(self) -> Grid:
        return Grid(self.cells, (9 - self.cells.count(".")) % 2)

    @property
    def player(self) -> Any:
        while len(self.family) <= self.generation:
            self.family.append(self.family[-1].trained())
        return self.family[self.generation]

    def steps(self) -> Iterator[Moment]:
        player, s, rng = self.player, self.s, Random(0)
        root = Node(*player.guess(s))
        opening = f"{MARKS[s.turn]} is to move. The network likes the {SQUARES[favourite(root)]}."
        yield Moment(opening, Shown(root, root.P))
        for n in range(1, self.simulations + 1):
            a, news = puct(root, self.c), self._journey(root)
            value = simulate(player.game, s, root, player.guess, self.c, rng)
            news = f"Simulation {n}: {news} {figure(value, 2, sign=True)} to {MARKS[s.turn]}."
            if done := n == self.simulations:
                news += f" The search has chosen the {SQUARES[favourite(root)]}."
            yield Moment(news, Shown(root, root.P, a), pause=done)
        yield from self._lessons(root)

    def _journey(self, node: Node) -> str:
        """The line that the next simulation will take, in words."""
        game, s, moves = self.player.game, self.s, []
        while True:
            a = puct(node, self.c)
            moves.append(f"{MARKS[s.turn]} {SQUARES[a]}")
            s = game.result(s, a)
            if s not in node.children:
                end = "The network values that at" if game.actions(s) else "That ends the game, at"
                return f"{', '.join(moves)}. {end}"
            node = node.children[s]

    def _lessons(self, root: Node) -> Iterator[Moment]:
        """No game is played here, so the value's target is left at what the network said."""
        pi = {a: n / self.simulations for a, n in root.N.items()}
        a = favourite(root)
        for n in LESSONS:
            player = self.player.using(steps=n, alpha=0.005).taught([(self.s, pi, root.value)])
            priors, _ = player.guess(self.s)
            news = (
                f"After {count(n, 'step')} of learning, the network gives the {SQUARES[a]} "
                f"{percent(priors[a])}. The search gave it {percent(pi[a])}."
            )
            yield Moment(news, Shown(root, priors, learning=True), last=n == LESSONS[-1])

    def picture(self, shown: Shown) -> Markup:
        root, total = shown.root, sum(shown.root.N.values())
        shares = {a: n / max(total, 1) for a, n in root.N.items()}
        sides = [
            ("The network", shown.priors, None, "before any search"),
            ("The search", shares, shown.picked, f"of {count(total, 'visit')}"),
        ]
        if shown.learning:
            sides[0] = "The network", shown.priors, None, "as it learns"
        grids = (
            div(
                "mdp-zero-side",
                tag("b", title),
                lettered_grid(self.s, title, {a: percent(p[a]) for a in p}, p, picked),
                aside(caption),
            )
            for title, p, picked, caption in sides
        )
        now = "Learn" if shown.learning else "Search" if total else "Guess"
        return stages("Stages", ["Guess", "Search", "Learn"], now), div("mdp-zero-pair", grids)

    def panels(self) -> Parts:
        root, truth = self.shown.root, pricer(self.player.game).outcomes(self.s)
        weight = self.c * sqrt(1 + sum(root.N.values()))
        next_move = puct(root, self.c) if sum(root.N.values()) < self.simulations else None

        def cells(a: int) -> list[Any]:
            U = figure(root.Q[a] + weight * root.P[a] / (1 + root.N[a]), 2)
            score = tag("mark", U) if a == next_move else U
            P, Q = figure(root.P[a], 2), figure(root.Q[a], 2)
            return [SQUARES[a], P, root.N[a], Q, score, truth[a]]

        head = ["Move", "P", "N", "Q", "U", "Truth"]
        yield table("The root", head, map(cells, root.P), "is-tight mdp-zero-tally")
        yield note("The move with the highest U is tried next. The search cannot see the truth.")

    def settings(self) -> Parts:
        yield Choice("cells", "Position", POSITIONS, place="front")
        yield Choice("generation", "Generation", (0, 1, 3), place="front")
        yield Number("simulations", "Simulations", 1, 200)
        yield Number("c", "Exploration, c", 0, 10, 0.5)
