"""Planning for a fixed number of steps."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from ..._support.arguments import brief, real_number, true_or_false, whole_number
from ...chance import Distribution, Number
from ...game import State, TooLarge
from ...mdp.model import Model, tabulated
from .bellman import Values, q_value
from .number_kinds import as_fraction, converted, effort, near_best
from .planning import Solution

MOST_WORK = 5_000_000  # outcomes looked at, over all the steps
ENTRY = 10  # Keeping a value for a state or an action is as dear as so many outcomes.
FRACTION = 20  # So is one outcome in short fractions.


class Plan(Solution):
    """A solution whose states are (steps left, state). No view says how many steps are left."""

    def __call__(self, game: Any, view: State) -> Distribution:
        if view not in self.policy:
            raise ValueError(
                "a plan's move depends on the steps left, so it is no player; look up "
                "plan.policy[steps_left, state], or use value_iteration for play with no horizon"
            )
        return super().__call__(game, view)


def horizon_steps(mdp: Model, V: Values) -> Iterator[tuple[Values, dict[State, Values]]]:
    """V and Q with one step left, then two, and so on. V begins as the worth of stopping."""
    while True:
        Q = {s: {a: q_value(mdp, V, s, a) for a in mdp.A(s)} for s in mdp.S}
        V = {s: max(Q[s].values(), default=V[s]) for s in mdp.S}
        yield V, Q


def finite_horizon(
    mdp: Any,
    steps: int,
    final: Mapping[State, Number] | None = None,
    *,
    exact: bool = False,
    limit: int = MOST_WORK,
) -> Solution:
    """The best play when only so many `steps` remain. With exact=True, the values are Fractions.

    `V[n, s]`, `Q[n, s][a]` and `policy[n, s]` are for the state s with n steps left, from 0 to
    `steps`. `final` says what a state is worth if play stops there; any that it leaves out is
    worth 0. `limit` is the most steps of arithmetic to spend.

    >>> from mdp_games.worlds import pearl_dive
    >>> plan = finite_horizon(pearl_dive(), 2, exact=True)
    >>> plan.policy[1, "reef"], plan.policy[2, "reef"], plan.V[2, "reef"]
    (['gather'], ['dive'], Fraction(29, 6))
    """
    steps, limit = whole_number("steps", steps), whole_number("limit", limit, 1)
    number = as_fraction if true_or_false("exact", exact) else float
    model = converted(tabulated(mdp), number)
    last = {
        s: number(x) for s, x in by_state("final", {} if final is None else final, model).items()
    }
    each = model.outcomes() + ENTRY * sum(1 + len(row) for row in model.table.values())
    too_long = TooLarge(
        f"planning {steps:,} steps ahead takes more than {limit:,} steps of arithmetic; "
        f"{'leave out exact=True, ' if exact else ''}plan fewer, or pass a larger limit="
    )
    if steps * each > limit:
        raise too_long
    plan = Plan({}, {}, {})

    def record(n: int, V: Values, Q: dict[State, Values]) -> None:
        for s in V:
            plan.V[n, s], plan.Q[n, s], plan.policy[n, s] = V[s], Q[s], near_best(Q[s])

    record(0, last, {s: {} for s in last})
    work = 0.0
    for n, (V, Q) in enumerate(islice(horizon_steps(model, last), steps), 1):
        work += FRACTION * model.outcomes() * effort([list(V.values())]) / len(V) if exact else 0
        if work > limit:
            raise too_long
        if not all(abs(v) < float("inf") for v in V.values()):
            raise ValueError("the values are too large for floats; scale the rewards down")
        record(n, V, Q)
    return plan


def by_state(name: str, numbers: Any, mdp: Model, least: float = -1e300) -> Values:
    """A reader's {state: number}, with 0 for each state that it leaves out."""
    if not isinstance(numbers, Mapping):
        raise TypeError(f"{name} must be a dict, {{state: number}}, not {brief(numbers)}")
    full = dict.fromkeys(mdp.S, 0)
    for s, x in numbers.items():
        if s not in full:
            raise ValueError(f"{name} has {brief(s)}, which is not a state")
        full[s] = real_number(f"{name}[{brief(s)}]", x, least)
    return full
