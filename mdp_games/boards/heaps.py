"""The drawing of many-heap Nim: rows of coins, and their sizes in binary."""

from typing import Any

from .._support.words import count, series
from ..game import State
from ..games.heaps import Heaps, Piles, letter
from ..solvers.combinatorial.nimbers import nim_sum
from ..ui import Number, Setting
from ..ui.html import Html, div, join, span
from .base.adjustable import ending_field
from .base.impartial import ImpartialBoard, Piece, Valuer, is_variation
from .pieces.coins import MOST_COINS, coin, coin_row

MOST_HEAPS, LARGEST_HEAP = 5, 15  # that the reader can ask for


class HeapsBoard(ImpartialBoard):
    game: Heaps
    title = "Nim with many heaps"
    values_caption = "Show the binary"
    headings = "heap", "coins"
    last_move = "takes the last coin"
    a_move = "Take as many coins as you like from one heap."

    @classmethod
    def words(cls, view: Piles) -> str:
        return ("a heap of " if len(view.heaps) == 1 else "heaps of ") + series(view.heaps)

    def text(self, view: Piles) -> str:
        return "\n".join(
            f"{letter(heap)}  {'O ' * min(size, MOST_COINS)}({count(size, 'coin')})"
            for heap, size in enumerate(view.heaps)
        )

    @classmethod
    def layout(cls, game: Heaps, view: Piles, piece: Piece, value: Valuer = None) -> Html:
        def heap_of(heap: int, size: int) -> Html:
            def place(n: int, kind: list[Any]) -> Html:
                taken = [f"coin-{heap}-{k}" for k in range(n, size + 1)]
                flipped = [2**k for k in range(size.bit_length()) if (size ^ (n - 1)) >> k & 1]
                bits = [f"bit-{row}-{power}" for power in flipped for row in (heap, "sum")]
                move, part = (heap, size - n + 1), f"coin-{heap}-{n}"
                return piece(move, coin(n), cls=kind, data_part=part, data_preview=taken + bits)

            name = span("mdp-heap-name", letter(heap), aria_hidden=True)
            return join(name, coin_row(game.heaps[heap], size, place))

        return div("mdp-heaps", (heap_of(*heap) for heap in enumerate(view.heaps)))

    def ledger(self, view: Piles) -> list[tuple[str, int]]:
        if is_variation(self.game):
            return super().ledger(view)
        return [(letter(heap), size) for heap, size in enumerate(view.heaps)]

    # Bouton's rule covers both endings, at any size.

    def solved(self) -> bool:
        self.has_values = True
        return not is_variation(self.game) or super().solved()

    def value(self, s: State) -> int:
        return super().value(s) if is_variation(self.game) else nim_sum(s.heaps)

    def fields(self) -> list[Setting]:
        return [
            Number("heaps", "Heaps", 1, LARGEST_HEAP, many=MOST_HEAPS),
            ending_field("The last coin"),
        ]
