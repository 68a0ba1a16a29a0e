"""Regret matching, and counterfactual regret minimisation (CFR), which runs it at every view."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from ..._support.arguments import brief, true_or_false, whole_number
from ...chance import Distribution
from ...game import CHANCE, Action, Game, Seat, State
from .game_tree import MOST_NODES, TreeNode, unfold

MOST_ITERATIONS = 1_000_000


def regret_matching(regrets: Mapping[Action, float]) -> Distribution:
    """Choose each action in proportion to how much you wish you had chosen it.

    >>> regret_matching({"rock": 3, "paper": 1, "scissors": -4})
    {'rock': 0.75, 'paper': 0.25, 'scissors': 0.0}
    """
    wishes = {a: regret if regret > 0 else 0 for a, regret in regrets.items()}
    total = sum(wishes.values())
    if total == 0:
        return {a: 1 / len(wishes) for a in wishes}
    return {a: wish / total for a, wish in wishes.items()}


class RegretBox:
    """What CFR keeps for one view."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self.regrets: dict[Action, float] = dict.fromkeys(actions, 0.0)
        self.mix = regret_matching(self.regrets)  # how it plays at present
        self.played = dict(self.regrets)  # how much it has played each action so far

    def add_to_average(self, share: float) -> None:
        """Count the present mix as played, `share` times."""
        for a, p in self.mix.items():
            self.played[a] += share * p

    def drop_negative_regrets(self) -> None:
        self.regrets = {a: max(regret, 0.0) for a, regret in self.regrets.items()}

    def average(self) -> Distribution:
        return regret_matching(self.played)  # which just scales them to add up to 1


Route = tuple[tuple[RegretBox, Action], ...]  # one player's own moves so far


@dataclass(slots=True)
class Position:
    """A state as `walk` meets it. The states behind one view share a box."""

    over: bool
    scores: tuple[float, ...]
    turn: Seat
    box: RegretBox  # Chance has one too, whose mix never changes.
    after: dict[Action, "Position"]


def walk(s: Position, me: int, reach: float) -> float:
    """V(s), my expected score from s. On the way, add to my regrets."""
    if s.over:
        return s.scores[me]
    V = 0.0
    if s.turn != me:  # The deal, or my opponent.
        for a, p in s.box.mix.items():
            if p > 0:
                V += p * walk(s.after[a], me, reach * p)  # step 1
        return V
    Q = {}
    for a, p in s.box.mix.items():
        Q[a] = walk(s.after[a], me, reach)  # step 2
        V += p * Q[a]  # step 3
    for a in Q:
        s.box.regrets[a] += reach * (Q[a] - V)  # step 4
    return V


class Strategy:
    """A player that looks up its mix in `table`, which is {view: {action: probability}}."""

    def __init__(self, table: Mapping[State, Distribution]) -> None:
        self.table = dict(table)

    def __call__(self, game: Game, view: State) -> Distribution:
        if view not in self.table:
            raise ValueError(
                f"this strategy has no view {brief(view)}; it was made for another game or seat"
            )
        return dict(self.table[view])

    def __repr__(self) -> str:
        return f"<Strategy for {len(self.table):,} views>"


class SelfPlay:
    """CFR at work, an iteration at a time. `boxes` holds its memory, view by view.

    >>> from mdp_games.games import Kuhn
    >>> learner = SelfPlay(Kuhn())
    >>> learner.iterate()
    >>> learner.iterations, learner.average()
    (1, <Strategy for 12 views>)
    """

    def __init__(
        self, game: Game, plus: bool = False, *, alternate: bool = True, limit: int = MOST_NODES
    ) -> None:
        self.alternate = true_or_false("alternate", alternate)
        self.plus, self.iterations = true_or_false("plus", plus), 0
        tree = unfold(game, limit)
        self.share = tree.share  # There is none, unless one player's gain is the other's loss.
        self.boxes = {view: RegretBox(nodes[0].children) for view, nodes in tree.sets.items()}
        self._routes: list[Counter[tuple[RegretBox, Route]]] = [Counter(), Counter()]
        self._start = self._lay_out(tree.root, [(), ()])
        self._boxes_of = [list(dict.fromkeys(box for box, _ in routes)) for routes in self._routes]

    def iterate(self) -> None:
        """The players walk the whole game and change their mixes: in turn, or together."""
        self.iterations += 1
        weight = self.iterations if self.plus else 1
        for seats in [[0], [1]] if self.alternate else [[0, 1]]:
            for me in seats:
                for box, share in self._shares(me, weight):
                    box.add_to_average(share)
                walk(self._start, me, reach=1.0)
            for me in seats:
                for box in self._boxes_of[me]:
                    if self.plus:
                        box.drop_negative_regrets()
                    box.mix = regret_matching(box.regrets)

    def average(self) -> Strategy:
        """How it has played on average. It is this that nears an equilibrium."""
        return Strategy({view: box.average() for view, box in self.boxes.items()})

    def latest(self) -> Strategy:
        """How it plays just now, which may never settle."""
        return Strategy({view: box.mix for view, box in self.boxes.items()})

    def _shares(self, me: int, weight: float) -> Iterator[tuple[RegretBox, float]]:
        """Each of my boxes, which counts for as much as my own earlier moves lead to it."""
        for (box, route), copies in self._routes[me].items():
            share = weight * copies
            for earlier, a in route:
                share *= earlier.mix[a]
            yield box, share

    def _lay_out(self, node: TreeNode, routes: list[Route]) -> Position:
        """The tree from this node, with its boxes. `routes` is how each seat came to it."""
        if node.children and node.seat != CHANCE:
            box = self.boxes[node.view]
            self._routes[node.seat][box, routes[node.seat]] += 1
        else:
            box = RegretBox(())
            box.mix = node.chances
        after = {}
        for a, child in node.children.items():
            onward = [(*r, (box, a)) if seat == node.seat else r for seat, r in enumerate(routes)]
            after[a] = self._lay_out(child, onward)
        return Position(not after, node.scores, node.seat, box, after)


def cfr(
    game: Game,
    iterations: int,
    *,
    plus: bool = False,
    alternate: bool = True,
    limit: int = MOST_NODES,
) -> Strategy:
    """A player close to equilibrium in a small two-player game. With plus=True, it is CFR+.

    The two final scores must always add up to the same, so that one player's gain is the other's
    loss. The tree must have at most `limit` nodes. The players take turns to change their mixes;
    with alternate=False they do so together, as CFR was first described.

    >>> from mdp_games.games import Kuhn
    >>> from mdp_games.solvers import exploitability
    >>> round(exploitability(Kuhn(), cfr(Kuhn(), 1000)), 6)
    0.000938
    """
    whole_number("iterations", iterations, 0, MOST_ITERATIONS)
    learner = SelfPlay(game, plus, alternate=alternate, limit=limit)
    for _ in range(iterations):
        learner.iterate()
    return learner.average()
