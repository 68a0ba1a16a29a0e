"""A game being solved for a board, a slice at a time, so that play can go on meanwhile."""

import re
from collections.abc import Callable, Iterator
from time import perf_counter

from ..._support.extras import MissingExtra, page_will_fetch
from ...solvers.pricers.base import NoBestPlay, Pricer, Progress
from ...ui.html import Html, button, note, row

MOST_POSITIONS = 200_000
SLICE = 0.08  # seconds between one scene and the next
LONGEST_HEAD_START = 5  # seconds
LARGER_LIMIT = re.compile(r",? or pass (prices )?a larger limit=")  # A board takes no limit.


class Study:
    """It ends up `done`, or with a `refusal` that says why not.

    Its head start is counted in positions and not in seconds, so that every host draws the same
    first scene. Only rules that are very slow to apply meet the clock instead.
    """

    pricer: Pricer

    def __init__(self, find_pricer: Callable[[], Pricer], seat: int, head_start: int) -> None:
        self.done = self.stopped = self.needs_opponent = False
        self.refusal = ""
        self.progress: Progress | None = None
        self._find_pricer, self._seat = find_pricer, seat
        self._steps = self._solving()
        until = perf_counter() + LONGEST_HEAD_START
        while head_start > 0 and (step := next(self._steps, None)) and perf_counter() < until:
            head_start -= step.effort

    def _solving(self) -> Iterator[Progress]:
        try:
            self.pricer = self._find_pricer()
            yield from self.pricer.preparing(self._seat, MOST_POSITIONS)
            self.done = True
        except BaseException as error:
            if page_will_fetch(error):
                self._steps = self._solving()
                raise
            if not isinstance(error, ValueError | MissingExtra):
                self.refusal = "its work was cut short"
                raise
            self.refusal = LARGER_LIMIT.sub("", str(error))
            self.needs_opponent = isinstance(error, NoBestPlay)

    @property
    def running(self) -> bool:
        return not (self.done or self.refusal or self.stopped)

    def work(self) -> None:
        until = perf_counter() + SLICE
        for self.progress in self._steps:  # noqa: B020
            if perf_counter() > until:
                return

    def report(self) -> str:
        """How far it has got, unless there is nothing to wait for."""
        if self.refusal:
            return f"There is no coach: {self.refusal}."
        if self.done or not self.progress:
            return ""
        return (
            f"The coach {'stopped at' if self.stopped else 'is solving the game:'} {self.progress}."
        )

    def draw(self) -> Html | None:
        if not self.report():
            return None
        switch = not self.refusal and button("Carry on" if self.stopped else "Stop", "study")
        return row(note(self.report()), switch, cls="mdp-study")
