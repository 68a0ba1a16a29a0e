"""Prices for two players who see everything. Until dice turn up, positions are simply marked."""

from collections.abc import Iterator

from ...chance import Distribution, uniform
from ...game import MOST_POSITIONS, Action, Game, State
from ..combinatorial.margins import marking
from ..combinatorial.moves import best_moves, fates_after, leads_after, strongest_moves
from ..combinatorial.positions import HasDice, PositionGraph, exploring
from ..memory import table_for
from .base import BATCH, Prices, Progress
from .expectimax import TwoSeats
from .survey import Survey


class Marked(TwoSeats):
    def __init__(self, game: Game, kind: Survey) -> None:
        super().__init__(game, kind)
        self.sure = not kind.dice

    def solving(self, s: State, limit: int | None = None) -> Iterator[Progress]:
        try:
            if self.sure:
                yield from self._marking(s, limit or MOST_POSITIONS)
        except HasDice:  # They are thrown so seldom that the survey missed them.
            self.sure = False
        if not self.sure:
            yield from super().solving(s, limit)

    def _marking(self, s: State, limit: int) -> Iterator[Progress]:
        known = table_for(self.game, "fates")
        if s not in known:
            graph = PositionGraph([s], [], [])
            for found in exploring(self.game, graph, limit, known):
                yield Progress("positions found", found)
            for step, marked in enumerate(marking(self.game, graph, known), 1):
                if step % BATCH == 0:
                    yield Progress("positions marked", marked, len(graph.states))

    def _is_sure(self, view: State) -> bool:
        self.solve(view)
        return self.sure

    def look_up(self, view: State) -> Prices:
        if not self.sure:
            return super().look_up(view)
        game, leads = self.game, leads_after(self.game, view)
        return {a: self.kind.to_come(game, view, game.turn(view), leads[a]) for a in leads}

    def best_moves(self, view: State) -> list[Action]:
        return best_moves(self.game, view) if self._is_sure(view) else super().best_moves(view)

    def strategy(self, view: State) -> Distribution:
        if self._is_sure(view):
            return uniform(strongest_moves(self.game, view))
        return super().strategy(view)

    def moves_left(self, view: State, action: Action) -> float:
        if self._is_sure(view) and (fate := fates_after(self.game, view)[action]).lead:
            return fate.distance
        return super().moves_left(view, action)

    def worth(self, s: State, seat: int) -> float:
        if not self._is_sure(s):
            return super().worth(s, seat)
        return self._to_come(s, seat, table_for(self.game, "fates")[s].lead)

    def outcomes(self, view: State) -> dict[Action, str]:
        if not self._is_sure(view):
            return {}
        fates = fates_after(self.game, view)
        return {a: fate.mark(self.game.turn(view)) for a, fate in fates.items()}
