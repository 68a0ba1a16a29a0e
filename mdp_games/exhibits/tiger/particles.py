"""A crowd of guesses follows the growls, beside the exact belief."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...chance import Seed, generator, sample
from ...solvers.beliefs.particles import resampled
from ...ui import Choice, Moment, Parts, Stepper, meter, stages
from ...ui.html import Markup, div, note, span
from ...worlds import tiger
from .doors import SIDES, chance

GROWLS = 8


class Crowd(NamedTuple):
    particles: list[str]
    exact: float  # the chance of "left"
    weights: dict[str, float] | None = None
    stage: str | None = None


class ParticleStepper(Stepper):
    """A particle filter listens to the tiger.

    >>> board = ParticleStepper(seed=1)
    >>> _ = board.click("step")
    >>> sorted(round(weight, 2) for weight in board.shown.weights.values())
    [0.15, 0.85]
    """

    title, pace = "A particle filter", 1100

    def __init__(self, seed: Seed = None) -> None:
        self.size, self.rng = 20, generator(seed, "board")
        self.restart()

    def steps(self) -> Iterator[Moment]:
        pomdp = tiger()
        b, particles = pomdp.start, [*SIDES] * (self.size // 2)
        yield Moment(f"{self.size} guesses, half for each door.", Crowd(particles, b["left"]))
        s = sample(b, self.rng)
        for n in range(1, GROWLS + 1):
            _, o, r = sample(pomdp.P(s, "listen"), self.rng)
            b = pomdp.update(b, "listen", o)
            weights = {x: pomdp.P(x, "listen")[x, o, r] for x in SIDES}
            news = f"Growl {n} is from the {o.split()[1]}. Each guess is weighed by how it fits."
            yield Moment(news, Crowd(particles, b["left"], weights, "Weigh"))
            particles = resampled(pomdp, particles, "listen", o, self.rng)
            news = "A new crowd is drawn by weight."
            if len(set(particles)) == 1:
                news += f" All say {particles[0]}, and no growl can change that now."
            if n == GROWLS:
                news += f" The tiger was on the {s}."
            yield Moment(news, Crowd(particles, b["left"], None, "Resample"), n == GROWLS)

    def picture(self, shown: Crowd) -> Markup:
        weights = shown.weights or dict.fromkeys(SIDES, 1)
        share = sum(weights[s] for s in shown.particles if s == "left")
        share /= sum(weights[s] for s in shown.particles)

        def pen(side: str) -> Any:
            n, scale = shown.particles.count(side), weights[side] ** 0.5
            dots = [span("mdp-tiger-guess", style=f"scale:{scale:.2f}")] * n
            each = f" × {weights[side]:.2f}" if shown.weights else ""
            return div("mdp-tiger-side", div("mdp-tiger-pen", dots), note(f"{side}: {n}{each}"))

        return (
            stages("The two stages", ["Weigh", "Resample"], shown.stage),
            div("mdp-tiger-pens", map(pen, SIDES)),
            div("mdp-tiger-share", meter(share, pin=shown.exact)),
            note(f"Left: {chance(share)} by the particles, and {chance(shown.exact)} exactly (▼)."),
        )

    def settings(self) -> Parts:
        yield Choice("size", "Particles", [6, 20, 100], place="front")
