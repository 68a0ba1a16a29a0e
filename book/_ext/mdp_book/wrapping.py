"""Code that wraps on a narrow screen, and keeps the indentation that gives it its meaning."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pygments.formatters.html import HtmlFormatter
from sphinx.application import Sphinx

INDENT = re.compile(r"((?:<span[^>]*>)?)( *)")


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
