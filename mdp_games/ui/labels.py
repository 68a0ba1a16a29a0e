"""Where the label of a line across a chart is least in the way."""

from collections.abc import Iterable
from itertools import pairwise
from math import dist

Pixel = tuple[float, float]

ABOVE, BELOW, HEIGHT, INSET = -3, 11, 9, 4  # its baseline from the line, and its own size


def clearest(
    level: float, width: float, left: float, right: float, floor: float, lines: list[list[Pixel]]
) -> tuple[float, float, str]:
    """The x, y and anchor, at either end and on either side, that cover least of the lines.

    >>> clearest(50, 40, 0, 300, 100, [[(0, 20), (60, 80), (300, 90)]])
    (296, 47, 'end')
    """
    sides = [level + side for side in (ABOVE, BELOW) if level + side < floor]
    ends = (left + INSET, "start"), (right - INSET, "end")

    def ink(spot: tuple[float, float, str]) -> float:
        x, y, anchor = spot
        start = x if anchor == "start" else x - width
        return sum(_inside(line, (start, y - HEIGHT), (start + width, y)) for line in lines)

    return min(((x, y, anchor) for y in sides for x, anchor in ends), key=ink)


def _inside(line: Iterable[Pixel], low: Pixel, high: Pixel) -> float:
    """The length of the line that lies in a box."""
    length = 0.0
    for p, q in pairwise(line):
        if max(p[0], q[0]) < low[0] or min(p[0], q[0]) > high[0]:
            continue  # Most of a curve lies to one side, and a live chart is drawn at every tick.
        enters, leaves = 0.0, 1.0  # as shares of the way from p to q
        for a, b, least, most in zip(p, q, low, high):
            first, last = sorted((edge - a) / (b - a or 1e-9) for edge in (least, most))
            enters, leaves = max(enters, first), min(leaves, last)
        length += max(0, leaves - enters) * dist(p, q)
    return length
