"""Outcome classes on a position graph: labelled by the reader, or by the recursion."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from itertools import pairwise

from ..._support.words import capital, count
from ...boards.pieces.position_graph import GameGraph, Games, named_games, stamped
from ...game import State
from ...solvers.combinatorial.outcomes import outcome_class
from ...ui import Choice, Moment, Parts, Refused, Scene, Stepper
from ...ui.graph import Node
from ...ui.html import Html, Markup, button, note

OUTCOMES = {"N": "win", "P": "loss"}


class _OutcomeGraph(Scene):
    """A choice of games and, where a game has both, of endings."""

    known: dict[State, str]
    graph: GameGraph

    def __init__(self, games: Games) -> None:
        self.games = named_games(games)
        for game in self.games.values():
            outcome_class(game, GameGraph(game).start)
        self._choose(next(iter(self.games)))
        self.restart()

    def _choose(self, name: str) -> None:
        self.chosen, self.game = name, self.games[name]

    def settings(self) -> Parts:
        if len(self.games) > 1:
            yield Choice("chosen", "Game", self.games.keys(), apply=self._choose, place="front")
        if is_dataclass(self.game) and "last_loses" in vars(self.game):
            endings = {True: "Misère: it loses", False: "Normal: it wins"}
            yield Choice("last_loses", "The last move", endings, of="game", place="front")

    def _picture(self, current: State | None, path: list[State]) -> Html:
        """The graph, with the arrows out of the current position, and along a path, picked out."""
        steps = set(pairwise(path))

        def dress(s: State, node: Node) -> Node:
            stamp = self.known.get(s, "?" if s in path else None)
            return stamped(node, stamp, OUTCOMES.get(stamp or ""), s == current and "is-current")

        def arrow_class(s: State, t: State) -> str | None:
            if self.known.get(s) == "N" and self.known.get(t) == "P":
                return "is-win"
            if (s, t) in steps or (s == current and s not in path):
                return "is-current"
            return None if current is None else "is-faint"

        summary = f"{count(len(self.graph.states), 'position')}, {len(self.known)} labelled"
        return self.graph.draw(summary, dress, arrow_class)

    def _because(self, s: State) -> str:
        """Why a position has its label, in terms of the labels one move on."""
        if not self.graph.moves[s]:
            winner = "next" if self.known[s] == "N" else "previous"
            return f"the game is over, and the {winner} player has won"
        if self.known[s] == "P":
            return "every move leads to an N position"
        escape = next(t for t in self.graph.moves[s] if self.known.get(t) == "P")
        return f"a move leads to a P position ({self.graph.name(escape)})"


class LabelTheGraph(_OutcomeGraph):
    """The reader labels each position N or P. `games` is one small game, or {name: game}.

    >>> from mdp_games.games import Chomp
    >>> board = LabelTheGraph(Chomp(2, 2))
    >>> board.news
    'Choose a position whose winner you can be sure of.'
    """

    title = "Label the position graph"

    def restart(self) -> None:
        self.graph, self.known, self.picked = GameGraph(self.game), {}, None
        self.news = "Choose a position whose winner you can be sure of."

    @property
    def over(self) -> bool:
        return len(self.known) == len(self.graph.states)

    def stage(self) -> Html:
        return self._picture(self.picked, [])

    def actions(self) -> Parts:
        ready = self.picked is not None and self.picked not in self.known
        yield button("N: next wins", "label:N" if ready else None)
        yield button("P: previous wins", "label:P" if ready else None)
        yield button("Reset", "reset")

    def on_pick(self, number: str) -> None:
        s = self.picked = self.graph.states[int(number)]
        name, moves = capital(self.graph.name(s)), len(self.graph.moves[s])
        if s in self.known:
            self.news = f"{name}: {self.known[s]}, because {self._because(s)}."
        else:
            ahead = [self.known.get(t, "?") for t in self.graph.moves[s]]
            leads = f"{count(moves, 'move')}, to {', '.join(ahead)}" if moves else "no moves"
            self.news = f"{name}: {leads}. Is it N or P?"

    def on_label(self, label: str) -> None:
        s = self.picked
        ahead = [self.known.get(t) for t in self.graph.moves[s]]
        if None in ahead and "P" not in ahead:
            raise Refused("That would be a guess. First label the positions that it leads to.")
        if label != outcome_class(self.graph.game, s):
            if not ahead:
                raise Refused("Not quite. The previous player made the last move. Did that win?")
            raise Refused("Not quite. Can the next player hand over a P position?")
        self.known[s] = label
        self.news = f"Yes: {label}, because {self._because(s)}."
        if self.over:
            self.picked, start = None, self.known[self.graph.start]
            self.news += f" All done: the start is {start}, and the thick arrows are winning moves."


class OutcomeRecursion(_OutcomeGraph, Stepper):
    """`classify` at work, one call at a time. `games` is one small game, or {name: game}.

    >>> from mdp_games.games import Chomp
    >>> board = OutcomeRecursion(Chomp(2, 3))
    >>> board.news
    'The question: rows of 3 and 3. Is that N or P?'
    """

    title = "The outcome-class recursion"
    pace = 900

    def restart(self) -> None:
        self.graph, self.known, self.calls = GameGraph(self.game), {}, 0
        self.question = self.graph.start
        super().restart()

    def on_pick(self, number: str) -> None:
        """A new question. What is known already is remembered."""
        self.question = self.graph.states[int(number)]
        super().restart()

    def steps(self) -> Iterator[Moment]:
        s = self.question
        yield Moment(f"The question: {self.graph.name(s)}. Is that N or P?", [s])
        for moment in self._classify([s]):
            if s not in self.known:
                yield moment
        spare = len(self.graph.states) - len(self.known)
        saving = f" It did not need the other {count(spare, 'position')}." if spare else ""
        yield Moment(moment.news + saving, [s], last=True)

    def _classify(self, path: list[State]) -> Iterator[Moment]:
        """The same calls as `classify`, in the same order. The path holds those that wait."""
        s, self.calls = path[-1], self.calls + 1
        name = capital(self.graph.name(s))
        if s in self.known:
            yield Moment(f"{name}: already known to be {self.known[s]}.", path)
            return
        if self.graph.moves[s]:
            yield Moment(f"{name}: not known yet. Try its moves in turn, looking for a P.", path)
        for t in self.graph.following(s):
            yield from self._classify([*path, t])
            if self.known[t] == "P":
                break
        self.known[s] = outcome_class(self.game, s)
        yield Moment(f"{name}: {self.known[s]}, because {self._because(s)}.", path)

    def picture(self, path: list[State]) -> Markup:
        tally = f"{count(self.calls, 'call')} so far, {count(len(self.known), 'label')} remembered"
        return self._picture(path[-1], path if self.calls and not self.over else []), note(tally)
