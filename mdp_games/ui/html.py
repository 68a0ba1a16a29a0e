"""HTML in which text stays text, and the handful of controls that boards are made of.

A control's `data-action` is "name" or "name:argument". It reaches the board's `on_name`.
"""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

Markup = object  # whatever `join` takes: text, Html, or any nesting of them
Classes = object  # a CSS class, or a list in which None and False are left out


class Html(str):
    """Markup that is ready to use. Any other string is text, and gets escaped."""


def join(*children: Markup) -> Html:
    """Text, markup and iterables of them, side by side. None and False are left out."""
    parts: list[str] = []
    for child in children:
        if isinstance(child, Html):
            parts.append(child)
        elif isinstance(child, Iterable) and not isinstance(child, str):
            parts.append(join(*child))
        elif child is not None and child is not False:
            parts.append(escape(str(child), quote=False))
    return Html("".join(parts))


def tag(element: str, /, *children: Markup, **attributes: Any) -> Html:
    """An HTML or SVG element. `cls` is its class, and aria_label becomes aria-label.

    >>> tag("p", "1 < 2", cls=["big", False], data_part=3, hidden=None)
    '<p class="big" data-part="3">1 &lt; 2</p>'
    """
    opening = element
    for key, value in attributes.items():
        if isinstance(value, list):
            value = _words(value)
        elif isinstance(value, bool) and key.startswith(("aria_", "data_")):
            value = str(value).lower()
        elif isinstance(value, float):
            value = f"{value:.6g}"
        if value is not None and value is not False:
            name = "class" if key == "cls" else key.replace("_", "-")
            opening += f" {name}" if value is True else f' {name}="{escape(str(value))}"'
    if element in ("input", "br", "hr"):
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{join(*children)}</{element}>")


def _words(items: list[Any]) -> str:
    kept = (item for item in items if item is not None and item is not False)
    return " ".join(_words(item) if isinstance(item, list) else str(item) for item in kept)


def div(cls: Classes, /, *children: Markup, **attributes: Any) -> Html:
    return tag("div", *children, cls=cls, **attributes)


def span(cls: Classes, /, *children: Markup, **attributes: Any) -> Html:
    return tag("span", *children, cls=cls, **attributes)


def svg(width: float, height: float, label: str | None, *shapes: Markup, **attributes: Any) -> Html:
    """A drawing. Its label is read out in its place; with None it is mere decoration."""
    meaning = {"role": "img", "aria_label": label} if label else {"aria_hidden": True}
    return tag("svg", *shapes, viewBox=f"0 0 {width:g} {height:g}", **meaning, **attributes)


def path(d: str, cls: Classes = None, **attributes: Any) -> Html:
    return tag("path", d=d, cls=cls, **attributes)


def lettering(text: Any, x: float, y: float, anchor: str | None = None, **attributes: Any) -> Html:
    """Text in a drawing. Its "start", "middle" or "end" is anchored at the point."""
    return tag("text", text, x=float(x), y=float(y), text_anchor=anchor, **attributes)


def moved(x: float, y: float, /, *shapes: Markup, **attributes: Any) -> Html:
    """Shapes with their origin moved to a point."""
    return tag("g", *shapes, transform=f"translate({x:g} {y:g})", **attributes)


def row(*children: Markup, cls: str | None = None) -> Html:
    """Controls side by side, wrapping when the screen is narrow."""
    return div(["mdp-row", cls], *children)


def note(*children: Markup) -> Html:
    """A quiet line of text, such as a tally under a picture."""
    return tag("p", *children, cls="mdp-tally")


def aside(*children: Markup) -> Html:
    """Small print, such as the key to a picture."""
    return tag("p", *children, cls="mdp-aside")


def unseen(words: str) -> Html:
    """Words for a screen reader alone."""
    return span("mdp-unseen", words)


def button(
    content: Markup, action: str | None, cls: Classes = "mdp-button", **attributes: Any
) -> Html:
    """A button, which is disabled if it has no action.

    With data_preview=[names], pointing at it marks each element whose data_part is one of
    the names with `data-previewed`. With data_focus=True, it takes the keyboard focus when the
    control that had it goes away. Give it `data_means` if its action stands for different things
    at different times, as the number of a move does.
    """
    wiring = {"data_action": action, "disabled": not action}
    return tag("button", content, type="button", cls=cls, **wiring, **attributes)


def stamp(text: Any, cls: Classes = None) -> Html:
    """A mark on a piece. It is drawn by the stylesheet, so it is no part of the button's name."""
    return span(["mdp-imprint", cls], data_stamp=text)


def primary(content: Markup, action: str | None, **attributes: Any) -> Html:
    """The button that the reader most likely wants next."""
    return button(content, action, "mdp-button mdp-primary", data_focus=True, **attributes)


def toggle(content: Markup, action: str, on: bool) -> Html:
    """A button that is either pressed or not."""
    return button(content, action, "mdp-button mdp-toggle", aria_pressed=on, data_key=action)


def choice(label: str, name: str, options: Mapping[Any, Any] | Iterable[str], chosen: Any) -> Html:
    """A row of buttons, one of them pressed. `on_name` gets the option's key, as text."""
    captions = options if isinstance(options, Mapping) else {key: key for key in options}
    buttons = (
        button(caption, f"{name}:{key}", "mdp-option", aria_pressed=key == chosen)
        for key, caption in captions.items()
    )
    caption = span("mdp-label", label, aria_hidden=True)
    inside = caption, div("mdp-options", buttons)
    return div("mdp-field", inside, role="group", aria_label=label, data_key=name)


def field(label: str, action: str, value: Any, kind: str = "text", **attributes: Any) -> Html:
    """A labelled input. `on_action` gets what was typed, or a chosen file's text."""
    box = tag("input", type=kind, value=value, data_action=action, **attributes)
    return tag("label", span("mdp-label", label), box, cls="mdp-field", data_key=action)


def scroller(label: str, *children: Markup) -> Html:
    """A wide thing that scrolls sideways on a phone, by keyboard too."""
    return div("mdp-scroll", *children, tabindex=0, role="group", aria_label=label)


def table(
    label: str, head: Iterable[Any], rows: Iterable[Iterable[Any]], cls: Classes = None
) -> Html:
    """A table whose first column names its rows."""
    body = tag("tbody", (table_row(*cells) for cells in rows))
    return scroller(label, tag("table", table_head(head), body, cls=["mdp-table", cls]))


def table_head(names: Iterable[Any]) -> Html:
    return tag("thead", tag("tr", (tag("th", name, scope="col") for name in names)))


def table_row(name: Any, *cells: Markup, cls: Classes = None) -> Html:
    return tag("tr", tag("th", name, scope="row"), (tag("td", cell) for cell in cells), cls=cls)
