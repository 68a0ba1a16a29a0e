"""A row of one-armed bandits, for the reader to pull, or UCB."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from ..._support.arguments import brief, real_number, whole_number
from ..._support.words import count, series
from ...boards.pieces.coins import coin
from ...chance import Seed, generator
from ...players.bandit import Tally, ucb, upper_bounds
from ...ui import Moment, Number, Parts, Stepper, Switch, figure, meter, percent
from ...ui.html import Html, aside, button, div, join, note, span, tag

MOST_ARMS, MOST_PULLS = 6, 1_000
SCALE = 2  # the highest bound that fits on a bar


class BanditBoard(Stepper):
    """Each machine pays a coin with one of these `chances`, which are dealt out in secret.

    >>> board = BanditBoard([0.2, 0.8], pulls=10, seed=1)
    >>> _ = board.click("pull:A")
    >>> board.tally.pulls
    {'A': 1, 'B': 0}
    """

    title = "One-armed bandits"
    verb, pace = "Let UCB pull", 250
    chosen: str | None = None  # the arm that the reader is pulling
    instructions = "Each machine pays a coin with its own secret chance. Win as many as you can."

    def __init__(
        self, chances: Sequence[float] = (0.2, 0.35, 0.5, 0.7), pulls: int = 50, seed: Seed = None
    ) -> None:
        if not isinstance(chances, Sequence) or not 2 <= len(chances) <= MOST_ARMS:
            raise ValueError(f"chances must list 2 to {MOST_ARMS} numbers, not {brief(chances)}")
        self.offered = [float(real_number("a chance", p, 0, 1)) for p in chances]
        self.pulls, self.rng = whole_number("pulls", pulls, 1, MOST_PULLS), generator(seed, "board")
        self.c, self.bounded = 1.0, False
        self.restart()

    def steps(self) -> Iterator[Moment]:
        dealt = self.rng.sample(self.offered, len(self.offered))
        self.chances = dict(zip(ascii_uppercase, dealt))
        self.tally = Tally(self.chances)
        self.last: tuple[str, int] | None = None
        yield Moment("Pull an arm.")
        for n in range(1, self.pulls + 1):
            who, self.bounded = ("You pull", self.bounded) if self.chosen else ("UCB pulls", True)
            arm, self.chosen = self.chosen or ucb(self.tally, self.rng, self.c), None
            self.last = arm, int(self.rng.random() < self.chances[arm])
            self.tally.record(*self.last)
            if n < self.pulls:
                yield Moment(f"Pull {n}. {who} {arm}: {'a coin!' if self.last[1] else 'nothing.'}")
        top = max(self.chances.values())
        best = series([arm for arm, p in self.chances.items() if p == top], "or")
        regret = sum(n * (top - self.chances[arm]) for arm, n in self.tally.pulls.items())
        yield Moment(
            f"{count(self._won(), 'coin')} in all. The best machine was {best}. Pulling the "
            f"others cost {figure(regret, 1)} coins on average: that is the regret.",
            last=True,
        )

    def on_pull(self, arm: str) -> None:
        self.chosen = arm
        self.on_step()

    def _won(self) -> int:
        return round(sum(self.tally.paid.values()))

    def settings(self) -> Parts:
        yield Switch("bounded", "Show bounds")
        yield Number("c", "Exploration, c", 0, 2, 0.1, slider=True, restarts=False)

    def picture(self, shown: None) -> Html:
        bounds = upper_bounds(self.tally, self.c)
        machines = (self._machine(arm, bounds) for arm in self.chances)
        left = count(self.pulls - self.tally.total, "pull")
        key = "Solid: the mean so far. Hatched: the bonus for doubt. UCB pulls the longest bar."
        return join(
            div("mdp-slots", machines),
            note(f"{count(self._won(), 'coin')} won, {left} left"),
            self.bounded and aside(key),
        )

    def _machine(self, arm: str, bounds: dict[str, float]) -> Html:
        n, mean, bound = self.tally.pulls[arm], self.tally.mean(arm), bounds[arm]
        pulled = self.last is not None and self.last[0] == arm
        window = "?" if not pulled else coin() if self.last == (arm, 1) else "–"
        face = join(
            span("mdp-slot-name", arm),
            span("mdp-slot-window", window),
            span("mdp-slot-tray"),
            span("mdp-slot-lever"),
        )
        action, kind = None if self.over else f"pull:{arm}", ["mdp-slot", pulled and "is-pulled"]
        cabinet = button(face, action, kind, aria_label=f"Pull arm {arm}")
        scale = SCALE if self.bounded else 1
        bonus = min(bound - mean, SCALE) if self.bounded else 0
        top = bound == max(bounds.values())
        return tag(
            "div",
            cabinet,
            tag("span", f"{figure(self.tally.paid[arm])} from {n}"),
            meter(mean / scale, beyond=bonus / scale),
            self.bounded and tag("strong" if top else "span", f"bound {figure(bound, 2)}"),
            self.over and tag("em", f"pays {percent(self.chances[arm])}"),
        )
