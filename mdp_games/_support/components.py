"""Cutting a graph into its strongly connected components: the parts that play can circle in."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any


def strong_components(
    roots: Iterable[Any], successors: Callable[[Any], Iterable[Any]], pause: int = 0
) -> Iterator[list[Any]]:
    """Each group of nodes that can all reach one another, after every group that it leads to.

    This is Tarjan's algorithm, with a stack of its own so that a long chain cannot overflow.
    Given a `pause`, it also yields an empty group after every so many steps.

    >>> list(strong_components("a", {"a": "b", "b": "ac", "c": ""}.get))
    [['c'], ['a', 'b']]
    """
    done: set[Any] = set()
    steps = 0
    for root in roots:
        if root in done:
            continue
        waiting, low = [root], {root: 0}  # low: the earliest waiting node that a node can reach
        path = [(root, 0, iter(successors(root)))]
        while path:
            if pause and (steps := steps + 1) % pause == 0:
                yield []
            node, place, rest = path[-1]
            for t in rest:
                if t in low:
                    low[node] = min(low[node], low[t])
                elif t not in done:
                    low[t] = len(waiting)
                    path.append((t, len(waiting), iter(successors(t))))
                    waiting.append(t)
                    break
            else:
                path.pop()
                if low[node] < place:
                    parent = path[-1][0]
                    low[parent] = min(low[parent], low[node])
                    continue
                group, waiting[place:] = waiting[place:], []
                for member in group:
                    del low[member]
                done.update(group)
                yield group
