"""What the scene does once, for every board."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from mdp_games.boards.play import board_class
from mdp_games.games import Nim, TicTacToe
from mdp_games.players import perfect
from mdp_games.solvers import value_iteration
from mdp_games.ui import Axis, Chart
from mdp_games.ui.html import button, tag
from mdp_games.ui.numerals import figure, read_number
from mdp_games.ui.settings import Choice, Number, Switch
from mdp_games.ui.stepper import Moment, Stepper
from mdp_games.worlds import pearl_dive


class Counting(Stepper):
    top, by, loud, extras, rate = 3, 1, False, (1, 2), 0.5

    def __init__(self):
        self.restart()

    def steps(self):
        for n in range(0, self.top + 1, self.by):
            if n == 7:
                raise ValueError("seven is unlucky")
            yield Moment(f"At {n}.", n, last=n + self.by > self.top, pause=n == 5)

    def picture(self, n):
        return tag("p", n)

    def panels(self):
        return [button("Hello", "hello")]

    def settings(self):
        yield Number("top", "Top", 1, 2000)
        yield Number("rate", "Rate", 0, 1, 0.1)
        yield Number("extras", "Extras", 1, 9, many=3)
        yield Choice("by", "By", [1, 2])
        yield Switch("loud", "Loud")

    def on_hello(self):
        self.remark = "<Hello>"


def frame(board):
    return int(re.search(r'data-frame="(\d+)"', board.scene())[1])


def table(game, **options):
    return board_class(game)(game, perfect, seed=1, **options)


def test_a_stepper_ends_on_its_last_step_and_a_setting_restarts_it():
    board = Counting()
    board.click("run")
    for _ in range(3):
        board.click("tick")
    assert (board.news, board.over, board.delay) == ("At 3.", True, None)
    board.click("loud"), board.click("by:1")
    assert (board.loud, board.shown) == (True, 3)
    board.click("by:2")
    assert (board.by, board.shown, board.over) == (2, 0, False)


def test_a_run_stops_at_a_pause_and_at_an_error():
    board = Counting()
    board.click("top", "1,000")
    for stop in 5, 6:
        board.click("run")
        while board.delay:
            board.click("tick")
        assert board.shown == stop
    assert board.over and board.trouble == "Seven is unlucky"


@pytest.mark.parametrize(
    ("name", "typed"),
    [("top", text) for text in ("", "0", "2.5", "1,5", "nan", "1e999999999", "<b>")]
    + [("rate", "1.1"), ("rate", "1/0"), ("extras", "1 2 3 4"), ("extras", "")],
)
def test_a_refusal_stands_beside_its_box_and_changes_nothing(name, typed):
    board = Counting()
    board.click("step")
    scene = board.click(name, typed)
    assert re.search(
        rf'data-action="{name}"[^>]*></label><p [^>]*role="alert"[^>]*>\w+: type', scene
    )
    assert scene.count(": type") == 1
    assert (board.news, board.top, board.rate, board.extras) == ("At 1.", 3, 0.5, (1, 2))


@pytest.mark.parametrize(
    ("curve", "anchor", "above"),
    [
        ([(0, 0), (10, 4)], "start", True),
        ([(0, 8), (2, 2), (10, 2)], "end", True),
        ([(0, 5.3), (10, 5.3)], "start", False),
    ],
)
def test_a_levels_label_keeps_clear_of_the_curves(curve, anchor, above):
    axis = Axis(ticks=(0, 10))
    drawn = Chart("", axis, axis, {"it": curve}, levels={"the level": 5}).html()
    line, y, end = re.search(
        r'([\d.]+)H326" class="mdp-guide"></path><text [^>]* y="([\d.]+)" text-anchor="(\w+)"',
        drawn,
    ).groups()
    assert (end, float(y) < float(line)) == (anchor, above)


def test_numbers_are_read_as_they_are_typed_and_a_remark_follows_its_panel():
    board = Counting()
    board.click("rate", "3/8"), board.click("extras", "[4, 5]")
    assert (board.rate, board.extras) == (0.375, (4, 5))
    assert re.search(r"Hello</button><p [^>]*>&lt;Hello&gt;", board.click("hello"))


def test_each_press_of_a_standing_control_counts_and_a_stale_move_does_not():
    board = Counting()
    seen = frame(board)
    board.click("step", frame=seen), board.click("step", frame=seen)
    assert board.shown == 2

    board = table(Nim(10))
    seen = frame(board)
    for action in "move:0", "tick":
        board.click(action)
    board.click("move:0", frame=seen)
    assert len(board.match.history) == 2


def test_a_game_is_brought_back_after_a_new_one_a_setting_or_a_reload():
    board = table(Nim(20), settings=True)
    board.click("coins", "30")
    for action in ["move:0", "tick"] * 2:
        board.click(action)
    history = list(board.match.history)
    for change in ("new",), ("coins", "9"), ("first:opponent",):
        board.click(*change)
        assert not board.match.history
        board.click("bring_back")
        assert (board.match.history, board.game.coins, board.first) == (history, 30, True)

    memory = json.loads(json.dumps(board.memory()))
    reloaded = table(Nim(20), settings=True)
    reloaded.reopen(memory)
    reloaded.click("move:0", frame=0)  # It was aimed at the scene that the build drew.
    assert reloaded.match.states == board.match.states

    other = table(TicTacToe())
    other.reopen(memory)
    assert "no longer fits" in other.scene() and not other.match.history


def test_one_number_is_always_printed_one_way():
    assert {figure(x, 1) for x in (-6.75, Fraction(-27, 4), -6.75 + 1e-14, -6.75 - 1e-14)} == {
        "−6.8"
    }
    for x in 0, 10, 1234567, Fraction(-1, 8), Fraction(1, 10**6):
        assert read_number(figure(x)) == x


def test_the_manuals_figure_runs_to_the_true_value():
    manual = (Path(__file__).parents[2] / "docs" / "authoring.md").read_text("utf-8")
    code, names = re.search(r"(?s)## A figure.*?```python\n(.*?)```", manual)[1], {}
    exec(code, names)
    board = names["Climb"]()
    board.click("gamma", "0.5"), board.click("listed"), board.click("run")
    while not board.over:
        scene = board.click("tick")
    best = value_iteration(pearl_dive(0.5)).V["reef"]
    assert f"<td>{figure(best)}</td>" in scene and len(code.splitlines()) <= 40


def test_a_link_carries_a_boards_settings_to_a_new_board():
    one, other = (board_class(Nim())(Nim(), "smart", settings=True) for _ in range(2))
    one.click("coins", "17"), one.click("most", "5")
    other.follow_link(one.link() | {"utm_source": "mail"})
    assert other.game == Nim(coins=17, most=5) and other.link() == one.link() and not other.trouble
    other.follow_link({"coins": "1e9", "most": "3", "opponent": "<b>"})
    assert other.game == Nim(coins=17, most=3) and "cannot take the link's" in other.trouble
