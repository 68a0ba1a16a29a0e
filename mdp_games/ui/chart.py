"""The one chart. It is described as data, and draws itself as SVG or on matplotlib's axes."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import accumulate, groupby
from typing import Any

from .axis import Axis, Scale, scale
from .html import Html, div, lettering, path, span, svg, tag
from .labels import clearest
from .styles import PALETTE, styled

Point = Sequence[float]  # (x, y), or (x, y, low, high) with an interval
Series = Mapping[str, Sequence[Point]]

WIDTH, TOP, RIGHT = 340, 10, 326
LETTER = 6  # the width of one, on an axis
MOST_POINTS = 400  # drawn of one curve
COLOURS = "blue", "orange", "green", "purple", "ink"
GAP = (math.nan, math.nan)  # between two strands of one curve


@dataclass(frozen=True)
class Chart:
    """Named `curves`, `dots` and `bars`. The `finding` is read out in its place.

    A name has one colour, and a dash or a shape to go with it. `levels` are labelled lines across,
    and `moments` upright ones. `columns` is a histogram, {x: height}. `spans` are intervals that
    lie on their side, {y: (middle, low, high)}.

    >>> Chart("It doubles.", Axis("day"), Axis(), {"cells": [(0, 1), (1, 2), (2, 4)]})
    <Chart: It doubles.>
    """

    finding: str
    x: Axis
    y: Axis
    curves: Series = field(default_factory=dict)
    _: KW_ONLY
    dots: Series = field(default_factory=dict)
    bars: Series = field(default_factory=dict)
    spans: Mapping[float, Point] = field(default_factory=dict)
    levels: Mapping[str, float] = field(default_factory=dict)
    moments: Mapping[str, float] = field(default_factory=dict)
    columns: Mapping[float, float] = field(default_factory=dict)
    column_width: float = 1
    height: int = 170

    def __repr__(self) -> str:
        return f"<Chart: {self.finding}>"

    def _repr_html_(self) -> str:
        return styled(self.html())

    @property
    def inks(self) -> dict[str, int]:
        names = dict.fromkeys([*self.bars, *self.curves, *self.dots])
        return {name: i % len(COLOURS) for i, name in enumerate(names)}

    def _slots(self) -> Iterator[tuple[str, float, float, float]]:
        """Each bar's name, left edge, width and height. Those at one x stand side by side."""
        for i, (name, points) in enumerate(self.bars.items()):
            width = 0.8 / len(self.bars)
            yield from ((name, a - 0.4 + i * width, 0.92 * width, b) for a, b, *_ in points)

    def html(self) -> Html:
        series = *self.curves.values(), *self.dots.values(), *self.bars.values()
        points = [*(p for some in series for p in some), *self.columns.items()]
        across = self.x.marks(
            [*(p[0] for p in points), *(a for s in self.spans.values() for a in s)]
        )
        up = self.y.marks([*(p[1] for p in points), *self.levels.values(), *(0 for _ in self.bars)])
        reach = [*across, *(a + self.column_width for a in self.columns)]
        reach += [min(across) - 0.5, max(across) + 0.5] if self.bars else []
        left = max(42, 6 + LETTER * max(map(len, up.values())))
        x, y = scale(reach, left, RIGHT, self.x.log), scale(up, self.height - 34, TOP, self.y.log)
        shapes = self._frame(across, up, x, y), self._data(x, y), self._guides(x, y)
        keys = (tag("span", svg(28, 10, None, self._key(name)), name) for name in self.inks if name)
        legend = div("mdp-legend", keys, self.y.label and span("mdp-measure", self.y.label))
        return div("mdp-chart", legend, svg(WIDTH, self.height, self.finding, shapes))

    def _key(self, name: str) -> Iterator[Html]:
        i = self.inks[name]
        if name in self.bars:
            yield path("M4 0h20v10h-20z", f"mdp-bar mdp-ink-{i}")
        if name in self.curves:
            yield path("M1 5H27", f"mdp-curve mdp-series-{i}")
        if name in self.dots:
            yield _dot(14, 5, i)

    def _frame(
        self, across: Mapping[float, str], up: Mapping[float, str], x: Scale, y: Scale
    ) -> Iterator[Html]:
        left, floor = x(-math.inf), y(-math.inf)
        for value, text in up.items():
            yield path(f"M{left} {y(value)}H{RIGHT}", "mdp-grid")
            yield lettering(text, left - 5, y(value) + 4, "end")
        for value, text in across.items():
            spills = x(value) + LETTER * len(text) / 2 > WIDTH
            yield lettering(text, x(value), floor + 14, "end" if spills else "middle")
        yield lettering(self.x.label, (left + RIGHT) / 2, self.height - 4, "middle")

    def _data(self, x: Scale, y: Scale) -> Iterator[Html]:
        inks = self.inks
        for a, height in self.columns.items():
            width = 0.85 * (x(a + self.column_width) - x(a))
            yield path(
                f"M{x(a)} {y(-math.inf)}V{y(height)}h{width:.1f}V{y(-math.inf)}z", "mdp-columns"
            )
        for name, a, width, b in self._slots():
            outline = f"M{x(a)} {y(0)}V{y(b)}H{x(a + width)}V{y(0)}z"
            yield path(outline, f"mdp-bar mdp-ink-{inks[name]}")
        for name, curve in self.curves.items():
            strands = _strands(curve)
            for strand in strands:
                yield from _strand(strand, x, y, inks[name], thin=len(strands) > 1)
        for name, dots in self.dots.items():
            for a, b, *interval in dots:
                if interval:
                    yield path(
                        f"M{x(a)} {y(interval[0])}V{y(interval[1])}", f"mdp-ink-{inks[name]}"
                    )
                yield _dot(x(a), y(b), inks[name])
        for b, (a, low, high) in self.spans.items():
            if math.isfinite(low + high):
                yield path(f"M{x(low)} {y(b) - 4}v8m0-4H{x(high)}m0-4v8", "mdp-curve mdp-series-0")
            if not math.isnan(a):
                yield _dot(x(a), y(b), 0)

    def _guides(self, x: Scale, y: Scale) -> Iterator[Html]:
        left, floor = x(-math.inf), y(-math.inf)
        curves = self.curves.values() if any(self.levels) else []
        lines = [[(x(a), y(b)) for a, b, *_ in some] for c in curves for some in _strands(c)]
        for label, value in self.levels.items():
            spot = clearest(y(value), LETTER * len(label), left, RIGHT, floor, lines)
            yield path(f"M{left} {y(value)}H{RIGHT}", "mdp-guide")
            yield lettering(label, *spot, cls="mdp-guide-label")
        for i, (label, value) in enumerate(self.moments.items()):
            shift, anchor = (-4, "end") if x(value) > 0.7 * RIGHT else (+4, "start")
            height = TOP + 14 + 13 * i
            yield path(f"M{x(value)} {TOP}V{floor}", "mdp-guide")
            yield lettering(label, x(value) + shift, height, anchor, cls="mdp-guide-label")

    def draw(self, axes: Any) -> None:
        """Draw it on matplotlib's axes. A curve takes their next style."""
        colours = {name: PALETTE[COLOURS[i]] for name, i in self.inks.items()}
        for name, curve in self.curves.items():
            x, y, *band = zip(*curve)
            (line,) = axes.plot(x, y, label=plain(name))
            colours[name] = line.get_color()
            if band:
                axes.fill_between(x, *band, color=line.get_color(), alpha=0.2, lw=0)
        for name, dots in self.dots.items():
            x, y, *interval = zip(*dots)
            label = None if name in self.curves else plain(name)
            axes.plot(x, y, "o", markersize=3, color=colours[name], label=label)
            if interval:
                axes.vlines(x, *interval, color=colours[name])
        for name, slots in groupby(self._slots(), lambda slot: slot[0]):
            _, x, widths, y = zip(*slots)
            axes.bar(x, y, widths, align="edge", color=colours[name], alpha=0.6, label=plain(name))
        for b, (a, low, high) in self.spans.items():
            axes.plot([low, high], [b, b], "|-", [a], [b], "o", color=PALETTE["blue"])
        if self.columns:
            axes.bar(*zip(*self.columns.items()), 0.85 * self.column_width, align="edge")
        for rule, guides in (axes.axhline, self.levels), (axes.axvline, self.moments):
            for label, value in guides.items():
                rule(float(value), color=PALETTE["muted"], lw=1, ls=(0, (2, 2)), label=label)
        for axis, ours, margin in (
            (axes.xaxis, self.x, 0.5 if self.bars else 0),
            (axes.yaxis, self.y, 0),
        ):
            if ours.log:
                axes.set(**{f"{axis.axis_name}scale": "log"})
            if ours.label:
                axis.set_label_text(ours.label)
            if ours.ticks:
                marks = ours.marks([])
                axis.set_ticks(list(marks), list(map(plain, marks.values())))
                axes.set(**{f"{axis.axis_name}lim": (min(marks) - margin, max(marks) + margin)})


def _strands(curve: Sequence[Point]) -> list[list[Point]]:
    """The unbroken parts of a curve, each thinned to the points that are drawn."""
    parts = ([*some] for gap, some in groupby(curve, lambda p: p is GAP) if not gap)
    return [[*part[:: len(part) // MOST_POINTS + 1], part[-1]] for part in parts]


def _strand(points: list[Point], x: Scale, y: Scale, ink: int, thin: bool) -> Iterator[Html]:
    if band := [p for p in points if len(p) == 4 and math.isfinite(p[3])]:
        edge = [(p[0], p[3]) for p in band] + [(p[0], p[2]) for p in reversed(band)]
        outline = " ".join(f"{x(a)},{y(b)}" for a, b in edge)
        yield tag("polygon", points=outline, cls=f"mdp-band mdp-ink-{ink}")
    line = " ".join(f"{x(a)},{y(b)}" for a, b, *_ in points)
    yield tag("polyline", points=line, cls=[f"mdp-curve mdp-series-{ink}", thin and "is-thin"])


def _dot(x: float, y: float, ink: int) -> Html:
    """A disc, a square, a triangle, a diamond or a cross."""
    shape = (
        "m-2.4 0a2.4 2.4 0 1 0 4.8 0a2.4 2.4 0 1 0-4.8 0",
        "m-2.1-2.1h4.2v4.2h-4.2z",
        "m0-2.8l2.6 4.6h-5.2z",
        "m0-3l3 3l-3 3l-3-3z",
        "m-3 0h6m-3-3v6",
    )
    return path(f"M{x} {y}{shape[ink]}", f"mdp-ink-{ink}")


def running_mean(values: Iterable[float], window: int | None = None) -> list[Point]:
    """A curve of the mean of the values so far, or of the latest `window` of them.

    >>> running_mean([4, 2, 0]), running_mean([4, 2, 0], window=2)
    ([(1, 4.0), (2, 3.0), (3, 2.0)], [(1, 4.0), (2, 3.0), (3, 1.0)])
    """
    totals = [0, *accumulate(values)]
    widths = {n: min(n, window or n) for n in range(1, len(totals))}
    return [(n, (totals[n] - totals[n - width]) / width) for n, width in widths.items()]


def plain(name: str) -> str:
    """A name that matplotlib will neither read as mathematics nor leave out of a legend."""
    return (" " if name.startswith("_") else "") + name.replace("$", r"\$")
