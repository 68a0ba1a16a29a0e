"""The cliff walk: a map of what a learner would do, and a board on which to walk it yourself."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from ..._support.arguments import real_number
from ..._support.words import count
from ...chance import Seed, distribution, generator
from ...game import Action, State
from ...match import learns
from ...ui import Number, Parts, Scene, figure
from ...ui.html import Html, Markup, join, lettering, moved, note, path, svg, tag
from ...worlds import FALL, STEPS, Square, cliff_walk
from .squares import ANGLES, HOUSE, SIDE, arrow, floor, step_button, walking_grid


def _ground(mdp: Any, s: Square) -> str:
    """What kind of square this is: "path", "cliff" or "home"."""
    return "path" if mdp.A(s) else "home" if s.x == max(mdp.S).x else "cliff"


def _scenery(ground: str) -> Any:
    if ground == "cliff":
        return [
            floor("mdp-cliff-sea"),
            path("M0 0H40V9L33 15 27 8 19 17 12 9 6 14 0 9Z", "mdp-cliff-rock"),
            path("M0 29q5-5 10 0t10 0 10 0 10 0", "mdp-cliff-wave"),
        ]
    return [floor(), ground == "home" and HOUSE]


def route(game: Any, learner: Any) -> list[State]:
    """The squares that the learner's first choices lead through, until they end or repeat."""
    squares = [game.mdp.start]
    while game.actions(s := squares[-1]) and squares.count(s) == 1:
        ((t, _),) = game.mdp.P(s, next(iter(_choices(game, learner, s))))
        squares.append(t)
    return squares


def present_odds(game: Any, learner: Any, s: State) -> Mapping[Action, float]:
    """How a learner would play if it stopped exploring, or how any other player plays."""
    return distribution((learner.strategy if learns(learner) else learner)(game, s))


def _choices(game: Any, learner: Any, s: Square) -> list[str]:
    return [a for a, p in present_odds(game, learner, s).items() if p]


def cliff_map(game: Any, learner: Any, label: str) -> Html:
    """Arrows for the moves that the learner likes best, their value, and the route they make."""
    mdp, (right, top) = game.mdp, max(game.mdp.S)
    ground, marks = [], []
    for s in mdp.S:
        place = s.x * SIDE, (top - s.y) * SIDE
        ground.append(moved(*place, _scenery(_ground(mdp, s))))
        if mdp.A(s):
            liked = _choices(game, learner, s)
            arrows = len(liked) < len(ANGLES) and [arrow(a, "M31 16l5 4-5 4z") for a in liked]
            value = hasattr(learner, "values") and max(learner.values(game, s).values())
            text = value is not False and figure(value, 1 if abs(value) < 9.95 else 0)
            marks.append(moved(*place, arrows, lettering(text, 20, 23.5)))
    squares = route(game, learner)
    sure = list(takewhile(lambda s: len(_choices(game, learner, s)) == 1, squares[:-1]))
    points = (f"{(s.x + 0.5) * SIDE},{(top - s.y + 0.5) * SIDE}" for s in squares[: len(sure) + 1])
    fate = {"home": f"gets home in {count(len(sure), 'step')}", "cliff": "walks off the cliff"}
    told = fate.get(_ground(mdp, squares[-1]), "never gets home")
    told = told if len(sure) == len(squares) - 1 else "has no settled route"
    way = tag("polyline", points=" ".join(points), cls="mdp-cliff-route")
    layers = ground, way, tag("g", marks, cls="mdp-cliff-marks")
    size = (right + 1) * SIDE, (top + 1) * SIDE
    drawing = svg(*size, f"{label}: a map of its preferred moves", layers, cls="mdp-cliff-map")
    return join(drawing, note(f"It {told}."))


class CliffBoard(Scene):
    """The reader walks home, and with chance `epsilon` each step goes a random way instead.

    >>> board = CliffBoard(epsilon=0)
    >>> _ = board.click("walk:right")
    >>> board.scores
    [-100]
    """

    title = "The cliff walk"
    instructions = f"Walk home. A step costs 1, the last is free, and a fall costs {-FALL}."

    def __init__(self, epsilon: float = 0.1, seed: Seed = None) -> None:
        self.mdp, self.rng = cliff_walk(), generator(seed, "board")
        self.epsilon = float(real_number("epsilon", epsilon, 0, 1))
        self.scores: list[int] = []
        self.restart()

    @property
    def over(self) -> bool:
        return not self.mdp.A(self.trail[-1])

    def stage(self) -> Markup:
        here = self.trail[-1]
        ways = {t: a for a in self.mdp.A(here) for t, _ in self.mdp.P(here, a) if t != here}
        squares = (self._square(s, ways.get(s)) for s in sorted(self.mdp.S, key=lambda s: -s.y))
        fell = _ground(self.mdp, here) == "cliff"
        return walking_grid(squares, max(self.mdp.S), here, fell), note(self._tally())

    def actions(self) -> Parts:
        yield self.restart_button("New walk")

    def settings(self) -> Parts:
        label = "Chance of a random step"
        yield Number("epsilon", label, 0, 1, 0.05, slider=True, apply=self._slip, place="front")

    def _slip(self, epsilon: float) -> None:
        self.epsilon, self.scores = epsilon, []

    def _square(self, s: Square, way: str | None) -> Html:
        ground = _ground(self.mdp, s)
        trodden = ground == "path" and not way and s in self.trail and s != self.trail[-1]
        footprint = trodden and tag("circle", cx=20, cy=20, r=3, cls="mdp-cliff-print")
        to = {"path": "", "home": ", to home", "cliff": ", over the cliff"}[ground]
        return step_button([_scenery(ground), footprint], way, to, pointed=ground != "home")

    def _tally(self) -> str:
        if not self.scores:
            return "No walks finished yet."
        walks, falls = len(self.scores), sum(score <= FALL for score in self.scores)
        cost = figure(-sum(self.scores) / walks, 1)
        return f"{count(walks, 'walk')}, {count(falls, 'fall')} and a mean cost of {cost}."

    def on_walk(self, wanted: str) -> None:
        way = self.rng.choice(list(STEPS)) if self.rng.random() < self.epsilon else wanted
        ((t, reward),) = self.mdp.P(self.trail[-1], way)
        self.trail.append(t)
        self.score += reward
        step = f"You step {way}" if way == wanted else f"A random step! You go {way} instead"
        sequel = {
            "path": f"to column {t.x + 1}, row {t.y + 1} from the bottom.",
            "cliff": f"and fall. That walk cost {-self.score}.",
            "home": f"and are home. That walk cost {-self.score}.",
        }
        self.news = f"{step}, {sequel[_ground(self.mdp, t)]}"
        if self.over:
            self.scores.append(self.score)

    def restart(self) -> None:
        self.trail, self.score = [self.mdp.start], 0
        self.news = "You are at the bottom left, and home is at the bottom right. Choose a step."
