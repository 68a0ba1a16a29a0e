"""Fictitious play, a round at a time: two tallies, and the bounds that they put on the value."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..._support.payoffs import transposed
from ...boards.pieces.payoffs import label, payoff_table
from ...solvers.matrix.fictitious import Counts, fictitious_rounds
from ...solvers.matrix.mixes import earnings
from ...solvers.matrix.simplex import solve_matrix
from ...ui import Axis, Chart, Moment, Parts, Stepper, figure, meter, up_to
from ...ui.axis import round_ticks
from ...ui.html import Markup, aside, tag
from .small import small_game

ROUNDS = 100


class FictitiousStepper(Stepper):
    """Two players of a zero-sum game of up to 3 × 3, each answering the other's past.

    >>> board = FictitiousStepper([[50, 80], [90, 70]])
    >>> _ = board.click("step")
    >>> board.news
    'Round 1: row 0 against column 0. The value must be between 50 and 90.'
    """

    title = "Fictitious play"
    verb, pace = "Play a round", 120

    def __init__(self, game: Any) -> None:
        self.game = small_game(game, 3, zero_sum=True)
        self.solution = solve_matrix(self.game.A)
        self.restart()

    def steps(self) -> Iterator[Moment]:
        game = self.game
        self.counts: tuple[Counts, Counts] = [0] * len(game.rows), [0] * len(game.columns)
        self.bounds: dict[str, list[tuple[int, float]]] = {"ceiling": [], "floor": []}
        yield Moment("Neither has a past yet, so every choice ties.")
        for n, counts in enumerate(fictitious_rounds(game.A, game.B), 1):
            i, j = (_risen(*pair) for pair in zip(self.counts, counts))
            self.counts = counts
            low = Fraction(min(earnings(transposed(game.A), counts[0])), n)
            high = Fraction(max(earnings(game.A, counts[1])), n)
            self.bounds["floor"].append((n, float(low)))
            self.bounds["ceiling"].append((n, float(high)))
            news = (
                f"Round {n}: {label(0, game.rows[i])} against {label(1, game.columns[j])}. "
                f"The value must be between {figure(round(low, 1))} and {figure(round(high, 1))}."
            )
            yield Moment(news, (i, j), last=n == ROUNDS)

    def _tally(self, seat: int, i: int) -> Any:
        counts, best = self.counts[seat], (self.solution.row, self.solution.column)[seat]
        bar = meter(counts[i] / (sum(counts) or 1), seat == 1 and "is-theirs", pin=float(best[i]))
        return bar, tag("small", f"{counts[i]}×")

    def picture(self, played: Any) -> Markup:
        key = aside("Bar: its share of the rounds so far. Pointer: its share in the best mix.")
        return payoff_table(self.game, marked=played, beside=self._tally), key

    def panels(self) -> Parts:
        curves = {name: curve for name, curve in self.bounds.items() if curve}
        A, v = self.game.A, float(self.solution.value)
        near = float(max(map(max, A)) - min(map(min, A))) / 8  # The first rounds run off the chart.
        up = Axis(ticks=round_ticks([v - near, v + near]))
        curves["value"] = [(0, v), (ROUNDS, v)]
        yield Chart(self.news, up_to("rounds", ROUNDS), up, curves).html()


def _risen(before: Counts, after: Counts) -> int:
    return next(i for i, n in enumerate(after) if n > before[i])
