"""Retrograde analysis on a position graph: news of each win and loss travels back, move by move."""

from collections.abc import Iterator

from ..._support.words import capital, count, series
from ...boards.pieces.position_graph import GameGraph, stamped
from ...game import MOST_POSITIONS, Game, State
from ...solvers.combinatorial.positions import explore
from ...solvers.combinatorial.retrograde import Move, edge_fates, work_backwards
from ...ui import Moment, Stepper
from ...ui.graph import Node
from ...ui.html import Markup, note, tag

NO_EFFECT = "which is marked already, so nothing changes."


class TravellingNews(Stepper):
    """`work_backwards` on a small game, with its memory on show: the hopes, and the queue.

    >>> from mdp_games.games import Nim
    >>> TravellingNews(Nim(2)).news
    'The finished games are marked by the rules. Each other position has a hope for each move.'
    """

    title = "Passing the news back"
    pace = 2200

    def __init__(self, game: Game) -> None:
        self.graph = GameGraph(game, by_view=False)
        self.numbered = explore(game, game.start, MOST_POSITIONS)
        self.numbers = {s: i for i, s in enumerate(self.numbered.states)}
        self.crossings = list(work_backwards(self.numbered, edge_fates(game, self.numbered, {})))
        self.restart()

    def steps(self) -> Iterator[Moment]:
        self.fates = edge_fates(self.graph.game, self.numbered, {})
        self.crossed: list[Move] = []
        marked, opening = set(self.fates), "The finished games are marked by the rules."
        yield Moment(
            f"{opening} Each other position has a hope for each move.", last=not self.crossings
        )
        for s, t in work_backwards(self.numbered, self.fates):
            self.crossed.append((s, t))
            effect = NO_EFFECT if s in marked else self._effect(s, t)
            news = f"{capital(self._name(t))} tells {self._name(s)}, {effect}"
            marked = set(self.fates)
            if last := self.crossed == self.crossings:
                draws = count(len(self.numbers) - len(self.fates), "draw")
                news += f" There is no more news, so we stop, with {draws}."
            yield Moment(news, last=last)

    def _effect(self, s: int, t: int) -> str:
        if self._is_good(s, t):
            return f"and the news is good: that move wins. Mark it {self._stamp(s)}."
        if s in self.fates:
            return f"and the news is bad: its last hope has gone. Mark it {self._stamp(s)}."
        return f"and the news is bad. It has {count(self._hopes(s), 'hope')} left."

    def on_pick(self, number: str) -> None:
        s = self.numbers[self.graph.states[int(number)]]
        parents = [self._name(i) for i, moves in enumerate(self.numbered.moves) if s in moves]
        standing = self._stamp(s) if s in self.fates else f"{count(self._hopes(s), 'hope')} left"
        family = f"Its parents: {series(parents)}." if parents else "It has no parents."
        self.news = f"{capital(self._name(s))}: {standing}. {family}"

    def picture(self, shown: None) -> Markup:
        moves = count(sum(map(len, self.numbered.moves)), "move")
        tally = f"{len(self.crossed)} of {moves} crossed"
        untold = dict.fromkeys(t for _, t in self.crossings[len(self.crossed) :])
        waiting = [self._name(t) for t in untold if t in self.fates]
        queue = tag("p", f"The queue: {series(waiting) if waiting else 'empty'}")
        return self.graph.draw(tally, self._dress, self._arrow_class), queue, note(tally)

    def _name(self, s: int) -> str:
        return self.graph.name(self.numbered.states[s])

    def _is_good(self, s: int, t: int) -> bool:
        return self.fates[t].winner == self.numbered.turns[s]

    def _hopes(self, s: int) -> int:
        """For an unmarked position, all the news so far has been bad."""
        return len(self.numbered.moves[s]) - sum(parent == s for parent, _ in self.crossed)

    def _mark(self, s: int) -> str | None:
        return self.fates[s].mark(self.numbered.turns[s]) if s in self.fates else None

    def _stamp(self, s: int) -> str:
        mark = self._mark(s)
        return f"{mark[0].upper()}{self.fates[s].distance}" if mark else str(self._hopes(s))

    def _dress(self, state: State, node: Node) -> Node:
        s = self.numbers[state]
        told = bool(self.crossed) and s == self.crossed[-1][0]
        return stamped(node, self._stamp(s), self._mark(s), told and "is-current")

    def _arrow_class(self, tail: State, head: State) -> str | None:
        move = self.numbers[tail], self.numbers[head]
        if move not in self.crossed:
            return None
        return "is-win" if self._is_good(*move) else "is-loss"
