"""Expectimax on one die, a step at a time: average, choose, average, choose."""

from collections.abc import Iterator
from fractions import Fraction

from ..._support.words import count, series
from ...boards.pieces.dice import die
from ...rolls import FACES
from ...ui import Moment, Stepper, figure
from ...ui.html import Html, div, scroller, table_head, tag

LEVELS = 4


class OneDieBoard(Stepper):
    """You are paid the face that you stop on. The table fills from no rerolls to three.

    >>> board = OneDieBoard()
    >>> board.advance()
    >>> board.averages
    [Fraction(7, 2)]
    """

    title = "One die with rerolls"
    pace = 2500
    instructions = "Throw one die. Keep it and be paid its face, or throw again."

    @property
    def verb(self) -> str:  # type: ignore[override]
        return "Average" if len(self.averages) < len(self.rows) else "Choose"

    def steps(self) -> Iterator[Moment]:
        self.rows = [[Fraction(face) for face in FACES]]
        self.averages: list[Fraction] = []
        yield Moment("With no rerolls left there is nothing to decide: each face is worth itself.")
        for spare in range(LEVELS):
            self.averages.append(fresh := sum(self.rows[-1], Fraction(0)) / 6)
            yield Moment(
                f"The die’s turn, so average the row. With {count(spare, 'reroll')} to spare, "
                f"a throw is worth {_figure(fresh)}.",
                last=spare == LEVELS - 1,
            )
            self.rows.append([max(Fraction(face), fresh) for face in FACES])
            kept = series((face for face in FACES if face > fresh), "or")
            yield Moment(
                f"Your turn, so take the larger: the face, or {_figure(fresh)} for throwing again. "
                f"With {count(spare + 1, 'reroll')} left, keep {kept}."
            )

    def picture(self, shown: None) -> Html:
        head = table_head(["Rerolls left", *(die(face, label=str(face)) for face in FACES), "Mean"])
        grid = tag("table", head, tag("tbody", map(self._line, range(LEVELS))))
        return div("mdp-ladder", scroller("What each face is worth", grid))

    def _line(self, left: int) -> Html:
        cells = [tag("td") for _ in range(7)]
        for i, worth in enumerate(self.rows[left] if left < len(self.rows) else []):
            move = "keep" if worth == FACES[i] else "reroll"
            cells[i] = tag("td", _figure(worth), tag("small", move), cls=f"is-{move}")
        if left < len(self.averages):
            mean = self.averages[left]
            cells[-1] = tag("td", _figure(mean), tag("small", mean), cls="is-mean")
        return tag("tr", tag("th", left, scope="row"), cells)


def _figure(x: Fraction) -> str:
    return figure(round(x, 2))
