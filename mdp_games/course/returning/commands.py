"""`mdp-games marks` and `gradescope`."""

import argparse
from typing import Any

from ..options import add_command, open_course, positive, say, user_path


def add_commands(commands: Any) -> None:
    marks = add_command(commands, _marks, "write marks and feedback to upload", term=True)
    marks.add_argument(
        "--for",
        dest="platform",
        type=str.lower,
        choices=["canvas", "moodle"],
        help="where you will upload them (default: a plain table)",
    )
    marks.add_argument(
        "--csv", type=user_path, metavar="FILE", required=True, help="where the marks go"
    )
    marks.add_argument(
        "--feedback",
        type=user_path,
        metavar="ZIP",
        help="also write a zip of everyone's feedback pages",
    )
    marks.add_argument(
        "--column",
        metavar="HEADING",
        help='the heading of the column for the marks, such as "Nim (77)" in Canvas',
    )
    marks.add_argument(
        "--out-of",
        type=positive,
        metavar="N",
        help="scale the marks to the assignment's points in Canvas",
    )
    marks.add_argument(
        "--worksheet",
        type=user_path,
        metavar="FILE",
        help="Moodle's grading worksheet (default: the roster)",
    )

    gradescope = add_command(commands, _gradescope, "make an autograder for Gradescope")
    gradescope.add_argument(
        "--zip",
        type=user_path,
        metavar="FILE",
        help="where it goes (default: COURSE/ASSIGNMENT-autograder.zip)",
    )
    gradescope.add_argument(
        "--roster",
        type=user_path,
        metavar="FILE",
        help="the class list, which says whose id is whose",
    )


def _marks(args: argparse.Namespace) -> None:
    """Write everyone's marks: as a plain table, as Canvas's import, or on Moodle's worksheet. With
    no assignment, write the term's totals. It runs no student's code."""
    course = open_course(args)
    from .marks_file import write_marks
    from .term import write_term

    for option, given, allowed in [
        ("--out-of", args.out_of, ["canvas"]),
        ("--worksheet", args.worksheet, ["moodle"]),
        ("--column", args.column, ["canvas", "moodle"]),
    ]:
        if given and args.platform not in allowed:
            raise ValueError(f"{option} goes with --for {' or '.join(allowed)}")
    if args.assignment:
        options = {name: getattr(args, name) for name in ("column", "out_of", "worksheet")}
        write_marks(course, args.assignment, args.platform, args.csv, args.feedback, say, **options)
    elif args.platform or args.feedback:
        raise ValueError("--for and --feedback need an assignment; name one after the course")
    else:
        write_term(course, args.csv, say)


def _gradescope(args: argparse.Namespace) -> None:
    """Make the zip that Gradescope takes as an autograder. It holds the solutions."""
    course = open_course(args)
    from .gradescope import write_autograder

    path = args.zip or args.course / f"{args.assignment}-autograder.zip"
    write_autograder(course, args.assignment, path, args.roster, say)
