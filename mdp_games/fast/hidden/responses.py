"""What a best response earns, found over a player's sequences of moves and not over nodes."""

from itertools import groupby

import numpy as np

from ...game import Game, Player, has_secrets
from ...match import require_player
from ...solvers.hidden import responses
from ...solvers.hidden.game_tree import MOST_NODES, GameTree, require_two_players
from .tree import CERTAIN, Array, FlatTree, flat_tree


def exploitability(game: Game, player: Player, *, limit: int = MOST_NODES) -> float:
    """What the player loses in a game to its best response: the twin of `solvers.exploitability`.

    >>> from mdp_games.games import Leduc
    >>> from mdp_games.players import random_player
    >>> round(exploitability(Leduc(), random_player), 6)
    2.373611
    """
    require_two_players(game)
    require_player(player)
    if not has_secrets(game) or not _hides_something((flat := flat_tree(game, limit)).tree):
        # With nothing hidden, a view need not remember the moves that led to it.
        return responses.exploitability(game, player, limit=limit)
    chosen = []
    for view, nodes in flat.tree.sets.items():
        mix = responses.odds_of(game, player, view, nodes[0].state)
        chosen += [mix.get(a, 0.0) for a in nodes[0].children]
    odds = np.concatenate([chosen, flat.fixed_odds])
    return max((_earned(flat, odds, 0) + _earned(flat, odds, 1)) / 2 - flat.share, 0.0)


def _hides_something(tree: GameTree) -> bool:
    return any(node.state != nodes[0].state for nodes in tree.sets.values() for node in nodes)


def _earned(tree: FlatTree, odds: Array, me: int) -> float:
    """Credit each ending to my last move before it. Then pass each view's best move back."""
    mine = np.array([node.seat == me for node in tree.nodes])[tree.parent]
    reach = np.where(mine, 1.0, odds[tree.slot])  # if I steer for the node
    last = np.where(mine, tree.slot, CERTAIN)
    for nodes in tree.levels:
        parent = tree.parent[nodes]
        reach[nodes] *= reach[parent]
        last[nodes] = np.where(mine[nodes], last[nodes], last[parent])
    worth = np.zeros_like(odds)
    np.add.at(worth, last, reach * tree.scores[me])
    views = {d.slots: d for d in tree.decisions[me]}.values()
    latest_first = sorted(views, key=lambda d: -len(d.own))
    for _, alike in groupby(latest_first, key=lambda d: len(d.own)):
        slots, before = zip(*[(d.slots, d.own[-1] if d.own else CERTAIN) for d in alike])
        starts = np.cumsum([0, *map(len, slots[:-1])])
        best = np.maximum.reduceat(worth[[i for some in slots for i in some]], starts)
        np.add.at(worth, list(before), best)
    return float(worth[CERTAIN])
