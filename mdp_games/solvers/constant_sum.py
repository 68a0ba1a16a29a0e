"""Games whose two final scores always add up to the same, such as 1 for a win and 0 for a loss."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import isclose
from numbers import Integral
from typing import Any

from .._support.arguments import brief
from ..chance import Distribution, Number
from ..game import Action, Game, Seat, State


def even_share(game: Game, endings: Iterable[State]) -> Number:
    """Half of what the scores add up to, which must be the same in each of these endings."""
    totals = {s: game.score(s, 0) + game.score(s, 1) for s in endings}
    first, total = next(iter(totals.items()), (None, 0))
    for s, other in totals.items():
        if not isclose(other, total, abs_tol=1e-9):
            raise ValueError(
                f"one player's gain must be the other's loss, but the scores add up to "
                f"{float(total):g} in {brief(first)} and to {float(other):g} in {brief(s)}; let "
                "`score` give a seat's lead over the other, or fix one player's strategy and use "
                "prices(game, view, opponent)"
            )
    if abs(total) == 2 and all(game.score(s, 0) == game.score(s, 1) for s in totals):
        raise ValueError(
            f"both seats score {_half(total)} in every ending, so one player's gain is not the "
            "other's loss; `score(s, seat)` should be +1 if that seat has won, and -1 if not"
        )
    return _half(total)


class ZeroSum(Game):
    """The same game, in which a seat's score is how far it stands above an even share."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @property
    def start(self) -> State:
        return self.game.start

    def actions(self, s: State) -> Sequence[Action]:
        return self.game.actions(s)

    def result(self, s: State, a: Action) -> State:
        return self.game.result(s, a)

    def turn(self, s: State) -> Seat:
        return self.game.turn(s)

    def chances(self, s: State) -> Distribution:
        return self.game.chances(s)

    def view(self, s: State, seat: int) -> State:
        return self.game.view(s, seat)

    def score(self, s: State, seat: int) -> float:
        return _half(self.game.score(s, seat) - self.game.score(s, 1 - seat))


def _half(x: Any) -> Any:
    if not isinstance(x, Integral):
        return x / 2
    return Fraction(int(x), 2) if x % 2 else int(x) // 2
