"""Value iteration on the tiger's beliefs: build every longer plan, and then prune."""

from collections.abc import Iterator
from typing import NamedTuple

from ..._support.words import capital
from ...solvers.beliefs.vectors import Plans, Vector, backup, plan_sweeps
from ...ui import Axis, Chart, Moment, Number, Parts, Stepper, figure, percent
from ...ui.axis import round_ticks
from ...ui.html import Markup, div, table
from ...worlds import tiger
from .lines import BELIEF, above, height, reigns

LONGEST = 5
FLOOR = -20


class Lines(NamedTuple):
    kept: Plans
    candidates: list[Vector]


class PlanStepper(Stepper):
    """The tiger's alpha vectors, for plans of one step and then of more.

    >>> board = PlanStepper()
    >>> _ = board.click("step"), board.click("step")
    >>> board.news
    'Pruning keeps 5 of the 15. An even belief is worth −1.95.'
    """

    title, pace = "Plans, built and pruned", 1500
    accuracy = 0.85

    def steps(self) -> Iterator[Moment]:
        pomdp = tiger(self.accuracy)
        sweeps = plan_sweeps(pomdp)
        _, plans = next(sweeps), next(sweeps)
        yield Moment("With one step left, each of the three actions is a plan.", Lines(plans, []))
        for n in range(2, LONGEST + 1):
            k = len(plans)
            yield Moment(
                f"Plans of {n} steps: {k} × {k} begin by listening, and {k} with each door.",
                Lines({}, list(backup(pomdp, plans, list))),
            )
            plans = next(sweeps)
            even = figure(max(height(alpha, 0.5) for alpha in plans), 2)
            news = f"Pruning keeps {len(plans)} of the {k * k + 2 * k}."
            yield Moment(f"{news} An even belief is worth {even}.", Lines(plans, []), n == LONGEST)

    def picture(self, shown: Lines) -> Markup:
        vectors = [*shown.kept, *shown.candidates]
        curves = {"a plan": above(FLOOR, vectors)}
        if shown.kept:
            pieces = reigns(shown.kept).items()
            curves["the best"] = [(p, height(alpha, p)) for alpha, ends in pieces for p in ends]
        up = Axis("expected return", round_ticks([FLOOR, 20, max(map(max, vectors))]))
        return div("mdp-tiger-plans", Chart(self.news, BELIEF, up, curves, height=220).html())

    def panels(self) -> Parts:
        kept = self.shown.kept
        rows = [
            (capital(kept[alpha]), *(figure(x, 2) for x in alpha), percent(start, 1))
            for alpha, (start, _) in (reigns(kept) if kept else {}).items()
        ]
        head = ["First", "Tiger left", "Tiger right", "Best from"]
        yield bool(rows) and table("The plans that are kept", head, rows)

    def settings(self) -> Parts:
        yield Number("accuracy", "Accuracy of your ears", 0.6, 1, 0.05, slider=True)
