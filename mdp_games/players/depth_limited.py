"""The player that looks a fixed number of moves ahead."""

from math import inf, nextafter

from ..arguments import whole_number
from ..chance import Distribution, uniform
from ..game import MOST_POSITIONS, Game, State
from ..solvers.lookahead import (
    DEEPEST,
    Evaluation,
    Watched,
    alpha_beta_value,
    require_evaluation,
    require_move,
)


class AlphaBeta:
    """A player that searches `depth` moves ahead, and splits evenly between the best moves.

    An unfinished game is worth `evaluate(game, state, seat)`, or else the score so far.

    >>> from mdp_games.games import Nim
    >>> AlphaBeta(2)(Nim(), Nim().start), AlphaBeta(5)(Nim(), Nim().start)
    ({1: Fraction(1, 2), 2: Fraction(1, 2)}, {1: Fraction(1, 1)})
    """

    def __init__(
        self, depth: int, evaluate: Evaluation | None = None, *, limit: int = MOST_POSITIONS
    ) -> None:
        require_evaluation(evaluate)
        self.depth, self.evaluate = whole_number("depth", depth, 1, DEEPEST), evaluate
        self.limit = whole_number("limit", limit, 1)

    def __call__(self, game: Game, view: State) -> Distribution:
        watched = Watched(game, self.depth, self.evaluate, self.limit)
        require_move(game, view)
        me, best, values = watched.turn(view), -inf, {}
        for a in game.actions(view):
            # With alpha just short of the best so far, a tie can be told from a worse move.
            alpha = nextafter(best, -inf)
            values[a] = alpha_beta_value(
                watched, watched.result(view, a), me, self.depth - 1, alpha
            )
            best = max(best, values[a])
        return uniform(a for a in values if values[a] == best)

    def __repr__(self) -> str:
        return f"AlphaBeta({self.depth})"
