"""What every way of pricing has in common, and how a long solve reports on itself."""

import os
import sys
from collections.abc import Iterable, Iterator
from math import fsum, isfinite
from time import monotonic
from typing import NamedTuple

from ..._support.arguments import brief
from ..._support.tables import FOLDER_SETTING
from ...chance import Distribution, uniform
from ...game import CHANCE, Action, Game, State, require_hashable

Prices = dict[Action, float]

NOISE = 1e-11  # Prices tie when they differ by this share of their size.
PATIENCE = 3  # seconds between reports
BATCH = 500  # positions between pauses, where each takes very little work


class NoBestPlay(ValueError):
    """What is best depends on how the others play, so a game has prices only against them."""


class Progress(NamedTuple):
    """One step of a solve. Its `effort` is counted in the work of finding one position."""

    what: str
    done: int
    total: int | None = None
    effort: int = 1

    def __str__(self) -> str:
        of = "" if self.total is None else f" of {self.total:,}"
        return f"{self.done:,}{of} {self.what}"


def finish(steps: Iterable[Progress], name: str) -> None:
    """Run a solve to its end, and say every few seconds how far it has got."""
    due = monotonic() + PATIENCE
    for progress in steps:
        if monotonic() > due and FOLDER_SETTING not in os.environ:  # Not in the book's pages.
            print(f"Solving {name}: {progress}", file=sys.stderr, flush=True)
            due = monotonic() + PATIENCE


class Pricer:
    """A game's prices. A subclass gives `look_up`, and `solving` if there is work to do first."""

    sure = False  # whether every move is simply won, drawn or lost
    trifle = 0.0  # a cost so small that it may be the solver's own error
    gamma = 1.0

    def __init__(self, game: Game) -> None:
        self.game = game

    def solving(self, s: State, limit: int | None = None) -> Iterator[Progress]:
        """Solve whatever s still needs, a step at a time. It is safe to stop at any point."""
        yield from ()

    def preparing(self, seat: int, limit: int | None = None) -> Iterator[Progress]:
        """Solve all that one seat can meet in a game."""
        return self.solving(self.game.start, limit)

    def look_up(self, view: State) -> Prices:
        raise NotImplementedError

    def prices(self, view: State, limit: int | None = None) -> Prices:
        require_hashable(view)
        if not self.game.actions(view):
            return {}
        if self.game.turn(view) == CHANCE:
            raise ValueError(f"chance moves next in {brief(view)}, so there is no choice to price")
        self.solve(view, limit)
        return self.look_up(view)

    def solve(self, s: State, limit: int | None = None) -> None:
        finish(self.solving(s, limit), type(getattr(self.game, "mdp", self.game)).__name__)

    def best_moves(self, view: State) -> list[Action]:
        """Every move that gives nothing away."""
        return dearest(self.prices(view), self.trifle)

    def cost(self, view: State, action: Action) -> float:
        """How much less a move is worth than the best one."""
        Q = self.prices(view)
        return 0.0 if action in self.best_moves(view) else max(Q.values()) - Q[action]

    def strategy(self, view: State) -> Distribution:
        """Best play, which earns the price and does not just keep it in prospect."""
        return uniform(dearest(self.prices(view)))

    def outcomes(self, view: State) -> dict[Action, str]:
        """Whether each move leads to a "win", "draw" or "loss"; empty unless that is `sure`."""
        return {}

    def moves_left(self, view: State, action: Action) -> float:
        """How long best play lasts after a move, where that is known."""
        return float("inf")

    def worth(self, s: State, seat: int) -> float:
        """What a seat can expect to score from any state on."""
        game = self.game
        if not game.actions(s):
            return 0.0
        if game.turn(s) == seat:
            return max(self.prices(game.view(s, seat)).values())
        if game.turn(s) == CHANCE:
            return self._mean(s, game.chances(s), seat)
        theirs = self.worth(s, 1 - seat) + game.score(s, 1 - seat)
        return -theirs - game.score(s, seat)

    def _mean(self, s: State, odds: Distribution, seat: int) -> float:
        game = self.game
        following = [(game.result(s, a), p) for a, p in odds.items() if p]
        final = fsum(p * (game.score(t, seat) + self.worth(t, seat)) for t, p in following)
        return final - game.score(s, seat)


def dearest(Q: Prices, slack: float = 0) -> list[Action]:
    """The moves with the highest price, give or take the slack."""
    top = max(Q.values(), default=0)
    slack += NOISE * abs(top) if isfinite(top) else 0
    return [a for a in Q if Q[a] >= top - slack]
