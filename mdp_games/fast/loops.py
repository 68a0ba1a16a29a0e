"""The sweeps of a large loop for `prices`, made on flat arrays."""

from collections.abc import Generator

import numpy as np

from ..solvers.pricers.base import BATCH
from ..solvers.pricers.settling import Row

STEP = 0.9  # Whole steps could pass two values to and fro for ever.


def array_sweeps(
    rows: list[Row], signs: list[int], values: list[float], settled: float
) -> Generator[float | None, None, None]:
    """The twin of `settling._sweeps`. It moves every value at once, and so needs more sweeps."""
    first_move, first_outcome, pay, outcomes = [], [], list[float](), list[tuple[int, float]]()
    for i, row in enumerate(rows):
        first_move.append(len(pay))
        for paid, P in row.values():
            first_outcome.append(len(outcomes))
            pay.append(paid)
            outcomes += P
        if i % BATCH == 0:
            yield None
    targets, weights = np.array([j for j, _ in outcomes]), np.array([p for _, p in outcomes], float)
    moves, starts, R, sign = map(np.array, (first_move, first_outcome, pay, signs))
    sign_of_move, V = np.repeat(sign, [*map(len, rows)]), np.array(values)
    try:
        while True:
            Q = R + np.add.reduceat(weights * V[targets], starts)
            rise = sign * np.maximum.reduceat(sign_of_move * Q, moves) - V[:-1]
            yield (change := float(np.abs(rise).max()))
            V[:-1] += STEP * rise
            if change <= settled * np.abs(V).max():
                return
    finally:  # What has been gained is kept, even if no more sweeps are wanted.
        values[:] = V.tolist()
