"""What gamma = 1 needs: finding where play can go on for ever, and the ways out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..._support.arguments import brief
from ..._support.components import strong_components
from ...chance import Number
from ...game import Action, State

Moves = dict[State, dict[Action, list[State]]]  # where each action can lead


class Unbounded(ValueError):
    """Rewards go on for ever, and their total settles on no number."""


def endless_rewards(s: State) -> Unbounded:
    return Unbounded(
        f"play can go round a loop through state {brief(s)} for ever, with rewards that never "
        "stop, so there is no total; make the loop end, or make gamma less than 1"
    )


def without_stalling(
    tied: Moves, V: Any, is_free: Callable[[State, Action], bool], nothing: Number
) -> dict[State, list[Action]]:
    """The tied best actions, less those with which play could circle instead of collecting V.

    A loop with no tied way out is best stayed in, by the free actions of its states worth 0.
    """
    policy = {s: list(tied[s]) for s in tied}
    for loop in end_components(tied):
        worst = min(loop, key=V.__getitem__)
        if V[worst] < -nothing:
            raise Unbounded(
                f"going round the loop through state {brief(worst)} beats leaving it, but its "
                "total swings up and down for ever; make gamma less than 1"
            )
        goals = {s: exits for s in loop if (exits := [a for a in tied[s] if a not in loop[s]])}
        if not goals:
            spent = [s for s in loop if V[s] <= nothing]
            free = {s: {a: loop[s][a] for a in loop[s] if is_free(s, a)} for s in spent}
            goals = {s: list(idle[s]) for idle in end_components(free) for s in idle}
        policy |= goals | approaches(loop, goals)
    return policy


def end_components(moves: Moves) -> Iterator[Moves]:
    """Each largest set of states that play can tour for ever, with the actions that stay in it."""
    pending = [moves]
    while pending:
        part = _closed(pending.pop())
        following = {s: [t for ts in part[s].values() for t in ts] for s in part}
        groups = list(strong_components(part, following.__getitem__))
        if len(groups) == 1:
            yield part
        else:
            pending += [{s: part[s] for s in group} for group in groups]


def _closed(moves: Moves) -> Moves:
    """What is left after dropping each action that can leave, and each state with no action.

    To enter a state that can only wait where it is also counts as leaving.
    """
    kept, sources = {s: dict(moves[s]) for s in moves}, _sources(moves)
    moving = {s: {a for a, ts in moves[s].items() if any(t != s for t in ts)} for s in moves}
    dead_ends = [t for t in sources if not moving.get(t)]
    for t in dead_ends:  # The list grows as states lose their last way on.
        for s, a in sources[t]:
            if a in moving[s]:
                moving[s].remove(a)
                del kept[s][a]
                if not moving[s]:
                    dead_ends.append(s)
    return {s: choices for s, choices in kept.items() if choices}


def approaches(moves: Moves, targets: Iterable[State]) -> dict[State, list[Action]]:
    """For each state that can reach a target, its actions that may bring it a step nearer."""
    sources = _sources(moves)
    found: dict[State, list[Action]] = {}
    frontier = list(targets)
    reached = set(frontier)
    while frontier:
        nearer = defaultdict(set)
        for t in frontier:
            for s, a in sources[t]:
                if s not in reached:
                    nearer[s].add(a)
        found |= {s: [a for a in moves[s] if a in nearer[s]] for s in nearer}
        frontier = list(nearer)
        reached.update(frontier)
    return found


def sure_to_reach(moves: Moves, targets: Iterable[State]) -> set[State]:
    """The states from which some policy reaches a target with probability 1."""
    goals, sources = set(targets), _sources(moves)
    kept = {
        s: {a: ts for a, ts in moves[s].items() if any(t != s for t in ts)}
        for s in moves
        if s not in goals
    }
    while True:
        hopeful = approaches(kept, goals)
        hopeless = [s for s in kept if s not in hopeful]
        if not hopeless:
            return goals | set(kept)
        for t in hopeless:
            del kept[t]
        for t in hopeless:  # The list grows as states lose their last safe action.
            for s, a in sources[t]:
                if s in kept and kept[s].pop(a, []) and not kept[s]:
                    del kept[s]
                    hopeless.append(s)


def _sources(moves: Moves) -> dict[State, list[tuple[State, Action]]]:
    sources = defaultdict(list)
    for s, choices in moves.items():
        for a, following in choices.items():
            for t in following:
                sources[t].append((s, a))
    return sources
