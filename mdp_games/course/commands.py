"""The commands for teachers. What they need beyond the standard library is imported late."""

import argparse
import shlex
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from .._support.words import count, series
from .exams import commands as exams
from .intake import MOST_MEGABYTES
from .options import add_command, add_course, open_course, positive, say, user_path, whole
from .returning import commands as returning
from .review import commands as review
from .startup import prepare

MOST_SHOWN = 10  # rows with notes, in the terminal


def add_commands(commands: Any) -> None:
    course = commands.add_parser(
        "course",
        help="make an nbgrader course, or add an assignment to one",
        description="Make an nbgrader course with the book's assignments. With --exercises, add "
        "one made from the book's exercises, and with --new, the start of one of your own.",
    )
    course.add_argument("folder", type=user_path, metavar="DIR", help="the course's folder")
    course.add_argument(
        "--seed", help="any text, which varies the questions; keep it secret (default: random)"
    )
    adding = course.add_mutually_exclusive_group()
    adding.add_argument(
        "--new", metavar="NAME", help="add the start of an assignment that you will write"
    )
    adding.add_argument(
        "--exercises",
        nargs="+",
        metavar="ID",
        help="add an assignment of these, from `mdp-games exercises`; "
        "for an edition's own_exercises, use --new",
    )
    course.add_argument(
        "--name", help="what to call the assignment of --exercises (default: CHAPTER-exercises)"
    )
    course.set_defaults(run=_course)

    add_command(commands, _release, "try an assignment that you have edited, and release it")

    listing = commands.add_parser("exercises", help="list the book's exercises and their ids")
    listing.add_argument(
        "chapter", nargs="?", metavar="CHAPTER", help="list only this chapter's, such as nim"
    )
    listing.set_defaults(run=_exercises)

    grade = add_command(commands, _grade, "grade a folder or a zip of notebooks")
    # With nargs="?", argparse would not find it after an option.
    grade.add_argument(
        "submissions",
        type=user_path,
        metavar="[SUBMISSIONS]",
        help="a folder, a zip or a notebook; with none, only the table and feedback are made",
    ).required = False
    grade.add_argument(
        "--csv",
        type=user_path,
        metavar="FILE",
        help="where the table of marks goes (default: COURSE/ASSIGNMENT.csv)",
    )
    grade.add_argument(
        "--roster", type=user_path, metavar="FILE", help="the class list, as a workbook or CSV"
    )
    grade.add_argument(
        "--roster-encoding", metavar="NAME", help="the roster's encoding, such as cp1251"
    )
    grade.add_argument(
        "--roster-column",
        type=_column,
        action="append",
        metavar="KIND=HEADING",
        help="say what a roster's column holds, as in last=Achternaam; repeat it for each column",
    )
    grade.add_argument(
        "--drop",
        action="append",
        metavar="KEY",
        help="leave a row out of the table; its key is its folder in feedback/",
    )
    grade.add_argument(
        "--accept-id",
        action="append",
        metavar="KEY",
        help="mark a row against the numbers of the id that it gives, though it is a classmate's",
    )
    grade.add_argument(
        "--workers",
        type=whole,
        metavar="N",
        help="how many notebooks to grade at once (default: one for each core)",
    )
    grade.add_argument(
        "--max-size",
        type=whole,
        default=MOST_MEGABYTES,
        metavar="MB",
        help="the most that all the submissions may come to, unpacked (default: %(default)s)",
    )
    _add_limits(grade, "the time for each question (a new course allows 20)")
    review.add_commands(commands)
    returning.add_commands(commands)
    exams.add_commands(commands)

    league = commands.add_parser(
        "league",
        help="play the class's Coup bots against each other",
        description="Make a league table from the graded coup assignment. This runs students' "
        "code: see --isolate.",
    )
    add_course(league)
    league.add_argument(
        "--csv",
        type=user_path,
        metavar="FILE",
        help="where the table goes (default: COURSE/league.csv)",
    )
    league.add_argument(
        "--games",
        type=whole,
        default=400,
        metavar="N",
        help="the fewest games that each bot plays (default: %(default)s)",
    )
    league.add_argument("--seed", default="league", help="any text; another seed deals other cards")
    _add_limits(league, "the time for each bot in each game (default: 2)")
    league.set_defaults(run=_league, time_limit=2)

    kit = commands.add_parser("kit", help="save the printable kit and lesson plan, as PDF")
    kit.add_argument(
        "folder",
        nargs="?",
        type=user_path,
        default=Path(),
        metavar="DIR",
        help="where the files go (default: here)",
    )
    kit.set_defaults(run=_kit)


def _add_limits(parser: argparse.ArgumentParser, time: str) -> None:
    parser.add_argument("--time-limit", type=positive, metavar="SECONDS", help=time)
    parser.add_argument(
        "--memory-limit",
        type=whole,
        metavar="MB",
        help="the memory for each student (a new course allows 1000)",
    )
    parser.add_argument(
        "--isolate",
        action="store_true",
        default=None,
        help="keep students' code from your files and the network (needs Linux and bubblewrap)",
    )


def _column(text: str) -> tuple[str, str]:
    kind, _, heading = text.partition("=")
    if not heading.strip():
        raise argparse.ArgumentTypeError(f"must be like last=Achternaam, not {text!r}")
    return heading, kind.strip().lower()


def _open(args: argparse.Namespace) -> tuple[Any, Any]:
    """The course, and its limits as the command line amends them."""
    if args.memory_limit and args.memory_limit < 150:
        raise ValueError("Python's kernel needs room too; give --memory-limit 150 MB or more")
    course = open_course(args)
    given = {"seconds": args.time_limit, "megabytes": args.memory_limit, "isolate": args.isolate}
    return course, course.limits._replace(**{k: v for k, v in given.items() if v is not None})


def _course(args: argparse.Namespace) -> None:
    prepare()
    from .authoring.create import add_exercises, add_starter, create_course
    from .folder import CONFIG_FILE
    from .lock import holding

    if args.name and not args.exercises:
        raise ValueError("--name goes with --exercises, which lists what the assignment holds")
    if args.exercises or args.new is not None:
        exists = (args.folder / CONFIG_FILE).exists()
        with holding(args.folder, say) if exists else nullcontext():
            if args.exercises:
                made = add_exercises(args.folder, args.name, args.exercises, args.seed)
            else:
                made = add_starter(args.folder, args.new, args.seed)
    else:
        made = create_course(args.folder, args.seed)
    if args.new:
        print(f"Edit {args.folder / 'source' / args.new / args.new}.ipynb, and then run:")
        print(f"  mdp-games release {shlex.quote(str(args.folder))} {args.new}")
        return
    print(f"The course is in {args.folder.resolve()}. Hand out these, and nothing else:")
    for name in made:
        print(f"  {args.folder / 'release' / name / name}.ipynb")
    print(f"Solutions are in {args.folder / 'source' / 'NAME' / 'NAME.ipynb'}. To grade:")
    print(
        f"  mdp-games grade {shlex.quote(str(args.folder))} {made[0]} SUBMISSIONS --csv marks.csv"
    )


def _release(args: argparse.Namespace) -> None:
    """Grade the blank notebook, and the solution under several ids. If the one earns nothing and
    the other everything, make the notebook that students get."""
    course = open_course(args)
    import nbformat

    from .authoring.create import require_sound
    from .folder import questions
    from .lock import holding

    source = course.source(args.assignment)
    with holding(course.root, say):
        require_sound(course, args.assignment, nbformat.read(source, 4))
        course.release(args.assignment, proved=True)
    asked = questions(source)
    print(f"It has {count(len(asked), 'question')}, for {sum(q.points for q in asked):g} marks.")
    print(f"Hand out {course.folder('release', '.', args.assignment) / source.name}")


def _exercises(args: argparse.Namespace) -> None:
    from ..textbook.exercises import all_exercises

    every = list(all_exercises().values())
    chosen = [e for e in every if args.chapter in (None, e.chapter)]
    if not chosen:
        chapters = series(sorted({e.chapter for e in every}), "or")
        raise ValueError(f"no chapter is called {args.chapter!r}; choose {chapters}")
    width = max(len(e.id) for e in chosen)
    for e in sorted(chosen, key=lambda e: [part.zfill(3) for part in e.number.split(".")]):
        kind = "code" if e.check else "choice" if e.question else "written"
        print(f"{e.number:>5}  {e.id:{width}}  {kind:7}  {e.minutes:3} min  {e.title}")


def _grade(args: argparse.Namespace) -> None:
    """Grade notebooks with nbgrader. This runs students' code: see --isolate. The table covers
    everyone graded so far. Run it again to resume, to add late work, or to bring in marks given
    by hand."""
    course, limits = _open(args)
    from .grading.grade import grade

    if (args.roster_column or args.roster_encoding) and not args.roster:
        print("--roster-column and --roster-encoding do nothing without --roster.")
    csv = args.csv or args.course / f"{args.assignment}.csv"
    results = grade(
        course,
        args.assignment,
        args.submissions,
        csv,
        limits=limits,
        roster=args.roster,
        roster_encoding=args.roster_encoding,
        workers=args.workers,
        megabytes=args.max_size,
        roster_columns=dict(args.roster_column or []),
        drop=args.drop or [],
        accept=args.accept_id or [],
        say=say,
    )
    tally = Counter(result.status for result in results)
    summary = series(f"{n} {status}" for status, n in tally.items()) if tally else "No rows"
    print(f"{summary}. The table is {csv}.")
    print(f"Feedback pages are in {course.root / course.layout.feedback_directory}.")
    for result in results:
        if result.status == "not graded":
            print(f"  {result.file}: {result.notes[0]}")
    doubted = [result for result in results if result.doubts and result.status != "missing"]
    if doubted:
        print(f"Check the notes of {count(len(doubted), 'row')} before you publish the marks:")
    for result in doubted[:MOST_SHOWN]:
        print(f"  {result.student}: {' '.join(result.doubts)}")
    if unmarked := sum(mark.unmarked for result in results for mark in result.marks):
        print(
            f"To mark by hand: {count(unmarked, 'answer')}. Use `mdp-games sheets`, or Formgrader."
        )
    print("Next: `mdp-games report` shows the class's mistakes, and `marks` writes the uploads.")


def _league(args: argparse.Namespace) -> None:
    course, limits = _open(args)
    from .grading.league import hold_league

    csv = args.csv or args.course / "league.csv"
    print(hold_league(course, csv, limits, args.games, args.seed, progress=True))
    print(f"The table is {csv}.")


def _kit(args: argparse.Namespace) -> None:
    from .kit import copy_to

    for path in copy_to(args.folder):
        print(path)
