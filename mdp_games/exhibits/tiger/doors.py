"""The reader listens at two doors, and the coach prices every choice."""

from functools import lru_cache
from typing import Any, NamedTuple

from ..._support.arguments import real_number, true_or_false, whole_number
from ..._support.words import capital, count, doing
from ...chance import Seed, generator, sample
from ...mdp.partial import Belief
from ...solvers.beliefs.solving import BeliefSolution, solve_pomdp
from ...ui import Axis, Chart, Json, Number, Parts, Scene, Switch, figure, percent
from ...ui.axis import round_ticks
from ...ui.chart import Point
from ...ui.html import Html, Markup, aside, button, div, note, primary, span, table
from ...worlds import tiger
from .art import door
from .lines import BELIEF, height, reigns

SIDES = "left", "right"
DULLEST = 0.6  # With duller ears, the coach would keep the reader waiting.
SLIGHT = 0.005  # a cost that would print as nothing


class Move(NamedTuple):
    belief: Belief  # beforehand
    action: str
    heard: str
    reward: int


@lru_cache(16)
def solved(accuracy: float) -> BeliefSolution:
    return solve_pomdp(tiger(accuracy))


def chance(p: float) -> str:
    """A belief, which is never rounded to a certainty.

    >>> chance(0.9698), chance(0.99999), chance(1)
    ('97.0%', 'over 99.9%', '100.0%')
    """
    if 0 < p < 0.001 or 0.999 < p < 1:
        return "under 0.1%" if p < 0.5 else "over 99.9%"
    return percent(p, 1)


class TigerBoard(Scene):
    """Some `rounds` of the tiger. With `chart`, the belief is drawn on the value function.

    >>> board = TigerBoard(seed=1)
    >>> _ = board.click("open:left")
    >>> round(board.cost(board.moves[0]), 1)
    46.0
    """

    title = "The tiger"

    def __init__(
        self, rounds: int = 6, accuracy: float = 0.85, chart: bool = False, seed: Seed = None
    ) -> None:
        self.rounds = whole_number("rounds", rounds, 1, 50)
        self.accuracy = float(real_number("accuracy", accuracy, DULLEST, 1))
        self.chart, self.rng = true_or_false("chart", chart), generator(seed, "board")
        self.restart()

    def restart(self) -> None:
        self.pomdp = tiger(self.accuracy)
        self.played: list[list[Move]] = []
        self.on_next()

    @property
    def best(self) -> BeliefSolution:
        return solved(self.accuracy)

    @property
    def moves(self) -> list[Move]:
        """Those of the present round."""
        return self.played[-1]

    @property
    def opened(self) -> bool:
        return bool(self.moves) and self.moves[-1].action != "listen"

    @property
    def over(self) -> bool:
        return self.opened and len(self.played) == self.rounds

    def cost(self, move: Move) -> float:
        Q = self.best.prices(move.belief)
        return max(Q.values()) - Q[move.action]

    def rules(self) -> str:
        return (
            "Gold pays 10, and the tiger costs 100. Listening costs 1, and you hear the correct "
            f"side {percent(self.accuracy)} of the time."
        )

    def stage(self) -> Markup:
        score = sum(move.reward for moves in self.played for move in moves)
        tally = note(f"Round {len(self.played)} of {self.rounds}. Score: {figure(score)}.")
        doors = div(["mdp-tiger-doors", self.chart and "is-small"], map(self._door, SIDES))
        return doors, tally, self.chart and self._chart()

    def actions(self) -> Parts:
        more = self.opened and not self.over
        listen = button("Listen", None, data_key="listen")
        yield listen if self.opened else primary("Listen", "listen", data_key="listen")
        yield (primary if more else button)("Next round", "next" if more else None, data_key="next")
        yield self.restart_button("New game")

    def panels(self) -> Parts:
        if self.over:
            rows = [(n, *self._account(moves)) for n, moves in enumerate(self.played, 1)]
            yield table("Your rounds, priced", ["Round", "Listens", "Sure", "Won", "Cost"], rows)
            yield aside(
                "“Sure” is the chance that your door hid the gold. “Cost” is what your choices "
                "gave away on average, in a game that goes on for ever."
            )
        elif self.chart and not self.opened:
            Q = self.best.prices(self.belief)
            prices = [(capital(a), figure(q, 2)) for a, q in Q.items()]
            yield table("What each action is worth now", ["Action", "Worth"], prices)

    def settings(self) -> Parts:
        yield Switch("chart", "Show my belief")
        yield Number("accuracy", "Accuracy of your ears", DULLEST, 1, 0.05, slider=True)

    def on_listen(self) -> None:
        _, heard, _ = sample(self.pomdp.P(self.tiger, "listen"), self.rng)
        self._record("listen", heard)

    def on_open(self, side: str) -> None:
        self._record(f"open {side}", self.tiger)

    def on_next(self) -> None:
        self.played.append([])
        self.belief = self.pomdp.start
        self.tiger = sample(self.belief, self.rng)
        self.news = "The tiger is hidden. Listen, or press a door to open it."

    def _record(self, action: str, heard: str) -> None:
        """After a door, what is `heard` is the side on which the tiger turned out to be."""
        before = self.belief
        if action == "listen":
            self.belief, reward = self.pomdp.update(before, action, heard), -1
            told = f"A growl, from the {heard.split()[1]}."
        else:
            self.tiger = heard
            _, _, reward = next(iter(self.pomdp.P(heard, action)))
            told = "Gold!" if reward > 0 else "The tiger!"
        self.moves.append(move := Move(before, action, heard, reward))
        self.news = f"{told} {self._verdict(move)}"
        if self.over:
            lost = sum(self.cost(move) for moves in self.played for move in moves)
            self.news += f" In all, your choices cost {figure(lost, 1)}."

    def _verdict(self, move: Move) -> str:
        if (cost := self.cost(move)) < SLIGHT:
            return f"{capital(doing(move.action))} was best."
        better = self.best.action(move.belief)
        return f"The coach would {better}: {doing(move.action)} cost {figure(cost, 2)} on average."

    def _account(self, moves: list[Move]) -> tuple[Any, ...]:
        last = moves[-1]
        sure = chance(1 - last.belief[last.action.split()[1]])
        won, cost = sum(move.reward for move in moves), sum(map(self.cost, moves))
        return len(moves) - 1, sure, figure(won, sign=True), figure(cost, 1)

    def _door(self, side: str) -> Html:
        behind = ("tiger" if side == self.tiger else "gold") if self.opened else None
        face = door(behind, self.opened and self.moves[-1].action == f"open {side}")
        label = f"The {side} door hid the {behind}" if behind else f"Open the {side} door"
        action = None if behind else f"open:{side}"
        growls = sum(move.heard == f"growl {side}" for move in self.moves)
        latest = bool(self.moves) and self.moves[-1].heard == f"growl {side}"
        return div(
            "mdp-tiger-side",
            button(face, action, "mdp-tiger-door", aria_label=label, data_key=side),
            span(["mdp-tiger-growls", latest and "is-latest"], count(growls, "growl")),
        )

    def _chart(self) -> Html:
        vectors, p = self.best.vectors, self.belief["left"]
        curves: dict[str, list[Point]] = {a: [] for a in self.pomdp.actions}
        for alpha, ends in reigns(vectors).items():
            curves[vectors[alpha]] += [(x, height(alpha, x)) for x in ends]
        here = p, self.best.value(self.belief)
        trail = [(move.belief["left"], self.best.value(move.belief)) for move in self.moves]
        up = Axis("value of the belief", round_ticks(y for c in curves.values() for _, y in c))
        finding = f"You believe {chance(p)} left, which is worth {figure(here[1], 2)}."
        chart = Chart(
            finding, BELIEF, up, curves, dots={"you": [here], "earlier": trail}, height=160
        )
        return div("mdp-tiger-value", chart.html(), note(finding))

    def keepsake(self) -> Json:
        rounds = [[[move.action, move.heard] for move in moves] for moves in self.played]
        return rounds if rounds[0] else None

    def resume(self, keepsake: Json) -> None:
        if not 1 <= len(keepsake) <= self.rounds:
            raise ValueError("it has another number of rounds")
        self.played = []
        for moves in keepsake:
            self.on_next()
            for action, heard in moves:
                self._record(action, heard)
        if not self.opened:  # A tiger drawn from the belief is as good as the one that was there.
            self.tiger = sample(self.belief, self.rng)
