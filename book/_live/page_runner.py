"""Runs a chapter's cells inside the page's web worker, and passes clicks to its boards."""

import ast
import builtins
import contextlib
import io
import json
import linecache
import re
import traceback
from collections.abc import Callable, Iterator
from typing import Any

from mdp_games import tables
from mdp_games.boards.board import Board
from mdp_games.checks import Verdict

MOST_PRINTED = 20_000  # characters from one run
MOST_SHOWN = 2_000_000  # characters in one piece of HTML
NEEDS_A_NOTEBOOK = (
    "This page has only Python's standard library and numpy. "
    "To use {}, download the chapter and run it in JupyterLab."
)
AS_ON_PAPER = re.compile(r"\d *% *(#.*)?$|[×÷−½⅓⅔¼¾]")
HOW_TO_WRITE_NUMBERS = (
    "Python writes numbers with plain keys: 80% is 0.8, a half is 1 / 2, "
    "and the signs are + - * and /."
)

boards: dict[str, Board] = {}
defined: dict[int, dict[str, Any]] = {}  # the names made by each cell that the reader has run
post: Callable[[str], None]


def start(send: Callable[[str], None], fetch: Callable[[str], Any]) -> None:
    global post
    post = send
    tables.fetch = lambda name: data.to_bytes() if (data := fetch(name)) else None
    builtins.input = _no_input


def _no_input(prompt: object = "") -> str:
    raise RuntimeError("input() cannot wait for typing on this page. Put the value in your code.")


class Output(io.TextIOBase):
    """What one run prints and shows. It goes out line by line, in case the run never ends."""

    def __init__(self, name: str) -> None:
        self.name, self.room, self.shown, self.line = name, MOST_PRINTED, 0, ""

    def write(self, text: str) -> int:
        if self.room > 0:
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

    def display(self, *values: Any) -> None:
        for value in values:
            self.flush()
            if isinstance(value, Verdict):  # shown even after the printing is cut off
                self.send("html", value.html(), passed=value.passed)
            elif self.room > 0:
                self._show(value)

    def _show(self, value: Any) -> None:
        method = not isinstance(value, type) and getattr(value, "_repr_html_", None)
        if isinstance(value, Board):
            self.shown += 1
            boards[key := f"{self.name} {self.shown}"] = value
            self.send("board", value.scene(), board=key)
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
        with _silence():
            return {"scene": boards[board].click(action, value, frame)}
    except (Exception, SystemExit) as error:
        return {"error": f"{type(error).__name__}: {error}"}


def run(above: list[dict[str, Any]], steps: list[dict[str, Any]], keep: bool) -> dict[str, Any]:
    """Run some cells in a fresh namespace, as if the notebook had been run down to them.

    A cell above that comes with its source is run again, silently. One that does not lends the
    names that it made when the reader last ran it. With `keep`, so will these steps.
    """
    output = Output(str(steps[0]["index"]))
    names: dict[str, Any] = {"__name__": "__main__", "display": lambda *values: None}
    try:
        for cell in above:
            if "source" in cell:
                with _silence():
                    _execute(cell, names)
            else:
                names |= defined.get(cell["index"], {})
        names["display"] = output.display
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            for cell in steps:
                before = dict(names)
                if (value := _execute(cell, names)) is not None and value is not ...:
                    output.display(value)
                if keep:
                    made = {k: v for k, v in names.items() if k not in before or before[k] is not v}
                    defined[cell["index"]] = made
    except BaseException as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if missing == "numpy":
            return {"needs": "numpy"}
        output.flush()
        output.send("error", _traceback(error))
        if missing:
            output.send("note", NEEDS_A_NOTEBOOK.format(missing))
        elif isinstance(error, SyntaxError) and AS_ON_PAPER.search(error.text or ""):
            output.send("note", HOW_TO_WRITE_NUMBERS)
        return {"failed": True}
    output.flush()
    return {}


def _execute(cell: dict[str, Any], names: dict[str, Any]) -> Any:
    """Run a cell's code. Its value is that of its last line, if that is an expression."""
    source, filename = cell["source"], f"<cell {cell['index']}>"
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    tree = ast.parse(source, filename)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, filename, "exec"), names)
        return None
    exec(compile(ast.Module(tree.body[:-1], []), filename, "exec"), names)
    return eval(compile(ast.Expression(last.value), filename, "eval"), names)


def _traceback(error: BaseException) -> str:
    """The traceback, with only the lines that the reader can see on the page."""
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        link.stack[:] = [frame for frame in link.stack if frame.filename.startswith("<cell")]
        link = link.__cause__ or link.__context__
    return "".join(report.format())[-MOST_PRINTED:]


@contextlib.contextmanager
def _silence() -> Iterator[None]:
    nowhere = Output("")
    nowhere.room = 0
    with contextlib.redirect_stdout(nowhere), contextlib.redirect_stderr(nowhere):
        yield
