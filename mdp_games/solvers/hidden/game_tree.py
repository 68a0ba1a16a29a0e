"""A small game with secrets, written out whole: every line of play, and who can see what."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ..._support.arguments import brief, whole_number
from ...game import CHANCE, Action, Game, Seat, State, TooLarge, require_game, require_hashable
from ..constant_sum import even_share
from ..memory import table_for

MOST_NODES = 200_000
DEEPEST = 100  # moves in one game


@dataclass(eq=False, slots=True)
class TreeNode:
    """One line of play. If it has no children, the game is over."""

    state: State
    seat: Seat = None  # who moves here
    view: State = None  # what they see
    children: dict[Action, "TreeNode"] = field(default_factory=dict)
    chances: dict[Action, float] = field(default_factory=dict)  # if CHANCE moves
    scores: tuple[float, ...] = ()  # if the game is over


@dataclass
class GameTree:
    game: Game
    root: TreeNode
    nodes: list[TreeNode]  # each comes before its children
    sets: dict[State, list[TreeNode]]  # the nodes behind each view

    @cached_property
    def share(self) -> float:
        """Half of what the two scores add up to. A game in which that varies is refused."""
        return float(even_share(self.game, (n.state for n in self.nodes if not n.children)))


def unfold(game: Game, limit: int = MOST_NODES) -> GameTree:
    """The whole tree of a two-player game."""
    *_, tree = unfolding(game, limit)
    return tree


def unfolding(game: Game, limit: int) -> Iterator[GameTree]:
    """The tree as it grows, node by node, and last of all the finished tree."""
    require_two_players(game)
    whole_number("limit", limit, 1)
    kept = table_for(game, "game tree")
    if "tree" not in kept or len(kept["tree"].nodes) > limit:
        root = TreeNode(game.start)
        yield from _grow(game, tree := GameTree(game, root, [], {}), limit)
        if keeps_secrets(game, [node.state for node in tree.nodes]):
            yield tree
            _require_memory(tree)
        kept["tree"] = tree
    yield kept["tree"]


def information_sets(game: Game, *, limit: int = MOST_NODES) -> dict[State, list[State]]:
    """Each view in which a player must choose, and the states that could lie behind it.

    >>> from mdp_games.games import Kuhn
    >>> sets = information_sets(Kuhn())
    >>> len(sets), [s.cards for s in next(iter(sets.values()))]
    (12, [('J', 'Q'), ('J', 'K')])
    """
    sets = unfold(game, limit).sets
    return {view: list(dict.fromkeys(n.state for n in nodes)) for view, nodes in sets.items()}


def keeps_secrets(game: Game, states: list[State]) -> bool:
    """Whether a player to move ever has the same view of two different states."""
    behind: dict[tuple[int, State], State] = {}
    for s in states:
        seat = game.turn(s)
        if (
            game.actions(s)
            and seat != CHANCE
            and behind.setdefault((seat, game.view(s, seat)), s) != s
        ):
            return True
    return False


def require_two_players(game: Game) -> None:
    require_game(game)
    if game.seats != 2:
        raise ValueError(
            f"this needs a game for two players, not for {game.seats}; "
            "try TreeSearch, or as_mdp and value_iteration"
        )


def _grow(game: Game, tree: GameTree, limit: int) -> Iterator[GameTree]:
    waiting = [(tree.root, 0)]
    while waiting:
        yield tree
        node, depth = waiting.pop()
        tree.nodes.append(node)
        s, actions = node.state, game.actions(node.state)
        if not actions:
            node.scores = float(game.score(s, 0)), float(game.score(s, 1))
            continue
        if depth == DEEPEST:
            raise TooLarge(
                f"this game can last more than {DEEPEST} moves, or for ever, so its tree cannot "
                "be written out; try a smaller game, or game_values if it has no secrets"
            )
        if len(tree.nodes) + len(waiting) + len(actions) > limit:
            raise TooLarge(
                f"this game's tree has more than {limit:,} nodes; "
                "try a smaller game, or pass a larger limit="
            )
        node.seat = game.turn(s)
        if node.seat == CHANCE:
            node.chances = {a: float(p) for a, p in game.chances(s).items() if p}
            actions = list(node.chances)
        else:
            node.view = game.view(s, node.seat)
            _join_set(tree, node, list(actions))
        node.children = {a: TreeNode(game.result(s, a)) for a in actions}
        waiting += [(child, depth + 1) for child in reversed(node.children.values())]


def _join_set(tree: GameTree, node: TreeNode, actions: list[Action]) -> None:
    require_hashable(node.view)
    alike = tree.sets.setdefault(node.view, [])
    if alike and list(alike[0].children) != actions:
        raise ValueError(
            f"{brief(alike[0].state)} and {brief(node.state)} look the same to the player to "
            "move, but have different actions; keep in the view whatever decides the actions"
        )
    alike.append(node)


def _require_memory(tree: GameTree) -> None:
    """Every route to a view must pass through the same last decision by the same player."""
    last: dict[TreeNode, tuple[object, ...]] = {tree.root: (None, None)}
    came_by: dict[State, object] = {}
    for node in tree.nodes:
        before = last.pop(node)
        deciding = node.children and node.seat != CHANCE
        if deciding and came_by.setdefault(node.view, before[node.seat]) != before[node.seat]:
            raise ValueError(
                f"the view {brief(node.view)} forgets something that its player has seen or done; "
                "in a game with secrets, keep the list of moves in the view"
            )
        for a, child in node.children.items():
            last[child] = tuple(
                (node.view, a) if seat == node.seat else before[seat] for seat in (0, 1)
            )
