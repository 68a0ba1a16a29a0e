"""Runs a chapter's cells inside the page's web worker, and passes clicks to its boards."""

import builtins
import contextlib
import io
import json
import random
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from typing import Any

from page_needs import Cell, needed

from mdp_games._support import tables, watching
from mdp_games._support.extras import page_will_fetch
from mdp_games.boards.question import Prediction, Question
from mdp_games.checks import Verdict, syntax
from mdp_games.ui.board import Board

Described = dict[str, Any]  # a Cell, as JSON
Made = dict[str, tuple[str, dict[str, Any]]]  # each cell's text when last run, and its names
Clicks = Sequence[dict[str, str]]
Settings = dict[str, str] | None

MOST_PRINTED = 20_000  # characters from one run
MOST_SHOWN = 2_000_000  # characters in one piece of HTML
NEEDS_A_NOTEBOOK = (
    "This page has only Python's standard library and numpy. "
    "To use {}, download the chapter and run it in JupyterLab on your own computer."
)
AS_ON_PAPER = re.compile(r"\d *% *(#.*)?$|[×÷−½⅓⅔¼¾]")
HOW_TO_WRITE_NUMBERS = (
    "Python writes numbers with plain keys: 80% is 0.8, a half is 1 / 2, "
    "and the signs are + - * and /."
)
TOO_MUCH_MEMORY = "That asks for more memory than this page has. Try something smaller."

boards: dict[str, Board] = {}
libraries: dict[str, Callable[[], Any]] = {}  # for each board, the one to use while it is worked
made: Made = {}
titles: set[str] = set()  # of the cells, which stand as file names in a traceback
post: Callable[[str], None]


def start(send: Callable[[str], None], fetch: Callable[[str], Any]) -> None:
    global post
    post = send
    tables.fetch = lambda name: data.to_bytes() if (data := fetch(name)) else None
    builtins.input = _no_input
    random.seed()  # This Python may have been restored from an earlier page's memory.


def _no_input(prompt: object = "") -> str:
    raise RuntimeError("input() cannot wait for typing on this page. Put the value in your code.")


class Output(io.TextIOBase):
    """What one run prints and shows. It goes out line by line, in case the run never ends."""

    def __init__(
        self, name: str, clicks: Clicks = (), memory: Any = None, settings: Settings = None
    ) -> None:
        self.name, self.clicks, self.memory, self.settings = name, clicks, memory, settings
        self.library: Callable[[], Any] = contextlib.nullcontext
        self.as_printed = True
        self.room, self.shown, self.line, self.silent = MOST_PRINTED, 0, "", False

    @contextlib.contextmanager
    def muted(self) -> Iterator[None]:
        self.silent = True
        try:
            yield
        finally:
            self.silent = False

    def write(self, text: str) -> int:
        if self.room > 0 and not self.silent:
            self.line += text[: self.room]
            self.spend(len(text))
            if "\n" in text:
                self.flush()
        return len(text)

    def flush(self) -> None:
        if self.line:
            line, self.line = self.line, ""
            self.send("text", line)

    def spend(self, characters: int) -> None:
        self.room -= characters
        if self.room <= 0:
            self.flush()
            self.send("note", "The output is cut off here, as it is very long.")

    def send(self, kind: str, content: str, **more: Any) -> None:
        post(json.dumps({"kind": kind, "content": content, **more}))

    def show_progress(self, share: float, picture: str) -> None:
        from mdp_games.plots.plot import under_way

        self.send("progress", under_way(share, "" if self.silent else picture))

    def show_result(self, value: Any) -> None:
        if value is not None and value is not ...:
            self.display(value)

    def display(self, *values: Any) -> None:
        for value in () if self.silent else values:
            self.flush()
            if isinstance(value, Verdict):  # shown even after the printing is cut off
                self.send("html", value.html(), passed=value.passed)
            elif self.room > 0:
                self._show(value)

    def _show(self, value: Any) -> None:
        method = not isinstance(value, type) and getattr(value, "_repr_html_", None)
        if not self.as_printed and hasattr(type(value), "_measured"):
            value.finding = value._measured()  # The book's finding may no longer be true.
        if isinstance(value, Board):
            self.shown += 1
            boards[key := f"{self.name} {self.shown}"] = value
            libraries[key] = self.library
            for old in sorted(self.clicks, key=lambda click: "value" not in click):  # typing first
                value.click(old["action"], old.get("value"))
            if self.memory and self.shown == 1:
                value.reopen(self.memory)
            if self.settings and self.shown == 1:
                value.follow_link(self.settings)
            self.send("board", value.scene(), board=key, **_state(value))
        elif method and (markup := method()) and len(markup) < MOST_SHOWN:
            self.send("html", markup)
        else:
            self.write(f"{value!r}\n")
            return
        self.spend(MOST_PRINTED // 50)


def handle(message: str) -> str:
    request = json.loads(message)
    return json.dumps(click(**request) if "board" in request else run(**request))


def click(board: str, action: str, frame: int, value: str | None = None) -> dict[str, Any]:
    try:
        with _silence(), libraries[board]():
            return {"scene": boards[board].click(action, value, frame), **_state(boards[board])}
    except KeyboardInterrupt:
        return {"stopped": True}
    except (Exception, SystemExit) as error:
        if page_will_fetch(error):
            return {"needs": "numpy"}
        return {"error": f"{type(error).__name__}: {error}"}


def _state(board: Board) -> dict[str, Any]:
    """What the page keeps: a question's answer, or the memory of a board that has come to rest."""
    if not isinstance(board, Question | Prediction):
        memory = {"memory": board.memory()} if board.delay is None else {}
        return {"settings": board.link()} | memory
    return {"state": {"passed": board.over} | ({"answer": board.answer} if board.answer else {})}


def run(
    cell: Described,
    above: list[Described],
    check: Described | None = None,
    clicks: Clicks = (),
    memory: Any = None,
    copy: dict[str, Any] | None = None,
    settings: Settings = None,
) -> dict[str, Any]:
    """Run a cell in a fresh namespace, as if the notebook had been run down to it.

    With a `check`, the reply says whether it `passed`, and which other cells the answer `uses`.
    A question's board is given the reader's earlier `clicks`, and any other board its `memory`,
    and then the `settings` in a link.
    With a `copy`, the cell runs on the reader's version of a listing.
    """
    own, others = _cell(cell), list(map(_cell, above))
    helpers = needed(own, others)
    output = Output(own.key, clicks, memory, settings)
    reply: dict[str, Any] = {"passed": False, "uses": {c.key: c.edit for c in helpers}}
    output.as_printed = not copy and all(c.edit is None for c in [own, *helpers])
    watching.viewer = output.show_progress
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            if check:
                reply["passed"] = _check(own, others, helpers, _cell(check), output)
            else:
                output.library = _copy(**copy).in_use if copy else output.library
                with output.library():
                    _run(own, others, helpers, output, {} if copy else made)
    except KeyboardInterrupt:
        output.flush()
        return {"stopped": True}
    except BaseException as error:
        if page_will_fetch(error):
            return {"needs": "numpy"}
        output.flush()
        output.send("error", _traceback(error))
        if advice := _advice(error):
            output.send("note", advice)
    finally:
        watching.viewer = None
        watching.loops.clear()
    output.flush()
    return reply


def _copy(cell: Described, above: list[Described], text: str) -> Any:
    from page_copy import Copy

    listing, names = _cell(cell), {"__name__": "__main__"}
    for step in [*map(_cell, above), listing]:
        with _silence():
            shown = syntax.execute(syntax.parse(step.source, step.name), step.name, names)
    return Copy([(d.__module__, d.__qualname__) for d in shown._definitions], text, listing.name)


def _cell(described: Described) -> Cell:
    cell = Cell(**{f.name: described[f.name] for f in fields(Cell) if f.name in described})
    titles.add(cell.name)
    return cell


def _run(cell: Cell, above: list[Cell], helpers: list[Cell], output: Output, made: Made) -> None:
    """A helper that has been run lends what it made, which may since have been played with."""
    names: dict[str, Any] = {"__name__": "__main__", "display": output.display}
    as_printed = all(other.edit is None for other in [*above, cell])
    with contextlib.nullcontext() if as_printed else _seal(names) as seal:

        def execute(cell: Cell) -> Any:
            if seal:
                return seal.run(cell.text, cell.name)
            return syntax.execute(syntax.parse(cell.text, cell.name), cell.name, names)

        def execute_and_keep(cell: Cell) -> Any:
            before, value = dict(names), execute(cell)
            new = {k: v for k, v in names.items() if v is not before.get(k, ...)}
            made[cell.key] = cell.text, new
            return value

        for other in above:
            with output.muted():
                if "setup" in other.tags:
                    execute(other)
                elif other in helpers:
                    text, lent = made.get(other.key, (None, {}))
                    names.update(lent) if text == other.text else execute_and_keep(other)
        output.show_result(execute_and_keep(cell))


def _check(answer: Cell, above: list[Cell], helpers: list[Cell], check: Cell, out: Output) -> bool:
    """As the grader does it: from the text of the cells alone, and with the book's own set-up."""
    with _seal() as seal:
        seal.provide(display=out.display)
        for other in above:
            with out.muted():
                if "setup" in other.tags:
                    seal.setup(other.source, other.name)
                if other in helpers:
                    _run_helper(other, seal)
        seal.expect(answer.source)
        out.show_result(seal.run(answer.text, answer.name))
        out.display(verdict := seal.check(check.source, check.name))
    return bool(verdict)


def _seal(names: dict[str, Any] | None = None) -> Any:
    from mdp_games.checks.sealed import Seal  # A page's first board should not wait for this.

    return Seal(names)


def _run_helper(cell: Cell, seal: Any) -> None:
    """As in a notebook, what a cell has defined before an error stays defined."""
    try:
        seal.run(cell.text, cell.name)
    except (Exception, SystemExit) as error:
        if page_will_fetch(error):
            raise


def _advice(error: BaseException) -> str | None:
    if isinstance(error, ModuleNotFoundError) and error.name:
        return NEEDS_A_NOTEBOOK.format(error.name)
    if isinstance(error, SyntaxError) and AS_ON_PAPER.search(error.text or ""):
        return HOW_TO_WRITE_NUMBERS
    return TOO_MUCH_MEMORY if isinstance(error, MemoryError) else None


def _traceback(error: BaseException) -> str:
    """The traceback, with only the lines that the reader can see on the page."""
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        link.stack[:] = [frame for frame in link.stack if frame.filename in titles]
        link = link.__cause__ or link.__context__
    text = "".join(report.format())[-MOST_PRINTED:]
    return re.sub(r'(?m)^  File "(.+)", line', r"  \1, line", text)


@contextlib.contextmanager
def _silence() -> Iterator[None]:
    nowhere = Output("")
    with nowhere.muted(), contextlib.redirect_stdout(nowhere), contextlib.redirect_stderr(nowhere):
        yield
