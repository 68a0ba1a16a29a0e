"""Semi-gradient TD at Pig, with its four weights in view."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from ..._support import words
from ...chance import Seed, generator
from ...games.pig import Pig, Race
from ...players import linear
from ...players.linear import Update
from ...ui import Axis, Chart, Choice, Moment, Number, Parts, Stepper, figure, sums
from ...ui.html import Markup, join, table

NAMES = "my move", "my score", "their score", "the stake"
OPENING = [0.0, 1.0, -1.0, 1.0]
STRIDES = {0: "A move", 1: "A game", 10: "Ten games"}
MOST_GAMES = 1_000
WILD = 100  # A weight this large is not coming back.


def shares(s: Race) -> list[float]:
    return [s.mine / 100, s.theirs / 100, s.stake / 100]


class WeightStepper(Stepper):
    """Four weights learn Pig to 100 by self-play. Each update is worked out on the board.

    >>> board = WeightStepper(seed=1)
    >>> _ = board.click("step")
    >>> board.news.startswith("Game 1. At 0 against 0, with a stake of 0, it rolls")
    True
    """

    title = "Four weights, learning"
    instructions = "Each weight changes by α × the TD error × its own feature."

    def __init__(self, seed: Seed = 1) -> None:
        self.rng, self.alpha, self.stride = generator(seed, "board"), 0.02, 0
        self.restart()

    @property
    def pace(self) -> int:  # type: ignore[override]
        return 150 if self.stride else 1200

    def steps(self) -> Iterator[Moment]:
        w, self.past = OPENING, [(0, OPENING)]
        yield Moment("These weights hold on 21. Press Step to play a move.", (None, w))
        for n in count(1):
            for update in linear.linear_td(Pig(), shares, w, self.alpha, self.rng):
                shown, w = (update, w), update.w
                if max(map(abs, w)) > WILD:
                    yield Moment(f"In game {n} the weights have run away.", shown, last=True)
                    return
                if not self.stride and Pig().actions(update.t):
                    yield Moment(f"Game {n}. {_told(update)}", shown)
            self.past.append((n, w))
            if n % (self.stride or 1) == 0:
                news = f"After {words.count(n, 'game')}. {_told(update)}"
                yield Moment(news, shown, last=n == MOST_GAMES)

    def picture(self, shown: tuple[Update | None, list[float]]) -> Markup:
        update, before = shown
        rows: list[Any] = [(name, "", figure(w, 4), "") for name, w in zip(NAMES, before)]
        lines = ["The guess is the sum of feature × weight.", "The target is one move later."]
        if update:
            x, error = [1, *shares(update.s)], update.target - update.guess
            rows = [
                (name, figure(xi, 2), figure(old, 4), figure(new - old, 4, sign=True))
                for name, xi, old, new in zip(NAMES, x, before, update.w)
            ]
            guess, target = figure(update.guess, 3), figure(update.target, 3)
            lines = [f"Guess {guess}, target {target}.", f"TD error {figure(error, 3, sign=True)}."]
        weights = table("The weights", ["", "Feature", "Weight", "Change"], rows, "is-tight")
        return join(weights, sums(lines))

    def panels(self) -> Parts:
        curves = {name: [(n, w[i]) for n, w in self.past] for i, name in enumerate(NAMES)}
        games = Axis("games played", (0, 5, 10) if len(self.past) <= 11 else ())
        yield Chart("The four weights after each game.", games, Axis(), curves, height=140).html()

    def settings(self) -> Parts:
        yield Choice("stride", "Each step plays", STRIDES, restarts=False, place="front")
        yield Number("alpha", "Step size, α", 0, 1, 0.005)


def _told(update: Update) -> str:
    s, t = update.s, update.t
    if update.a == "hold":
        did = "holds"
    elif t.turn != s.turn:
        did = "rolls a 1"
    else:
        did = f"rolls a {t.stake - s.stake}" + ("" if Pig().actions(t) else " and wins")
    return f"At {s.mine} against {s.theirs}, with a stake of {s.stake}, it {did}."
