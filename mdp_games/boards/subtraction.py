"""The drawing of a subtraction game: one row of coins, and the amounts that may be taken."""

from typing import Any

from .._support.words import count, series
from ..games.nim import Pile
from ..games.subtraction import Subtraction
from ..ui import Number, Setting
from ..ui.html import Html, join, stamp
from .base.impartial import ImpartialBoard, Piece, Valuer
from .pieces.coins import MOST_COINS, coin, coin_row

MOST_TAKES, LARGEST_TAKE = 5, 12  # that the reader can ask for


class SubtractionBoard(ImpartialBoard):
    game: Subtraction
    title = "A subtraction game"

    @classmethod
    def moves_in_words(cls, game: Subtraction) -> str:
        return f"Take {series(game.takes, 'or')} from the pile."

    @classmethod
    def words(cls, view: Pile) -> str:
        return count(view.coins, "coin")

    @classmethod
    def layout(cls, game: Subtraction, view: Pile, piece: Piece, value: Valuer = None) -> Html:
        def place(n: int, kind: list[Any]) -> Html:
            take = view.coins - n + 1
            caption = stamp(f"−{take}" if take in game.actions(view) else None, "mdp-caption")
            taken = list(range(n, view.coins + 1))
            return piece(take, join(coin(n), caption), cls=kind, data_part=n, data_preview=taken)

        return coin_row(game.coins, view.coins, place)

    def fields(self) -> list[Setting]:
        return [
            Number("coins", "Coins", 1, MOST_COINS),
            Number("takes", "A move takes", 1, LARGEST_TAKE, many=MOST_TAKES),
        ]
