"""A live race: several seeds of each learner, marked exactly, with their tables on view."""

import math
from collections.abc import Iterator
from typing import Any

from ..._support.arguments import real_number, whole_number
from ..._support.intervals import Estimate, mean_interval
from ..._support.words import count, series
from ...chance import Seed, generator
from ...game import Player
from ...players.copies import Players, named
from ...players.trainee import Trainee
from ...solvers.evaluation.yardstick import Yardstick
from ...ui import Axis, Chart, Choice, Moment, Parts, Refused, Stepper, figure, up_to
from ...ui.html import Html, Markup, div, note, tag
from .learner import LEARNERS, make_learner, rates
from .q_tables import memory

POINTS = 20


class RaceBoard(Stepper):
    """Race the book's four learners, or your own, in an MDP or from the first seat of a game.

    A game is cut off after `limit` moves, and the chart below `lowest`.

    >>> from mdp_games.worlds import two_rooms
    >>> board = RaceBoard(two_rooms(), games=100, seed=1)
    >>> _ = board.click("step")
    >>> board.played
    [0, 5]
    """

    title = "A race between learners"
    pace = 250

    def __init__(
        self,
        world: Any,
        opponent: Player | None = None,
        *,
        learners: Players | None = None,
        games: int = 200,
        runs: int = 6,
        limit: int = 200,
        lowest: float | None = None,
        seed: Seed = None,
    ) -> None:
        self.own = None if learners is None else dict(named(learners))
        self.games = whole_number("games", games, 1, 2000)
        self.runs = whole_number("runs", runs, 2, 20)
        self.limit = whole_number("limit", limit, 1, 1000)
        self.epsilon, self.step_size = 0.1, "slow fade"
        self.yardstick, self.opponent = Yardstick(world, opponent, seat=0), opponent
        best = self.yardstick.optimum
        self.lowest = lowest if lowest is None else real_number("lowest", lowest, -1e300, best)
        self.rng, self.copy = generator(seed, "board"), 1
        self.restart()

    def steps(self) -> Iterator[Moment]:
        learners = self.own or {n: make_learner(n, self.epsilon, self.step_size) for n in LEARNERS}
        game, seeds = self.yardstick.game, [str(self.rng.random()) for _ in range(self.runs)]
        self.trainees = {
            name: [Trainee(game, learner, self.opponent, seed, 0, self.limit) for seed in seeds]
            for name, learner in learners.items()
        }
        self.played = [0]
        self.curves = {name: [self._mark(name)] for name in learners}
        yield Moment(f"{self.runs} copies of each learner are ready. Press Run.")
        while left := self.games - self.played[-1]:
            self._train(games := min(math.ceil(self.games / POINTS), left))
            yield Moment(self._standing(), last=games == left)

    def _mark(self, name: str) -> Estimate:
        return mean_interval([self.yardstick.value(t.learner) for t in self.trainees[name]])

    def _train(self, games: int) -> None:
        try:
            for trainee in (t for trainees in self.trainees.values() for t in trainees):
                trainee.play(games)
            marks = {name: self._mark(name) for name in self.curves}
        except Exception as error:  # The learner may be a reader's own, and unfinished.
            raise Refused(f"A learner has failed. {type(error).__name__}: {error}") from error
        self.played.append(self.played[-1] + games)
        for name, mark in marks.items():
            self.curves[name].append(mark)

    def _standing(self) -> str:
        worth = series(f"{name} {figure(c[-1].mean, 2)}" for name, c in self.curves.items())
        return f"After {count(self.played[-1], 'game')}: {worth}."

    def panels(self) -> Parts:
        yield div("mdp-q-panels", map(self._panel, self.trainees))

    def settings(self) -> Parts:
        yield Choice("copy", "Show the tables of run", range(1, self.runs + 1), restarts=False)
        yield from () if self.own else rates()

    def picture(self, shown: None) -> Markup:
        best = self.yardstick.optimum
        first = min([best, *(c[0].mean for c in self.curves.values() if math.isfinite(c[0].mean))])
        floor = first if self.lowest is None else self.lowest
        floor = floor if floor < best else best - 1
        low = floor - 0.1 * (best - floor)
        lines = {n: [(x, *e) for x, e in zip(self.played, c)] for n, c in self.curves.items()}
        ticks = {low: ""} | {y: figure(y, 2 if best - low < 5 else 1) for y in (floor, best)}
        axes = up_to("games played", self.games), Axis(ticks=ticks)
        chart = Chart(self._standing(), *axes, lines, levels={"": best})
        caption = (
            f"The exact value of each present policy: the mean of {self.runs} runs, with its 95% "
            f"interval. The top line is the optimum, {figure(best, 2)}."
        )
        return chart.html(), note(caption)

    def _panel(self, name: str) -> Html:
        learner, yardstick = self.trainees[name][self.copy - 1].learner, self.yardstick
        worth = tag("span", f"worth {figure(yardstick.value(learner), 2)}")
        return tag(
            "div",
            tag("p", name, " ", worth, cls="mdp-q-name"),
            memory(yardstick.game, learner, yardstick.Q, f"{name}, run {self.copy}"),
        )
