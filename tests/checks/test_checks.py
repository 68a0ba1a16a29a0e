import random
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest

from mdp_games import Game, fast
from mdp_games.checks import AnyOf, check_function, check_game, check_player, check_value
from mdp_games.games import Nim, Pig
from mdp_games.players import Matchbox, perfect, random_player

GAME = Nim(12)
OWN = random.Random()


@pytest.mark.parametrize(
    ("answer", "truth"),
    [
        *((x, Fraction(3, 8)) for x in (Fraction(3, 8), 0.3751, np.float32(0.375), Decimal("0.375"))),
        (np.int8(3), 3), (3.0, 3), (np.True_, True), (" n", "N"), (None, None),
        (np.array([2, 1]), {1, 2}), (range(1, 3), (1, 2)), ((n for n in (1, 2)), [1, 2]),
        ([[3, 8]], {(3, 8)}), ({"a": 1.0, "b": 0}, {"a": Fraction(1)}),
        (1, AnyOf([1, 49])), (49, AnyOf([1, 49])), ([4, 5], AnyOf([(3, 8), (4, 5)])),
    ],
)  # fmt: skip
def test_values_are_accepted_as_people_write_them(answer, truth):
    assert check_value(answer, truth, tolerance=0.001).passed


@pytest.mark.parametrize(
    ("answer", "truth", "says"),
    [
        (..., 77, "no answer here yet"), ({1: ...}, {1: 77}, "no answer here yet"),
        ("1/2", 77, "no quotes"), (True, 1, "should be a number"), (1, True, "True or False"),
        (float("nan"), 77, "not right"), (10**400, 77.5, "not right"),
        (0.333, Fraction(1, 3), "within 1e-09"), ({2, 1}, [1, 77], "a list or a tuple"),
        ([1], {1, 77}, "missing 1 item"), ([1, 5, 77], {1}, "includes 5"),
        ({"a": 1}, {"a": 1, "b": 0, "c": 77}, "no entry for 'b'"), (0, AnyOf([1, 77]), "not right"),
    ],
)  # fmt: skip
def test_a_wrong_value_is_explained_without_the_truth(answer, truth, says):
    verdict = check_value(answer, truth)
    assert not verdict.passed and says in verdict.message
    assert "77" not in verdict.message.replace(repr(answer), "")


def unfinished(game, view):
    raise NotImplementedError


def crashes(game, view):
    return [1, 1][view.coins]


def forgets(game, view):
    if view.coins < 3:
        return 1


def greedy(game, view):
    if view.coins < 5:
        return (view.coins - 1) % 3 or 1
    return 2


@pytest.mark.parametrize(
    ("player", "says"),
    [
        (unfinished, ["not finished", "raise NotImplementedError"]),
        (lambda game, view: ..., ["not finished"]),
        (crashes, ["coins=2", "IndexError", "return [1, 1][view.coins]"]),
        (forgets, ["coins=3", "returned None", "if view.coins < 3"]),
        (greedy, ["coins=5", "taking 2 coins gives away a win", "return 2"]),
        (lambda game, view: 2, ["coins=1", "not a legal move", "[1]"]),
        (lambda game, view: "1", ["is a str"]),
        (lambda game, view: [1], ["is a list"]),
        (lambda game, view: {1: 0.5}, ["add up to 0.5"]),
        (lambda game, view: int(input()), ["nobody is there"]),
        (lambda game, view: __import__("sys").exit(), ["SystemExit"]),
        (lambda coins: 1, ["called with 2 arguments"]),
        (1, ["needs a function"]),
        (random_player, ["coins=2"]),
    ],
)
def test_a_faulty_player_gets_a_specific_verdict(player, says):
    verdict = check_player(GAME, player)
    assert not verdict.passed
    assert all(words in verdict.message for words in says), verdict.message


def test_the_counterexample_is_drawn_and_text_stays_text():
    assert check_player(GAME, greedy).html().count('class="mdp-coin"') == 5
    assert "<b>" not in check_player(GAME, lambda game, view: "<b>").html()


@pytest.mark.parametrize(
    "luck",
    [
        lambda: random.random(),
        lambda: random.Random().random(),
        lambda: np.random.random(),
        lambda: np.random.default_rng().random(),
        lambda: OWN.random(),
    ],
)
def test_a_randomised_player_is_judged_fairly_and_always_alike(luck):
    def sound(game, view):
        return (view.coins - 1) % 3 or 1 + (view.coins > 1 and luck() < 0.5)

    def slips(game, view):
        return sound(game, view) if luck() < 0.98 else 1

    state = random.getstate(), OWN.getstate()
    assert check_player(GAME, sound, evenly=True).passed
    verdicts = {check_player(GAME, slips) for _ in range(3)}
    assert len(verdicts) == 1 and not verdicts.pop().passed
    assert state == (random.getstate(), OWN.getstate())


def test_checking_a_learner_does_not_change_it():
    machine = Matchbox((1, 2))
    assert not check_player(GAME, machine).passed and machine.boxes == {}


class Token(NamedTuple):
    place: str
    turn: int = 0


class Arrows(Game):
    """Whoever cannot move loses."""

    start = Token("a")

    def __init__(self, **arrows):
        self.arrows = arrows

    def actions(self, s):
        return tuple(self.arrows.get(s.place, ""))

    def result(self, s, place):
        return Token(place, 1 - s.turn)

    def score(self, s, seat):
        return 0 if self.actions(s) else -1 if seat == s.turn else +1


def test_every_tie_passes_even_a_slow_win():
    game = Arrows(a="xb", b="c", c="x")
    for end in 0, -1:
        assert check_player(game, lambda game, view, end=end: game.actions(view)[end]).passed


def test_a_win_that_is_never_cashed_fails():
    game = Arrows(a="bx", b="a")
    assert check_player(game, perfect).passed
    assert "circle" in check_player(game, lambda game, view: game.actions(view)[0]).message


def test_a_player_is_judged_by_the_odds_in_a_game_with_dice():
    best = fast.solve_pig(12)

    def by_the_other_solver(game, view):
        mine, theirs = view.banked
        holding = 1 - best.win_probability(theirs, mine + view.stake, 0)
        return (
            "hold"
            if view.stake and holding >= best.win_probability(mine, theirs, view.stake)
            else "roll"
        )

    assert check_player(Pig(12), by_the_other_solver).passed
    assert not check_player(Pig(12), lambda game, view: "hold" if view.stake else "roll").passed


def test_a_function_cannot_spoil_its_own_cases():
    def largest(numbers):
        numbers.sort()
        return numbers.pop()

    assert check_function(largest, max, [[3, 1], [2, 9, 4]]).passed


def test_a_return_is_said_to_be_missing_only_if_none_is_never_right():
    def told(truth):
        verdict = check_function(lambda n: None, truth, [2, 3])
        assert "returned None, which is not right." in verdict.message
        return verdict.message

    assert "Is a `return` missing?" in told(lambda n: n)
    for truth in {2: None, 3: 3}, {2: 2, 3: None}, {2: 2, 3: AnyOf([3, None])}:
        assert "missing" not in told(truth.get)


def test_none_is_an_answer_where_it_is_one_of_the_right_ones():
    assert check_value(None, AnyOf([3, None])).passed
    assert "no answer here yet" in check_value(None, AnyOf([3, 4])).message


def test_a_law_judges_where_there_is_no_one_truth():
    def divides(answer, n):
        return None if 1 < answer < n and n % answer == 0 else "That is no proper factor."

    assert check_function(lambda n: n // 2, None, [4, 6], law=divides).passed
    assert "n=9" in check_function(lambda n: 2, None, [4, 9, 15], law=divides).message
    assert not check_function(lambda n: "2", None, [4], law=divides).passed


def test_a_check_that_could_not_fail_is_refused():
    for empty in (
        lambda: check_function(abs, abs, []),
        lambda: check_value(1),
        lambda: check_player(Nim(0), perfect),
    ):
        with pytest.raises(ValueError, match=r"needs|no position"):
            empty()


@pytest.mark.parametrize(
    ("method", "body", "says"),
    [
        ("actions", lambda self, s: (n for n in [1]), "list, tuple or range"),
        ("actions", lambda self, s: [1, 1], "twice"),
        ("actions", lambda self, s: [1, 2] if s.coins else [], "allows 2, and the rules do not"),
        ("result", lambda self, s, a: [s.coins - a, 0], "NamedTuple"),
        ("result", lambda self, s, a: s._replace(coins=random.random()), "varies"),
        ("result", lambda self, s, a: s._replace(coins=s.coins - a), "should not be the turn of 0"),
        ("score", lambda self, s, seat: None, "`return` is missing"),
        ("score", lambda self, s, seat: ..., "not finished"),
        ("score", lambda self, s, seat: 0, "should not have a score of 0"),
    ],
)
def test_a_faulty_game_is_caught(method, body, says):
    verdict = check_game(type("Mine", (Nim,), {method: body})(), like=Nim())
    assert not verdict.passed and says in verdict.message, verdict.message


@pytest.mark.parametrize(
    "answer, truth, says",
    [
        ({"a": 3}, {"a": 4}, "has 3 for 'a', and that is not right"),
        ({"a": {"b": 3}}, {"a": {"b": 4}}, "has 3 for 'b' in the entry for 'a', and that is not right"),
        ([{"b": "3"}], [{"b": 3}], "has '3' for 'b' in the item at index 0, and that should be a number, with no quotes"),
        ({1: {2: {}}}, {1: {2: {3: 4}}}, "has {} for 2 in the entry for 1, and that has no entry for 3"),
    ],
)  # fmt: skip
def test_a_fault_deep_in_an_answer_is_placed_in_one_clause(answer, truth, says):
    assert check_value(answer, truth).message == f"Your answer, {answer}, {says}."


def test_a_long_answer_is_quoted_in_a_line_and_in_its_own_order():
    answer = {f"state {n}": Fraction(1, n) for n in range(50, 0, -1)}
    message = check_value(answer, {}).message
    assert "{'state 50': 1/50, 'state 49': 1/49," in message
    assert len(message) < 200
