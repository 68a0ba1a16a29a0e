"""A game's tree as arrays.

Every probability has a slot in one vector of odds: first each action at each view, then each
outcome of chance, and last a 1. A node is known by its number, and by the slot that leads to it.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

import numpy as np

from ...game import CHANCE, Action, Game, State
from ...solvers.hidden.game_tree import GameTree, TreeNode, unfold
from ...solvers.memory import table_for

Array = Any
Route = tuple[int, ...]  # slots, from the root down

CERTAIN = -1  # the last slot


class Decision(NamedTuple):
    """A node at which a player moves."""

    node: TreeNode
    slots: range  # of the actions at its view
    own: Route  # the player's moves on the way here
    others: Route  # and those of chance and the opponent


class FlatTree:
    """Nodes are numbered level by level, so that a whole level is one slice of an array."""

    def __init__(self, tree: GameTree) -> None:
        self.tree, self.share = tree, tree.share
        self.slots: dict[State, range] = {}
        self.actions: list[Action] = []
        for view, nodes in tree.sets.items():
            first = len(self.actions)
            self.actions += nodes[0].children
            self.slots[view] = range(first, len(self.actions))
        self.view_of = np.repeat(np.arange(len(self.slots)), [*map(len, self.slots.values())])
        self.decisions: tuple[list[Decision], list[Decision]] = [], []

    def filling(self) -> Iterator[int]:
        """List the decisions in the order of a walk, and then number the nodes. It can pause."""
        root, chances = self.tree.root, list[float]()
        places = {root: (0, root, CERTAIN)}  # each node's depth, parent and slot
        routes: dict[TreeNode, tuple[tuple[Any, int], ...]] = {root: ()}
        for node in self.tree.nodes:
            if not node.children:
                continue
            route = routes.pop(node)
            if node.seat == CHANCE:
                first = len(self.actions) + len(chances)
                slots = range(first, first + len(node.chances))
                chances += node.chances.values()
            else:
                slots = self.slots[node.view]
                own = tuple([slot for seat, slot in route if seat == node.seat])
                others = tuple([slot for seat, slot in route if seat != node.seat])
                self.decisions[node.seat].append(Decision(node, slots, own, others))
            for slot, child in zip(slots, node.children.values()):
                places[child] = len(route) + 1, node, slot
                if child.children:
                    routes[child] = (*route, (node.seat, slot))
            yield len(places)
        self.fixed_odds = np.array([*chances, 1.0])
        self._number_nodes(places)
        yield len(places)

    def _number_nodes(self, places: dict[TreeNode, tuple[int, TreeNode, int]]) -> None:
        """A node's children stay in the order of their actions. `levels` leaves out the root."""
        self.nodes = sorted(places, key=lambda node: places[node][0])
        self.number = {node: i for i, node in enumerate(self.nodes)}
        depths, parents, slots = zip(*[places[node] for node in self.nodes])
        self.slot = np.array(slots)
        self.parent = np.array([self.number[node] for node in parents])
        self.scores = np.array([node.scores or (0.0, 0.0) for node in self.nodes]).T.copy()
        self.levels = [slice(*ends) for ends in pairwise(np.bincount(depths).cumsum().tolist())]


def flat_tree(game: Game, limit: int) -> FlatTree:
    for _ in flattening(game, limit):
        pass
    return table_for(game, "flat tree")["tree"]


def flattening(game: Game, limit: int) -> Iterator[int]:
    """Make the flat tree if it is not yet kept, and yield how many nodes have been placed."""
    tree, kept = unfold(game, limit), table_for(game, "flat tree")
    if "tree" not in kept or kept["tree"].tree is not tree:
        yield from (flat := FlatTree(tree)).filling()
        kept["tree"] = flat


def columns(routes: Sequence[Route]) -> Array:
    """Routes side by side, with the short ones made up by certainties."""
    rows = list(zip_longest(*routes, fillvalue=CERTAIN)) or [(CERTAIN,) * len(routes)]
    return np.array(rows, dtype=np.intp)
