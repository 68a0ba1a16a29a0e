"""Step, run and reset: a board that is handed a generator, and draws what it yields."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .._support.words import capital
from .board import Refused
from .html import Markup, button, primary
from .scene import Parts, Scene


class Moment(NamedTuple):
    """One step of a process: what to say, and what to draw. A run stops at a `pause`."""

    news: str
    shown: Any = None
    last: bool = False
    pause: bool = False


class Stepper(Scene):
    """A subclass gives `steps` and `picture`, and ends any __init__ with `restart()`.

    The news must be true whether the board is running or paused.
    """

    verb = "Step"
    pace = 700  # milliseconds between steps when running
    running = finished = False
    shown: Any

    def steps(self) -> Iterator[Moment]:
        """The opening scene, and then each step."""
        raise NotImplementedError

    def picture(self, shown: Any) -> Markup:
        raise NotImplementedError

    def restart(self) -> None:
        self.follow(self.steps())

    def follow(self, steps: Iterator[Moment]) -> None:
        self.running, self._steps = False, steps
        self._show(next(steps))

    def advance(self) -> None:
        try:
            moment = next(self._steps, None) or Moment(self.news, self.shown, last=True)
        except ValueError as error:  # The process may call a reader's own unfinished function.
            self.running, self.finished = False, True
            raise Refused(capital(str(error))) from error
        self._show(moment)

    def _show(self, moment: Moment) -> None:
        self.news, self.shown, self.finished = moment.news, moment.shown, moment.last
        self.running = self.running and not (moment.last or moment.pause)

    @property
    def over(self) -> bool:
        return self.finished

    @property
    def delay(self) -> int | None:
        return self.pace if self.running else None

    @property
    def hushed(self) -> bool:
        return self.running and self.pace < 700

    def stage(self) -> Markup:
        return self.picture(self.shown)

    def actions(self) -> Parts:
        return [
            primary(self.verb, None if self.over else "step"),
            button("Pause" if self.running else "Run", None if self.over else "run"),
            button("Reset", "reset"),
        ]

    def on_step(self) -> None:
        self.running = False
        self.advance()

    def on_run(self) -> None:
        self.running = not self.running

    def on_tick(self) -> None:
        self.advance()
