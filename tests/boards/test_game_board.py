import re
from random import Random

import pytest
from ipywidgets import Widget

from mdp_games import play
from mdp_games.boards import Prediction, Question
from mdp_games.exhibits import MarkingStrip, Tabletop, Training, WorkedGames
from mdp_games.games import Nim, Pig
from mdp_games.players import Matchbox, perfect


def board(*arguments, **options):
    return play(*arguments, **options).board


def press(board, *actions):
    for action in actions:
        assert action == "tick" or f'data-action="{action}"' in board.scene()
        board.click(action)
    return board


def frame(board):
    return int(re.search(r'data-frame="(\d+)"', board.scene())[1])


def test_play_gives_a_widget_that_carries_its_first_scene():
    widget = play(Nim())
    data, _ = widget._repr_mimebundle_()
    assert isinstance(widget, Widget) and "application/vnd.jupyter.widget-view+json" in data
    assert data["text/html"].endswith(widget.board.scene())


def test_stale_double_and_unoffered_clicks_are_ignored():
    nim = board(Nim(9), "smart")
    seen = frame(nim)
    for action in "move:7", "confirm", "tick", "__init__", "coins:3":
        nim.click(action, frame=seen)
    assert nim.view.coins == 9
    nim.click("move:1", frame=seen)
    nim.click("tick")
    before = nim.view
    nim.click("move:1", frame=seen)
    assert nim.view == before


def test_a_click_is_not_made_stale_by_ticks():
    training = press(Training(games=200, seed=0), "run")
    seen = frame(training)
    press(training, "tick", "tick").click("reset", frame=seen)
    assert (training.wins, training.delay, len(training.skill)) == ([], None, 1)


def test_the_coach_asks_explains_and_gives_way():
    nim = press(board(Nim(8, 3), "coach"), "move:1")
    assert (nim.news, nim.view.coins) == ("Are you sure about taking 2 coins?", 8)
    assert "can take 1 and leave you 5" in press(nim, "why").news
    assert press(nim, "retract").view.coins == 8
    assert press(nim, "move:1", "confirm").view.coins == 6
    assert press(nim, "tick").view.coins != 5


def test_undo_and_review():
    nim = press(board(Nim(), "smart"), "move:1", "tick", "undo")
    assert nim.view.coins == 5
    press(nim, "move:1", "tick", "move:0", "reviewing")
    assert nim.over and "turned a win into a loss. Taking 1 coin would keep it" in nim.scene()
    assert 'data-action="undo"' not in press(board(Nim(), Matchbox()), "move:0").scene()


@pytest.mark.parametrize("text", ["", "0", "-1", "2.5", "61", "many", "9" * 5000])
def test_a_bad_count_is_refused_and_the_game_goes_on(text):
    nim = press(board(Nim(), settings=True), "move:0")
    assert "whole number from 1 to 60" in nim.click("coins", text)
    assert nim.view.coins == 4


def test_new_rules_get_a_new_machine():
    nim = board(Nim(), "matchbox", settings=True)
    old = nim.match.players[1]
    press(nim, "last_loses:wins")
    assert nim.match.players[1] is not old and nim.game == Nim(last_loses=False)


def test_a_broken_opponent_is_reported_as_text():
    nim = press(board(Nim(), lambda game, view: "<script>"), "move:0", "tick")
    assert "&lt;script&gt;" in nim.scene() and "<script>" not in nim.scene()
    assert nim.delay is None and press(nim, "new").view.coins == 5


def test_a_huge_pile_draws_a_small_scene():
    nim = board(Nim(10_000, 3), perfect)
    assert len(nim.scene()) < 20_000 and "10,000 coins left" in nim.scene()


def test_an_unknown_opponent_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="'dumb', 'smart', 'coach', 'matchbox'"):
        play(Nim(), "clever")


@pytest.mark.parametrize(("game", "lost"), [(Nim(10), {1, 4, 7, 10}), (Nim(10, 4, False), {5, 10})])
def test_the_strip_points_at_the_smallest_fault(game, lost):
    strip = press(MarkingStrip(game), *(f"mark:{n}" for n in range(1, 11)))
    for n in sorted(lost):
        assert press(strip, "check").news.startswith(f"Look again at {n} coin") and not strip.over
        press(strip, f"mark:{n}")
    assert press(strip, "check").over


def test_the_strip_says_what_game_it_needs():
    with pytest.raises(TypeError, match=r"one pile of coins, as in Nim\(8\), not Pig"):
        MarkingStrip(Pig())
    with pytest.raises(TypeError, match="class"):
        MarkingStrip(Nim)


def test_the_tabletop_shows_each_stone_where_the_machine_has_it():
    table = Tabletop(first=False, seed=4)
    assert table.delay is None
    told, rng = [], Random(0)
    for _ in range(25):
        while not table.over:
            best = rng.choice(list(perfect(table.game, table.view))) - 1 if table.choices else None
            table.click("next" if not table.started else "tick" if best is None else f"move:{best}")
            told.append(table.news)
        for (coins, move), place in table.shown.places.items():
            kept = move in table.machine.contents(table.game, Nim(coins).start)
            assert place == ("box" if kept else "out")
        press(table, "new")
    assert "now perfect" in told[-1] and 1 <= sum(table.results) <= 4
    assert set(press(table, "refill").shown.places.values()) == {"box"}


def test_the_worked_games_step_both_ways():
    games = WorkedGames()
    while not games.over:
        press(games, "step")
    out = {stone for stone, place in games.beats[-1][1].places.items() if place == "out"}
    assert out == {(1, 1), (1, 2), (4, 2)}
    assert "random" in press(games, "back").news


def test_training_pauses_at_the_moment_of_perfection():
    training = press(Training(seed=5), "run")
    while training.delay:
        training.click("tick")
    assert training.perfect_at == len(training.wins) and "now perfect" in training.news
    assert training.skill == sorted(training.skill) and training.skill[-2] < training.skill[-1] == 1
    with pytest.raises(ValueError, match="from 1 to 10"):
        Training(Nim(11))


def test_questions_answer_each_option_and_read_numbers_as_typed():
    question = Question("?", {"<a>": "No.", "b": "Yes."}, right="b")
    assert "Yes." not in question.scene() and "<a>" not in question.scene()
    assert not press(question, "answer:0").over and press(question, "answer:1").over
    for typed in "3/8", " 0.375", "37.5%":
        prediction = Prediction("?", 0.375, "So.")
        assert not press(prediction, "reveal").over
        prediction.click("guess", typed)
        assert press(prediction, "reveal").news == "Well predicted. So."
