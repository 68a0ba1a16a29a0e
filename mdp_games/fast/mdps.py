"""Large MDPs. Sweeps solve most; `episodic` takes those in which the far future matters."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import numpy as np

from .._support.arguments import real_number
from ..chance import Distribution, uniform
from ..mdp.model import MDP
from ..solvers.dp.planning import value_iteration
from .arrays import Matrix, Stack, stacked
from .choices import evened
from .sweeps import EPSILON, Answer, plain_sweeps

SMALL = 2_000  # outcomes; up to here the readable solver is quick, and its digits are the safest


class Ties(Sequence[list[int]]):
    """`ties[s]` lists the best actions of s. `mask` is the same as booleans, states by actions."""

    def __init__(self, mask: np.ndarray) -> None:
        self.mask = mask

    def __len__(self) -> int:
        return len(self.mask)

    def __getitem__(self, s: Any) -> Any:
        if isinstance(s, slice):
            return list(Ties(self.mask[s]))
        return np.flatnonzero(self.mask[s]).tolist()

    def __repr__(self) -> str:
        return repr(self[:20])[:-1] + (", ...]" if len(self) > 20 else "]")


@dataclass(frozen=True, eq=False)
class ArraySolution:
    """`V` is an array, and `policy[s]` lists the tied best actions. Any choice of them earns V."""

    V: np.ndarray
    policy: Ties

    def __call__(self, game: Any, view: int) -> Distribution:
        """It is also a player, of `MDP.from_arrays(P, R)`."""
        best = self.policy[view] if view in range(len(self.V)) else []
        if not (moves := [a for a in best if a in game.actions(view)]):
            raise ValueError(
                "this solution knows states and actions by their numbers, so it plays only "
                "MDP.from_arrays(P, R); for an MDP with names, use value_iteration(mdp)"
            )
        return uniform(moves)


def solve(P: Matrix, R: Any, gamma: float, tolerance: float = 1e-6) -> ArraySolution:
    """The best values, each within the tolerance, and the best actions.

    P[a] is an S x S matrix, dense or sparse, and R is S x A, as in pymdptoolbox. A reward of -inf
    forbids an action, and a final state loops to itself at reward 0. gamma may be 1, and then a
    state from which costs may go on for ever is worth -inf.
    The answer has the array `V`, and `policy[s]`, which lists the tied best actions.

    >>> best = solve([[[0.75, 0.25], [0, 1]], [[0, 1], [0, 1]]], [[3, 10], [0, 0]], gamma=1)
    >>> best.V.tolist(), best.policy[0]
    ([12.0, 0.0], [0])
    """
    real_number("tolerance", tolerance, 1e-15)
    model = stacked(P, R, real_number("gamma", gamma, 0, 1))
    with np.errstate(over="ignore", invalid="ignore"):
        V, best = np.zeros(model.R.shape[1]), None
        if gamma < 1:
            model = model._replace(P=evened(model.P))
            V, best = _swept(model, tolerance)
        if best is None:
            V, best = _iterated(model, V, tolerance)
    largest = np.abs(V[~np.isneginf(V)] if gamma == 1 else V).max(initial=0)
    if not EPSILON * largest <= tolerance:
        raise ValueError(
            f"values as large as {largest:.3g} cannot be held to within {tolerance:g}; "
            "pass a larger tolerance="
        )
    return ArraySolution(V, Ties(best.T))


def _swept(model: Stack, tolerance: float) -> tuple[np.ndarray, np.ndarray | None]:
    """Plain sweeps, and then ordered ones. There are no actions if neither settles."""
    V, best = plain_sweeps(model, tolerance)
    if best is None and _outcomes(model.P) > SMALL and find_spec("scipy"):
        from .ordered import ordered_sweeps

        return ordered_sweeps(model, V, tolerance)
    return V, best


def _outcomes(P: Matrix) -> int:
    return int(np.count_nonzero(P) if isinstance(P, np.ndarray) else P.nnz)


def _iterated(model: Stack, V: np.ndarray, tolerance: float) -> Answer:
    """Policy iteration: with scipy if the model is large, and readably if floats fall short."""
    P, R, gamma = model
    if not isinstance(P, np.ndarray):
        P.eliminate_zeros()  # The padding served only the sweeps.
    outcomes = _outcomes(P)
    if outcomes > SMALL and find_spec("scipy"):
        from .episodic import Imprecise, iterate

        try:
            return iterate(model, V, tolerance)
        except Imprecise:
            if outcomes > 100 * SMALL:
                raise
    size = R.shape[1]
    matrices = [P[start : start + size] for start in range(0, R.size, size)]
    solution = value_iteration(MDP.from_arrays(matrices, R.T, gamma))
    best = np.zeros(R.shape, dtype=bool)
    for s, actions in solution.policy.items():
        best[actions or np.isfinite(R[:, s]), s] = True
    return np.array(list(solution.V.values())), best
