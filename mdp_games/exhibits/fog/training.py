"""A learner on the moor: its table, traces and plans a step at a time, and its mistakes priced."""

import json
from collections.abc import Iterator
from typing import Any

from ..._support.arguments import one_of
from ..._support.words import count
from ...boards.pieces.files import Filing
from ...chance import Seed, generator
from ...match import Match
from ...mdp.one_player import as_game
from ...players import table_files
from ...players.learners import QLearner, Sarsa, greedy
from ...players.multistep import SarsaLambda
from ...players.planners import DynaQ, PrioritisedSweeping
from ...solvers.evaluation.gap import itemised_gap
from ...solvers.evaluation.yardstick import Yardstick
from ...ui import Choice, Json, Moment, Parts, Stepper, Switch, figure
from ...ui.html import Html, Markup, aside, button, lettering, moved, note, svg, table, tag
from ...worlds import HOME, MOOR, Square, moor, read_plan
from ..qlearning.squares import SIDE, floor
from .scenery import SCENERY, address, arrows, name_tag

KINDS: dict[str, Any] = {
    "SARSA": Sarsa,
    "SARSA(λ)": SarsaLambda,
    "Q-learning": QLearner,
    "Dyna-Q": DynaQ,
    "Sweeping": PrioritisedSweeping,
}
LONGEST = 200  # steps in a walk
WORST = 4  # mistakes that are listed


class MoorBoard(Stepper, Filing):
    """One of the `KINDS` of learner trains on the moor, and can be sent out, saved and loaded.

    >>> board = MoorBoard("Dyna-Q", seed=1)
    >>> _ = board.click("walks:10")
    >>> board.learner.games
    10
    """

    title, pace = "A learner on the moor", 200
    noun, keepsake_name = "learner", "the trained learner"
    instructions = "Each square shows its largest Q-value, and the way that has it."

    def __init__(self, learner: str = "SARSA(λ)", seed: Seed = None) -> None:
        self.kind, self.rng = one_of("learner", learner, KINDS), generator(seed, "board")
        self.ground, self.game, self.priced = read_plan(MOOR), as_game(moor()), False
        self.yardstick = Yardstick(self.game)
        self.restart()

    def restart(self) -> None:
        self._take_on(KINDS[self.kind](), "It knows nothing yet.")

    def _take_on(self, learner: Any, news: str) -> None:
        learner.rng = generator(self.rng.getrandbits(32), "learner")
        self.learner, self.here, self._saved = learner, self.game.mdp.start, None
        self.changed: set[Square] = set()
        self.follow(self._training(news))

    def _training(self, news: str) -> Iterator[Moment]:
        yield Moment(news)
        while True:
            yield from self._walk(self.learner)

    def _outing(self) -> Iterator[Moment]:
        self.here, self.changed = self.game.mdp.start, set()
        getattr(self.learner, "traces", {}).clear()  # of a walk that this one interrupts
        yield Moment("It sets out with no exploring, and will learn nothing from this walk.")
        yield from self._walk(self.learner.strategy)
        while True:
            yield from self._walk(self.learner)

    def _walk(self, player: Any) -> Iterator[Moment]:
        match = Match(self.game, [player], self.rng.getrandbits(32))
        name = f"Walk {self.learner.games}" if player is self.learner else "On its own"
        for n in range(1, LONGEST + 1):
            known = len(self.learner.updates)
            s = self.game.view(match.state, 0)
            self.here = self.game.view(match.step().step().state, 0)
            updates = [u for u in self.learner.updates[known:] if abs(u.new - u.old) > 1e-9]
            self.changed, entries = {u.state for u in updates}, len({u[:2] for u in updates})
            letter, way = self.ground[self.here], match.history[-2].action
            landing = {"H": "gets home", "~": "sinks in a bog"}.get(letter)
            landing = landing or (
                "stays put" if self.here == s else f"reaches {address(self.here)}"
            )
            news = f"{name}, step {n}: it tries {way} from {address(s)}, and {landing}."
            if player is self.learner:
                news += f" {count(entries, 'entry', 'entries')} changed."
                self._saved = None
            elif match.over:
                news += f" It earned {figure(match.scores[0] * self.game.gamma ** (n - 1), 1)}."
            if n == LONGEST and not match.over:
                news += " The walk is called off."
            yield Moment(news, pause=match.over or n == LONGEST)
            if match.over:
                return

    def picture(self, shown: None) -> Markup:
        right, top = max(self.ground)
        squares = (moved(s.x * SIDE, (top - s.y) * SIDE, self._square(s)) for s in self.ground)
        x, y = (self.here.x + 0.5) * SIDE, (top - self.here.y + 0.5) * SIDE
        walker = tag("circle", cx=x, cy=y, r=11.5, cls="mdp-moor-walker")
        size = (right + 1) * SIDE, (top + 1) * SIDE
        label = "A map of the learner's values and preferred moves"
        earns, best = self.yardstick.value(self.learner), self.yardstick.optimum
        mark = f"Its greedy policy earns {figure(earns, 1)}, and the best {figure(best, 1)}."
        return svg(*size, label, squares, walker, cls="mdp-moor-map"), note(mark)

    def _square(self, s: Square) -> list[Any]:
        marks: list[Any] = [SCENERY[self.ground[s]]]
        if self.ground[s] in "S.":
            values = self.learner.values(self.game, s)
            value, liked = max(values.values()), greedy(values)
            traces = getattr(self.learner, "traces", {})
            z = max(traces.get((s, a), 0) for a in values)
            glow = 0.3 * min(max(value / HOME, 0), 1)
            marks += [
                floor("mdp-moor-glow", opacity=glow),
                z > 0 and tag("circle", cx=20, cy=20, r=16 * z**0.5, cls="mdp-moor-trace"),
                s in self.changed and _frame(),
                len(liked) < len(values) and arrows(liked),
                lettering(
                    figure(value, 1 if 0 < value < 9.95 else 0), 20, 24, cls="mdp-moor-value"
                ),
            ]
        return [*marks, name_tag(s)]

    def actions(self) -> Parts:
        yield from super().actions()
        yield button("One walk", "walks:1")
        yield button("Ten walks", "walks:10")
        yield button("Send it out", "out")

    def panels(self) -> Parts:
        yield aside("The ring is the walker, a gold disc a trace, and a frame a change just made.")
        if self.priced:
            charges = itemised_gap(self.game, self.learner)
            lines = [
                (f"{address(c.state)} {c.action}", c.best, figure(c.price, 1), figure(c.cost, 1))
                for c in charges[:WORST]
            ]
            rest = sum(c.cost for c in charges[WORST:])
            lines.append(("The rest", "", "", figure(rest, 1)))
            yield table("Its costliest mistakes", ["Move", "Best", "Price", "Cost a walk"], lines)

    def settings(self) -> Parts:
        yield Switch("priced", "Price its mistakes")
        yield Choice("kind", "Learner", {name: name for name in KINDS}, place="front")
        yield self.file_controls()

    def on_walks(self, walks: str) -> None:
        self.running = False
        for _ in range(int(walks)):
            moment = next(moment for moment in self._steps if moment.pause)
        self._show(moment)

    def on_out(self) -> None:
        self.follow(self._outing())
        self.running = True

    def on_save(self) -> None:
        self.save("moor-learner.json", table_files.dumps(self.learner, self.game))

    def on_load(self, text: str) -> None:
        learner = self._read(text)
        with self.shelving():
            self._adopt(learner)
        self.remark = self.news

    def _read(self, text: str) -> Any:
        try:
            return table_files.loads(text, self.game, KINDS.values(), "that file")
        except ValueError as error:
            raise self.unloadable(error) from None

    def _adopt(self, learner: Any) -> None:
        self.kind = next(name for name, kind in KINDS.items() if type(learner) is kind)
        self._take_on(learner, f"This learner has made {count(learner.games, 'walk')}.")

    def keepsake(self) -> Json:
        if self.learner.games and self._saved is None:
            self._saved = json.loads(table_files.dumps(self.learner, self.game))
        return self._saved

    def resume(self, keepsake: Json) -> None:
        self._adopt(self._read(json.dumps(keepsake)))


def _frame() -> Html:
    return tag("rect", x=1, y=1, width=SIDE - 2, height=SIDE - 2, rx=3, cls="mdp-moor-changed")
