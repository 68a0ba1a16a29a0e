"""Four weights for Pig, set by hand and marked exactly."""

from collections.abc import Iterable
from typing import Any

from ...ui import Axis, Chart, Json, Number, Parts, Scene, facts, figure, percent
from ...ui.html import Html, button, div, join

LABELS = {"bias": "My move", "own": "My score", "other": "Their score", "stake": "The stake"}
OPENING = 0.0, 1.0, -1.0, 0.7
SHOWN = 60  # the highest stake on the chart


def require_judge(judge: Any) -> Any:
    if not hasattr(judge, "mistakes"):
        raise TypeError("judge is what marks the players, such as learning.PigJudge()")
    return judge


class PigSliders(Scene):
    """A player of Pig whose values come from four sliders. `judge` is a `learning.PigJudge`.

    >>> from mdp_games.learning import PigJudge
    >>> board = PigSliders(PigJudge())
    >>> _ = board.click("stake", "1")
    >>> board.news
    'At 0 against 0 it holds on 21. It wins 45.9%, your best yet.'
    """

    title = "Four sliders for Pig"
    instructions = "Say what each thing is worth. Your player takes the move that then looks best."
    keepsake_name = "your sliders"

    def __init__(self, judge: Any) -> None:
        self.judge, self.theirs = require_judge(judge), 0
        self.best: tuple[float, tuple[float, ...]] = 0, OPENING
        self.restart()

    def restart(self) -> None:
        self._set(OPENING)

    def _set(self, weights: Iterable[float]) -> None:
        self.weights = tuple(weights)
        player = self.judge.linear(self.weights)
        self.holds = self.judge.holds(player)
        self.wins, self.error = self.judge.wins(player), self.judge.error(player)
        record = 0 < self.best[0] < self.wins
        self.best = max(self.best, (self.wins, self.weights))
        stakes = self._holding(0, 0)
        habit = f"holds on {stakes[0]}" if stakes else "never holds"
        self.news = f"At 0 against 0 it {habit}. It wins {percent(self.wins, 1)}"
        self.news += ", your best yet." if record else "."

    def _holding(self, mine: int, theirs: int) -> list[int]:
        return [k for k, holds in enumerate(self.holds[mine, theirs].tolist()) if holds and k > 1]

    def stage(self) -> Html:
        goal, best = self.judge.goal, self.judge.solution.holding_stakes
        curves = {
            name: [(i, min(stakes(i, self.theirs), default=goal - i)) for i in range(goal)]
            for name, stakes in {"your player": self._holding, "best play": best}.items()
        }
        finding = "The stake on which each player stops rolling, for each score that it has banked."
        x = Axis(f"its score, against {self.theirs}", (0, goal // 2, goal))
        y = Axis("the stake on which it stops", range(0, SHOWN + 1, 20))
        marks = {
            "wins against best play": percent(self.wins, 1),
            "your best": percent(self.best[0], 1),
            "error of its values": figure(self.error, 3),
        }
        chart = Chart(finding, x, y, curves, height=130)
        return join(facts(marks, "mdp-marks"), chart.html())

    def actions(self) -> Parts:
        yield div("mdp-sliders", map(self.control, LABELS))
        yield button("Back to my best", "best" if self.weights != self.best[1] else None)
        yield button("Reset", "reset")

    def settings(self) -> Parts:
        spans = (-0.3, 0.3, 0.01), (0, 3, 0.05), (-3, 0, 0.05), (0, 3, 0.05)
        for n, (name, label) in enumerate(LABELS.items()):

            def slide(weight: float, n: int = n) -> None:
                self._set([*self.weights[:n], weight, *self.weights[n + 1 :]])

            how: dict[str, Any] = {"slider": True, "place": "own", "restarts": False}
            yield Number(name, label, *spans[n], value=self.weights[n], apply=slide, **how)
        most = self.judge.goal - 1
        yield Number("theirs", "Chart it against a score of", 0, most, slider=True, restarts=False)

    def on_best(self) -> None:
        self._set(self.best[1])

    def on_reset(self) -> None:
        self.restart()  # Nothing needs shelving: the best is one press away.

    def keepsake(self) -> Json:
        kept = [list(self.best[1]), list(self.weights)]
        return None if kept == [list(OPENING)] * 2 else kept

    def resume(self, keepsake: Json) -> None:
        for weights in keepsake:
            self._set(weights)
