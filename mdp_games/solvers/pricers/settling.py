"""Bringing the values of a loop to rest: by sweeps, and by leaps where those crawl."""

import operator
from collections.abc import Generator
from contextlib import closing
from decimal import Context, Decimal, localcontext
from math import isfinite
from statistics import fmean
from typing import Any

from ..._support.extras import can_have_numpy
from ...chance import Distribution
from ...game import Action
from ...mdp.folding import add
from ..dp.equations import policy_values
from ..dp.large import has_numpy
from ..dp.planning import FOLLOW
from ..dp.precision import BareModel
from .base import BATCH, Progress

# Positions go by number. The last of the values is 0, and stands for everything beyond the loop.
Move = tuple[float, list[tuple[int, float]]]  # what it pays, and each (next position, weight)
Row = dict[Action, Move]

BEYOND = -1
SETTLED, TIED = 4e-15, 1e-11  # as shares of the largest value
MOST_SETBACKS = 5  # leaps that are not under half of the one before
WORTH_FETCHING_NUMPY = 3_000  # positions
# The sweeps that take about as long as a leap; and those in which the change must then halve.
ON_LISTS, ON_ARRAYS = (60, 60), (1_500, 200)
FARSIGHTED = 1 - 1e-9  # A leap's discount gives even endless play a value.


def worth(move: Move, values: list[float]) -> float:
    return move[0] + sum([p * values[j] for j, p in move[1]])


def settling(
    rows: list[Row], signs: list[int], values: list[float]
) -> Generator[Progress, None, bool]:
    """Bring the values to rest, in place, and say whether that could be done."""
    leap, setbacks = 0.0, 0
    while setbacks < MOST_SETBACKS:
        settled = yield from _sweeping(rows, signs, values)
        if not isfinite(sum(values)):
            break
        # Where sweeps crawl, a small change may hide a large error. A small leap cannot.
        if settled and leap <= TIED * max(map(abs, values)):
            return True
        before, leap = leap, (yield from _leaping(rows, signs, values))
        setbacks += not leap < before / 2
    return False


def _sweeping(
    rows: list[Row], signs: list[int], values: list[float]
) -> Generator[Progress, None, bool]:
    """Sweep until the values settle or begin to crawl, and say whether they have settled."""
    sweeps, (fewest, slowest), effort = _sweeps, ON_LISTS, BATCH // 10
    if has_numpy() or (len(rows) >= WORTH_FETCHING_NUMPY and can_have_numpy()):
        from ...fast.loops import array_sweeps

        sweeps, (fewest, slowest), effort = array_sweeps, ON_ARRAYS, 1 + len(rows) // BATCH
    what, changes = f"sweeps of a loop of {len(rows):,} positions", list[float]()
    with closing(sweeps(rows, signs, values, SETTLED)) as steps:
        for change in steps:
            yield Progress(what, len(changes), effort=effort)
            if change is not None:
                changes.append(change)
                if len(changes) > fewest and not change <= changes[-slowest] / 2:
                    return False
    return True


def _leaping(
    rows: list[Row], signs: list[int], values: list[float]
) -> Generator[Progress, None, float]:
    """Add all that the moves which now look best would go on to gain. It returns the most added.

    Tied moves are mixed, so that one which waits does not hide one which goes on.
    """
    near = SETTLED / 4 * max(map(abs, values))
    gains, steps = list[float](), list[Distribution]()
    for i, (row, sign) in enumerate(zip(rows, signs)):
        Q = {a: worth(move, values) for a, move in row.items()}
        top = max(sign * q for q in Q.values())
        tied = [a for a in Q if sign * Q[a] >= top - near]
        gains.append(fmean(Q[a] - values[i] for a in tied))
        steps.append({})
        for j, p in (outcome for a in tied for outcome in row[a][1]):
            if j != BEYOND:
                add(steps[i], j, FARSIGHTED * p / len(tied))
        yield Progress("positions of a loop weighed", i, len(rows))
    totals = _added_up(gains, steps)
    values[:-1] = map(operator.add, values, totals)
    return max(map(abs, totals))


def _added_up(gains: list[float], steps: list[Distribution]) -> list[float]:
    """Each position's gain, with all those that follow it. A rough answer will do."""
    if has_numpy():
        from ...fast.bands import list_solver

        if solve := list_solver(steps):
            return solve(gains)
    with localcontext(Context()):  # Decimals, since floats could not sum a tangle.
        table: Any = {BEYOND: {}}
        for i, (gain, step) in enumerate(zip(map(Decimal, gains), steps)):
            P = {(j, gain): Decimal(p) for j, p in step.items()}
            table[i] = {FOLLOW: P | {(BEYOND, gain): 1 - sum(P.values())}}
        V = policy_values(BareModel(table, Decimal(1)), dict.fromkeys(table, FOLLOW))
    return [float(V[i]) for i in range(len(gains))]


def _sweeps(
    rows: list[Row], signs: list[int], values: list[float], settled: float
) -> Generator[float | None, None, None]:
    """The largest change after each sweep, with pauses between, until it is a small share."""
    while True:
        before = values.copy()
        for i, (row, sign) in enumerate(zip(rows, signs)):
            values[i] = sign * max([sign * worth(move, values) for move in row.values()])
            if i % BATCH == 0:
                yield None
        yield (change := max(abs(new - old) for new, old in zip(values, before)))
        if change <= settled * max(map(abs, values)):
            return
