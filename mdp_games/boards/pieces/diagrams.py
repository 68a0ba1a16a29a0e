"""Small pictures of Hexapawn and tic-tac-toe positions, for the labels of matchboxes.

They carry their own colours, so they need no stylesheet, and they print well in black and white.
"""

from collections.abc import Mapping
from math import hypot
from typing import Any

from ..._support.words import series
from ...games import tictactoe
from ...games.hexapawn import EMPTY, SQUARES, Pawns, squares_of
from ...ui.html import Html, Markup, join, lettering, path, svg, tag

CELL = 40
INK, WHITE, SHADE, FADED, GOLD = "#23272e", "#fffdf8", "#e9dcc0", "#6b7079", "#f2c14e"
PAWN = "M-9 13h18v-3q-5-2-5.5-11h2.5v-2.5h-2.5a6 6 0 1 0-7 0h-2.5v2.5h2.5q-.5 9-5.5 11z"


def pawn_diagram(s: Pawns, moves: Mapping[str, Any] | None = None, chosen: Any = None) -> Html:
    """A Hexapawn position as SVG, with an arrow for each of `moves`, which is {move: mark}.

    A mark is a letter or a number of beads. The chosen move is picked out in gold.

    >>> pawn_diagram(Pawns(), {"a1-a2": "A", "b1-b2": "B"}).startswith("<svg")
    True
    """
    moves = moves or {}
    squares = (
        tag("rect", x=i % 3 * CELL, y=i // 3 * CELL, width=CELL, height=CELL, fill=SHADE)
        for i in range(0, 9, 2)
    )
    pawns = (
        pawn(cell, transform="translate({} {})".format(*_centre(i)))
        for i, cell in enumerate(s.cells)
        if cell != EMPTY
    )
    arrows = (_arrow(move, mark) for move, mark in moves.items())
    beads = (
        _bead(*_along(move, 0.26 if "x" in move else 1), mark, move == chosen, 10)
        for move, mark in moves.items()
    )
    listed = "".join(f" {move}: {mark}." for move, mark in moves.items())
    return _card(pawns_in_words(s) + listed, squares, pawns, arrows, beads)


def grid_diagram(
    s: tictactoe.Grid, moves: Mapping[int, Any] | None = None, chosen: Any = None
) -> Html:
    """A tic-tac-toe position as SVG, with a mark on each square in `moves`."""
    moves = moves or {}
    pen = {"fill": "none", "stroke": INK, "stroke_width": 3.5, "stroke_linecap": "round"}
    shapes, words = [path("M40 5V115M80 5V115M5 40H115M5 80H115", stroke=FADED)], []
    for i, cell in enumerate(s.cells):
        x, y = _centre(i)
        if cell == "X":
            shapes.append(path(f"M{x - 11} {y - 11}l22 22m0-22l-22 22", **pen))
        elif cell == "O":
            shapes.append(tag("circle", cx=x, cy=y, r=12, **pen))
        elif i in moves:
            shapes.append(_bead(x, y, moves[i], i == chosen, 15))
        if cell != tictactoe.EMPTY:
            words.append(f"{cell} in the {tictactoe.SQUARES[i]}")
    listed = "".join(f" The {tictactoe.SQUARES[i]}: {mark}." for i, mark in moves.items())
    return _card(f"{series(words) if words else 'An empty grid'}.{listed}", shapes)


def pawn(colour: str, **attributes: Any) -> Html:
    """A pawn, drawn about the origin."""
    fill = WHITE if colour == "W" else INK
    return path(
        PAWN, fill=fill, stroke=INK, stroke_width=1.3, stroke_linejoin="round", **attributes
    )


def pawns_in_words(s: Pawns) -> str:
    white, black = (
        series(sorted(name for name, cell in zip(SQUARES, s.cells) if cell == colour))
        for colour in "WB"
    )
    return f"White on {white}. Black on {black}."


def _card(words: str, *shapes: Markup) -> Html:
    side = 3 * CELL
    paper = tag("rect", width=side, height=side, fill=WHITE)
    edge = tag("rect", x=0.5, y=0.5, width=side - 1, height=side - 1, fill="none", stroke=FADED)
    return svg(side, side, words, paper, shapes, edge, cls="mdp-diagram")


def _centre(square: int) -> tuple[int, int]:
    return square % 3 * CELL + CELL // 2, square // 3 * CELL + CELL // 2


def _along(move: str, share: float) -> tuple[float, float]:
    (x, y), (far_x, far_y) = map(_centre, squares_of(move))
    return round(x + share * (far_x - x), 1), round(y + share * (far_y - y), 1)


def _arrow(move: str, mark: Any) -> Html:
    (x, y), (tip_x, tip_y) = _along(move, 0.35), _along(move, 0.8 if "x" in move else 0.71)
    length = hypot(tip_x - x, tip_y - y)
    dx, dy = 5 * (tip_x - x) / length, 5 * (tip_y - y) / length
    barbs = f"m{-dx - dy:.1f} {dx - dy:.1f}L{tip_x} {tip_y}l{dy - dx:.1f} {-dx - dy:.1f}"
    return path(
        f"M{x} {y}L{tip_x} {tip_y}{barbs}", fill="none", stroke=INK, stroke_width=2.2,
        stroke_linecap="round", stroke_linejoin="round", opacity=0.25 if mark == 0 else None,
    )  # fmt: skip


def _bead(x: float, y: float, mark: Any, chosen: bool, radius: float) -> Html:
    """A disc with a mark on it. With no beads left it is only a dashed outline."""
    text, gone = str(mark), mark == 0
    size = radius * min(1.35, 2.5 / max(len(text), 1))
    fill, ink = (GOLD, INK) if chosen else (WHITE, FADED) if gone else ("#a84a00", WHITE)
    disc = tag(
        "circle", cx=x, cy=y, r=radius, fill=fill, stroke=ink if chosen or gone else WHITE,
        stroke_width=2.4 if chosen else 1, stroke_dasharray=gone and "3 2.5",
    )  # fmt: skip
    style = f"fill:{ink};font:700 {size:.1f}px system-ui,sans-serif"
    return join(disc, lettering(text, x, y + 0.36 * size, "middle", style=style))
