"""By how much a two-player game is won, when each side plays for the largest lead."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...game import Game, State
from .positions import PositionGraph
from .retrograde import parents_in


class Finish(NamedTuple):
    """How best play ends, and in how many moves if the winner hurries and the loser stalls."""

    lead: float  # of seat 0 over seat 1
    distance: int

    def lead_of(self, seat: int) -> float:
        return -self.lead if seat else self.lead

    def mark(self, seat: int) -> str:
        return "draw" if not self.lead else "win" if self.lead_of(seat) > 0 else "loss"


LEVEL = Finish(0, 0)  # a draw, or play that never ends


def marking(game: Game, graph: PositionGraph, known: dict[State, Finish]) -> Iterator[int]:
    """Add to `known` each position of a graph that ends there. Yield how many are marked so far."""
    finishes: dict[int, Finish] = {}
    for i, s in enumerate(graph.states):
        if not graph.moves[i]:
            finishes[i] = known[s] if s in known else Finish(_lead(game, s), 0)
            yield len(finishes)
    parents = parents_in(graph)
    for winner in 0, 1:
        yield from _spread_wins(graph, parents, finishes, winner)
    known.update({s: finishes.get(i, LEVEL) for i, s in enumerate(graph.states)})


def _spread_wins(
    graph: PositionGraph, parents: list[list[int]], finishes: dict[int, Finish], winner: int
) -> Iterator[int]:
    """Work backwards from one seat's largest wins, then from its next largest, and so on.

    So the winner hears first of its best move, and the loser hears last of its own.
    """
    wins: dict[float, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for t, finish in finishes.items():
        if finish.lead_of(winner) > 0:
            wins[finish.lead][finish.distance].append(t)
    hopes = [len(moves) for moves in graph.moves]
    for lead in sorted(wins, key=abs, reverse=True):
        news = wins[lead]
        while news:
            distance = min(news)
            for t in news.pop(distance):
                for s in parents[t]:
                    hopes[s] -= 1
                    if s not in finishes and (graph.turns[s] == winner or hopes[s] == 0):
                        finishes[s] = Finish(lead, distance + 1)
                        news[distance + 1].append(s)
                yield len(finishes)


def _lead(game: Game, s: State) -> float:
    """Leads that differ only by the rounding of floats are the same lead."""
    lead = game.score(s, 0) - game.score(s, 1)
    return float(f"{lead:.12g}") if isinstance(lead, float) else lead
