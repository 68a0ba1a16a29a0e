"""The `mdp-games` command."""

import argparse
import dataclasses
import io
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .. import games
from .._support import extras
from .._support.words import count
from ..boards.play import board_class
from ..course.commands import add_commands
from ..course.options import user_path
from ..game import Game
from ..textbook import chapters
from . import wording
from .terminal import play_in_terminal


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper) and isinstance(sys.stdin, io.TextIOWrapper):
        for stream in sys.stdin, sys.stdout:  # Not every console can show a curly quote.
            stream.reconfigure(errors="replace")
    args = _parser().parse_args(arguments)
    try:
        return args.run(args) or 0
    except KeyboardInterrupt:
        print("\nInterrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # Whatever was reading the output has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ValueError, TypeError, OSError, extras.MissingExtra) as error:
        print(f"mdp-games: {error}", file=sys.stderr)
        return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mdp-games", description="Games, Matchboxes and MDPs")
    parser.add_argument("--version", action="version", version=version("mdp-games"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    lab = commands.add_parser("lab", help="put the chapters in a folder and open JupyterLab")
    lab.add_argument(
        "folder",
        nargs="?",
        type=user_path,
        default="mdp-games-book",
        metavar="DIR",
        help="where the chapters go; any already there are kept (default: %(default)s)",
    )
    lab.add_argument("--no-open", action="store_true", help="only copy the chapters")
    lab.set_defaults(run=_lab)

    play = commands.add_parser("play", help="play a game in this terminal")
    each = play.add_subparsers(required=True, metavar="GAME")
    for name, kind in _playable().items():
        summary = wording.summary(kind)
        _add_game(each.add_parser(name, help=summary, description=summary), kind)

    add_commands(commands)
    return parser


def _playable() -> dict[str, Any]:
    """The library's games whose parameters can all be typed, or left at their defaults."""
    kinds = {name: getattr(games, name) for name in dir(games)}
    return {
        name.lower(): kind
        for name, kind in kinds.items()
        if isinstance(kind, type) and issubclass(kind, Game) and dataclasses.is_dataclass(kind)
        if all(
            f.type is int or f.default is not dataclasses.MISSING for f in dataclasses.fields(kind)
        )
    }


def _add_game(parser: argparse.ArgumentParser, kind: Any) -> None:
    """A flag for each of the game's parameters, and those that every board has."""
    for field in dataclasses.fields(kind):
        flag, default = "--" + field.name.replace("_", "-"), field.default
        meaning = wording.meaning(kind, field.name)
        told: dict[str, Any] = {
            "default": default,
            "help": f"{meaning} (default: {wording.as_typed(default)})",
        }
        if field.name == "last_loses":
            ending = "loses" if default else "wins"
            parser.add_argument(
                "--last",
                choices=["wins", "loses"],
                default=ending,
                help=f"whether the last move wins or loses (default: {ending})",
            )
        elif default is dataclasses.MISSING:
            parser.add_argument(flag, type=whole_number, metavar="N", required=True, help=meaning)
        elif isinstance(default, bool):
            parser.add_argument(flag, action=argparse.BooleanOptionalAction, **told)
        elif field.type is float:
            parser.add_argument(flag, type=number, metavar="X", **told)
        elif type(default) in READERS:
            parser.add_argument(flag, **READERS[type(default)], **told)
        elif isinstance(default, tuple) and default and type(default[0]) in READERS:
            parser.add_argument(flag, nargs="+", **READERS[type(default[0])], **told)
    against = "who you play against; a name that is not known gets a list of this game's"
    starts = "who starts, if you move in turn (default: %(default)s)"
    if kind.seats == 1:  # They are accepted, and do nothing.
        against = starts = argparse.SUPPRESS
    parser.add_argument("--opponent", metavar="NAME", help=against)
    parser.add_argument("--first", choices=["you", "opponent"], default="you", help=starts)
    parser.add_argument(
        "--coach", action=argparse.BooleanOptionalAction, help="be warned before a mistake"
    )
    parser.add_argument("--seed", type=whole_number, metavar="N", help="make the game repeatable")
    parser.set_defaults(run=_play, kind=kind)


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[+-]?\d+", text.strip()):
        raise argparse.ArgumentTypeError(f"must be a whole number, such as 3, not {text!r}")
    return int(text)


def number(text: str) -> float:
    """A whole number stays whole, so that scores are shown without a decimal point."""
    try:
        value = float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be a number, such as 0.5, not {text!r}") from None
    return int(value) if value.is_integer() else value


READERS: dict[type, dict[str, Any]] = {
    int: {"type": whole_number, "metavar": "N"},
    str: {"metavar": "NAME"},
}


def _play(args: argparse.Namespace) -> None:
    given = vars(args) | ({"last_loses": args.last == "loses"} if "last" in args else {})
    rules = {f.name: given[f.name] for f in dataclasses.fields(args.kind) if f.name in given}
    game = args.kind(**{k: tuple(v) if isinstance(v, list) else v for k, v in rules.items()})
    try:
        options = {"first": args.first == "you", "coach": args.coach, "seed": args.seed}
        board = board_class(game)(game, args.opponent, **options)
        play_in_terminal(board)
    except (EOFError, KeyboardInterrupt):
        print()
    print("Goodbye.")


def _lab(args: argparse.Namespace) -> int:
    if not args.no_open:
        extras.require("lab", "jupyterlab", "anywidget", "matplotlib")
    copied, kept = chapters.copy_to(args.folder)
    print(f"Copied {count(len(copied), 'notebook')} to {args.folder.resolve()}.")
    if kept:
        print(f"Kept the {len(kept)} already there. For a fresh copy of one, rename yours first.")
    if args.no_open:
        return 0
    # The environment's own programs come first, so that its kernel is the one that runs.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    command = [sys.executable, "-m", "jupyterlab", "intro.ipynb"]
    with subprocess.Popen(command, cwd=args.folder, env=os.environ | {"PATH": path}) as lab:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:  # JupyterLab has it too, and asks before it stops.
                pass
