import argparse
import io
import re
import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from mdp_games.cli import commands as cli
from mdp_games.textbook.chapters import notebooks

NIM = ["play", "nim", "--coins", "8", "--most", "3", "--seed", "1"]


@pytest.fixture
def typed(monkeypatch, capsys):
    def run(arguments, keys=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(keys))
        try:
            code = cli.main(arguments)
        except SystemExit as leaving:
            code = leaving.code
        return code, "".join(capsys.readouterr())

    return run


def test_bad_input_is_asked_for_again(typed):
    code, said = typed(
        [*NIM, "--last", "wins", "--opponent", "smart"], "\nx\n0\n4\n1.5\n2\ntake 1 coin\nn\n"
    )
    assert code == 0 and said.count("That is not a move here. Type 1 to 3") == 5
    assert "The computer takes 2 coins, leaving 4." in said and "The computer wins." in said


def test_the_coach_asks_and_explains(typed):
    _, said = typed([*NIM, "--last", "loses", "--opponent", "coach"], "2\nwhat\nwhy\nn\n1\ny\n")
    assert "Are you sure about taking 2 coins?" in said and "leave you 5" in said
    assert "You take 2" not in said and "You take 1 coin, leaving 7." in said
    assert said.endswith("Goodbye.\n")


def test_the_end_of_a_turn_at_pig_is_told_before_the_reply(typed):
    _, said = typed(["play", "pig", "--goal", "50", "--seed", "2"], "roll\n" * 25)
    assert re.search(r"You roll [^.]*1, and score nothing\. The computer rolls", said)


@pytest.mark.parametrize("opponent", ["dumb", "smart", "coach", "matchbox"])
def test_each_opponent_plays_to_the_end(typed, opponent):
    code, said = typed([*NIM, "--opponent", opponent, "--first", "opponent"], "1\ny\n" * 12)
    assert code == 0 and "Play again?" in said


@pytest.mark.parametrize("name", sorted(cli._playable()))
def test_every_game_takes_moves_in_a_terminal(typed, name):
    sizes = ["--rows", "2", "--columns", "3"] * (name == "chomp")
    rng = Random(0)
    keys = "".join(rng.choice(["1", "2", "3", "y", "chance"]) + "\n" for _ in range(25))
    code, said = typed(["play", name, *sizes, "--seed", "1"], keys)
    assert code == 0 and "You " in said, said


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--coins", "-3"], "coins must be a whole number, 0 or more"),
        (["--coins", "2.5"], "must be a whole number, such as 3"),
        (["--most", "0"], "1 or more, not 0"),
        (["--opponent", "clever"], "'dumb', 'smart', 'coach', 'matchbox'"),
        (["--last", "draws"], "wins"),
    ],
)
def test_bad_flags_get_one_clear_message(typed, flags, message):
    code, said = typed(["play", "nim", *flags])
    assert code == 2 and message in said


def arguments_of(parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                assert command.format_help()
                yield from arguments_of(command)
        else:
            yield parser.prog, action


def test_every_argument_says_what_it_is_for():
    for command, action in arguments_of(cli._parser()):
        meaning = re.sub(r" \(default: .*", "", action.help or "")
        assert meaning not in ("", action.dest.replace("_", " ")), (command, action.dest)
        assert not re.match("(default|of|for|such as)\\b", meaning), (command, action.dest)


def test_a_games_help_is_written_for_a_player(typed):
    listed = typed(["play", "--help"])[1]
    assert "`" not in listed and "An action" not in listed
    for line, says in [
        ("connectfour", "--line N how many discs in a line win (default: 4)"),
        ("heaps", "(default: 3 4 5)"),
    ]:
        said = " ".join(typed(["play", line, "--help"])[1].split())
        assert says in said and "Nim" not in said
    assert "--opponent" not in typed(["play", "yahtzee", "--help"])[1]


def test_a_chance_can_be_typed_as_a_decimal(typed):
    assert cli._parser().parse_args(["play", "prisonersdilemma", "--noise", "0.1"]).noise == 0.1
    assert typed(["play", "rockpaperscissors", "--rock", "1.5"], "1\n")[0] == 0
    for text, says in ("lots", "such as 0.5"), ("nan", "noise"), ("2", "noise"):
        code, said = typed(["play", "prisonersdilemma", "--noise", text])
        assert code == 2 and says in said


def test_ctrl_c_leaves_cleanly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    start = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); import mdp_games.cli.commands as c; exit(c.main())"
    with subprocess.Popen([sys.executable, "-u", "-c", start, *NIM], text=True, **pipes) as game:
        while "coins left" not in (line := game.stdout.readline()):
            assert line
        game.send_signal(signal.SIGINT)
        assert game.wait(60) == 0
        assert game.stdout.read().endswith("Goodbye.\n") and game.stderr.read() == ""


@pytest.mark.parametrize(
    "line, paths",
    [
        ("lab ~/a", 1),
        ("kit ~/a", 1),
        ("course ~/a", 1),
        ("league ~/a --csv=~/a", 2),
        ("grade ~/a nim --csv ~/a ~/a --roster ~/a", 4),
    ],
)
def test_a_tilde_is_the_home_folder_in_every_path(line, paths):
    given = vars(cli._parser().parse_args(line.split())).values()
    assert [value for value in given if isinstance(value, Path)] == [Path.home() / "a"] * paths


def test_lab_never_overwrites(typed, tmp_path):
    folder = tmp_path / "my book"
    assert typed(["lab", str(folder), "--no-open"])[0] == 0
    assert len(list(folder.iterdir())) == len(notebooks())
    (folder / "nim.ipynb").write_text("my work")
    (folder / "coins.ipynb").unlink()
    assert "Copied 1 notebook" in typed(["lab", str(folder), "--no-open"])[1]
    assert (folder / "nim.ipynb").read_text() == "my work"
    code, said = typed(["lab", str(folder / "nim.ipynb"), "--no-open"])
    assert code == 2 and "is a file" in said
