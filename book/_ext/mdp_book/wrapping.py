"""Where lines break on a narrow screen: code keeps its indentation, and a formula its comma."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from docutils import nodes
from pygments.formatters.html import HtmlFormatter
from sphinx.application import Sphinx

INDENT = re.compile(r"((?:<span[^>]*>)?)( *)")
TOUCHING = re.compile(r"\S+")


class LineFormatter(HtmlFormatter):
    """Each line is a box that knows its indentation. page.css hangs the rest of it from that."""

    def wrap(self, source: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        return super().wrap((is_code, boxed(line) if is_code else line) for is_code, line in source)


def boxed(line: str) -> str:
    found: Any = INDENT.match(line)
    opening, spaces = found.groups()
    indent = f'<span class="mdp-indent">{spaces}</span>' if spaces else ""
    rest = opening + line[found.end() :].removesuffix("\n")
    return f'<span class="mdp-line" style="--indent:{len(spaces)}">{indent}{rest}</span>\n'


def use(app: Sphinx) -> None:
    if highlighter := getattr(app.builder, "highlighter", None):
        highlighter.formatter = LineFormatter


def bind_mathematics(app: Sphinx, tree: nodes.document, page: str) -> None:
    """A browser may break a line after any formula, and leave a full stop to begin the next."""
    for formula in list(tree.findall(nodes.math)):
        sentence, place = formula.parent, formula.parent.index(formula)
        after = sentence[place + 1] if place + 1 < len(sentence) else None
        if isinstance(after, nodes.Text) and (found := TOUCHING.match(after)):
            bound = nodes.inline("", "", formula, nodes.Text(found[0]), classes=["mdp-bound"])
            sentence[place : place + 2] = [bound, nodes.Text(after[found.end() :])]
