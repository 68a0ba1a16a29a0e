"""`mdp-games exam`."""

import argparse
import secrets
from typing import Any

from ..._support import extras, storage
from ..._support.words import series
from ..options import user_path, whole

MOST_VERSIONS, MOST_EACH = 26, 10


def add_commands(commands: Any) -> None:
    exam = commands.add_parser(
        "exam", help="make a paper, its key and a quiz from the drills", description=_exam.__doc__
    )
    exam.add_argument("folder", type=user_path, metavar="DIR", help="a new or empty folder")
    exam.add_argument(
        "--chapters",
        nargs="+",
        metavar="NAME",
        help="the chapters to examine, such as dice (default: all)",
    )
    exam.add_argument(
        "--versions",
        type=whole,
        default=3,
        metavar="N",
        help="how many versions of the paper (default: %(default)s)",
    )
    exam.add_argument(
        "--each",
        type=whole,
        default=1,
        metavar="N",
        help="how many questions from each drill (default: %(default)s)",
    )
    exam.add_argument(
        "--title",
        default="Games, Matchboxes and MDPs",
        help="the paper's heading (default: %(default)s)",
    )
    exam.add_argument(
        "--seed",
        help="any text, which makes the same papers again; keep it secret (default: random)",
    )
    exam.set_defaults(run=_exam)


def _exam(args: argparse.Namespace) -> None:
    """Write several versions of a paper to print, a worked key, and the same questions as a quiz
    for Canvas and for Moodle."""
    extras.require("teach", "text2qti")
    from .papers import drills_for, key, paper, versions
    from .quizzes import gift, qti

    if args.versions > MOST_VERSIONS or args.each > MOST_EACH:
        raise ValueError(f"--versions can be at most {MOST_VERSIONS}, and --each {MOST_EACH}")
    folder, title = args.folder, " ".join(args.title.split())
    storage.require_empty(folder)
    drills, without = drills_for(args.chapters)
    seed = secrets.token_hex(8) if args.seed is None else args.seed
    papers = versions(drills * args.each, args.versions, seed)
    files = {
        "paper.html": paper(title, papers),
        "key.html": key(title, papers, seed),
        "quiz-canvas.zip": qti(title, papers),
        "quiz-moodle.gift.txt": gift(title, papers).encode(errors="replace"),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        storage.write(folder / name, content)
        print(folder / name)
    if without:
        print(f"There is no drill for {series(without)}.")
