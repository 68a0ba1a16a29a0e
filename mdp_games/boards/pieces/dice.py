"""Dice with pips, for any board that needs them."""

from collections.abc import Iterable
from typing import Any

from ...ui.html import Classes, Html, span, svg, tag

# The face is a 3 x 3 grid, numbered in reading order from 0.
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def die(face: int | None, cls: Classes = None, label: str | None = None, **attributes: Any) -> Html:
    """One die, as wide as the CSS variable --die. A face of None has not been rolled yet.

    Without a label it is decoration. The class "is-rolled" makes it tumble in as it appears;
    give it a new `data_key` for each throw, so that it does appear.
    """
    spots = (divmod(int(spot), 3) for spot in (PIPS[face] if face else ""))
    pips = (tag("circle", cx=11 + 9 * x, cy=11 + 9 * y, r=3.6) for y, x in spots)
    body = tag("rect", x=1, y=1, width=38, height=38, rx=8)
    kinds = ["mdp-die", not face and "is-blank", cls]
    return svg(40, 40, label, body, pips, cls=kinds, **attributes)


def small_dice(faces: Iterable[int]) -> Html:
    """A few dice the size of a word, to stand in a sentence or a table."""
    faces = list(faces)
    spoken = " ".join(map(str, faces)) or "no dice"
    return span("mdp-small-dice", map(die, faces), role="img", aria_label=spoken)
