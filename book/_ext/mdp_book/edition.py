"""The edition that is being built: its pages, and the text of each. docs/editions.md is the guide.

With no settings it is the whole of _toc.yml. The rest of the build reads the book from here.
"""

import json
import re
from collections.abc import Collection, Iterable
from copy import deepcopy
from pathlib import Path
from typing import Any

import yaml
from sphinx.errors import ConfigError

from mdp_games._support.words import did_you_mean
from mdp_games.textbook.exercises import Cell, Exercise, exercises_among, source, tags
from mdp_games.textbook.numbering import REFERENCE, REVIEW, Notebook, Numbering, tasks_among
from mdp_games.ui.html import Html, span

from . import own, withholding

LISTS = "chapters", "leave_out", "hide_solutions", "own_exercises", "own_pages"
OWN_PART = "This course"
LINK = re.compile(r"\[(?P<words>[^][]+)\]\((?P<page>[\w-]+)\.(?:ipynb|md)(?P<place>[#?][^)\s]*)?\)")


class Edition(Numbering):
    """A book's chapters keep their numbers in every edition, so that its assignments, its
    examinations and other people's notes still point to the right place."""

    def __init__(self, root: Path, contents: Path, settings: Any = None) -> None:
        super().__init__(root / "_toc.yml", root / "book")
        self.settings = settings = _checked(settings or {})
        self.toc = yaml.safe_load(contents.read_text("utf-8"))
        one_part = [{"caption": "Contents", "chapters": self.toc.pop("chapters", [])}]
        self.parts = self._choose(self.toc.pop("parts", one_part))
        self.pages = [Path(self.toc["root"]).name]
        self.pages += [page for pages in self.parts.values() for page in pages]
        self.notebooks = [p for p in self.pages if (self.folder / f"{p}.ipynb").exists()]
        self.added = own.exercises([root / file for file in settings["own_exercises"]])
        _require("own_exercises", self.added, self.notebooks, "chapter of this edition")
        ids = [id for page in self.notebooks for id in self.tasks(page)]
        _require(
            "hide_solutions",
            settings["hide_solutions"],
            [*self.notebooks, *ids],
            "chapter or exercise of this edition",
        )
        self._made: dict[str, tuple[str, list[Exercise]]] = {}
        self._titles: dict[str, str] = {}

    def _choose(self, listed: list[dict[str, Any]]) -> dict[str, list[str]]:
        """The pages under each caption. A review stays if the whole of its part does."""
        parts = {p["caption"]: [Path(c["file"]).name for c in p["chapters"]] for p in listed}
        pages = [page for part in parts.values() for page in part]
        files = [path.stem for path in self.folder.iterdir() if path.suffix in (".md", ".ipynb")]
        _require("chapters", self.settings["chapters"], self.chapters, "chapter")
        _require("leave_out", self.settings["leave_out"], pages, "page")
        _require("own_pages", self.settings["own_pages"], {*files} - {*pages}, "new page in book/")
        gone = {*self.chapters} - {*(self.settings["chapters"] or self.chapters)}
        gone |= {*self.settings["leave_out"]}
        for part in parts.values():
            if gone.intersection(part):
                gone |= {page for page in part if page.startswith(REVIEW)}
        kept = {name: [page for page in part if page not in gone] for name, part in parts.items()}
        kept = {OWN_PART: self.settings["own_pages"]} | kept
        return {caption: part for caption, part in kept.items() if part}

    def contents_file(self) -> str:
        """The contents for Sphinx, which is not asked to number them."""
        parts = [
            {"caption": caption, "chapters": [{"file": f"book/{page}"} for page in pages]}
            for caption, pages in self.parts.items()
        ]
        return yaml.safe_dump(self.toc | ({"parts": parts} if parts else {}))

    def title(self, page: str) -> str:
        if page not in self._titles:
            if (plain := self.folder / f"{page}.md").exists():
                texts = [plain.read_text("utf-8")]
            else:
                texts = [source(cell) for cell in self.as_written(page)["cells"]]
            opening = next((text for text in texts if text.startswith("# ")), page)
            self._titles[page] = opening.splitlines()[0].removeprefix("# ")
        return self._titles[page]

    # The teacher's exercises follow the book's own, which therefore keep their numbers.

    def as_written(self, chapter: str) -> Notebook:
        notebook = super().as_written(chapter)
        cells: list[Cell] = notebook["cells"]
        last = max((i for i, cell in enumerate(cells) if "help" in tags(cell)), default=len(cells))
        cells[last + 1 : last + 1] = deepcopy(self.added.get(chapter, []))
        return notebook

    def tasks(self, chapter: str) -> dict[str, str]:
        theirs, added = super().tasks(chapter), tasks_among(self.added.get(chapter, []))
        if taken := sorted(theirs.keys() & added.keys()):
            raise ConfigError(f"mdp_edition: the book already has an exercise {taken[0]!r}")
        return theirs | added

    def text(self, markdown: str) -> str:
        """Markdown with the right numbers, and with no link to a page that is left out."""

        def mended(link: re.Match[str]) -> str:
            page = link["page"]
            if page in self.pages or not list(self.folder.glob(f"{page}.*")):
                return Numbering.text(self, link[0])
            words = link["words"]
            if REFERENCE.fullmatch(link[0]):
                has_number = page in self.chapters or link["place"]
                numbered = has_number and LINK.fullmatch(Numbering.text(self, link[0]))
                words = numbered["words"] if numbered else f"“{self.title(page)}”"
            if whole := self.settings["whole_book"]:
                return f"[{words}]({whole.rstrip('/')}/book/{page}.html{link['place'] or ''})"
            about = f"“{self.title(page)}” is not in this edition"
            return span("mdp-absent", Html(words), title=about)  # The words are still Markdown.

        return LINK.sub(mended, markdown)

    def notebook(self, chapter: str) -> Notebook:
        """A chapter as it is published."""
        return json.loads(self._make(chapter)[0])

    def set_in(self, chapter: str) -> list[Exercise]:
        return self._make(chapter)[1]

    def _make(self, chapter: str) -> tuple[str, list[Exercise]]:
        if chapter not in self._made:
            notebook = super().notebook(chapter)
            exercises = exercises_among(notebook["cells"], chapter)
            added = tasks_among(self.added.get(chapter, []))
            for exercise in exercises:
                if exercise.id in added:
                    own.try_out(exercise)
                if {exercise.id, chapter} & {*self.settings["hide_solutions"]}:
                    withholding.hide(exercise, notebook["cells"])
            self._made[chapter] = json.dumps(notebook), exercises
        return self._made[chapter]


def _checked(settings: Any) -> dict[str, Any]:
    if not isinstance(settings, dict):
        raise ConfigError("mdp_edition must hold settings, such as `chapters: [coins, nim]`")
    _require("its settings", settings, [*LISTS, "whole_book"], "setting")
    whole = settings.get("whole_book") or ""
    if whole and not re.fullmatch(r"https?://[^\s()<>]+", str(whole)):
        raise ConfigError(f"mdp_edition: whole_book must be a web address, not {whole!r}")
    return {name: _names(settings.get(name)) for name in LISTS} | {"whole_book": whole}


def _names(given: Any) -> list[str]:
    """A list, with or without its brackets."""
    names = given if isinstance(given, list) else str(given or "").split(",")
    return list(dict.fromkeys(filter(None, (str(name).strip() for name in names))))


def _require(setting: str, names: Iterable[str], known: Collection[str], kind: str) -> None:
    for name in names:
        if name not in known:
            few = f" There are: {', '.join(known)}." if 0 < len(known) < 30 else ""
            hint = did_you_mean(Path(str(name)).stem, known) or few
            raise ConfigError(f"mdp_edition: in {setting}, {name!r} is no {kind}.{hint}")
