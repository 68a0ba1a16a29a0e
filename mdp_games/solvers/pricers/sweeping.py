"""A large loop, valued by sweeps, which can pause. The exact solvers cannot, and may take minutes.

Sweeps can crawl, and can settle on values that no play earns. Then the loop is handed back.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from math import isfinite, isqrt

from ...chance import Distribution
from ...game import Action, State
from ...mdp.model import Table
from ..dp.large import has_numpy
from .base import BATCH, Progress

# Positions go by number, and the number after the last is for everything beyond the loop.
Move = tuple[float, list[tuple[int, float]]]  # what it pays, and each (next position, weight)
Row = dict[Action, Move]
Moves = dict[State, list[Action]]

SETTLED, TIED = 4e-15, 1e-11  # as shares of the largest value
MOST_TRIES = 5
SLOWEST = 60  # sweeps, in which the change that one makes must halve


def swept(
    loop: Table, V: dict[State, float], gamma: float, sign: Callable[[State], int]
) -> Generator[Progress, None, tuple[dict[State, float], Moves] | None]:
    """The values, given V beyond the loop; and the moves to keep to where play could stall.

    The sign is +1 where the mover wants the highest value, and -1 where the lowest.
    """
    number = {s: i for i, s in enumerate(loop)}
    rows: list[Row] = []
    for choices in loop.values():
        rows.append({a: _move(P, number, V, gamma) for a, P in choices.items()})
        yield Progress("positions of a loop listed", len(rows), len(loop))
    signs, values = list(map(sign, loop)), [0.0] * (len(rows) + 1)
    mended = rows.copy()
    for _ in range(MOST_TRIES):
        if not (yield from _settling(rows, signs, values)):
            break
        stalls, onward = (yield from _stalling(rows, signs, values)) if gamma == 1 else ({}, {})
        if not stalls:
            return dict(zip(loop, values)), {s: onward[i] for s, i in number.items() if i in onward}
        # An early hope has been handed round and round. Let such moves earn 0, and start from that.
        for i, moves in stalls.items():
            if len(rows[i]) > 1 and signs[i] * values[i] > 0:
                mended[i] = mended[i] | dict.fromkeys(moves, (0.0, [(len(rows), 1.0)]))
        yield from _settling(mended, signs, values)
    return None


def _move(P: Distribution, number: dict[State, int], V: dict[State, float], gamma: float) -> Move:
    paid = sum([p * (r if t in number else r + gamma * V[t]) for (t, r), p in P.items()])
    return float(paid), [(number.get(t, len(number)), gamma * p) for (t, _), p in P.items()]


def _q(move: Move, values: list[float]) -> float:
    return move[0] + sum([p * values[j] for j, p in move[1]])


def _settling(
    rows: list[Row], signs: list[int], values: list[float]
) -> Generator[Progress, None, bool]:
    """Sweep the values in place, and say whether they have settled."""
    sweeps, slowest, effort = _sweeps, SLOWEST, BATCH // 10
    if has_numpy():
        from ...fast.loops import array_sweeps

        sweeps, effort = array_sweeps, 1 + len(rows) // BATCH
        slowest += 4 * isqrt(len(rows))  # These are cheap, but take a while to cross the loop.
    what, changes = f"sweeps of a loop of {len(rows):,} positions", list[float]()
    for change in sweeps(rows, signs, values, SETTLED):
        yield Progress(what, len(changes), effort=effort)
        if change is not None:
            changes.append(change)
            if not isfinite(change) or (len(changes) > slowest and change > changes[-slowest] / 2):
                return False
    return True


def _sweeps(
    rows: list[Row], signs: list[int], values: list[float], settled: float
) -> Iterator[float | None]:
    """The largest change after each sweep, with pauses between, until it is a small share."""
    while True:
        before = values.copy()
        for i, (row, sign) in enumerate(zip(rows, signs)):
            values[i] = sign * max([sign * _q(move, values) for move in row.values()])
            if i % BATCH == 0:
                yield None
        yield (change := max(abs(new - old) for new, old in zip(values, before)))
        if change <= settled * max(map(abs, values)):
            return


def _stalling(
    rows: list[Row], signs: list[int], values: list[float]
) -> Generator[Progress, None, tuple[Moves, Moves]]:
    """The best moves where play may stall; and where it could but need not, those that go on.

    Play that stalls earns 0, so values are true only if whoever expects more can force it on.
    """
    near, beyond = TIED * max(map(abs, values)), len(rows)
    tied: list[list[Action]] = []
    sources: list[list[tuple[int, Action]]] = [[] for _ in values]
    for i, row in enumerate(rows):
        tied.append([a for a in row if abs(_q(row[a], values) - values[i]) <= near])
        for a in tied[i]:
            for j, _ in row[a][1]:
                sources[j].append((i, a))
        yield Progress("positions of a loop checked", i, len(rows))
    level = [i for i in range(beyond) if abs(values[i]) <= near]
    if any(paid and beyond not in dict(P) for row in rows for paid, P in row.values()):
        level = []  # With rewards along the way, play that stalls may not earn 0.
    clear, forceable, shown = deque([beyond, *level]), deque[int](), set[int]()
    leading: list[set[Action]] = [set() for _ in rows]  # the tied moves that may lead on
    onward: Moves = {}
    while clear or forceable:
        forced = not clear
        j = (clear or forceable).popleft()
        if j in shown:
            continue
        shown.add(j)
        if forced:
            onward[j] = [a for a in tied[j] if a in leading[j]]
        for i, a in sources[j]:
            leading[i].add(a)
            if len(leading[i]) == len(tied[i]):
                clear.append(i)
            elif signs[i] * values[i] > 0:
                forceable.append(i)
        yield Progress("ways out of a loop found", len(shown))
    return {i: tied[i] for i in range(beyond) if i not in shown}, onward
