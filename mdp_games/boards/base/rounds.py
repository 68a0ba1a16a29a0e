"""A match of many rounds, in each of which both players choose at once."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ..._support.arguments import true_or_false, whole_number
from ..._support.payoffs import Matrix
from ..._support.words import series
from ...game import Action, Game
from ...match import learns
from ...players.solved import are_you_sure
from ...solvers.hidden.responses import odds_of
from ...solvers.matrix.mixes import earnings
from ...ui import Choice, Parts, Switch, figure
from ..pieces.payoffs import label
from .game_board import GameBoard, Opponents

UNREADABLE = "The coach cannot read this opponent."


class RoundsBoard(GameBoard):
    """Each of so many `rounds` is a game. A drawing gives `payoffs`, `record` and `report`."""

    length: int  # if `rounds` is not given
    hint_caption = "Show prices"
    opening: str  # the first news
    restart_caption, offers_undo = "New match", False

    def __init__(
        self,
        game: Game,
        opponent: Opponents = None,
        *,
        rounds: int | None = None,
        coach: bool | None = None,
        hints: bool = False,
        **options: Any,
    ) -> None:
        self.length = whole_number("rounds", self.length if rounds is None else rounds, 1, 200)
        super().__init__(game, opponent, **options)
        self.coaching = coach is not None and true_or_false("coach", coach)
        self.hinting = true_or_false("hints", hints)

    def payoffs(self) -> Matrix:
        """The reader's, with their own choices as the rows."""
        raise NotImplementedError

    def record(self) -> Any:
        """What is kept of the round that has just ended."""
        raise NotImplementedError

    def report(self, past: Any) -> str:
        raise NotImplementedError

    def solved(self) -> bool:
        return False  # It needs none of the general solvers.

    @property
    def options(self) -> Sequence[Action]:
        return self.game.actions(self.view)

    @property
    def choices(self) -> list[Action]:
        return [] if self.over else list(self.options)

    @property
    def over(self) -> bool:
        return len(self.rounds) == self.length

    @property
    def delay(self) -> None:
        return None

    def restart(self) -> None:
        self.rounds: list[Any] = []
        self._next_round()
        self.news = self.opening

    def _next_round(self) -> None:
        super().restart()
        vars(self).pop("_prices", None)

    def make(self, action: Action) -> None:
        try:
            while not self.match.over:
                self.match.move(action) if self.match.waiting else self.step()
            self.rounds.append(self.record())
        finally:
            self._next_round()
        self.news = f"{self.report(self.rounds[-1])} {self.ending() if self.over else ''}".strip()

    def on_retract(self) -> None:
        self.doubted, self.news = None, "Choose again."

    def settings(self) -> Parts:
        yield Switch("hinting", self.hint_caption)
        yield Switch("coaching", "Coach’s warnings")
        if len(self.opponents) > 1:
            yield Choice("opponent", "Opponent", self.opponents.keys())

    # The coach, who knows the opponent's mix but not how its dice will fall.

    @property
    def priced(self) -> bool:
        return bool(self._prices)

    def prices(self) -> dict[Action, float]:
        return {} if self.over else self._prices

    @cached_property
    def _prices(self) -> dict[Action, float]:
        """This round's. They wait until they are wanted, since asking a player may change it."""
        game, player = self.game, self.opponents[self.opponent]
        if learns(player):
            return {}
        s = game.start if self.seat else game.result(game.start, game.actions(game.start)[0])
        try:
            odds = odds_of(game, player, game.view(s, 1 - self.seat), s)
        except Exception:  # The referee will tell the reader what is wrong with their player.
            return {}
        mix = [odds.get(a, 0) for a in game.actions(s)]
        return dict(zip(self.options, earnings(self.payoffs(), mix)))

    def hints(self) -> dict[Action, str]:
        return {a: self.price_tag(x) for a, x in self.prices().items()} if self.hinting else {}

    def price_tag(self, price: float) -> str:
        return figure(price)

    def _better(self, Q: dict[Action, float], action: Action) -> Action | None:
        best = max(Q, key=Q.__getitem__, default=None)
        return best if Q and self.price_tag(Q[best]) != self.price_tag(Q[action]) else None

    def warning(self, action: Action) -> str | None:
        if self._better(self._prices, action) is None:
            return None
        return are_you_sure(self.game, self.view, action)

    def reason(self, action: Action) -> str:
        worth = series(
            f"{label(self.seat, a)} {self.price_tag(x)}" for a, x in self._prices.items()
        )
        return f"Against its mix just now, your choices are worth: {worth}."
