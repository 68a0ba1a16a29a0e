import math

import pytest

from mdp_games.experiments import race
from mdp_games.games import Nim, Pig, Yahtzee
from mdp_games.players import Matchbox, QLearner, perfect, random_player
from mdp_games.solvers import Yardstick
from mdp_games.worlds import cliff_walk, two_rooms


def test_with_dice_stones_end_no_better_than_chance_and_numbers_do():
    curves = race(two_rooms(), [Matchbox(), QLearner()], games=100, seed=1, runs=12, points=2)
    assert [run[-1] for run in curves.values["Matchbox"]] == pytest.approx([1 / 6] * 12)
    assert 1 / 3 < curves["QLearner"][-1].low < curves.optimum == pytest.approx(2 / 3)


def test_runs_differ_and_the_original_is_untouched():
    learner = QLearner(seed=1)
    curves = race(Pig(8), [learner], random_player, games=10, seed=1, runs=4, points=1)
    assert len({run[-1] for run in curves.values["QLearner"]}) == 4
    assert (learner.Q, learner.games) == ({}, 0)


@pytest.mark.parametrize(("opponent", "optimum"), [(perfect, 0), (random_player, None)])
def test_pig_too_large_to_list_is_marked_by_its_table(monkeypatch, opponent, optimum):
    def raced():
        return race(Pig(6), [QLearner()], opponent, games=10, seed=1, runs=12, points=1)

    listed = raced()
    monkeypatch.setitem(Yardstick.__init__.__kwdefaults__, "limit", 10)
    large = raced()
    assert large.values["QLearner"] == [pytest.approx(run) for run in listed.values["QLearner"]]
    assert large.optimum == pytest.approx(optimum)


def test_a_game_too_large_to_mark_asks_for_a_measure():
    with pytest.raises(ValueError, match=r"200,000 positions[^=]*measure\(learner\)"):
        race(Yahtzee(), [QLearner()])


def test_measuring_more_often_changes_no_game():
    def ends(points):
        curves = race(Pig(5), [QLearner()], random_player, 21, seed=1, runs=2, points=points)
        assert curves.games[0] == 0 and curves.games[-1] == 21
        return [run[-1] for run in curves.values["QLearner"]]

    assert ends(1) == ends(7) == ends(500)


def test_a_measure_of_your_own_needs_no_solver():
    curves = race(
        Nim(10**9),
        [QLearner()],
        Matchbox(),
        4,
        runs=2,
        points=2,
        limit=6,
        measure=lambda q: q.games,
    )
    assert (curves.values, curves.optimum) == ({"QLearner": [[0, 2, 4]] * 2}, None)
    assert "8 training games reached the move limit" in repr(curves)


def test_a_policy_that_loses_for_ever_can_still_be_shown():
    curves = race(cliff_walk(gamma=1), {"_$": lambda game, view: "up"}, games=1, runs=2, limit=4)
    assert curves["_$"][-1].mean == -math.inf
    assert "−inf" in curves._repr_html_() and "<svg" in curves.plot(lowest=-50)._repr_html_()


def test_the_plot_states_its_finding():
    picture = race(Nim(), [Matchbox()], perfect, 60, seed=1, runs=3, seat=0).plot()
    assert picture.finding.startswith("After 60 games: Matchbox, 1.000 (1.000 to 1.000).")


@pytest.mark.parametrize(
    "options",
    [
        {"games": 0},
        {"runs": 0},
        {"points": 0},
        {"seat": 2},
        {"measure": 1},
        {"limit": -1},
        {"opponent": None},
    ],
    ids=str,
)
def test_bad_arguments_are_named(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        race(Nim(), [QLearner()], **{"opponent": perfect} | options)
