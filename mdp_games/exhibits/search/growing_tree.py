"""Monte Carlo tree search on tic-tac-toe, drawn as it grows."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple

from ..._support.arguments import brief
from ..._support.words import capital, count, series
from ...chance import Seed, generator
from ...game import Game
from ...games.tictactoe import EMPTY, MARKS, SQUARES, Grid, TicTacToe
from ...players.bandit import upper_bounds
from ...players.tree_search import TreeSearch
from ...solvers.combinatorial.moves import prospects
from ...ui import Moment, Number, Parts, Stepper, figure, stages
from ...ui.html import Html, Markup, button, join, lettering, moved, note, path, svg, tag

Moves = tuple[int, ...]

TRAP = "X...O...X"
MOST_MOVES, BUDGET = 6, 1_000
WIDTH, HEIGHT, CARD = 360, 256, 42
LEVELS = 25, 88, 178, 206, 224, 238, 250  # how far down each move is drawn
PHASES = "Select", "Expand", "Play out", "Back up"
BACK_UP = len(PHASES) - 1


class Line(NamedTuple):
    grid: Grid
    moves: Moves = ()


@dataclass(frozen=True)
class Unmerged(Game):
    """Tic-tac-toe in which the order of the moves is remembered, so the tree is a true tree."""

    grid: Grid
    rules = TicTacToe()

    @property
    def start(self) -> Line:
        return Line(self.grid)

    def actions(self, s: Line) -> tuple[int, ...]:
        return self.rules.actions(s.grid)

    def result(self, s: Line, square: int) -> Line:
        return Line(self.rules.result(s.grid, square), (*s.moves, square))

    def score(self, s: Line, seat: int) -> int:
        return self.rules.score(s.grid, seat)

    def turn(self, s: Line) -> int:
        return s.grid.turn

    def after(self, moves: Moves) -> Line:
        return self.result(self.after(moves[:-1]), moves[-1]) if moves else self.start


def little_grid(grid: Grid, newest: int | None, x: float, y: float, cls: str = "") -> Html:
    """A position, CARD wide, about the point (x, y), with its newest mark picked out."""
    shapes = [
        tag("rect", x=-21, y=-21, width=CARD, height=CARD, rx=4),
        path("M-6.5-18v36m13 0v-36M-18-6.5h36m0 13h-36", "mdp-grow-lines"),
    ]
    for i, cell in enumerate(grid.cells):
        cx, cy = 13 * (i % 3 - 1), 13 * (i // 3 - 1)
        kind = ["mdp-grow-mark", i == newest and "is-newest"]
        if i == newest:
            shapes.append(path(f"M{cx - 6} {cy - 6}h12v12h-12z", "mdp-grow-spot"))
        if cell == "X":
            shapes.append(path(f"M{cx - 3.5} {cy - 3.5}l7 7m0-7l-7 7", kind))
        elif cell == "O":
            shapes.append(tag("circle", cx=cx, cy=cy, r=3.8, cls=kind))
    return moved(round(x, 1), y, shapes, cls=["mdp-grow-card", cls])


class GrowingTree(Stepper):
    """Grow a search tree from a tic-tac-toe position, given as nine characters, row by row.

    >>> board = GrowingTree("X...O...X", seed=1)
    >>> _ = board.click("rollouts:100")
    >>> board.tree.rollouts
    100
    """

    title = "A growing search tree"
    pace = 150
    leap = 0  # the rollouts that the next step is to finish, if not one phase of one

    def __init__(self, cells: str = TRAP, seed: Seed = None) -> None:
        if not isinstance(cells, str) or len(cells) != 9 or set(cells) - {*MARKS, EMPTY}:
            raise ValueError(f"a position is nine of X, O and '.', as {TRAP!r}, not {brief(cells)}")
        self.game = Unmerged(Grid(cells, cells.count("X") - cells.count("O")))
        self.moves = self.game.actions(self.game.start)
        if self.game.grid.turn not in (0, 1) or not 1 <= len(self.moves) <= MOST_MOVES:
            raise ValueError(
                f"{cells!r} must be an unfinished game, begun by X, with at most {MOST_MOVES} "
                "empty squares"
            )
        self.rng, self.c, self.mark = generator(seed, "board"), 1.4, MARKS[self.game.grid.turn]
        self.restart()

    def steps(self) -> Iterator[Moment]:
        player = TreeSearch(BUDGET, self.rng, exploration=self.c)
        self.tree = player.tree(self.game, self.game.start)
        self.phase = BACK_UP
        self.inside: Moves = ()  # the latest iteration's moves in the tree,
        self.played: Moves = ()  # and all of them
        self._take_stock()
        yield Moment(
            f"{self.mark} is to move, and the tree is only a root. Step through an iteration."
        )
        while True:
            leap, self.leap = 1 + self.made // 25 if self.running else self.leap, 0
            self.phase = BACK_UP if leap else (self.phase + 1) % len(PHASES)
            while self.tree.rollouts < min(self.made + (leap or 1), BUDGET):
                steps, end = self.tree.iterate()
                self.inside, self.played = tuple(a for _, a in steps.values()), end.moves
            if self.phase == BACK_UP:
                self._take_stock()
            last = self.made == BUDGET
            news = self._verdict() if leap or last else f"{PHASES[self.phase]}. {self._story()}"
            yield Moment(news, last=last)

    def _take_stock(self) -> None:
        """Note what is to be drawn: an iteration's result must not show until it is backed up."""
        self.visits = {
            (*line.moves, a): n
            for line, tally in self.tree.tallies.items()
            for a, n in tally.pulls.items()
            if n
        }
        self.means = {a: self.tree.root.mean(a) for a in self.moves}
        self.bounds = upper_bounds(self.tree.root, self.tree.c)
        self.made = self.tree.rollouts

    def on_rollouts(self, n: str) -> None:
        self.leap = int(n)
        self.on_step()

    def _known(self) -> Moves:
        """The part of the latest iteration that was already in the tree."""
        return self.inside if self.inside in self.visits else self.inside[:-1]

    def _told(self, moves: Moves, start: int = 0) -> str:
        turn = self.game.grid.turn + start
        return series([f"{MARKS[(turn + i) % 2]} {SQUARES[a]}" for i, a in enumerate(moves)])

    def _story(self) -> str:
        known, new = self._known(), self.inside != self._known()
        score = self.game.score(self.game.after(self.played), self.game.grid.turn)
        if self.phase == 0:
            if not known:
                return "The root has a move that has never been tried, so we go no further."
            return f"Take the highest bound at each step: {self._told(known)}."
        if self.phase == 1:
            if not new:
                return "The game has ended inside the tree, so there is nothing to add."
            return f"Try a new move, {self._told(self.inside[-1:], len(known))}, and add its node."
        if self.phase == 2:
            rest = count(len(self.played) - len(self.inside), "random move")
            ending = {1: "wins", 0: "draws", -1: "loses"}[score]
            return f"After {rest}, {self.mark} {ending}."
        other = MARKS[1 - self.game.grid.turn]
        return (
            f"Along the path, {self.mark}’s moves are credited with {figure(score, sign=True)} and "
            f"{other}’s with {figure(-score, sign=True)}."
        )

    def _verdict(self) -> str:
        ends, choices = prospects(self.game.rules, self.game.grid), list(self.tree.choice())
        told = f"After {count(self.made, 'rollout')} it would mark the {SQUARES[choices[0]]}."
        return f"{told} With best play, that is a {ends[choices[0]]}."

    def actions(self) -> Parts:
        yield from super().actions()
        for n in 1, 100:
            yield button(count(n, "rollout"), None if self.over else f"rollouts:{n}")

    def settings(self) -> Parts:
        yield Number("c", "Exploration, c", 0, 5, 0.1, slider=True)

    def picture(self, shown: None) -> Markup:
        phases = stages("The phases", PHASES, PHASES[self.phase] if self.played else None)
        made = note(f"{self.made:,} of {BUDGET:,} rollouts")
        return self._tree(), phases, self._strip(), made

    def _tree(self) -> Html:
        lit = self._known() if self.phase == 0 else self.inside
        edges, nodes = [], []

        def branch(s: Line, left: float, width: float) -> None:
            """Each move has a fixed share of its parent's width, so nothing shifts."""
            actions, depth = self.game.actions(s), len(s.moves)
            for i, a in enumerate(actions):
                t, share = self.game.result(s, a), width / len(actions)
                n, on = self.visits.get(t.moves, 0), lit[: depth + 1] == t.moves
                x, y = left + share * (i + 0.5), LEVELS[depth + 1]
                if n or on:
                    top = LEVELS[depth] + (69 if depth == 1 else 0)
                    thick = 0.4 + 7 * sqrt(n / max(self.made, 20)) * 0.8**depth
                    line = f"M{left + width / 2:.1f} {top}L{x:.1f} {y - (21 if not depth else 0)}"
                    edges.append(path(line, [on and "is-lit"], stroke_width=round(thick, 1)))
                    branch(t, x - share / 2, share)
                if not depth:
                    kind = "is-lit" if on else "" if n else "is-untried"
                    nodes.append(join(little_grid(t.grid, a, x, y, kind), self._figures(a, x)))
                elif on or (n and depth < 3):
                    r = 3.6 if depth == 1 else 2.6 if on else 1.3
                    nodes.append(tag("circle", cx=round(x, 1), cy=y, r=r, cls=[on and "is-lit"]))

        branch(self.game.start, 0, WIDTH)
        words = " ".join(
            f"{capital(SQUARES[a])}: {count(self.visits.get((a,), 0), 'rollout')}, "
            f"mean {figure(self.means[a], 2)}."
            for a in self.moves
        )
        key = (
            lettering(line, 2, 10 + 14 * i, cls="mdp-grow-key")
            for i, line in enumerate(("Under each move:", "rollouts, mean, bound"))
        )
        tree = tag("g", edges, cls="mdp-grow-edges"), tag("g", nodes, cls="mdp-grow-nodes")
        root = little_grid(self.game.grid, None, WIDTH / 2, LEVELS[0])
        return svg(WIDTH, HEIGHT, f"The search tree. {words}", tree, key, root, cls="mdp-grow")

    def _figures(self, a: int, x: float) -> list[Html]:
        n, bound = self.visits.get((a,), 0), self.bounds[a]
        lines = (
            f"{n:,}",
            figure(self.means[a], 2, sign=True) if n else "",
            figure(bound, 2, sign=bound < inf),
        )
        kinds = "is-count", None, "is-top" if bound == max(self.bounds.values()) else "is-bound"
        return [
            lettering(line, round(x, 1), LEVELS[1] + 35 + 14 * i, cls=kind)
            for i, (line, kind) in enumerate(zip(lines, kinds))
        ]

    def _strip(self) -> Html:
        """The latest iteration, position by position: solid in the tree, and dashed beyond it."""
        moves = (self._known(), self.inside, self.played, self.played)[self.phase]
        gap = WIDTH / MOST_MOVES
        left = (WIDTH - gap * (len(moves) - 1)) / 2
        cards = []
        for i, a in enumerate(moves):
            grid = self.game.after(moves[: i + 1]).grid
            kind = "is-lit" if i < len(self.inside) else "is-random"
            cards.append(little_grid(grid, a, left + gap * i, 23, kind))
        return svg(WIDTH, 46, f"This iteration: {self._told(moves)}.", cards, cls="mdp-grow")
