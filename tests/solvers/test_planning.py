"""The readable and the fast solvers, held to the same answers."""

from fractions import Fraction as F
from itertools import islice, product
from random import Random
from unittest.mock import Mock

import numpy as np
import pytest
from scipy.optimize import linprog

from mdp_games.chance import uniform
from mdp_games.fast import mdps as fast
from mdp_games.game import TooLarge
from mdp_games.games.nim import Nim
from mdp_games.games.yahtzee.rules import Yahtzee
from mdp_games.mdp.model import MDP
from mdp_games.solvers.dp import equations, stalling
from mdp_games.solvers.dp.bellman import policy_sweeps, value_sweeps
from mdp_games.solvers.dp.planning import (
    Solution,
    backward_induction,
    policy_evaluation,
    policy_iteration,
    value_iteration,
)

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def by_arrays(mdp, sparse, small):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fast, "SMALL", small)
        found = fast.solve(*mdp.to_arrays(sparse), mdp.gamma)
    policy = {
        s: [a for a in mdp.A(s) if mdp.actions.index(a) in found.policy[i]]
        for i, s in enumerate(mdp.S)
    }
    return Solution(dict(zip(mdp.S, found.V)), policy, {})


def fast_as_given(mdp):
    return by_arrays(mdp, False, fast.SMALL)


def fast_as_if_large(mdp):
    return by_arrays(mdp, True, 0)


SOLVERS = [value_iteration, policy_iteration, fast_as_given, fast_as_if_large]
every_solver = pytest.mark.parametrize("solve", SOLVERS)


def moved(s, a, side):
    return tuple(min(max(x + dx, 0), side - 1) for x, dx in zip(s, STEPS[a]))


def four_by_four():
    table = {s: {a: {(moved(s, a, 4), -1): 1} for a in STEPS} for s in product(range(4), repeat=2)}
    return MDP(table | {(0, 0): {}, (3, 3): {}}, (0, 3))


def five_by_five():
    def outcome(s, a):
        jumps = {(0, 1): ((4, 1), 10), (0, 3): ((2, 3), 5)}
        return jumps.get(s, (moved(s, a, 5), -(moved(s, a, 5) == s)))

    cells = product(range(5), repeat=2)
    return MDP({s: {a: {outcome(s, a): 1} for a in STEPS} for s in cells}, (0, 0), 0.9)


def gambler(p):
    def bet(s, stake):
        won = {(s + stake, int(s + stake == 100)): p, (s - stake, 0): 1 - p}
        return won if stake else {(s, 0): 1}

    table = {s: {x: bet(s, x) for x in range(min(s, 100 - s) + 1)} for s in range(1, 100)}
    return MDP({0: {}} | table | {100: {}}, 50)


def random_mdp(seed, size, gamma, rewards, ending=False, forwards=False):
    """The last state is final. With `ending`, every action may lead there."""
    rng = Random(seed)

    def outcomes(s):
        targets = rng.choices(range(s + 1 if forwards else 0, size + 1), k=rng.choice([1, 1, 2, 3]))
        return uniform([(t, rng.choice(rewards)) for t in targets + [size] * ending])

    table = {s: {a: outcomes(s) for a in range(rng.randint(1, 3))} for s in range(size)}
    return MDP(table | {size: {}}, 0, gamma)


def linear_programme(mdp, floor=None):
    """The least V that no action improves on."""
    P, R = mdp.to_arrays()
    allowed = np.isfinite(R.T.ravel())
    rows = (mdp.gamma * P - np.eye(len(R))).reshape(-1, len(R))[allowed]
    bounds = [(floor, None) if mdp.A(s) else (0, 0) for s in mdp.S]
    found = linprog(np.ones(len(R)), rows, -R.T.ravel()[allowed], bounds=bounds)
    assert found.status == 0
    return dict(zip(mdp.S, found.x))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("gamma", "ending"), [(0, False), (0.6, False), (0.95, False), (0.999, False), (1, True)]
)
def test_all_solvers_agree_with_a_linear_programme(seed, gamma, ending):
    mdp = random_mdp(seed, 3 + 2 * seed, gamma, range(-2, 3), ending)
    truth, exact = linear_programme(mdp), policy_iteration(mdp, exact=True)
    assert pytest.approx(truth, abs=1e-6) == exact.V
    for solve in SOLVERS:
        found = solve(mdp)
        assert pytest.approx(truth, abs=1e-6) == found.V
        assert found.policy == exact.policy


@pytest.mark.parametrize("seed", range(10))
def test_backward_induction_is_exact_and_agrees(seed):
    mdp = random_mdp(seed, 15, [1, F(9, 10)][seed % 2], range(-2, 3), forwards=True)
    found = backward_induction(mdp)
    assert found == policy_iteration(mdp, exact=True)
    assert pytest.approx(linear_programme(MDP(mdp.table, 0, float(mdp.gamma)))) == found.V


def totals(mdp, choices):
    """Brute force: each policy's expected total, its gain a step, and its rewards' size, far on."""
    P, R = mdp.to_arrays()
    states = np.arange(len(R))
    for policy in product(*choices):
        step, reward = P[policy, states], R[states, policy]
        total, power, lazy = reward, step, (step + np.eye(len(R))) / 2
        for _ in range(12):
            total, power, lazy = total + power @ total, power @ power, lazy @ lazy
        yield total, lazy @ reward, lazy @ abs(reward), lazy > 1e-9


def earnings(mdp, choices):
    """What each policy earns: a number, -inf, or nan if it may reach a loop that does not lose."""
    for total, gain, size, reached in totals(mdp, choices):
        unbounded = reached @ ((size > 1e-9) & (gain > -1e-9))
        yield np.where(unbounded, np.nan, np.where(size > 1e-9, -np.inf, total))


@pytest.mark.parametrize("rewards", [[0, 0, 0, 0, 0, -1, -2, 1], [-1, -1, -2, 0, 1]])
def test_undiscounted_loops_against_every_policy(rewards):
    solved = refused = with_pits = 0
    for seed in range(150):
        mdp = random_mdp(seed, 4, 1, rewards)
        results = np.array(list(earnings(mdp, [mdp.A(s) or [0] for s in mdp.S])))
        best = np.where(np.isnan(results), -np.inf, results).max(axis=0)
        gains = [gain.max() for _, gain, *_ in totals(mdp, [mdp.A(s) or [0] for s in mdp.S])]
        for solve in SOLVERS:
            try:
                found = solve(mdp)
            except ValueError as error:
                assert "loop through state" in str(error) and np.isnan(results).any(), seed
                refused += 1
                continue
            assert max(gains) < 1e-9 and not np.isnan(results[:, np.isinf(best)]).all(axis=0).any()
            assert list(found.V.values()) == pytest.approx(best, abs=1e-6), seed
            for earned in earnings(mdp, [found.policy[s] or [0] for s in mdp.S]):
                assert earned[best > -np.inf] == pytest.approx(best[best > -np.inf], abs=1e-6), seed
            solved += 1
            with_pits += np.isinf(best).any()
    assert solved > 300 and refused > 50 and with_pits > 20


def test_undiscounted_policies_against_brute_force():
    with_pits = 0
    for seed in range(200):
        mdp = random_mdp(seed, 5, 1, [-1, -1, -2, 0, 0, 1])
        (truth,) = earnings(mdp, [[0]] * 6)
        if np.isnan(truth).any():
            with pytest.raises(ValueError, match="loop through state"):
                policy_evaluation(mdp, lambda s: 0)
            continue
        found = policy_evaluation(mdp, lambda s: 0, exact=seed % 2 == 0)
        assert list(found.V.values()) == pytest.approx(truth, abs=1e-6), seed
        assert all(found.Q[s][0] == found.V[s] for s in range(5))
        with_pits += np.isinf(truth).any()
    assert with_pits > 20


def pit(chance=1, there=-1, back=-1):
    short = [(("pit", 0), chance), (("home", 100), 1 - chance)]
    start = {"short cut": short, "road": {("home", -5): 1}}
    loop = {"pit": {"climb": {("ledge", there): 1}}, "ledge": {"climb": {("pit", back): 1}}}
    return MDP({"start": start, "home": {}} | loop, "start")


@every_solver
@pytest.mark.parametrize("mdp", [pit(), pit(1e-200), pit(F(1, 2), 0, -1e-30), pit(0.5, 3, -3.001)])
def test_a_pit_is_worth_minus_infinity_and_the_road_goes_round(solve, mdp):
    found = solve(mdp)
    assert {"start": -5, "home": 0, "pit": -np.inf, "ledge": -np.inf} == found.V
    assert found.policy == {"start": ["road"], "home": [], "pit": ["climb"], "ledge": ["climb"]}


def test_a_risk_of_the_pit_too_small_for_a_float_still_counts():
    found = policy_iteration(pit(F(1, 10**400)), {"start": "short cut"}, exact=True)
    assert found.Q["start"] == {"short cut": -np.inf, "road": -5} and type(found.V["start"]) is F


@every_solver
@pytest.mark.parametrize(("there", "back"), [(1, -1), (2, -1), (0.3, -(0.1 + 0.2))])
def test_a_pit_that_gains_or_breaks_even_is_refused(solve, there, back):
    with pytest.raises(ValueError, match="loop through state"):
        solve(pit(1, there, back))


def test_a_fair_mixture_in_floats_is_no_pit():
    mdp = MDP({0: {"win": {(0, 2): 1}, "lose": {(0, -1): 1}}}, 0)
    assert policy_evaluation(mdp, {0: {"win": 0.25, "lose": 0.75}}).V[0] == -np.inf
    with pytest.raises(ValueError, match="loop through state"):
        policy_evaluation(mdp, {0: {"win": 1 / 3, "lose": 1 - 1 / 3}})


@pytest.mark.parametrize("solve", [value_iteration, fast_as_if_large])
def test_a_long_slope_into_a_pit(solve):
    def choices(n):
        return {"stay": [(n, -1)], "walk": [(max(n - 1, 0), -1), ((n + 1) * (n > 0), -1)]}

    V = solve(MDP({n: choices(n) for n in range(1500)} | {1500: {}}, 0)).V
    assert list(V.values()) == [-np.inf] * 1500 + [0]


@every_solver
def test_the_five_by_five_gridworld(solve):
    V = solve(five_by_five()).V
    assert [round(V[0, x], 2) for x in range(5)] == [21.98, 24.42, 21.98, 19.42, 17.48]


def test_the_random_policy_in_both_gridworlds():
    V = policy_evaluation(five_by_five(), lambda s: list(STEPS)).V
    assert [round(V[0, x], 2) for x in range(5)] == [3.31, 8.79, 4.43, 5.32, 1.49]
    policy = dict.fromkeys(four_by_four().S, uniform(list(STEPS)))
    exact = policy_evaluation(four_by_four(), policy, exact=True).V
    assert [exact[0, x] for x in range(4)] == [0, -14, -20, -22]


def test_a_policy_s_sweeps_reach_what_it_earns():
    mdp = five_by_five()
    policy = {s: mdp.A(s)[sum(s) % 4] for s in mdp.S}
    swept = next(islice(policy_sweeps(mdp, policy), 250, None))
    assert swept == pytest.approx(policy_evaluation(mdp, policy).V, abs=1e-8)


@every_solver
def test_the_gambler_ties_and_never_stakes_nothing(solve):
    found = solve(gambler(0.4))
    assert [found.V[s] for s in (25, 50, 51)] == pytest.approx([0.16, 0.4, 0.4030984], abs=1e-7)
    assert found.policy[51] == [1, 49] and found.policy[50] == [50]
    assert all(found.policy[s] and 0 not in found.policy[s] for s in range(1, 100))


@pytest.mark.parametrize("one", [1, 1.0])
def test_holding_at_20_and_21_tie(one):
    def choices(k):
        roll = uniform([("over", 0), *((k + face, 0) for face in range(2, 7))])
        rolling = {"roll": {x: p * one for x, p in roll.items()}} if k < 40 else {}
        return rolling | {"hold": {("over", k): 1}}

    mdp = MDP({k: choices(k) for k in range(46)} | {"over": {}}, 0)
    for solve in backward_induction, *SOLVERS:
        found = solve(mdp)
        assert [found.policy[k] for k in (19, 20, 21)] == [["roll"], ["roll", "hold"], ["hold"]]
        assert found.V[0] == pytest.approx(8.1417949)


def test_policy_iteration_may_start_from_always_up():
    found = policy_iteration(four_by_four(), lambda s: "up")
    assert [found.V[0, x] for x in range(4)] == [0, -1, -2, -3]
    assert found.policy[0, 3] == ["down", "left"]
    earned = policy_evaluation(four_by_four(), lambda s: "up")
    assert (earned.V[2, 0], earned.V[0, 1]) == (-2, -np.inf)
    assert earned.Q[0, 1] == {"up": -np.inf, "down": -np.inf, "left": -1, "right": -np.inf}


@every_solver
@pytest.mark.parametrize(("reward", "way_out"), [(1, False), (1e-9, False), (1e-9, True)])
def test_a_reward_loop_is_refused_by_name(solve, reward, way_out):
    table = {0: {"go": {(1, 0): 1}}, 1: {"go": {(2, reward): 1}}, 2: {"go": {(1, 0): 1}}, 3: {}}
    table[2] |= {"out": {(3, 5): 1}} if way_out else {}
    with pytest.raises(ValueError, match=r"loop through state [12]\b"):
        solve(MDP(table, 0))


@every_solver
@pytest.mark.parametrize("gamma", [0.999, 0.999999])
def test_a_long_horizon_is_right_to_the_tolerance(solve, gamma):
    mdp = MDP({0: {"a": {(0, 1): 1}, "b": {(1, 0): 1}}, 1: {"a": {(0, 3): 1}}}, 0, gamma)
    assert solve(mdp).V[1] == pytest.approx(3 / (1 - gamma) / (1 + gamma), abs=1e-6, rel=1e-10)


@every_solver
def test_staying_put_beats_a_reward_with_a_sting(solve):
    table = {0: {"stay": {(0, 0): 1}, "leave": {(1, 1): 1}}, 1: {"pay": {(2, -2): 1}}, 2: {}}
    assert next(islice(value_sweeps(MDP(table, 0)), 50, None))[0] == 1  # the trap
    found = solve(MDP(table, 0))
    assert (found.V[0], found.policy[0]) == (0, ["stay"])


@every_solver
def test_a_tied_pair_of_moves_that_would_circle_is_left_out(solve):
    table = {0: {"a": {(1, 0): 1}}, 1: {"a": {(0, 0): 1}, "b": {(2, 7): 1}}, 2: {}}
    assert solve(MDP(table, 0)).policy == {0: ["a"], 1: ["b"], 2: []}


@every_solver
def test_a_fair_bet_in_floats_is_free(solve):
    bet = {(0, 2): 1 / 3, (0, -1): 1 - 1 / 3}
    assert solve(MDP({0: {"bet": bet, "go": {(1, -1): 1}}, 1: {}}, 0)).V[0] == 0


@every_solver
def test_a_loop_that_breaks_even_in_floats_is_not_taken_for_a_gain(solve):
    round_trip = {0: {"a": {(1, 0.1 + 0.2): 1}}, 1: {"a": {(0, -0.3): 1}, "b": {(2, 1): 1}}, 2: {}}
    found = solve(MDP(round_trip, 0))
    assert (found.V[0], found.policy[1]) == (pytest.approx(1.3), ["b"])


@every_solver
def test_a_total_that_swings_is_refused_only_if_it_beats_leaving(solve):
    def swing(leaving):
        table = {0: {"a": {(1, 1): 1}}, 1: {"a": {(0, -1): 1}, "b": {(2, leaving): 1}}, 2: {}}
        return MDP(table, 0)

    assert solve(swing(3)).V[0] == 4
    with pytest.raises(ValueError, match="swings"):
        solve(swing(-3))


@every_solver
def test_a_tiny_chance_is_worth_waiting_for(solve):
    table = {0: {"go": {(1, 1): 1}, "wait": {(0, 0): 1 - 1e-15, (1, 2): 1e-15}}, 1: {}}
    found = solve(MDP(table, 0))
    assert (found.V[0], found.policy[0]) == (pytest.approx(2), ["wait"])


@pytest.mark.parametrize("solve", SOLVERS[:3])
def test_sixty_heads_in_a_row_are_worth_waiting_for(solve):
    table = {n: {"flip": {(n + 1, 2 * (n == 59)): F(1, 2), (0, 0): F(1, 2)}} for n in range(60)}
    table[0] = {"go": {(60, 1): 1}} | table[0]
    assert solve(MDP(table | {60: {}}, 0)).V[0] == pytest.approx(2)


@pytest.mark.parametrize("solve", [backward_induction, value_iteration, fast_as_if_large])
def test_a_long_chain_overflows_no_stack(solve):
    table = {n: {"quit": {(1200, 0): 1}, "on": {(n + 1, n == 1199): 1}} for n in range(1200)}
    assert solve(MDP(table | {1200: {}}, 0)).V[0] == 1


def tangle(size):
    rng = Random(0)

    def outcomes():
        return uniform((rng.randrange(size), rng.randrange(9)) for _ in range(5))

    return MDP({s: {0: outcomes()} for s in range(size)}, 0, 0.999)


def test_a_tangle_is_summed_and_past_the_limit_refused(monkeypatch):
    mdp = tangle(300)
    P, R = mdp.to_arrays()
    truth = np.linalg.solve(np.eye(300) - 0.999 * P[0], R[:, 0])
    assert list(policy_evaluation(mdp, {}).V.values()) == pytest.approx(truth, abs=1e-8)
    monkeypatch.setattr(equations, "MOST_WORK", 1000)
    monkeypatch.setattr(equations, "LARGE", 10**9)
    with pytest.raises(TooLarge, match=r"use fast\.solve"):
        policy_evaluation(mdp, {})


def test_a_model_that_answers_on_demand():
    class Countdown:
        start, gamma = 3, 1

        def A(self, s):
            return ["roll", "stop"] if s else []

        def P(self, s, a):
            return uniform([(s - 1, 4), (0, 0)]) if a == "roll" else {(0, 1): 1}

    for solve in backward_induction, value_iteration, policy_iteration:
        assert solve(Countdown()).V == {3: 3.5, 2: 3, 1: 2, 0: 0}
    with pytest.raises(TooLarge, match="more than 1,000 outcomes"):
        backward_induction(Yahtzee(), limit=1000)


def test_misuse_is_explained():
    with pytest.raises(ValueError, match=r"can come round again.*use value_iteration"):
        backward_induction(four_by_four())
    with pytest.raises(TypeError, match="as_mdp"):
        value_iteration(Nim())
    with pytest.raises(ValueError, match="tolerance"):
        value_iteration(four_by_four(), tolerance=0)
    with pytest.raises(ValueError, match=r"no action for state \(0, 1\)"):
        policy_evaluation(four_by_four(), {})
    with pytest.raises(ValueError, match=r"state \(0, 1\).*'north' is not allowed"):
        policy_iteration(four_by_four(), lambda s: "north")
    with pytest.raises(ValueError, match=r"add up to 0\.5"):
        policy_evaluation(four_by_four(), lambda s: {"up": 0.5})
    edited = four_by_four()
    edited.table[0, 1]["up"] = {((0, 0), 0): 0.9}
    with pytest.raises(ValueError, match=r"add up to 0\.9"):
        value_iteration(edited)


@pytest.mark.parametrize("solve", [backward_induction, *SOLVERS])
def test_values_past_the_range_of_floats_are_refused(solve):
    with pytest.raises(ValueError, match="large"):
        solve(MDP({0: {"a": {(1, 1e308): 1}}, 1: {"a": {(2, 1e308): 1}}, 2: {}}, 0))


def test_a_chain_with_waits_is_split_in_one_pass(monkeypatch):
    monkeypatch.setattr(stalling, "_closed", closed := Mock(wraps=stalling._closed))
    ruin = {n: {"bet": [n - 1, n + 1], "wait": [n]} for n in range(1, 100)}
    loops = list(stalling.end_components(ruin))
    assert sorted(loops, key=min) == [{n: {"wait": [n]}} for n in ruin]
    assert sum(len(call.args[0]) for call in closed.call_args_list) == 2 * len(ruin)
