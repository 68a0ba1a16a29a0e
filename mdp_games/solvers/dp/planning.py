"""Solving an MDP: the algorithms of `bellman`, made safe for any model and any gamma.

At gamma = 1, going round a loop that pays nothing for ever is worth 0, and one that loses for ever
is worth minus infinity. A loop that gains for ever, or whose total swings, is refused.
"""

import math
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

from ..._support.arguments import brief, real_number, true_or_false
from ..._support.components import strong_components
from ..._support.words import count
from ...chance import Distribution, Number, uniform
from ...game import Action, State
from ...mdp.episodes import action_odds
from ...mdp.folding import add
from ...mdp.model import MDP, MOST_OUTCOMES, Table, tabulated
from .bellman import Policy, Values, backward_steps, value_sweeps
from .by_components import Guess, best_values, destinations, following, q_values
from .equations import policy_values
from .pits import avoiding, pits
from .precision import FLOAT_NOISE, Arithmetic, BareModel
from .stalling import Unbounded, without_stalling

FOLLOW = "follow the policy"
MOST_SWEPT = 2_000_000  # outcomes, over all the sweeps of one part


@dataclass(frozen=True)
class Solution:
    """`V[s]` is what s is worth, and `Q[s][a]` what it is worth if a is taken first.

    `policy[s]` lists the tied best actions, leaving out those that would let play stall. Any
    choice among the listed ones earns V. At gamma = 1, a state from which costs may go on for
    ever is worth -inf, and so is an action that risks one.
    """

    V: Values
    policy: dict[State, list[Action]]
    Q: dict[State, dict[Action, Number]]

    def __call__(self, game: Any, view: State) -> Distribution:
        """A solution is also a player, which follows its policy."""
        if not self.policy.get(view):
            raise ValueError(
                f"this solution has no choice to make in {brief(view)}. One of as_mdp(game, "
                "opponent, seat) knows only that seat against that opponent; `perfect` plays any"
            )
        return uniform(self.policy[view])

    def __repr__(self) -> str:
        return f"<Solution for {count(len(self.V), 'state')}: see .V, .policy and .Q>"


def backward_induction(mdp: Any, *, limit: int = MOST_OUTCOMES) -> Solution:
    """Solve an MDP in which no state can come round again. With Fractions, the answer is exact.

    A model that answers on demand is explored first, as far as `limit` outcomes.

    >>> from mdp_games import as_mdp
    >>> from mdp_games.games import Nim
    >>> from mdp_games.players import random_player
    >>> mdp = as_mdp(Nim(coins=4), random_player)
    >>> backward_induction(mdp).V[mdp.start]
    Fraction(0, 1)
    """
    mdp = tabulated(mdp, limit)
    found = dict(backward_steps(BareModel(mdp.table, mdp.gamma), backward_order(mdp)))
    Q = {s: found[s] for s in mdp.S}
    V = {s: max(Q[s].values(), default=0) for s in Q}
    if not all(abs(v) < float("inf") for v in V.values()):
        raise ValueError("the values are too large for floats; scale the rewards down")

    def ties(s: State, a: Action) -> bool:
        gap = V[s] - Q[s][a]
        return gap <= (FLOAT_NOISE * _terms(mdp, V, s, a) if type(gap) is float else 0)

    return Solution(V, {s: [a for a in Q[s] if ties(s, a)] for s in Q}, Q)


def backward_order(mdp: MDP) -> list[State]:
    """The states, each after all those that it can lead to."""
    order = []
    for s, *others in strong_components(mdp.S, lambda s: following(mdp.table[s])):
        if others or s in following(mdp.table[s]):
            raise ValueError(
                f"state {brief(s)} can come round again, so there is no end to work back from; "
                "use value_iteration or policy_iteration"
            )
        order.append(s)
    return order


def policy_evaluation(mdp: Any, policy: Any, *, exact: bool = False) -> Solution:
    """What a policy earns from each state. With exact=True, the values are Fractions.

    The policy is a dict or a function. For each state it gives an action, {action: probability},
    or a list of actions to choose among evenly. Where it may pay costs for ever, it earns -inf.

    >>> mdp = MDP({"in": {"play": {("in", 4): 0.75, ("out", 0): 0.25}}, "out": {}}, start="in")
    >>> policy_evaluation(mdp, {"in": "play"}).V
    {'in': 12.0, 'out': 0.0}
    """
    mdp = tabulated(mdp)
    odds = {s: action_odds(mdp, policy, s) for s in mdp.S}
    arithmetic = Arithmetic(mdp, true_or_false("exact", exact))
    with arithmetic.context():
        model, chances = arithmetic.model(), {s: arithmetic.odds(odds[s]) for s in odds}
        lost: set[State] = set()
        try:
            V = policy_values(model, chances)
        except Unbounded:
            chain = Arithmetic(followed(mdp, odds), exact)
            lost = pits(chain.model(), chain)
            V = policy_values(BareModel(model.table | {s: {} for s in lost}, model.gamma), chances)
        Q = q_values(avoiding(model, lost), V)
        return _solution(arithmetic, V, {s: list(odds[s]) for s in odds}, Q, lost)


def followed(mdp: MDP, odds: dict[State, Distribution]) -> MDP:
    """The model with a policy's own chances folded into P, which leaves the one action FOLLOW."""
    table: Table = {s: {FOLLOW: {}} if odds[s] else {} for s in mdp.S}
    for s in mdp.S:
        for a, q in odds[s].items():
            for outcome, p in mdp.P(s, a).items():
                add(table[s][FOLLOW], outcome, q * p)
    return MDP(table, mdp.start, mdp.gamma)


def value_iteration(mdp: Any, tolerance: float = 1e-9) -> Solution:
    """The best values and actions, found by sweeping.

    Sweeps can crawl, and can settle on a value that no policy earns. So once they change by less
    than the tolerance, or have had a fair time, the policy that they suggest is evaluated, and
    improved if it can be. The values returned are those that the policy really earns.
    On a large model, numpy suggests the policy if it is installed.

    The answer has `V[s]`, `Q[s][a]` and `policy[s]`, which lists the tied best actions. So have
    those of `policy_iteration`, `backward_induction`, `policy_evaluation` and `game_values`.

    >>> play, leave = {("in", 4): 0.75, ("out", 0): 0.25}, {("out", 10): 1}
    >>> best = value_iteration(MDP({"in": {"play": play, "leave": leave}, "out": {}}, "in"))
    >>> best.V["in"], best.policy["in"]
    (12.0, ['play'])
    """
    real_number("tolerance", tolerance, 1e-12)

    def swept(part: BareModel) -> Policy:
        rough = BareModel({s: _in_floats(row) for s, row in part.table.items()}, float(part.gamma))
        fair = 10 + min(len(part.table), MOST_SWEPT // part.outcomes())
        for old, V in islice(pairwise(value_sweeps(rough)), fair):
            if all(abs(V[s] - old[s]) <= tolerance for s in V):
                break
        return {s: max(Q, key=Q.__getitem__) for s, Q in q_values(rough, V).items() if Q}

    return _optimum(tabulated(mdp), swept, exact=False)


def policy_iteration(mdp: Any, policy: Any = None, *, exact: bool = False) -> Solution:
    """The best values and actions, found by improving a policy until it cannot be improved.

    Any first policy will do: where it would never end, it is first pointed towards an end.
    With exact=True, the values are Fractions.

    >>> play, leave = {("in", 1): 0.7, ("out", 0): 0.3}, {("out", 2): 1}
    >>> mdp = MDP({"in": {"play": play, "leave": leave}, "out": {}}, "in")
    >>> policy_iteration(mdp, {"in": "leave"}, exact=True).V["in"]
    Fraction(7, 3)
    """
    mdp = tabulated(mdp)
    return _optimum(mdp, first_policy(mdp, policy), true_or_false("exact", exact))


def first_policy(mdp: MDP, policy: Any) -> Policy:
    """One action for each state: the policy's likeliest, or with no policy the first on offer."""
    if policy is None:
        return {s: mdp.A(s)[0] for s in mdp.S if mdp.A(s)}
    odds = {s: action_odds(mdp, policy, s) for s in mdp.S}
    return {s: max(odds[s], key=odds[s].__getitem__) for s in odds if odds[s]}


def _optimum(mdp: MDP, guess: Guess, exact: bool) -> Solution:
    arithmetic = Arithmetic(mdp, exact)
    with arithmetic.context():
        whole = arithmetic.model()
        lost = pits(whole, arithmetic)
        model = avoiding(whole, lost)
        if not callable(guess):
            guess = {
                s: a if a in model.A(s) else next(iter(model.A(s)), a) for s, a in guess.items()
            }
        try:
            V = best_values(model, guess, arithmetic.margin)
        except Unbounded:  # A loop that breaks even may seem to gain, once floats have rounded it.
            if not arithmetic.rounded or arithmetic.unit < FLOAT_NOISE * arithmetic.largest * 100:
                raise
            arithmetic.allow_for_floats()
            V = best_values(model, guess, arithmetic.margin)
        Q = q_values(model, V)
        margin, rounded = arithmetic.margin, arithmetic.rounded
        most_terms = 2 * arithmetic.number(arithmetic.largest) + 3 * max(map(abs, V.values()))
        most_noise = arithmetic.noise(most_terms) if rounded else 0

        def ties(s: State, a: Action) -> bool:
            gap = V[s] - Q[s][a] - margin
            return gap <= 0 or (
                gap <= most_noise and gap <= arithmetic.noise(_terms(model, V, s, a))
            )

        policy = {s: [a for a in Q[s] if ties(s, a)] for s in Q}
        if model.gamma == 1:
            nothing = arithmetic.margin + arithmetic.noise(arithmetic.number(arithmetic.unit))
            policy = without_stalling(destinations(model, policy), V, model.is_free, nothing)
        return _solution(arithmetic, V, policy | {s: mdp.A(s) for s in lost}, Q, lost)


def _terms(model: Any, V: Values, s: State, a: Action) -> Number:
    """How large the terms are that Q[s][a] - V[s] is made of. Staying put cancels out."""
    terms = (
        p * (abs(r) + (abs(V[t]) + abs(V[s])) * (t != s)) for (t, r), p in model.P(s, a).items()
    )
    return sum(terms)


def _in_floats(choices: dict[Action, Any]) -> dict[Action, Any]:
    floats: dict[Action, Any] = {a: {} for a in choices}
    for a, P in choices.items():
        for (t, r), p in P.items():
            add(floats[a], (t, float(r)), float(p))
    return floats


def _solution(
    arithmetic: Arithmetic, V: Values, policy: Any, Q: dict[State, Values], lost: set[State]
) -> Solution:
    """The answer in the reader's numbers. Q lacks the actions that can lead to a lost state."""
    result, A = arithmetic.result, arithmetic.mdp.A
    return Solution(
        {s: -math.inf if s in lost else result(V[s]) for s in V},
        policy,
        {s: {a: result(Q[s][a]) if a in Q[s] else -math.inf for a in A(s)} for s in Q},
    )
