"""The drawing of Nim: a row of coins, taken from its right-hand end."""

from typing import Any

from .._support.words import count
from ..game import Action, Player
from ..games.nim import Nim, Pile
from ..players.solved import perfect
from ..solvers.combinatorial.moves import best_moves
from ..ui import Number, Setting
from ..ui.html import Html, div, join, note, span
from .base.adjustable import AdjustableBoard, ending_field
from .base.game_board import Opponents
from .pieces.coins import MOST_COINS, coin, coins, places

MOST_TAKEN = 10


class NimBoard(AdjustableBoard):
    """With settings=True the reader chooses the pile, the largest move and the ending."""

    game: Nim

    def __init__(self, game: Nim, opponent: Opponents = None, **options: Any) -> None:
        super().__init__(game, opponent, **options)
        # A winning first move leaves nothing to chance, so the first scene can show it made.
        smart = self.opponents[self.opponent] is perfect
        if smart and not self.first and len(best_moves(game, game.start)) == 1:
            self.on_tick()

    @property
    def title(self) -> str:  # type: ignore[override]
        return f"The coin game, with {count(self.game.coins, 'coin')}"

    def rules(self) -> str:
        if type(self.game) is not Nim:  # A reader's variation has rules of its own.
            return ""
        take = {1: "1 coin", 2: "1 or 2 coins"}.get(self.game.most, f"1 to {self.game.most} coins")
        ending = "loses" if self.game.last_loses else "wins"
        return f"Take {take}. Whoever takes the last coin {ending}."

    def stock_opponents(self) -> dict[str, Player]:
        names = {"random": "dumb", "perfect": "smart"}
        return {names.get(name, name): p for name, p in super().stock_opponents().items()}

    def solved(self) -> bool:
        """Each number of coins is two positions, with up to `most` moves from each."""
        moves = 2 * self.game.coins * min(self.game.most, self.game.coins)
        return moves <= 500_000 if type(self.game) is Nim else super().solved()

    def text(self, view: Pile) -> str:
        return ("O " * view.coins if view.coins <= MOST_COINS else "") + f"({self._left(view)})"

    @classmethod
    def sketch(cls, game: Nim, view: Pile) -> Html:
        return coins(view.coins)

    def caption(self, s: Pile) -> str:
        return f"{count(s.coins, 'coin')}: "

    def picture(self, view: Pile) -> Html:
        takers = {
            n: "you" if seat == self.seat else "them"
            for s, t, (seat, _) in zip(self.match.states, self.match.states[1:], self.match.history)
            for n in range(max(t.coins, view.coins) + 1, s.coins + 1)
        }
        row = [self._place(n, view, takers.get(n)) for n in places(self.game.coins, view.coins)]
        return join(div("mdp-coins", row, style=f"--places:{len(row)}"), note(self._left(view)))

    def _place(self, n: int, view: Pile, taker: str | None) -> Html:
        """Coin number n. Clicking it takes it, and every coin to its right."""
        take = view.coins - n + 1
        taken = list(range(n, view.coins + 1))
        doubted = self.doubted is not None and 0 < take <= self.doubted[0]
        kind = ["mdp-place", taker and f"is-taken by-{taker}", doubted and "is-doubted"]
        caption = taker or (
            "" if take not in self._numbers else f"take {take}" if take < 10 else take
        )
        face = join(coin(n), span("mdp-caption", caption))
        return self.piece(take, face, kind, data_part=n, data_preview=taken)

    def _left(self, view: Pile) -> str:
        return f"{count(view.coins, 'coin')} left"

    def narrate(self, s: Pile, action: Action) -> str:
        left = self.game.result(s, action).coins
        told = super().narrate(s, action)
        return f"{told.removesuffix('.')}, leaving {left}." if left else told

    def reason(self, action: Action) -> str:
        after = self.game.result(self.view, action)
        if not after.coins or type(self.game) is not Nim:
            return super().reason(action)
        reply = best_moves(self.game, after)[0]
        left, lap = after.coins - reply, self.game.most + 1
        threat = f"That leaves {count(after.coins, 'coin')}. Your opponent can take {reply}"
        if left == 0:
            return f"{threat}, and win at once."
        if left == 1 and self.game.last_loses:
            return f"{threat}, and leave you the last coin."
        return (
            f"{threat} and leave you {left}. From there, whatever you take, they make it up to "
            f"{lap}, and you never escape. Can you leave them in that fix instead?"
        )

    def fields(self) -> list[Setting]:
        return [
            Number("coins", "Coins, k", 1, MOST_COINS),
            Number("most", "Largest move, m", 1, MOST_TAKEN),
            ending_field("The last coin"),
        ]
