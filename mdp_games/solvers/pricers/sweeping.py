"""A large loop, valued by sweeps, which can pause. The exact solvers cannot, and may take minutes.

Sweeps can settle on values that no play earns, so those are checked and mended. A loop that will
not settle, or cannot be mended, is handed back.
"""

from collections import deque
from collections.abc import Callable, Generator
from typing import Any

from ...chance import Distribution
from ...game import Action, State
from ...mdp.model import Table
from ..dp.stalling import end_components
from .base import Progress
from .settling import BEYOND, TIED, Move, Row, settling, worth

Moves = dict[State, list[Action]]
Hope = tuple[dict[int, Any], int]  # moves that go round in a circle, and who expects to gain there

MOST_TRIES = 30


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
    hopes: list[Hope] = []
    for _ in range(MOST_TRIES):
        if not (yield from settling(rows, signs, values)):
            break
        stalls, onward = (yield from _stalling(rows, signs, values)) if gamma == 1 else ({}, {})
        if not stalls:
            return dict(zip(loop, values)), {s: onward[i] for s, i in number.items() if i in onward}
        # An early hope has been handed round and round. Start again from values without it.
        tied = {i: {a: [j for j, _ in rows[i][a][1]] for a in stalls[i]} for i in stalls}
        found = [(c, +1 if values[min(c)] > 0 else -1) for c in end_components(tied)]
        if all(hope in hopes for hope in found):
            break
        hopes += found
        capped, movers, estimates = _capped(rows, signs, values, hopes)
        yield from settling(capped, movers, estimates)
        values[:-1] = estimates[: len(rows)]
    return None


def _move(P: Distribution, number: dict[State, int], V: dict[State, float], gamma: float) -> Move:
    paid = sum([p * (r if t in number else r + gamma * V[t]) for (t, r), p in P.items()])
    return float(paid), [(number.get(t, BEYOND), gamma * p) for (t, _), p in P.items()]


def _capped(
    rows: list[Row], signs: list[int], values: list[float], hopes: list[Hope]
) -> tuple[list[Row], list[int], list[float]]:
    """The loop with more positions, which change no true value but let no false hope stand.

    Anywhere in a circle, the hopeful player can be made to take a way out of it, or else a draw.
    """
    capped, movers, estimates = rows.copy(), signs.copy(), values[:-1]

    def move_to(row: Row, sign: int, estimate: float) -> Move:
        capped.append(row)
        movers.append(sign)
        estimates.append(estimate)
        return 0.0, [(len(capped) - 1, 1.0)]

    for circle, hopeful in hopes:
        own = (i for i in circle if signs[i] == hopeful)
        ways_out: Row = {(i, a): rows[i][a] for i in own for a in rows[i] if a not in circle[i]}
        leave = move_to(ways_out | {"draw": (0.0, [(BEYOND, 1.0)])}, hopeful, values[min(circle)])
        for i in circle:
            capped[i] = {"play on": move_to(capped[i], movers[i], values[i]), "leave": leave}
            movers[i] = -hopeful
    return capped, movers, [*estimates, 0.0]


def _stalling(
    rows: list[Row], signs: list[int], values: list[float]
) -> Generator[Progress, None, tuple[Moves, Moves]]:
    """The best moves where play may stall; and where it could but need not, those that go on.

    Play that stalls earns 0, so values are true only if whoever expects more can force it on.
    """
    near = TIED * max(map(abs, values))
    tied: list[list[Action]] = []
    sources: list[list[tuple[int, Action]]] = [[] for _ in values]
    for i, row in enumerate(rows):
        tied.append([a for a in row if abs(worth(row[a], values) - values[i]) <= near])
        for a in tied[i]:
            for j, _ in row[a][1]:
                sources[j].append((i, a))
        yield Progress("positions of a loop checked", i, len(rows))
    level = [i for i in range(len(rows)) if abs(values[i]) <= near]
    if any(paid and BEYOND not in dict(P) for row in rows for paid, P in row.values()):
        level = []  # With rewards along the way, play that stalls may not earn 0.
    clear, forceable, shown = deque([BEYOND, *level]), deque[int](), set[int]()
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
    return {i: tied[i] for i in range(len(rows)) if i not in shown}, onward
