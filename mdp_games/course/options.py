"""What the teachers' commands share: reading an argument, and opening the course."""

import argparse
import math
import os
from pathlib import Path
from typing import Any

from .startup import prepare


def user_path(text: str) -> Path:
    """A path from the command line. Windows passes `~` on as it was typed."""
    return Path(os.path.expanduser(text))


def whole(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r}")
    return int(text)


def positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number above 0, not {text!r}")


def say(news: str) -> None:
    print(news, flush=True)


def open_course(args: argparse.Namespace) -> Any:
    prepare()
    from .folder import Course

    return Course(args.course)


def add_course(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "course", type=user_path, metavar="COURSE", help="the folder that `mdp-games course` made"
    )


def add_command(commands: Any, run: Any, summary: str, *, term: bool = False) -> Any:
    """A command about an assignment of a course, named and described by its function."""
    parser = commands.add_parser(run.__name__.strip("_"), help=summary, description=run.__doc__)
    add_course(parser)
    # With nargs="?", argparse would not find it after an option.
    name = "[ASSIGNMENT]" if term else "ASSIGNMENT"
    parser.add_argument(
        "assignment", metavar=name, help="its name, such as nim"
    ).required = not term
    parser.set_defaults(run=run)
    return parser
