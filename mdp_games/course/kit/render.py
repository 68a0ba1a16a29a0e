"""Print the kit with Chromium. In a checkout: python -m mdp_games.course.kit.render"""

import hashlib
import re
import shutil
from pathlib import Path

from markdown_it import MarkdownIt

from ..._support.storage import write
from ...ui.html import Html, tag
from ...ui.styles import LIBRARY
from . import FOLDER, PAPERS
from .pages import sheets

STYLES = LIBRARY / "boards/pieces/coins.css", LIBRARY / "exhibits/matchboxes/stones.css"
LESSON = FOLDER.parents[2] / "book" / "lesson.md"
SCREEN_ONLY = re.compile(r"<!-- screen -->.*?<!-- /screen -->", re.DOTALL)


def body() -> Html:
    markdown = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
    lesson = markdown.render(SCREEN_ONLY.sub("", LESSON.read_text("utf-8")))
    unlinked = re.sub(r"</?a\b[^>]*>", "", lesson)
    return tag("body", tag("section", Html(unlinked), cls="lesson"), sheets())


def edition() -> str:
    """A digest of the words and drawings. It is in each PDF's title, so a stale one shows."""
    return hashlib.sha256(body().encode() + (FOLDER / "kit.css").read_bytes()).hexdigest()[:8]


def document() -> str:
    css = "".join(path.read_text("utf-8") for path in [*STYLES, FOLDER / "kit.css"])
    title = tag("title", f"The matchbox machine: a printable kit, edition {edition()}")
    head = tag("head", Html('<meta charset="utf-8">'), title, tag("style", Html(css)))
    return "<!doctype html>" + tag("html", head, body(), lang="en")


def render(folder: Path = FOLDER) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(document())
        overfull = "s => s.filter(e => e.scrollHeight > e.clientHeight).map(e => e.innerText)"
        for text in page.eval_on_selector_all(".sheet", overfull):
            raise ValueError(f"the sheet “{text.splitlines()[0]}” does not fit on its page")
        for paper, name in PAPERS.items():
            write(folder / name, page.pdf(format=paper, tagged=True))


if __name__ == "__main__":
    render()
