"""Coins: one, a small pile, or a row from which they are taken."""

from collections.abc import Callable

from ..._support.words import count
from ...ui.html import Html, div, span, stamp

MOST_COINS = 60  # that the reader can ask for, and that are drawn


def coin(face: int | str | None = None) -> Html:
    return span("mdp-coin", stamp(face) if isinstance(face, int) else face, aria_hidden=True)


def coins(n: int) -> Html:
    """A small picture of a pile, with nothing to click."""
    drawn = (coin() for _ in range(min(n, MOST_COINS)))
    return span("mdp-pile", drawn, role="img", aria_label=count(n, "coin"))


def places(began: int, left: int) -> range:
    """The numbers of the coins in a row, taken or not. A long row shows only its last few."""
    top = max(began, left) if began <= MOST_COINS else left
    return range(max(1, top - MOST_COINS + 1), top + 1)


def coin_row(began: int, left: int, place: Callable[..., Html]) -> Html:
    """A heap. `place(n, cls)` draws coin n, and the coins that have gone leave outlines."""
    drawn = (place(n, ["mdp-place", n > left and "is-taken"]) for n in places(began, left))
    return div("mdp-heap-coins", drawn)
