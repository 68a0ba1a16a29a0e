"""One price for every kind of game, against brute force and closed forms."""

import math
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple
from unittest.mock import Mock

import pytest

from mdp_games import CHANCE, MDP, Game, Match, as_game, as_mdp, fast, states
from mdp_games._support import extras
from mdp_games.checks import check_player
from mdp_games.games import Chomp, Coup, Heaps, Kayles, Kuhn, MiniCoup, Nim, Pig, Piglet, Yahtzee
from mdp_games.players import advise, coach, perfect, random_player
from mdp_games.players.solved import explain
from mdp_games.solvers import (
    Yardstick,
    exploitability,
    finite_horizon,
    game_values,
    head_to_head,
    ledger,
    memory,
    policy_evaluation,
    prices,
    value_iteration,
    winning_moves,
)
from mdp_games.solvers.combinatorial.moves import strongest_moves
from mdp_games.solvers.pricers import base, expectimax, settling, sweeping, tables
from mdp_games.solvers.pricing import pricer
from tests.readers_games import Auction, Box, DiceRace, Leduc, ShutTheBox, inventory

approx = pytest.approx


class Table(Game):
    """A game typed as {state: (turn, {action: next state})}. Any other state is its scores."""

    def __init__(self, rows, seats=2):
        self.rows, self.seats, self.start = rows, seats, next(iter(rows))

    def turn(self, s):
        return self.rows[s][0] if s in self.rows else 0

    def actions(self, s):
        return list(self.rows[s][1]) if s in self.rows else []

    def result(self, s, a):
        return self.rows[s][1][a]

    def score(self, s, seat):
        return 0 if s in self.rows else s[seat]


def decisions(game):
    return [s for s in states(game) if game.actions(s) and game.turn(s) != CHANCE]


def test_shut_the_box_leaves_out_what_is_already_scored():
    game = ShutTheBox(6)

    @cache
    def to_come(up):
        def best(thrown):
            moves = game.actions(Box(up, thrown))
            rests = (tuple(tile for tile in up if tile not in move) for move in moves)
            return max((thrown + to_come(rest) for rest in rests), default=0)

        return Fraction(sum(best(a + b) for a in range(1, 7) for b in range(1, 7)), 36)

    for s in decisions(game):
        wanted = {a: s.thrown + to_come(game.result(s, a).up) for a in game.actions(s)}
        assert prices(game, s) == approx(wanted)


@pytest.mark.parametrize("opponent", [None, random_player])
def test_the_dice_race_agrees_with_plain_sweeps(opponent):
    game = DiceRace()
    moves = {s: [game.result(s, a) for a in game.actions(s)] for s in states(game)}
    V = {s: game.score(s, 1) for s in moves}
    for _ in range(150):
        for s in reversed(moves):
            if values := [V[t] for t in moves[s]]:
                drawn = s.dashing or (opponent and s.turn == 0)
                V[s] = sum(values) / len(values) if drawn else (min, max)[s.turn](values)
    for s in decisions(game):
        if s.turn or not opponent:
            wanted = {a: V[game.result(s, a)] * (-1, 1)[s.turn] for a in game.actions(s)}
            assert prices(game, s, opponent) == approx(wanted, abs=1e-9)


def test_a_model_is_priced_the_same_as_a_table_on_demand_and_as_a_game():
    mdp = inventory()

    class OnDemand:
        start, gamma, A = 0, 0.9, staticmethod(mdp.A)

        def P(self, s, a):
            return list(mdp.P(s, a).items())

    def q(s, a):
        return sum(p * (r + 0.9 * V[t]) for (t, r), p in mdp.P(s, a).items())

    V = dict.fromkeys(mdp.S, 0.0)
    for _ in range(170):
        V = {s: max(q(s, a) for a in mdp.A(s)) for s in V}
    for world in mdp, as_game(mdp), OnDemand():
        for s in mdp.S:
            assert prices(world, s) == approx({a: q(s, a) for a in mdp.A(s)})
        assert Yardstick(world).value(perfect) == approx(V[0])


def test_an_edited_model_is_solved_afresh_and_a_pit_costs_everything():
    table = {"a": {"wait": {("a", -1): 1}, "fall": {("pit", 0): 1}, "go": {("b", -5): 1}}, "b": {}}
    mdp = MDP(table | {"pit": {"stay": {("pit", -1): 1}}}, "a")
    assert prices(mdp, "a") == {"wait": -6, "fall": -math.inf, "go": -5}
    mdp.table["a"]["go"] = {("b", 2): 1}
    assert prices(mdp, "a")["go"] == 2


def test_leduc_is_worth_its_published_value():
    game = Leduc()
    assert head_to_head(game, [perfect, perfect]) == approx(-0.0856, abs=0.001)
    assert exploitability(game, perfect) < 0.002
    opening = [game.view(game.result(game.result(game.start, c), "Q"), 0) for c in "JQK"]
    assert sum(max(prices(game, view).values()) for view in opening) / 3 == approx(
        -0.0856, abs=0.001
    )


def test_kuhn_is_priced_from_the_view_alone():
    game = Kuhn()
    s, other = (game.result(game.result(game.start, (card, "Q")), "bet") for card in "JK")
    assert prices(game, s) == prices(game, other) == approx({"fold": -1, "call": -1}, abs=0.01)
    assert prices(game, s, random_player) == approx({"fold": -1, "call": 0})
    assert perfect(game, game.view(s, 1))["call"] == approx(1 / 3, abs=0.01)
    with pytest.raises(ValueError, match="never comes to"):
        prices(game, s, lambda game, view: game.actions(view)[0])


def test_a_table_of_the_games_own_agrees_with_the_general_solver():
    quick, slow = Pig(8), type("SlowPig", (Pig,), {})(8)
    assert quick.price_table() and not slow.price_table()
    for s in decisions(quick):
        assert prices(quick, s) == approx(prices(slow, s))
    assert prices(Pig(), Pig().start) == approx({"roll": 2 * 0.5306 - 1}, abs=1e-4)
    assert prices(Yahtzee(), Yahtzee().state("33666"))["full_house"] == approx(253.91, abs=0.01)


@pytest.mark.parametrize("game", [Kayles(6), Heaps((1, 2, 3)), Heaps((1, 2, 3), True)], ids=repr)
def test_parts_and_boutons_rule_agree_with_a_search(game):
    for s in decisions(game):
        assert [a for a, q in prices(game, s).items() if q == 1] == winning_moves(game, s)


def test_a_row_too_long_to_search_is_priced_by_its_parts():
    game = Kayles(41)
    assert prices(game, game.start)[(21,)] == 1  # Take the middle pin, and then copy.


def test_perfect_hurries_in_the_endgame_of_a_game_too_large_to_mark(monkeypatch):
    monkeypatch.setattr(tables, "QUICKLY_MARKED", 10)
    game, small = Kayles(13), Kayles(6)
    for s in decisions(small):
        late = s._replace(pins=s.pins + game.result(game.start, (1,)).pins[0] * 7)
        assert list(perfect(game, late)) == strongest_moves(small, s)


def test_a_large_loop_is_swept_in_slices_to_the_exact_values(monkeypatch):
    monkeypatch.setattr(expectimax, "FEWEST_SWEPT", 2)
    game = type("Swept", (Pig,), {})(8)
    assert any("sweeps" in step.what for step in pricer(game).solving(game.start))
    exact = fast.solve_pig(8)
    for s in decisions(game):
        assert prices(game, s) == approx(exact.prices(s), abs=1e-12)


def test_perfect_goes_on_where_the_best_moves_of_a_swept_loop_could_stall(monkeypatch):
    monkeypatch.setattr(expectimax, "FEWEST_SWEPT", 2)
    rows = {"a": (0, {"wait": "b", "go": "coin"}), "b": (1, {"back": "a"})}
    game = Table(rows | {"coin": (CHANCE, {1: (1, -1), 2: (3, -3)})})
    assert prices(game, "a") == approx({"wait": 2, "go": 2}, abs=1e-15)
    assert list(perfect(game, "a")) == ["go"]


@pytest.fixture(params=[True, False], ids=["arrays", "lists"])
def sweeps_only(request, monkeypatch):
    monkeypatch.setattr(expectimax, "FEWEST_SWEPT", 1)
    monkeypatch.setattr(settling, "has_numpy", lambda: request.param)
    for exact in "value_iteration", "game_values":
        monkeypatch.setattr(expectimax, exact, None)
    memory._tables.clear()


def test_a_loop_for_one_seat_is_swept_to_its_closed_form(sweeps_only):
    fair = {n: {"bet": [(n - 1, 0), (n + 1, int(n == 4))], "wait": [(n, 0)]} for n in range(1, 5)}
    ruin = MDP(fair | {0: {}, 5: {}}, 2)
    for n in fair:
        assert prices(ruin, n) == approx({"bet": n / 5, "wait": n / 5})
        assert list(perfect(ruin, n)) == ["bet"]
    turns = MDP({"a": {"go": [("b", 3)]}, "b": {"go": [("a", -1)]}}, "a", gamma=0.5)
    assert prices(turns, "a") == approx({"go": (3 - 0.5) / (1 - 0.25)})


def test_a_hope_that_is_handed_round_a_loop_is_not_taken_for_a_value(sweeps_only):
    rows = {"a": (0, {"pass": "b", "go": "coin"}), "b": (1, {"pass": "a"})}
    rows |= {"coin": (CHANCE, {1: (4, -4), 2: 0}), 4: (CHANCE, {1: (-4, 4), 2: "a"})}
    game = Table(rows | {n: (CHANCE, {1: n + 1}) for n in range(4)})  # Bad news travels slowly.
    assert prices(game, "a") == approx({"pass": 4 / 3, "go": 4 / 3})  # v = 2 + (v / 2 - 2) / 2
    assert list(perfect(game, "a")) == ["go"]


def test_a_loop_whose_sweeps_crawl_is_valued_by_leaps(sweeps_only):
    gamma = 0.9999
    turns = MDP(
        {"a": {"go": [("b", 3)], "stay": [("a", 0.9)]}, "b": {"go": [("a", -1)]}}, "a", gamma
    )
    assert prices(turns, "a")["go"] == approx((3 - gamma) / (1 - gamma**2), rel=1e-11)
    fair = {
        n: {"wait": [(n, 0)], "bet": [(n - 1, 0), (n + 1, int(n == 199))]} for n in range(1, 200)
    }
    ruin = MDP(fair | {0: {}, 200: {}}, 100)
    for n in fair:
        assert prices(ruin, n) == approx({"bet": n / 200, "wait": n / 200}, abs=1e-11)
        assert list(perfect(ruin, n)) == ["bet"]


def passing_game(rng):
    """The seats take turns to roll, or to pass round a circle; and now and then they can jump."""
    circle, n = rng.choice([2, 4, 8]), rng.choice([16, 32])

    def landing():
        return (lead := rng.randint(-3, 3), -lead) if rng.random() < 0.2 else rng.randrange(n)

    def moves(s):
        jump = {"jump": rng.randrange(n)} if rng.random() < 0.15 else {}
        return {"pass": s - s % circle + (s + 1) % circle, "roll": f"die {s}"} | jump

    rows = {s: (s % 2, moves(s)) for s in range(n)}
    return Table(rows | {f"die {s}": (CHANCE, {1: landing(), 2: landing()}) for s in rows})


def test_sweeps_alone_value_games_in_which_both_may_stall(sweeps_only, monkeypatch):
    monkeypatch.setattr(sweeping, "_capped", capped := Mock(wraps=sweeping._capped))
    for seed in *range(12), 135, 153, 161:  # The last few are hard to mend.
        game = passing_game(Random(seed))
        for s, value in game_values(game).V.items():
            assert s not in game.rows or pricer(game).worth(s, 0) == approx(value, abs=1e-9)
    assert capped.called


@pytest.mark.parametrize("arrays", [True, False])
def test_sweeps_agree_with_the_exact_solver_on_any_model(monkeypatch, arrays):
    monkeypatch.setattr(expectimax, "FEWEST_SWEPT", 1)
    monkeypatch.setattr(settling, "has_numpy", lambda: arrays)
    rng = Random(0)

    def outcome():
        ends = rng.random() < 0.15
        return ("end", rng.randint(-2, 2)) if ends else (rng.randrange(5), rng.choice([0, 0, -1]))

    for _ in range(30):
        table = {s: {a: [outcome() for _ in range(a)] for a in (1, 2)} for s in range(5)}
        mdp = MDP(table | {"end": {}}, 0)
        best = value_iteration(mdp)
        earned = policy_evaluation(mdp, {s: perfect(mdp, s) for s in table})
        for s in table:
            assert prices(mdp, s) == approx(best.Q[s], abs=1e-9)
            assert earned.V[s] == approx(best.V[s], abs=1e-9)


@pytest.mark.parametrize("seats", [2, 3])
def test_where_all_may_gain_secrets_are_priced_against_a_given_opponent(seats):
    game = Auction(seats)
    for s in decisions(game)[::7]:
        value = s.values[game.turn(s)]
        wanted = {bid: (value - bid) * (bid / 3) ** (seats - 1) for bid in range(3)}
        assert prices(game, s, random_player) == approx(wanted)
    with pytest.raises(ValueError, match=r"prices\(game, view, opponent"):
        prices(game, s)


@pytest.mark.parametrize(
    ("game", "opponent", "stage"),
    [
        (Nim(400), None, "positions marked"),
        (Auction(3), random_player, "views found"),
        (Leduc(), None, "lines of play laid out"),
    ],
    ids=["marking", "folding", "flattening"],
)
def test_a_solve_can_be_dropped_in_a_late_stage_and_begun_again(game, opponent, stage):
    memory._tables.clear()
    s = Match(game, [None] * game.seats, 0).run().state
    for _ in range(2):
        assert stage in (step.what for step in pricer(game, opponent).solving(s))


def test_points_are_the_movers_own_unless_the_totals_vary():
    shared = Table({"a": (1, {"x": (3, 7), "y": (6, 4)})})
    assert prices(shared, "a") == {"x": 7, "y": 4}
    varying = Table({"a": (0, {"x": (5, 6), "y": (3, 0)})})
    assert prices(varying, "a") == {"x": -1, "y": 3}


@pytest.mark.parametrize("seats", [1, 2])
def test_perfect_never_stalls_though_waiting_keeps_the_price(seats):
    rows = {
        "a": (0, {"wait": "a", "throw": "b"}),
        "b": (CHANCE, {1: (1, -1), 2: (1, -1), 3: (-1, 1)}),
    }
    game = Table(rows, seats)
    assert prices(game, "a") == approx({"wait": 1 / 3, "throw": 1 / 3})
    assert list(perfect(game, "a")) == ["throw"] and advise(game, "a", "wait") is None


def test_dice_that_random_play_never_finds_are_still_counted():
    rows = {n: (0, {"stop": (0, 0), "on": n + 1}) for n in range(30)}
    game = Table(rows | {30: (CHANCE, {1: (1, -1), 2: (0, 0)})})
    assert prices(game, 0) == {"stop": 0, "on": 0.5}


def test_three_seats_are_refused_unless_the_others_play_is_given():
    game = Table({"a": (0, {"x": (1, 0, 0), "y": "b"}), "b": (2, {1: (4, 0, 0), 2: (0, 0, 1)})}, 3)
    with pytest.raises(ValueError, match=r"seats 3.*prices\(game, view, opponent\)"):
        perfect(game, "a")
    assert prices(game, "a", random_player) == {"x": 1, "y": 2}


def test_one_seat_is_not_told_the_hidden_coin():
    class Guess(NamedTuple):
        coin: int | None = None
        said: int | None = None

    class Guessing(Game):
        seats, start = 1, Guess()

        def turn(self, s):
            return CHANCE if s.coin is None else 0

        def actions(self, s):
            return [0, 1] if s.said is None else []

        def chances(self, s):
            return {0: 0.25, 1: 0.75}

        def result(self, s, a):
            return Guess(a) if s.coin is None else Guess(s.coin, a)

        def score(self, s, seat):
            return int(s.said is not None and s.said == s.coin)

        def view(self, s, seat):
            return Guess("?") if s.said is None and s.coin is not None else s

    game = Guessing()
    assert prices(game, Guess("?")) == {0: 0.25, 1: 0.75}
    assert ledger(game, Match(game, [None]).move(0).move(0))[:3] == approx((0.75, 0.75, 0.5))


def test_refusals_are_true():
    with pytest.raises(ValueError, match="more than 50 positions"):
        prices(ShutTheBox(7), Box((1, 2, 3, 4, 5, 6, 7), 7), limit=50)
    with pytest.raises(ValueError, match="chance moves next"):
        prices(Kuhn(), Kuhn().start)
    with pytest.raises(ValueError, match="tree"):
        prices(Coup(2), Match(Coup(2), [None, None], 0).run().state, limit=2_000)
    with pytest.raises(TypeError, match=r"Nim\(\)"):
        advise(Nim, Nim().start, 1)


def test_without_numpy_small_games_are_solved_and_large_ones_say_what_to_install(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert prices(Pig(2), Pig(2).start) == approx({"roll": 5 / 7})
    for game in Pig(99), Yahtzee("none"):
        with pytest.raises(ModuleNotFoundError, match=r"\[fast\]"):
            prices(game, game.start)


def test_a_long_solve_reports_can_be_interrupted_and_is_done_once(monkeypatch, capsys):
    monkeypatch.setattr(base, "PATIENCE", 0)
    calls = []

    class Interrupted(DiceRace):
        def score(self, s, seat):
            calls.append(s)
            return super().score(s, seat)

        def chances(self, s):
            if s.places == (3, 3) and "stopped" not in calls:
                calls.append("stopped")
                raise KeyboardInterrupt
            return super().chances(s)

    game = Interrupted()
    with pytest.raises(KeyboardInterrupt):
        prices(game, game.start)
    assert "Solving Interrupted: 9 positions found" in capsys.readouterr().err
    assert prices(game, game.start) == prices(DiceRace(), game.start)
    calls.clear()
    prices(game, game.result(game.start, "step"))
    assert len(calls) < 10


WORLDS = [ShutTheBox(), Leduc(), inventory(), DiceRace(), Pig(), Kuhn(), MiniCoup(), Yahtzee()]


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: type(world).__name__)
def test_every_game_has_its_players_its_advice_and_its_ledger(world):
    game, queried, slips = as_game(world), 0, 0
    for seed in range(1 if isinstance(game, Yahtzee) else 6):
        match = Match(game, [coach, perfect][: game.seats], seed).run(120)
        for s, (seat, a) in zip(match.states, match.history):
            if seat == 0 and advise(world, view := game.view(s, 0), a):
                queried += 1
                assert "Another move is worth" in explain(world, view, a)
                assert not any(advise(world, view, best) for best in perfect(world, view))
        account = ledger(world, match)
        if match.over:
            assert account.optimum + account.luck - account.mistakes == approx(match.scores[0])
        slips += len(account.slips)
    assert queried == slips > 0


@pytest.mark.parametrize("world", [ShutTheBox(5), inventory(), DiceRace(), Kuhn(), Pig(6)])
def test_the_check_and_the_yardstick_agree_with_the_players(world):
    assert check_player(world, perfect).passed
    assert "of expected score" in check_player(world, coach).message
    yardstick = Yardstick(world)
    assert yardstick.value(coach) < yardstick.value(perfect) == approx(yardstick.optimum, abs=1e-3)


def test_any_solution_is_a_player():
    mdp, numbered = inventory(), MDP.from_arrays(*inventory().to_arrays(), 0.9)
    assert check_player(mdp, value_iteration(mdp)).passed
    assert check_player(numbered, fast.solve(*mdp.to_arrays(), 0.9)).passed
    assert check_player(Piglet(3), game_values(Piglet(3))).passed
    reply = value_iteration(as_mdp(Nim(), random_player))
    assert Match(Nim(), [reply, random_player], 0).run().scores == (1, -1)


def test_what_cannot_be_a_player_says_what_to_use():
    mdp, named = inventory(), MDP({"a": {"go": [("b", 1)]}, "b": {}}, "a")
    for world, player, advice in [
        (mdp, finite_horizon(mdp, 2), r"plan\.policy\[steps_left, state\]"),
        (named, fast.solve(*named.to_arrays(), 0.9), r"value_iteration\(mdp\)"),
        (Nim(), value_iteration(as_mdp(Nim(), random_player, seat=1)), "only that seat"),
        (Nim(), prices(Nim(), Nim().start), "use `perfect`"),
    ]:
        game = as_game(world)
        with pytest.raises((TypeError, ValueError), match=advice):
            Match(game, [player] * game.seats, 0).run()


def test_the_coach_does_not_eat_the_poison_while_there_is_a_game_to_win():
    game = Chomp(4, 5)
    for s in Random(0).sample(decisions(game), 150):
        assert (0, 0) not in coach(game, s) or sum(s.lengths) <= 2
    assert list(coach(game, game.start._replace(lengths=(4,)))) == [(0, 2), (0, 3)]


def test_a_readers_coach_that_may_eat_the_poison_still_passes_as_a_coach():
    def any_mistake(game, view):
        moves = [a for a in game.actions(view) if a not in winning_moves(game, view)]
        return dict.fromkeys(moves, 1 / len(moves))

    assert check_player(Chomp(3, 3), any_mistake, like=coach, evenly=True).passed
    assert not check_player(Chomp(3, 3), perfect, like=coach).passed
