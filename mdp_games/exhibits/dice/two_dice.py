"""The 36 ways for two dice to fall, and a tally that creeps towards the exact chance."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction

from ..._support.words import count
from ...boards.pieces.dice import die
from ...chance import Seed, generator
from ...rolls import FACES
from ...ui import Axis, Chart, Choice, Moment, Parts, Stepper, figure, running_mean, up_to
from ...ui.html import Markup, div, tag

THROWS = [(a, b) for a in FACES for b in FACES]
EVENTS: dict[str, Callable[[int, int], bool]] = {
    "A total of 7": lambda a, b: a + b == 7,
    "At least one 6": lambda a, b: 6 in (a, b),
    "A 5 and a 6": lambda a, b: {a, b} == {5, 6},
    "Two 6s": lambda a, b: a == b == 6,
}
MOST_THROWS = 1_000


class TwoDiceBoard(Stepper):
    """Choose an event, see which throws it covers, and throw the dice to see how often it comes.

    >>> TwoDiceBoard().news
    'A total of 7 is 6 of the 36 throws, so its probability is 1/6, about 0.167.'
    """

    title = "The throws of two dice"
    verb, pace = "Throw", 120

    def __init__(self, seed: Seed = None) -> None:
        self.rng, self.event = generator(seed, "board"), next(iter(EVENTS))
        self.restart()

    @property
    def _chance(self) -> Fraction:
        return Fraction(sum(EVENTS[self.event](*throw) for throw in THROWS), len(THROWS))

    def steps(self) -> Iterator[Moment]:
        """One throw at a time; or when running, more and more of them."""
        self.thrown: list[tuple[int, int]] = []
        yield Moment(self._explained())
        while left := MOST_THROWS - len(self.thrown):
            n = min(left, 1 + len(self.thrown) // 12 if self.running else 1)
            self.thrown += self.rng.choices(THROWS, k=n)
            (a, b), hits, throws = self.thrown[-1], sum(self._hits()), len(self.thrown)
            yield Moment(
                f"{a} and {b}. {self.event} has come up {count(hits, 'time')} in "
                f"{count(throws, 'throw')}: a share of {figure(hits / throws, 3)}.",
                last=n == left,
            )

    def settings(self) -> Parts:
        yield Choice(
            "event", "Event", EVENTS.keys(), apply=self._watch, restarts=False, place="own"
        )

    def _watch(self, event: str) -> None:
        self.event = event
        self.news = self._explained()

    def _explained(self) -> str:
        return (
            f"{self.event} is {self._chance * 36} of the 36 throws, so its probability is "
            f"{self._chance}, about {figure(self._chance)}."
        )

    def _hits(self) -> list[bool]:
        return [EVENTS[self.event](*throw) for throw in self.thrown]

    def picture(self, shown: None) -> Markup:
        tally, inside = Counter(self.thrown), EVENTS[self.event]
        cells = []
        for a, b in THROWS:
            kind = [inside(a, b) and "is-inside", self.thrown[-1:] == [(a, b)] and "is-latest"]
            pair = tag("span", die(a), die(b, "is-second"))
            cells.append(div(kind, pair, tag("small", tally[a, b] or "")))
        covered = ", ".join(f"{a} {b}" for a, b in THROWS if inside(a, b))
        label = f"The 36 throws of two dice. {self.event} covers: {covered}."
        grid = div("mdp-throws", cells, role="img", aria_label=label)
        return grid, self.control("event")

    def panels(self) -> Parts:
        shares = running_mean(self._hits())
        yield Chart(
            f"The share of throws that give {self.event.lower()}, beside its probability.",
            up_to("throws", 100 if len(shares) <= 100 else MOST_THROWS),
            Axis(ticks=(0, 0.25, 0.5)),
            {"share of throws so far": shares},
            levels={str(self._chance): float(self._chance)},
        ).html()
