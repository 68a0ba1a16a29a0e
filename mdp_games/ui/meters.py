"""How much, and how far along. A bar stands beside its number, never in its place."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .._support.words import count
from .html import Classes, Html, div, span, tag
from .numerals import percent

SIGNS = {"won": "✓", "lost": "✗", "drawn": "="}


def _length(share: float) -> str:
    return percent(min(max(share, 0), 1), 1)


def meter(
    share: float, cls: Classes = None, *, beyond: float = 0, pin: float | None = None
) -> Html:
    """A bar filled to `share`, hatched for `beyond` more, and with a pointer at `pin`."""
    return span(
        ["mdp-gauge", cls],
        span("mdp-gauge-more", style=f"width:{_length(share + beyond)}"),
        span("mdp-gauge-fill", style=f"width:{_length(share)}"),
        pin is not None and span("mdp-gauge-pin", style=f"left:{_length(pin)}"),
        aria_hidden=True,
    )


def facts(named: Mapping[str, Any], cls: Classes = None, **attributes: Any) -> Html:
    """A few large figures side by side, each under its name."""
    pairs = (tag("div", tag("dt", name), tag("dd", value)) for name, value in named.items())
    return tag("dl", pairs, cls=["mdp-facts", cls], **attributes)


def sums(lines: Iterable[str], **attributes: Any) -> Html:
    """The arithmetic behind a step."""
    return div("mdp-sums", (tag("p", line) for line in lines), **attributes)


def tally_strip(cls: str, marks: Sequence[Html], length: int, words: str) -> Html:
    """Some marks, and blanks for those to come. The words are read out in their place."""
    return div(cls, marks, [tag("span")] * (length - len(marks)), role="img", aria_label=words)


def scoreline(results: Sequence[str], length: int, noun: str) -> Html:
    """A mark for each game that was "won", "lost" or "drawn", and a blank for each to come."""
    marks = [span(f"is-{result}", SIGNS[result]) for result in results]
    tally = [f"{count(n, noun)} {result}" for result in SIGNS if (n := results.count(result))]
    words = ", ".join(tally) or f"No {noun}s yet"
    return tally_strip("mdp-scoreline", marks, length, words)


def stages(label: str, names: Iterable[str], now: str | None) -> Html:
    """The stages of a process, with the present one picked out."""
    items = (tag("li", name, aria_current="step" if name == now else None) for name in names)
    return tag("ol", items, cls="mdp-stages", aria_label=label)
