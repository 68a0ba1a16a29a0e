"""REINFORCE at one turn of Pig, with each update worked out."""

from collections.abc import Iterator
from typing import Any

from ..._support.words import count
from ...boards.pieces.dice import small_dice
from ...chance import Seed, generator
from ...ui import Axis, Chart, Choice, Moment, Number, Parts, Stepper, figure, percent, sums
from ...ui.html import Markup, div, join, table
from . import turn as one_turn
from .turn import Turn, chance_of_holding, log_slope, values

OPENING = 10.0
STRIDES = {1: "A turn", 20: "20 turns", 500: "500 turns"}
MOST_TURNS = 20_000
ROWS = 4  # of a long turn's choices: the last, since the others have slopes near 0


class ReinforceStepper(Stepper):
    """One weight learns when to hold, from the points that each turn brings.

    >>> board = ReinforceStepper(seed=1)
    >>> _ = board.click("step")
    >>> board.news.startswith("Turn 1 ")
    True
    """

    title = "The dial turns itself"
    instructions = "The dial moves by α × (the points − the baseline) × the sum of the slopes."

    def __init__(self, seed: Seed = 1) -> None:
        self.rng, self.alpha, self.baseline, self.stride = generator(seed, "board"), 0.02, 0, 1
        self.restart()

    @property
    def pace(self) -> int:  # type: ignore[override]
        return 1400 if self.stride == 1 else 150

    def steps(self) -> Iterator[Moment]:
        before, self.past = OPENING, [(0, OPENING)]
        yield Moment(f"{_worth(before)} Press Step to play a turn.", (None, before, before))
        turns = one_turn.reinforce(before, self.alpha, self.baseline, self.rng)
        for n, (turn, dial) in enumerate(turns, 1):
            shown, before, wild = (turn, before, dial), dial, not -20 < dial < 100
            if n < 200 or n % 20 == 0 or wild:
                self.past.append((n, dial))
            if wild:
                yield Moment(f"In turn {n:,} the dial has run off its scale.", shown, last=True)
                return
            if n % self.stride == 0:
                news = f"Turn {n:,} scores {count(turn.points, 'point')}. {_worth(dial)}"
                yield Moment(news, shown, last=n == MOST_TURNS)

    def picture(self, shown: tuple[Turn | None, float, float]) -> Markup:
        turn, before, after = shown
        choices = turn.choices if turn else []
        rows: list[Any] = [
            (
                choice.stake,
                percent(chance_of_holding(choice.stake, before)),
                "holds" if choice.held else "rolls",
                figure(log_slope(choice, before), 3, sign=True),
            )
            for choice in choices[-ROWS:]
        ]
        rows += [("–", "", "", "")] * (ROWS - len(rows))
        lines = ["No turn has been played."]
        if turn and choices:
            slope = figure(sum(log_slope(choice, before) for choice in choices), 3, sign=True)
            factors = f"{figure(self.alpha)} × {figure(turn.points - self.baseline)} × {slope}"
            lines = [f"{factors} = {figure(after - before, 3, sign=True)}"]
        elif turn:
            lines = ["It had no choice to make, so it learns nothing."]
        return join(
            div("mdp-gradients-dice", turn and small_dice(turn.faces)),
            table("Its last choices", ["Stake", "Would hold", "It", "Slope"], rows, "is-tight"),
            sums(lines),
        )

    def panels(self) -> Parts:
        turns = Axis("turns played", (0, 5, 10) if len(self.past) <= 11 else ())
        curves, y = {"the dial": self.past}, Axis("", range(0, 41, 10))
        finding = "The dial after each turn."
        yield Chart(finding, turns, y, curves, levels={"best": 20}, height=140).html()

    def settings(self) -> Parts:
        yield Choice("stride", "Each step plays", STRIDES, restarts=False, place="front")
        yield Number("alpha", "Step size, α", 0, 1, 0.005)
        yield Number("baseline", "Baseline", -100, 100)


def _worth(dial: float) -> str:
    return f"The dial is at {figure(dial, 2)}, worth {figure(values(dial)[0], 2)} points a turn."
