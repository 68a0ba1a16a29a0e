"""Win, loss or draw in any finite two-player game, found by working back from its endings.

Play may loop, games may be drawn, and a player may move twice running. Play that never ends
is a draw. `marking_sweeps` is the idea, and `work_backwards` does the same in linear time.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..._support.arguments import brief
from ...chance import Distribution, uniform
from ...game import MOST_POSITIONS, Game, State, require_game
from .positions import PositionGraph, explore

Marks = dict[State, str]  # "win", "loss" or "draw", for the player to move

OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}
RANK = {"loss": -1, "draw": 0, "win": +1}


def final_mark(game: Game, s: State) -> str:
    """How a finished game has gone for the player whose turn it would be."""
    mine, theirs = game.score(s, game.turn(s)), game.score(s, 1 - game.turn(s))
    return "win" if mine > theirs else "loss" if mine < theirs else "draw"


def look_ahead(game: Game, s: State, marks: Marks) -> str:
    """The mark that s deserves, if the marks one move on are right."""
    if not game.actions(s):
        return final_mark(game, s)
    ends = []
    for a in game.actions(s):
        t = game.result(s, a)
        again = game.turn(t) == game.turn(s)
        ends.append(marks[t] if again else OPPOSITE[marks[t]])
    return "win" if "win" in ends else "draw" if "draw" in ends else "loss"


def sweeps(game: Game, positions: list[State]) -> Iterator[Marks]:
    """Mark the endings, then look ahead until nothing changes."""
    marks = dict.fromkeys(positions, "draw")
    for s in positions:
        if not game.actions(s):
            marks[s] = final_mark(game, s)
    while True:
        yield marks
        draws = [s for s in positions if marks[s] == "draw"]
        new = {s: look_ahead(game, s, marks) for s in draws}
        if all(mark == "draw" for mark in new.values()):
            return
        marks = marks | new


def marking_sweeps(game: Game, *, limit: int = MOST_POSITIONS) -> Iterator[Marks]:
    """The marks after each sweep, from sweep 0 (finished games only) to the last that adds any.

    >>> from mdp_games.games import Nim
    >>> [marks[Nim().start] for marks in marking_sweeps(Nim())]
    ['draw', 'draw', 'draw', 'draw', 'win']
    """
    require_game(game)
    return sweeps(game, explore(game, game.start, limit).states)


class Fate(NamedTuple):
    """Who wins with best play, and in how many moves if the winner hurries and the loser stalls."""

    winner: int | None
    distance: int

    def mark(self, seat: int) -> str:
        return "draw" if self.winner is None else "win" if self.winner == seat else "loss"


DRAWN = Fate(None, 0)

Fates = dict[int, Fate]  # of the won and lost positions of a graph, by number
Move = tuple[int, int]  # from one position to another


def work_backwards(graph: PositionGraph, fates: Fates) -> Iterator[Move]:
    """Add every win and loss to `fates`. Yield each move as the news crosses it."""
    parents = parents_in(graph)
    hopes = [len(moves) for moves in graph.moves]
    news = by_distance(fates)
    while news:
        for t in news.pop(min(news)):
            winner, distance = fates[t]
            for s in parents[t]:
                good_news = winner == graph.turns[s]
                if not good_news:
                    hopes[s] -= 1
                if s not in fates and (good_news or hopes[s] == 0):
                    fates[s] = Fate(winner, distance + 1)
                    news[distance + 1].append(s)
                yield s, t


def parents_in(graph: PositionGraph) -> list[list[int]]:
    """For each position, those with a move to it: once for each such move."""
    parents: list[list[int]] = [[] for _ in graph.states]
    for s, following in enumerate(graph.moves):
        for t in following:
            parents[t].append(s)
    return parents


def by_distance(fates: Fates) -> defaultdict[int, list[int]]:
    """The positions at each distance from the end."""
    filed = defaultdict(list)
    for s, fate in fates.items():
        filed[fate.distance].append(s)
    return filed


def edge_fates(game: Game, graph: PositionGraph, known: Mapping[State, Fate]) -> Fates:
    """The wins and losses to start from: finished games, and positions solved before."""
    edge = {
        i: known[s] if s in known else _ending(game, s)
        for i, s in enumerate(graph.states)
        if not graph.moves[i]
    }
    return {i: fate for i, fate in edge.items() if fate.winner is not None}


def fates_from(
    game: Game, start: State, limit: int, known: Mapping[State, Fate]
) -> dict[State, Fate]:
    """The fate of each position from start onwards, looking no further than what is known."""
    graph = explore(game, start, limit, known)
    fates = edge_fates(game, graph, known)
    for _ in work_backwards(graph, fates):
        pass
    return {s: fates.get(i, DRAWN) for i, s in enumerate(graph.states)}


def _ending(game: Game, s: State) -> Fate:
    lead = game.score(s, 0) - game.score(s, 1)
    return Fate(0 if lead > 0 else 1, 0) if lead else DRAWN


class SolvedMarks(Marks):
    """The marks, which are also a player. It hurries to win, since a won game can go in circles."""

    fates: Mapping[State, Fate]

    def __call__(self, game: Game, view: State) -> Distribution:
        def merit(t: State) -> tuple[int, int]:
            if t not in self.fates:
                raise ValueError(f"these marks are of a game with no position {brief(t)}")
            rank = RANK[self.fates[t].mark(game.turn(view))]
            return rank, -rank * self.fates[t].distance

        merits = {a: merit(game.result(view, a)) for a in game.actions(view)}
        return uniform(a for a in merits if merits[a] == max(merits.values()))


def win_loss_draw(game: Game, *, limit: int = MOST_POSITIONS) -> SolvedMarks:
    """Whether each reachable position is a "win", "loss" or "draw" for the player to move.

    The higher score wins a finished game. A game of more than `limit` positions is refused.
    The answer is a dict, and also a player, which wins as soon as it can.

    >>> from mdp_games.games import TicTacToe
    >>> win_loss_draw(TicTacToe())[TicTacToe().start]
    'draw'
    """
    require_game(game)
    fates = fates_from(game, game.start, limit, {})
    marks = SolvedMarks((s, fate.mark(game.turn(s))) for s, fate in fates.items())
    marks.fates = fates
    return marks


def distance_to_end(game: Game, *, limit: int = MOST_POSITIONS) -> dict[State, int]:
    """The moves left in each won or lost position, if the winner hurries and the loser stalls.

    Both players' moves count. Drawn positions are left out.

    >>> from mdp_games.games import Nim
    >>> distance_to_end(Nim())[Nim().start]
    4
    """
    require_game(game)
    fates = fates_from(game, game.start, limit, {})
    return {s: fate.distance for s, fate in fates.items() if fate.winner is not None}
