"""`mdp-games sheets`, `collect` and `report`."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..._support import storage
from ..options import add_command, open_course, say, user_path, whole


def add_commands(commands: Any) -> None:
    sheets = add_command(commands, _sheets, "share out the written answers among markers")
    sheets.add_argument("--markers", nargs="+", required=True, metavar="NAME", help="who will mark")
    sheets.add_argument(
        "--twice",
        type=whole,
        metavar="N",
        help="give N answers to each question to a second marker as well",
    )
    sheets.add_argument(
        "--to",
        type=user_path,
        metavar="DIR",
        help="where the workbooks go (default: COURSE/sheets)",
    )

    collect = add_command(commands, _collect, "take the markers' sheets into the gradebook")
    collect.add_argument(
        "sheets",
        nargs="+",
        type=user_path,
        metavar="SHEET",
        help="a workbook or CSV file that a marker filled in",
    )
    collect.add_argument("--final", action="store_true", help="let these marks settle any conflict")

    report = add_command(
        commands, _report, "show what the class got wrong, and which answers are alike"
    )
    report.add_argument(
        "--to", type=user_path, metavar="DIR", help="where the pages go (default: COURSE/reports)"
    )


@contextmanager
def _batch(args: argparse.Namespace) -> Iterator[Any]:
    course = open_course(args)
    from ..grading.batch import graded
    from ..lock import holding

    with holding(course.root, say):
        (batch,) = graded(course, args.assignment)
        yield batch


def _sheets(args: argparse.Namespace) -> None:
    """Write a workbook for each marker, of answers that have no mark yet. It names no student."""
    with _batch(args) as batch:
        from .sheets import write_sheets

        write_sheets(batch, args.markers, args.twice or 0, args.to or args.course / "sheets", say)


def _collect(args: argparse.Namespace) -> int:
    """Read marks and comments from returned sheets. Exits with 1 if any needs your attention."""
    with _batch(args) as batch:
        from .collect import collect

        return int(bool(collect(batch, args.sheets, args.final, say)))


def _report(args: argparse.Namespace) -> None:
    """Write two pages: the class's marks and mistakes, with no names; and similar answers."""
    with _batch(args) as batch:
        from ..grading.rows import all_results
        from .mistakes import class_page
        from .similar import similar_page

        results = list({r.key: r for r in all_results(batch) if r.marks}.values())
    folder = args.to or args.course / "reports"
    folder.mkdir(parents=True, exist_ok=True)
    storage.write(path := folder / f"{args.assignment}-class.html", class_page(batch, results))
    say(f"For the lecture: {path}")
    text, found = similar_page(batch, results)
    storage.write(path := folder / f"{args.assignment}-similar.html", text)
    say(f"For you alone: {path} ({found})")
