"""The solver for loops and draws, and the players built on it, against brute force."""

import json
import pickle
from collections import Counter
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

import pytest

from mdp_games import Game, states
from mdp_games.games import Chomp, MuTorere, Nim, PongHauKi, TicTacToe
from mdp_games.players.solved import advise, coach, explain, perfect
from mdp_games.solvers.combinatorial.moves import best_moves, prospects
from mdp_games.solvers.combinatorial.outcomes import outcome_class, winning_moves
from mdp_games.solvers.combinatorial.retrograde import (
    distance_to_end,
    marking_sweeps,
    win_loss_draw,
)

NAMES = {+1: "win", 0: "draw", -1: "loss"}


class Spot(NamedTuple):
    name: object
    turn: int


class Graph(Game):
    """{name: (turn, [names]) or (turn, seat 0's score)}. An action is an arrow's index."""

    def __init__(self, table):
        self.table = table
        self.spots = {name: Spot(name, turn) for name, (turn, _) in table.items()}
        self.start = next(iter(self.spots.values()))

    def actions(self, s):
        arrows = self.table[s.name][1]
        return range(len(arrows)) if isinstance(arrows, list) else ()

    def result(self, s, a):
        return self.spots[self.table[s.name][1][a]]

    def score(self, s, seat):
        return 0 if self.actions(s) else self.table[s.name][1] * (1 - 2 * seat)


def random_graph(seed, size):
    """With self-loops, parallel arrows, repeated turns, and all three kinds of ending."""
    rng, table = Random(seed), {}
    for name in range(size):
        arrows = rng.choices(range(size), k=rng.randint(1, 3))
        ends = name and rng.random() < 0.25
        table[name] = rng.randrange(2), rng.choice([-1, -1, 0, 1, 1]) if ends else arrows
    return Graph(table)


def by_every_pair_of_strategies(game, start):
    """Max-min over all the ways of fixing one move in each position."""
    plans = []
    for seat in start.turn, 1 - start.turn:
        mine = [s for s in game.spots.values() if s.turn == seat and game.actions(s)]
        plans.append([dict(zip(mine, moves)) for moves in product(*map(game.actions, mine))])

    def outcome(plan):
        s = start
        for _ in game.spots:  # Any longer, and play is in a loop.
            s = game.result(s, plan[s]) if s in plan else s
        return game.score(s, start.turn)

    return NAMES[max(min(outcome(mine | theirs) for theirs in plans[1]) for mine in plans[0])]


def by_deepening(game, horizon):
    """{state: (mark, moves)}, from asking who can force a win within 0, 1, 2 ... moves."""

    @cache
    def forces(seat, s, moves):
        if not game.actions(s) or not moves:
            return game.score(s, seat) > 0
        enough = any if s.turn == seat else all
        return enough(forces(seat, game.result(s, a), moves - 1) for a in game.actions(s))

    def fate(s):
        for moves, seat in product(range(horizon), (0, 1)):
            if forces(seat, s, moves):
                return "win" if seat == s.turn else "loss", moves
        return "draw", None

    return {s: fate(s) for s in getattr(game, "spots", {}).values() or states(game)}


def test_small_random_graphs_agree_with_trying_every_strategy():
    met = Counter()
    for seed in range(150):
        game = random_graph(seed, 7)
        marks = win_loss_draw(game)
        assert marks == {s: by_every_pair_of_strategies(game, s) for s in states(game)}, seed
        met.update(marks.values())
    assert min(met[mark] for mark in NAMES.values()) > 50


def test_larger_random_graphs_agree_with_deepening_and_sweep_n_marks_distance_n():
    deepest = 0
    for seed in range(150):
        game = random_graph(seed, 25)
        truth = {s: fate for s, fate in by_deepening(game, 26).items() if s in states(game)}
        distances = {s: moves for s, (mark, moves) in truth.items() if mark != "draw"}
        assert win_loss_draw(game) == {s: mark for s, (mark, _) in truth.items()}
        assert distance_to_end(game) == distances
        for n, marks in enumerate(marking_sweeps(game)):
            assert marks == {s: truth[s][0] if distances.get(s, 99) <= n else "draw" for s in truth}
        assert n == max(distances.values(), default=0)
        deepest = max(deepest, n)
    assert deepest >= 8


def test_players_are_right_from_any_position_asked_in_any_order():
    for seed in range(100):
        game = random_graph(seed, 25)
        truth = by_deepening(game, 26)
        for s in Random(seed).sample(list(truth), len(truth)):
            ends, moves = {}, {}
            for a in game.actions(s):
                t = game.result(s, a)
                mark, moves[a] = truth[t]
                flipped = {"win": "loss", "loss": "win", "draw": "draw"}[mark]
                ends[a] = mark if t.turn == s.turn else flipped
            mark, distance = truth[s]
            keeping = [a for a in ends if ends[a] == mark]
            assert prospects(game, s) == ends
            assert best_moves(game, s) == keeping
            assert list(perfect(game, s)) == [
                a for a in keeping if mark == "draw" or moves[a] == distance - 1
            ]
            worst = min(ends.values(), key=["loss", "draw", "win"].index, default=None)
            poorest = [a for a in ends if ends[a] == worst]
            lasts = any(ends[a] == "draw" or moves[a] > 2 for a in ends)
            going = [a for a in poorest if moves[a] or worst != "loss" or not lasts]
            assert list(coach(game, s)) == (going or poorest)
            for a in ends:
                assert (advise(game, s, a) is None) == (a in keeping)
                assert ("nothing away" in explain(game, s, a)) == (a in keeping)


def test_outcome_classes_agree_on_random_graphs_that_have_them():
    for seed in range(100):
        rng = Random(seed)
        table = {
            n: (n % 2, rng.choices(range(n + 1, 22, 2), k=3) if n < 18 else rng.choice([-1, 1]))
            for n in range(22)
        }
        game = Graph(table)
        for s, (mark, _) in by_deepening(game, 23).items():
            assert outcome_class(game, s) == {"win": "N", "loss": "P"}[mark]
            assert winning_moves(game, s) == (best_moves(game, s) if mark == "win" else [])


@pytest.mark.parametrize(
    ("game", "won", "lost", "drawn"),
    [(TicTacToe(), 2836, 1574, 1068), (MuTorere(), 208, 128, 844), (PongHauKi(), 8, 4, 44)],
)
def test_known_counts(game, won, lost, drawn):
    marks = win_loss_draw(game)
    assert Counter(marks.values()) == {"win": won, "loss": lost, "draw": drawn}
    assert marks[game.start] == "draw"
    assert list(marking_sweeps(game))[-1] == marks


def every_line(game, start, seat):
    """Each (state, moves so far) that can arise if `seat` plays perfectly, the other anyhow."""
    layer = {start}
    for moves in range(40):
        yield from ((s, moves) for s in layer)
        layer = {
            game.result(s, a)
            for s in layer
            for a in (perfect(game, game.view(s, seat)) if s.turn == seat else game.actions(s))
        }


@pytest.mark.parametrize("game", [TicTacToe(), MuTorere(), PongHauKi()])
@pytest.mark.parametrize("seat", [0, 1])
def test_no_line_beats_the_perfect_player_from_a_drawn_start(game, seat):
    scores = {game.score(s, seat) for s, _ in every_line(game, game.start, seat)}
    assert scores == {0, +1}


@pytest.mark.parametrize("game", [Chomp(3, 4), Chomp(2, 6), MuTorere(), PongHauKi(), Nim(12, 3)])
def test_the_perfect_player_wins_every_line_from_every_won_position_on_time(game):
    distances = distance_to_end(game)
    for start in (s for s, mark in win_loss_draw(game).items() if mark == "win"):
        lines = list(every_line(game, start, start.turn))
        assert max(moves for _, moves in lines) == distances[start]
        assert {game.score(s, start.turn) for s, _ in lines if not game.actions(s)} == {+1}


def test_the_marks_are_a_player_that_does_not_circle_and_are_still_a_dict():
    game = Graph({"a": (0, ["b", "end"]), "b": (1, ["a"]), "end": (1, +1)})
    assert win_loss_draw(game)(game, game.start) == {1: 1}
    game = MuTorere()
    marks = pickle.loads(pickle.dumps(win_loss_draw(game)))
    assert all(marks(game, s) == perfect(game, s) for s in marks if game.actions(s))
    assert marks == dict(marks) and repr(marks) == repr(dict(marks))
    assert json.dumps(type(marks)(a="win")) == '{"a": "win"}'
    with pytest.raises(ValueError, match="no position"):
        marks(Nim(), Nim().start)


def test_a_slow_win_is_not_queried_but_the_perfect_player_does_not_circle():
    game = Graph({"a": (0, ["b", "end"]), "b": (1, ["a"]), "end": (1, +1)})
    assert best_moves(game, game.start) == [0, 1]
    assert advise(game, game.start, 0) is None
    assert perfect(game, game.start) == {1: 1}


@pytest.mark.parametrize("most", [1, 2, 5])
@pytest.mark.parametrize("last_loses", [True, False])
def test_in_nim_every_losing_move_lasts_as_long(most, last_loses):
    for coins in range(1, 30):
        game = Nim(coins, most, last_loses)
        if (coins - last_loses) % (most + 1) == 0:
            assert list(perfect(game, game.start)) == list(game.actions(game.start))


def test_the_higher_score_wins_though_both_are_positive():
    class Points(Nim):
        def score(self, s, seat):
            return 10 + super().score(s, seat)

    game = Points(last_loses=False)
    assert win_loss_draw(game) == win_loss_draw(Nim(last_loses=False))
    with pytest.raises(ValueError, match="win_loss_draw"):
        outcome_class(game, game.start)


def test_the_coach_says_what_is_thrown_away():
    game = TicTacToe()
    cornered = game.result(game.start, 0)
    assert advise(game, cornered, 4) is None
    assert advise(game, cornered, 8) == "Are you sure about marking the bottom right?"
    assert explain(game, cornered, 8).endswith("Another move holds the draw.")
    game = Graph({
        "a": (0, ["won", "tied", "lost", "again", "loop"]),
        "won": (1, +1), "tied": (1, 0), "lost": (1, -1),
        "again": (0, ["lost"]), "loop": (1, ["won", "loop"]),
    })  # fmt: skip
    assert "ends the game in a draw. Another move wins." in explain(game, game.start, 1)
    assert "ends the game, and you lose" in explain(game, game.start, 2)
    assert "you move again" in explain(game, game.start, 3)
    assert "hold a draw, by choosing “1”" in explain(game, game.start, 4)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (MuTorere(), "loop"),
        (TicTacToe(), "draw"),
        (Graph({"a": (0, ["b"]), "b": (0, +1)}), "does not pass"),
        (Graph({"a": (0, ["end", "b"]), "b": (1, ["a"]), "end": (1, +1)}), "loop"),
    ],
)
def test_outcome_class_names_the_solver_to_use(game, cause):
    for _ in range(2):  # A refusal must leave nothing behind that changes the second answer.
        with pytest.raises(ValueError, match=f"{cause}.*use win_loss_draw"):
            outcome_class(game, game.start)
