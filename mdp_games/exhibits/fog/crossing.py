"""The reader crosses the moor in fog. Then it lifts, and every step is priced."""

from collections import Counter
from functools import cached_property
from typing import Any

from ..._support.arguments import whole_number
from ..._support.words import count
from ...chance import Seed, generator, sample
from ...match import Step
from ...solvers.dp.planning import Solution, value_iteration
from ...ui import Parts, Scene, figure
from ...ui.html import Html, Markup, aside, button, div, lettering, note, primary, svg, table
from ...worlds import HOME, MOOR, STEPS, Square, moor, read_plan
from ..qlearning.squares import SIDE, step_button, walking_grid
from .scenery import NAMES, SCENERY, address, arrows, name_tag

SLIP = 0.2
WORST = 3  # mistakes that are named


class FogBoard(Scene):
    """The reader has a few `walks`, and sees only the squares that they have touched.

    >>> board = FogBoard(seed=1)
    >>> _ = board.click("walk:up")
    >>> len(board.seen)
    2
    """

    title = "The moor in fog"

    def __init__(self, walks: int = 3, seed: Seed = None) -> None:
        self.ground, self.mdp, self.rng = read_plan(MOOR), moor(slip=SLIP), generator(seed, "board")
        self.allowed = whole_number("walks", walks, 1, 20)
        self.restart()

    def restart(self) -> None:
        self.here, self.seen, self.lifted = self.mdp.start, {self.mdp.start}, False
        self.walks: list[list[Step]] = [[]]
        self.news = f"You are on {address(self.here)}. Step onto a square with an arrow."

    @property
    def over(self) -> bool:
        return self.lifted

    @cached_property
    def best(self) -> Solution:
        return value_iteration(self.mdp)

    def rules(self) -> str:
        return f"Find home. It pays {HOME}, less 5% for each step before the last."

    def stage(self) -> Markup:
        ways = {} if self.lifted or not self.mdp.A(self.here) else self._ways()
        squares = (self._square(s, ways.get(s)) for s in self.ground)
        here = None if self.lifted else self.here
        grid = walking_grid(squares, max(self.ground), here, self.ground[self.here] == "~")
        tally = f"Walk {len(self.walks)} of {self.allowed}: {count(len(self.walks[-1]), 'step')}."
        key = "Each square shows its value, and the best way to go."
        return grid, note(key if self.lifted else tally)

    def actions(self) -> Parts:
        ended = not self.lifted and not self.mdp.A(self.here)
        more = ended and len(self.walks) < self.allowed
        yield (primary if more else button)("Next walk", "next" if more else None, data_key="next")
        lift = "lift" if self.walks[0] and not self.lifted else None
        yield (primary if ended and not more else button)("Lift the fog", lift, data_key="lift")
        yield self.restart_button("Start again")

    def panels(self) -> Parts:
        if not self.lifted:
            return
        rows = [
            (n, *(figure(x, 1, sign=i > 0) for i, x in enumerate(self.account(walk))))
            for n, walk in enumerate(self.walks, 1)
            if walk
        ]
        yield table("Your walks, priced", ["Walk", "Earned", "Choices", "Luck"], rows)
        yield aside(
            f"Earned = {figure(self.best.V[self.mdp.start], 1)} + choices + luck. "
            "An unfinished walk is credited with the value of the square where it stopped."
        )

    def account(self, walk: list[Step]) -> tuple[float, float, float]:
        """What a walk earned, and how much of that was down to its choices and to its slips."""
        V, Q, gamma = self.best.V, self.best.Q, self.mdp.gamma
        earned = gamma ** len(walk) * V[walk[-1].next_state]
        choices = luck = 0.0
        for k, (s, a, t, r) in enumerate(walk):
            earned += gamma**k * r
            choices += gamma**k * (Q[s][a] - V[s])
            luck += gamma**k * (r + gamma * V[t] - Q[s][a])
        return earned, choices, luck

    def on_walk(self, wanted: str) -> None:
        dx, dy = STEPS[wanted]
        dx, dy = sample({(dx, dy): 1 - SLIP, (-dy, dx): SLIP / 2, (dy, -dx): SLIP / 2}, self.rng)
        s, touched = self.here, Square(self.here.x + dx, self.here.y + dy)
        letter = self.ground.get(touched)
        self.here = s if letter in (None, "#") else touched
        self.seen.add(touched)
        self.walks[-1].append(Step(s, wanted, self.here, HOME if letter == "H" else 0))
        way = next(way for way in STEPS if STEPS[way] == (dx, dy))
        step = f"You step {way}" if way == wanted else f"You slip, and go {way}"
        sequel = {
            None: ", but that is the edge of the moor.",
            "#": ", but a rock is in the way.",
            "~": ", into a bog. That walk earned nothing.",
            "H": f", and are home. That walk earned {figure(self._paid(), 1)}.",
        }
        self.news = step + sequel.get(letter, f", to {address(self.here)}.")

    def on_next(self) -> None:
        self.here = self.mdp.start
        self.walks.append([])
        self.news = f"Back on {address(self.here)}. The moor has not changed."

    def on_lift(self) -> None:
        self.lifted, V, Q = True, self.best.V, self.best.Q
        made = Counter(step[:2] for walk in self.walks for step in walk)
        price = {(s, a): V[s] - Q[s][a] for s, a in made if a not in self.best.policy[s]}
        worst = sorted(price, key=price.__getitem__, reverse=True)[:WORST]
        told = "; ".join(f"{a} from {address(s)}, {figure(price[s, a], 1)}" for s, a in worst)
        verdict = f"Your dearest choices: {told}." if worst else "You never chose a worse way."
        self.news = f"The best policy earns {figure(V[self.mdp.start], 1)} on average. {verdict}"

    def _paid(self) -> float:
        return HOME * self.mdp.gamma ** (len(self.walks[-1]) - 1)

    def _ways(self) -> dict[Square, str]:
        return {Square(self.here.x + dx, self.here.y + dy): a for a, (dx, dy) in STEPS.items()}

    def _square(self, s: Square, way: str | None) -> Html:
        letter = self.ground[s] if self.lifted or s in self.seen else "?"
        marks: list[Any] = [SCENERY[letter], name_tag(s)]
        if not self.lifted:
            return step_button(marks, way, f" to {address(s)}, towards {NAMES[letter]}")
        told = f"{address(s)}: {NAMES[letter]}"
        if letter in "S.":
            value, best = figure(self.best.V[s], 0), self.best.policy[s]
            marks += [arrows(best), lettering(value, 20, 24, cls="mdp-moor-value")]
            told = f"{address(s)} is worth {value}; go {' or '.join(best)}"
        return div("mdp-cliff-square", svg(SIDE, SIDE, told, marks))
