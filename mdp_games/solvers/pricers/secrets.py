"""Prices where there are secrets: what each move earns, over all that could lie behind a view."""

from collections.abc import Generator, Iterator
from functools import cached_property
from math import fsum
from statistics import fmean
from typing import Any

from ..._support.arguments import brief
from ...chance import Distribution
from ...game import CHANCE, Action, Game, Player, State, position
from ...mdp.folding import Folding, normalised
from ...mdp.model import MDP, MOST_FOLDED, Table
from ..dp.large import has_numpy
from ..hidden.game_tree import MOST_NODES, GameTree, unfolding
from ..hidden.regret import SelfPlay, Strategy
from ..hidden.responses import Response, best_response
from .base import Pricer, Prices, Progress
from .expectimax import Planned

FEWEST_ITERATIONS, MOST_ITERATIONS = 200, 1_000
WALKED = 1_800_000  # nodes times iterations, between those two
FEWEST_FOR_ARRAYS = 500  # nodes
TRIFLE = 0.015  # of a typical stake: no more than what CFR may have left undone
SELDOM = 0.002  # A costly move that CFR plays less often than this is left over from its youth.


class Responding(Pricer):
    """Two seats, and the best response to the opponent, or else to the equilibrium."""

    tree: GameTree

    def __init__(self, game: Game, opponent: Player | None) -> None:
        super().__init__(game)
        self.opponent, self.equilibrium = opponent, Strategy({})
        self._responses: dict[int, Response] = {}

    def solving(self, s: State, limit: int | None = None) -> Iterator[Progress]:
        if not hasattr(self, "tree"):
            for tree in unfolding(self.game, limit or MOST_NODES):
                yield Progress("lines of play found", len(tree.nodes))
            self.tree = tree
        if self.opponent is None and not self.equilibrium.table:
            size = len(self.tree.nodes)
            learner, effort = yield from self._self_play(size)
            total = min(max(WALKED // size, FEWEST_ITERATIONS), MOST_ITERATIONS)
            while learner.iterations < total:
                yield Progress("iterations", learner.iterations, total, effort)
                learner.iterate()
            self.equilibrium = learner.average()

    def preparing(self, seat: int, limit: int | None = None) -> Iterator[Progress]:
        yield from super().preparing(seat, limit)
        if self.opponent:  # A fault in the player is met now, and not as a scene is drawn.
            self.response(seat)

    def _self_play(self, size: int) -> Generator[Progress, None, tuple[Any, int]]:
        """CFR+, and the effort of an iteration. The twins agree, so a page fetches no numpy."""
        if size >= FEWEST_FOR_ARRAYS and has_numpy():
            from ...fast.hidden.regret import ArraySelfPlay
            from ...fast.hidden.tree import flattening

            for placed in flattening(self.game, size):
                yield Progress("lines of play laid out", placed, size, effort=0)
            return ArraySelfPlay(self.game, plus=True, limit=size), 1 + size // 50
        return SelfPlay(self.game, plus=True, limit=size), 1 + size // 5

    @cached_property
    def trifle(self) -> float:  # type: ignore[override]
        if self.opponent:
            return 0.0
        endings = [node.scores for node in self.tree.nodes if not node.children]
        return TRIFLE * fmean(abs(mine - theirs) / 2 for mine, theirs in endings)

    def belief(self, view: State) -> Distribution:
        """How likely each state behind the view is, given how the opponent plays."""
        view, seat = self._placed(view)
        if view not in self.response(seat).beliefs:
            raise _unreached(view)
        return self.response(seat).beliefs[view]

    def look_up(self, view: State) -> Prices:
        view, seat = self._placed(view)
        scored = fsum(p * self.game.score(s, seat) for s, p in self.belief(view).items())
        return {a: final - scored for a, final in self.response(seat).prices[view].items()}

    def best_moves(self, view: State) -> list[Action]:
        best, odds = super().best_moves(view), self._odds(view)
        return [a for a in self.game.actions(view) if a in best or odds.get(a, 0) >= SELDOM]

    def strategy(self, view: State) -> Distribution:
        if self.opponent or not (best := self.best_moves(view)):
            return super().strategy(view)
        return normalised({a: p for a, p in self._odds(view).items() if a in best})

    def worth(self, s: State, seat: int) -> float:
        """With every card on the table, but each seat still playing as if they were not."""
        game = self.game
        if not game.actions(s):
            return 0.0
        odds = game.chances(s) if game.turn(s) == CHANCE else self.strategy(position(game, s))
        return self._mean(s, odds, seat)

    def _odds(self, view: State) -> Distribution:
        return self.equilibrium.table.get(self._placed(view)[0], {})

    def _placed(self, view: State) -> tuple[State, int]:
        """A view, and the seat that has it. A whole state has its secrets blanked first."""
        self.solve(view)
        seen = view if view in self.tree.sets else position(self.game, view)
        if seen not in self.tree.sets:
            raise ValueError(f"no player of this game ever has to choose in {brief(view)}")
        return seen, self.tree.sets[seen][0].seat

    def response(self, seat: int) -> Response:
        self.solve(self.game.start)
        if seat not in self._responses:
            opponent, size = self.opponent or self.equilibrium, len(self.tree.nodes)
            self._responses[seat] = best_response(self.game, opponent, seat, limit=size)
        return self._responses[seat]


class Folded(Pricer):
    """One seat, or more than two: the MDP of a seat's views, with everyone else folded in."""

    def __init__(self, game: Game, opponent: Player | None) -> None:
        super().__init__(game)
        self.opponent = opponent
        self._plans: dict[int, Planned] = {}

    def solving(self, s: State, limit: int | None = None) -> Iterator[Progress]:
        return self.preparing(0 if self.game.turn(s) == CHANCE else self.game.turn(s), limit)

    def preparing(self, seat: int, limit: int | None = None) -> Iterator[Progress]:
        if seat not in self._plans:
            folding = Folding(self.game, self.opponent, seat, limit or MOST_FOLDED)
            table: Table = {}
            for view, row in folding.rows():
                yield Progress("views found", len(table), effort=len(folding.beliefs[view]))
                table[view] = row
            self._plans[seat] = Planned(MDP(table, folding.start))
        yield from self._plans[seat].solving(self._plans[seat].model.start)

    def look_up(self, view: State) -> Prices:
        plan, seen = self._placed(view)
        return plan.prices(seen)

    def strategy(self, view: State) -> Distribution:
        self.solve(view)
        plan, seen = self._placed(view)
        return plan.strategy(seen)

    def _placed(self, view: State) -> tuple[Planned, State]:
        plan = self._plans[self.game.turn(view)]
        seen = view if view in plan.model.table else position(self.game, view)
        if seen not in plan.model.table:
            raise _unreached(view)
        return plan, seen


def _unreached(view: State) -> ValueError:
    return ValueError(
        f"play against this opponent never comes to {brief(view)}, so there is no telling what "
        "lies behind it; price a view that it can come to"
    )
