"""The readable solver at work on upper boxes, from the last turn back to the first."""

from collections.abc import Iterator
from itertools import combinations, groupby
from math import ceil

from ..._support.words import count, series
from ...games.yahtzee.rules import Yahtzee
from ...games.yahtzee.sheet import UPPER, UPPER_GOAL, box_name
from ...rolls import spell
from ...solvers.five_dice.sheets import sheet_values
from ...ui import Axis, Chart, Moment, Parts, Stepper, figure, up_to
from ...ui.html import Html, Markup, button, div, note, span, tag

Boxes = tuple[str, ...]


class UpperSectionBoard(Stepper):
    """Each step solves one set of open boxes, for every subtotal that the others can make.

    >>> board = UpperSectionBoard(["fives", "sixes"])
    >>> board.news
    'A full sheet has nothing left to score, whatever its subtotal.'
    """

    title = "Solving the upper section"
    pace = 150

    def __init__(self, boxes: object = UPPER) -> None:
        self.game = Yahtzee(boxes=boxes)  # type: ignore[arg-type]
        if lower := [box for box in self.game.boxes if box not in UPPER]:
            raise ValueError(f"this board takes only upper boxes, not {series(lower)}")
        self.restart()

    def steps(self) -> Iterator[Moment]:
        self.solved: dict[Boxes, dict[int, float]] = {}
        for boxes, pairs in groupby(sheet_values(self.game), key=lambda pair: pair[0].open):
            self.solved[boxes] = {sheet.upper: value for sheet, value in pairs}
            yield Moment(self._finding(boxes), boxes, last=boxes == self.game.boxes)

    def on_show(self, faces: str) -> None:
        self.running, self.shown = False, tuple(UPPER[int(face) - 1] for face in faces)
        self.news = self._finding(self.shown)

    def _finding(self, boxes: Boxes) -> str:
        if not boxes:
            return "A full sheet has nothing left to score, whatever its subtotal."
        values = self.solved[boxes]
        peak, first = max(values, key=values.__getitem__), figure(values[0], 2)
        if boxes == self.game.boxes:
            return f"Solved. From a blank sheet, best play scores {first} on average."
        opening = f"With {series(map(box_name, boxes))} open, {first} points are to come"
        if values[peak] - values[0] < 0.005:
            return f"{opening}, whatever the subtotal."
        return f"{opening} from a subtotal of 0, and {figure(values[peak], 2)} from {peak}."

    def picture(self, boxes: Boxes) -> Markup:
        values = self.solved[boxes]
        subtotal = Axis("upper subtotal so far", (0, 21, 42, UPPER_GOAL))
        points = up_to("", 20 * max(2, ceil(max(values.values()) / 20)))
        chart = Chart(self._finding(boxes), subtotal, points, columns=dict(values.items()))
        return note(f"Points still to come with {series(map(box_name, boxes))} open"), chart.html()

    def panels(self) -> Parts:
        yield div("mdp-layers", map(self._layer, range(1, len(self.game.boxes) + 1)))
        yield note(count(sum(map(len, self.solved.values())), "sheet"), " solved")

    def _layer(self, n: int) -> Html:
        chips = tag("div", map(self._chip, combinations(self.game.boxes, n)))
        return tag("div", span("mdp-label", f"{n} open"), chips)

    def _chip(self, boxes: Boxes) -> Html:
        faces = spell(tuple(UPPER.index(box) + 1 for box in boxes))
        action = f"show:{faces}" if boxes in self.solved else None
        label, shown = f"{faces}: {series(boxes)} open", boxes == self.shown
        return button(faces, action, "mdp-open-set", aria_pressed=shown, aria_label=label)
