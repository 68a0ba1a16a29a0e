"""TD(λ) on a short ridge, a step at a time: the estimates as bars, and the traces as lamps."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from ..._support.arguments import real_number
from ...chance import Seed, generator
from ...mdp.episodes import sample_episode
from ...solvers.dp.planning import value_iteration
from ...solvers.evaluation.prediction import Values, td_lambda
from ...ui import Moment, Number, Parts, Stepper, figure, term
from ...ui.html import Html, Markup, aside, lettering, moved, note, path, svg, tag
from ...worlds import random_walk

NAMES = " ABCDE "
WIDE, ZERO, TALL, LAMPS = 46, 62, 42, 158  # a column's width, and the heights in the drawing


class Shown(NamedTuple):
    V: Values
    z: Values
    here: int


class TraceBoard(Stepper):
    """Reset replays the same walks, so that one λ can be compared with another.

    >>> board = TraceBoard()
    >>> _ = board.click("step")
    >>> board.shown.z
    {3: 1}
    """

    title = "Traces on the ridge"
    instructions = "The walker staggers left or right. The left end pays −1, and the right +1."

    def __init__(self, lam: float = 0.8, seed: Seed = 1) -> None:
        self.lam, self.alpha = float(real_number("lam", lam, 0, 1)), 0.5
        self.mdp, self.luck = random_walk(5), generator(seed, "board").getrandbits(32)
        self.truth = value_iteration(self.mdp).V
        self.restart()

    def steps(self) -> Iterator[Moment]:
        V = dict.fromkeys(self.mdp.S, 0.0)
        yield Moment("Every estimate starts at 0, with no trace.", Shown(V, {}, self.mdp.start))
        for n in count(1):
            walk = sample_episode(self.mdp, self.mdp.A, f"{self.luck} {n}")
            before = dict(V)
            for (s, _, t, r), (delta, z) in zip(
                walk.steps, td_lambda(V, walk, self.alpha, self.lam)
            ):
                goal = NAMES[t].strip() or "the end"
                later, now = (term(before[u], 2) if before[u] else "0" for u in (t, s))
                sums = f"{figure(r)} + {later} − {now} = {figure(delta, 2)}"
                changed = [NAMES[u] for u in V if V[u] != before[u]]
                effect = f"That moves {', '.join(changed)}." if changed else "Nothing moves."
                news = f"Walk {n}: from {NAMES[s]} to {goal}. δ = {sums}. {effect}"
                before = dict(V)
                yield Moment(news, Shown(before, z, t), pause=not self.mdp.A(t))

    def picture(self, shown: Shown) -> Markup:
        inner = [s for s in self.mdp.S if self.mdp.A(s)]
        told = "; ".join(
            f"{NAMES[s]}: estimate {figure(shown.V[s], 2)}, trace {figure(shown.z.get(s, 0), 2)}"
            for s in inner
        )
        shapes = [
            path(f"M{WIDE} {ZERO}H{6 * WIDE}", "mdp-ridge-zero"),
            lettering("V", WIDE / 2, ZERO + 4),
            lettering("trace", WIDE / 2, LAMPS + 4),
            (moved((s + 0.5) * WIDE, 0, self._column(s, shown)) for s in self.mdp.S),
        ]
        error = (sum((shown.V[s] - self.truth[s]) ** 2 for s in inner) / len(inner)) ** 0.5
        drawing = svg(7 * WIDE, 190, told, shapes, cls="mdp-ridge")
        return drawing, note(f"The dashes are the true values. RMS error: {figure(error, 2)}.")

    def _column(self, s: int, shown: Shown) -> list[Html]:
        name = NAMES[s].strip() or ("+1" if s else "−1")
        kind = ["mdp-ridge-place", s == shown.here and "is-here"]
        place = [tag("g", tag("circle", cy=124, r=13), lettering(name, 0, 128), cls=kind)]
        if not self.mdp.A(s):
            return place
        height, z = TALL * max(-1, min(1, shown.V[s])), shown.z.get(s, 0)
        top = ZERO - max(height, 0)
        return [
            *place,
            tag("rect", x=-11, y=float(top), width=22, height=abs(height), cls="mdp-ridge-bar"),
            path(f"M-18 {ZERO - TALL * self.truth[s]:.1f}h36", "mdp-ridge-truth"),
            lettering(figure(shown.V[s], 2), 0, 12),
            tag("circle", cy=LAMPS, r=13 * z**0.5, cls="mdp-moor-trace"),
            lettering(figure(z, 2), 0, LAMPS + 27),
        ]

    def panels(self) -> Parts:
        yield aside("Run pauses at the end of each walk. After a change, the same walks are made.")

    def settings(self) -> Parts:
        yield Number("lam", "λ", 0, 1, 0.1, slider=True, place="front")
        yield Number("alpha", "Step size, α", 0.05, 1, 0.05, slider=True, place="front")
