"""A drawing of a small directed graph, whose nodes may be buttons."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..game import TooLarge
from .html import Classes, Html, button, div, lettering, moved, path, scroller, svg, tag
from .layout import Point, lay_out

MOST_NODES, MOST_ARROWS = 100, 400
TALLEST = 580  # a tall drawing is not enlarged past this, so that its controls stay in sight
LETTER_WIDTH = 6.8  # of a label, on average
SMALLEST, LARGEST = 0.7, 1.5  # scales; a drawing scrolls sideways before it shrinks further


class Node(NamedTuple):
    """Sizes are in pixels. The face is text, or SVG shapes drawn about the point (0, 0)."""

    face: Any
    width: float = 36
    height: float = 28
    round: bool = False
    cls: Classes = None  # is-win, is-loss and is-current are styled already
    action: str | None = None  # makes the node a button,
    name: str | None = None  # which a screen reader calls this


class Arrow(NamedTuple):
    tail: Any
    head: Any
    label: str = ""
    cls: Classes = None  # is-win, is-loss, is-current and is-faint are styled already


def directed_graph(
    summary: str,
    nodes: Mapping[Any, Node],
    arrows: Sequence[Arrow],
    engine: str = "dot",
    settings: str = "",
) -> Html:
    """The graph as HTML. The summary is read out in the drawing's place.

    Graphviz's "dot" engine draws top to bottom, and "neato" suits a graph that is all loops.
    `settings` are its graph attributes, such as "rankdir=LR". Only the order of the nodes and
    arrows, their sizes and the labels' lengths move anything, so a board can restyle freely.

    >>> picture = directed_graph("a leads to b", {1: Node("a"), 2: Node("b")}, [Arrow(1, 2)])
    >>> picture.count("<text"), "a leads to b" in picture
    (2, True)
    """
    if len(nodes) > MOST_NODES or len(arrows) > MOST_ARROWS:
        raise TooLarge(
            f"a graph of {len(nodes):,} nodes and {len(arrows):,} arrows is too large to read; "
            f"the most that are drawn are {MOST_NODES} and {MOST_ARROWS}"
        )
    if not nodes:
        raise ValueError("a graph needs at least one node")
    number = {key: i for i, key in enumerate(nodes)}
    width, height, places, curves, captions = lay_out(
        [(node.width, node.height, node.round) for node in nodes.values()],
        [(number[a.tail], number[a.head], _label_width(a.label)) for a in arrows],
        engine,
        settings,
    )
    shapes = map(_arrow, arrows, curves), map(_node, nodes.values(), places)
    placed = ((arrow.label, *at) for arrow, at in zip(arrows, captions) if at)
    labels = (lettering(*label, cls="mdp-graph-label") for label in placed)
    drawing = svg(width, height, summary, shapes, labels)
    buttons = (
        _button(node, at, width, height) for node, at in zip(nodes.values(), places) if node.action
    )
    largest = max(1, min(LARGEST, TALLEST / height))
    widths = f"min-width:{SMALLEST * width:.0f}px;max-width:{largest * width:.0f}px"
    picture = div("mdp-graph", drawing, buttons, style=widths)
    return div("mdp-graph-frame", scroller("Graph", picture))


def _label_width(label: str) -> int:
    """Rounded up to four letters, so that a changing number seldom moves the graph."""
    return round(LETTER_WIDTH * 4 * -(-len(label) // 4))


def _arrow(arrow: Arrow, curve: list[Point]) -> Html:
    start, *chain, tip = (complex(*point) for point in curve)
    back = (chain[-1] - tip) / (abs(chain[-1] - tip) or 1) * 6.5
    line = f"M{_xy(start)}C{' '.join(map(_xy, chain))}"
    head = " ".join(map(_xy, (tip, tip + back * (1 + 0.38j), tip + back * (1 - 0.38j))))
    shapes = path(line), tag("polygon", points=head)
    return tag("g", shapes, cls=["mdp-graph-arrow", arrow.cls])


def _node(node: Node, at: Point) -> Html:
    w, h = node.width, node.height
    corner = {"rx": w / 2, "ry": h / 2} if node.round else {"rx": 6}
    outline = tag("rect", x=-w / 2, y=-h / 2, width=w, height=h, **corner)
    face = node.face if isinstance(node.face, Html) else lettering(node.face, 0, 0)
    kind = ["mdp-graph-node", node.cls]
    return moved(at[0], at[1], outline, face, cls=kind)


def _button(node: Node, at: Point, width: float, height: float) -> Html:
    place = (
        f"left:{at[0] / width:.2%};top:{at[1] / height:.2%};"
        f"width:{node.width / width:.2%};height:{node.height / height:.2%}"
    )
    return button(None, node.action, None, style=place, aria_label=node.name or str(node.face))


def _xy(z: complex) -> str:
    return f"{z.real:.1f},{z.imag:.1f}"
