"""A dial for holding, to be set from a few noisy games, and then marked exactly."""

from math import cos, pi, sin, sqrt
from typing import Any

from ..._support.arguments import whole_number
from ...chance import Seed, generator
from ...ui import Axis, Chart, Json, Number, Parts, Scene, figure, percent
from ...ui.html import Html, button, div, join, lettering, path, primary, svg, tag
from ..features.sliders import require_judge
from .turn import chance_of_holding

SETTINGS = range(8, 41, 2)
OPENING = 12
BUDGET, TRIAL = 2000, 200  # games in all, and for one press


class HoldingDial(Scene):
    """Find the best setting by playing, and then see the truth. `judge` is a `learning.PigJudge`.

    Each game is won or lost at random, with the exact chance that the setting has of winning it.

    >>> from mdp_games.learning import PigJudge
    >>> board = HoldingDial(PigJudge(), seed=1)
    >>> _ = board.click("trial")
    >>> board.news.startswith("Set to 12, it won")
    True
    """

    title = "A dial for holding"
    instructions = f"You have {BUDGET:,} games against best play. Find the setting that wins most."
    keepsake_name = "your trials"

    def __init__(self, judge: Any, seed: Seed = 1) -> None:
        self.judge, self.rng = require_judge(judge), generator(seed, "board")
        self.truth: dict[int, float] = {}
        self.restart()

    def restart(self) -> None:
        self.dial = OPENING
        self.trials: list[list[int]] = []  # the setting, and the games won
        self.chosen: int | None = None
        self.news = "Turn the dial, and try it."

    def _wins(self, dial: int) -> float:
        if dial not in self.truth:
            self.truth[dial] = self.judge.wins(self.judge.dial(dial))
        return self.truth[dial]

    @property
    def left(self) -> int:
        return BUDGET - TRIAL * len(self.trials)

    @property
    def over(self) -> bool:
        return self.chosen is not None and len(self.truth) == len(SETTINGS)

    @property
    def delay(self) -> int | None:
        return 1 if self.chosen is not None and not self.over else None

    # The scene.

    def stage(self) -> Html:
        habits = (
            tag("span", f"On {k} it holds ", tag("b", percent(chance_of_holding(k, self.dial))))
            for k in (self.dial - 2, self.dial, self.dial + 2)
        )
        return join(div("mdp-gradients-dial", _dial(self.dial), tag("p", habits)), self._chart())

    def _chart(self) -> Html:
        dots = []
        for dial in sorted({dial for dial, _ in self.trials}):
            results = [won for tried, won in self.trials if tried == dial]
            share = sum(results) / (games := TRIAL * len(results))
            margin = 1.96 * sqrt(share * (1 - share) / games)
            dots.append((dial, *(100 * y for y in (share, share - margin, share + margin))))
        shown = self.chosen is not None
        truth = {"the truth": [(d, 100 * p) for d, p in sorted(self.truth.items())]}
        return Chart(
            "The share of games won at each setting that you tried, with its 95% interval.",
            Axis("the dial", range(8, 41, 8)),
            Axis("wins", {y: f"{y}%" for y in (20, 30, 40, 50, 60)}),
            truth if shown else {},
            dots={"your trials": dots},
            moments={"yours": self.chosen} if self.chosen else {},
            height=140,
        ).html()

    def actions(self) -> Parts:
        playing = self.chosen is None
        yield div("mdp-sliders", self.control("dial"))
        yield primary(f"Play {TRIAL} games", "trial" if playing and self.left else None)
        yield button("Keep this setting", "keep" if playing else None)
        yield self.restart_button("Start again")

    def settings(self) -> Parts:
        how: dict[str, Any] = {"slider": True, "place": "own", "restarts": False}
        yield Number("dial", "The dial", SETTINGS[0], SETTINGS[-1], 2, apply=self._turn, **how)

    # The controls.

    def _turn(self, dial: int) -> None:
        self.dial = dial - dial % 2
        if self.over:
            self.news = f"Set to {self.dial}, it wins exactly {percent(self._wins(self.dial), 1)}."

    def on_trial(self) -> None:
        won = sum(self.rng.random() < self._wins(self.dial) for _ in range(TRIAL))
        self.trials.append([self.dial, won])
        rest = f"{self.left:,} games are left." if self.left else "Now keep your best guess."
        self.news = f"Set to {self.dial}, it won {won} of {TRIAL}. {rest}"

    def on_keep(self) -> None:
        self.chosen = self.dial
        self._tell()

    def on_tick(self) -> None:
        self._wins(next(dial for dial in SETTINGS if dial not in self.truth))
        self._tell()

    def _tell(self) -> None:
        yours = self._wins(self.chosen or self.dial)
        self.news = f"Set to {self.chosen}, it wins {percent(yours, 1)}. "
        best = max(self.truth, key=self.truth.__getitem__)
        if not self.over:
            self.news += "Now for the other settings."
        elif best == self.chosen:
            self.news += "No other setting does as well."
        else:
            cost = figure(100 * (self.truth[best] - yours), 1)
            self.news += f"The best is {best}, which wins {cost} points more."

    def keepsake(self) -> Json:
        return [list(self.trials), self.chosen] if self.trials else None

    def resume(self, keepsake: Json) -> None:
        trials, chosen = keepsake
        self.trials = [[_setting(dial), whole_number("won", won, 0, TRIAL)] for dial, won in trials]
        self.dial = self.trials[-1][0] if chosen is None else _setting(chosen)
        self.news = f"{self.left:,} games are left."
        if chosen is not None:
            self.on_keep()


def _setting(dial: int) -> int:
    return SETTINGS[SETTINGS.index(dial)]


def _dial(setting: int) -> Html:
    def at(dial: float, radius: float) -> tuple[float, float]:
        angle = pi * (dial - SETTINGS[0]) / (SETTINGS[-1] - SETTINGS[0])
        return round(80 - radius * cos(angle), 1), round(76 - radius * sin(angle), 1)

    def spoke(dial: float, inner: float, outer: float) -> str:
        return "M{} {}L{} {}".format(*at(dial, inner), *at(dial, outer))

    labels = ((dial, *at(dial, 66)) for dial in SETTINGS[::4])
    return svg(
        160,
        86,
        f"A dial, set to {setting}",
        path("M26 76a54 54 0 0 1 108 0v7h-108z", "is-face"),
        path("".join(spoke(dial, 48 if dial % 8 else 43, 54) for dial in SETTINGS), "is-ticks"),
        (lettering(dial, x, y + 4, "middle") for dial, x, y in labels),
        path(spoke(setting, 0, 46), "is-needle"),
        tag("circle", cx=80, cy=76, r=5),
    )
