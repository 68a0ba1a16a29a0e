"""One slider mixes two rows, and the opponent picks the lowest line."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..._support.words import series
from ...boards.pieces.payoffs import label
from ...games.matrix import MatrixGame
from ...solvers.matrix.simplex import solve_matrix
from ...ui import Axis, Chart, Number, Parts, Scene, figure
from ...ui.axis import QUARTERS
from ...ui.html import Html, Markup
from .small import small_game


def lines(game: MatrixGame, finding: str, p: Any, guides: Mapping[str, float]) -> Html:
    """What each column pays, as the first row's share goes from 0 to 1, and the lowest at p."""
    first, second = game.A
    curves = {
        f"against {label(1, name)}": [(0, float(second[j])), (1, float(first[j]))]
        for j, name in enumerate(game.columns)
    }
    dots = {"sure of": [(float(p), float(min(paid(game, p))))]}
    across = Axis(f"how often you choose {label(0, game.rows[0])}", QUARTERS)
    return Chart(finding, across, Axis(), curves, dots=dots, moments=guides, height=190).html()


def paid(game: MatrixGame, p: Any) -> list[Any]:
    return [p * x + (1 - p) * y for x, y in zip(*game.A)]


class MixingBoard(Scene):
    """Choose a mix of two rows, for a zero-sum game, and see what it is sure of.

    >>> MixingBoard([[50, 80], [90, 70]]).news
    'Its best response is column 1, which holds you to 70.'
    """

    title = "Mix two choices"
    instructions = "Your opponent knows your mix. Find the one that is sure of most."

    def __init__(self, game: Any) -> None:
        self.game, self.share = small_game(game, 4, zero_sum=True), 0
        if len(self.game.rows) != 2:
            raise ValueError(f"one slider can mix 2 rows, and this game has {len(self.game.rows)}")
        self.value = solve_matrix(self.game.A).value
        self.restart()

    @property
    def over(self) -> bool:
        return min(paid(self.game, Fraction(self.share, 100))) == self.value

    def restart(self) -> None:
        amounts = paid(self.game, Fraction(self.share, 100))
        least = min(amounts)
        best = series((label(1, b) for b, x in zip(self.game.columns, amounts) if x == least), "or")
        self.news = f"Its best response is {best}, which holds you to {figure(least)}."
        if self.over:
            self.news += " No mix is sure of more!"

    def stage(self) -> Markup:
        p = Fraction(self.share, 100)
        return lines(self.game, self.news, p, {"": float(p)}), self.control("share")

    def settings(self) -> Parts:
        name = f"Percentage of {label(0, self.game.rows[0])}"
        yield Number("share", name, 0, 100, slider=True, place="own")
