"""A whole strategy for Kuhn poker on one table: set by the reader, or found by CFR."""

from collections.abc import Callable, Iterator
from math import log10
from typing import Any

from ..._support.words import capital, count, series
from ...games.kuhn import DECK, NAMES, Kuhn, KuhnHand
from ...games.one_card import HIDDEN
from ...solvers.hidden.regret import SelfPlay, Strategy
from ...solvers.hidden.responses import best_response, exploitability
from ...ui import (
    Axis,
    Chart,
    Choice,
    Moment,
    Number,
    Parts,
    Scene,
    Stepper,
    figure,
    meter,
    percent,
    up_to,
)
from ...ui.html import Html, Markup, aside, button, div, join, tag

GAME = Kuhn()
SITUATIONS = {  # the moves so far: the bolder action, and when it is taken
    (): ("bet", "as first player"),
    ("check", "bet"): ("call", "as first player, after checking"),
    ("check",): ("bet", "as second player, after a check"),
    ("bet",): ("call", "as second player"),
}
NOTCHES = 6
ITERATIONS = 300


def view_of(card: str, moves: tuple[str, ...]) -> KuhnHand:
    seat = len(moves) % 2
    return KuhnHand((HIDDEN, card) if seat else (card, HIDDEN), moves, seat)


VIEWS = [view_of(card, moves) for moves in SITUATIONS for card in DECK]


def strategy_grid(cell: Callable[[KuhnHand], Any]) -> Html:
    """A row for each situation, and a column for each card."""
    rows = []
    for moves, (bold, when) in SITUATIONS.items():
        cells = (tag("div", cell(view_of(card, moves))) for card in DECK)
        rows.append(tag("div", tag("p", tag("b", capital(bold)), f" {when}"), cells))
    return div("mdp-strategy", rows)


class KuhnStrategyBoard(Scene):
    """Twelve sliders make a strategy, and its best response says what it would take from it.

    >>> KuhnStrategyBoard().news
    'Its best response takes 0.250 chips a game from this strategy.'
    """

    title = "Your strategy for Kuhn poker"
    instructions = "Set how often you bet or call with each card."

    def __init__(self) -> None:
        self.on_preset("honest")

    @property
    def over(self) -> bool:
        return self.loss < 1e-9

    def on_preset(self, name: str) -> None:
        settings = {"honest": (0, 0, NOTCHES), "reckless": (NOTCHES,) * 3, "random": (3, 3, 3)}
        self.notches = {view: settings[name][DECK.index(view.card)] for view in VIEWS}
        self._judge()

    def on_set(self, index: str, text: str) -> None:
        self.notches[VIEWS[int(index)]] = Number("set", "A slider", 0, NOTCHES).read(text)
        self._judge()

    def _judge(self) -> None:
        bold = {view: n / NOTCHES for view, n in self.notches.items()}
        strategy = Strategy({v: dict(zip(GAME.actions(v), (1 - p, p))) for v, p in bold.items()})
        self.loss = exploitability(GAME, strategy)
        self.replies = [best_response(GAME, strategy, seat) for seat in (0, 1)]
        taken = figure(self.loss, 3)
        self.news = f"Its best response takes {taken} chips a game from this strategy."
        if self.over:
            self.news = "Nothing can be taken from this strategy. You have found an equilibrium!"

    def _slider(self, view: KuhnHand) -> Html:
        n, (bold, when) = self.notches[view], SITUATIONS[view.moves]
        often = {0: "never", NOTCHES: "always"}.get(n, f"{n} in {NOTCHES}")
        control = tag(
            "input", type="range", min=0, max=NOTCHES, value=n, aria_valuetext=often,
            data_action=f"set:{VIEWS.index(view)}",
            aria_label=f"{capital(bold)} with the {NAMES[view.card]}, {when}",
        )  # fmt: skip
        return join(tag("span", tag("b", view.card), f" {often}", aria_hidden=True), control)

    def _punishment(self) -> Html:
        """What the best response earns in each seat, and how."""
        tricks = {
            ("J", "bet"): "always bluffs with the jack",
            ("J", "check"): "never bluffs",
            ("Q", "call"): "always calls with the queen",
            ("Q", "fold"): "always folds the queen",
        }
        lines = []
        for seat, reply in enumerate(self.replies):
            sure = [(v.card, *odds) for v, odds in reply.table.items() if v in reply.prices]
            habits = [words for trick, words in tricks.items() if trick in sure]
            style = f" It {series(habits)}." if habits and not self.over else ""
            place = ("first", "second")[seat]
            earned = figure(reply.value, 3, sign=True)
            lines.append(tag("p", f"Going {place}, it earns {earned}.{style}"))
        return div("mdp-review", lines)

    def stage(self) -> Markup:
        gauge = "Exploitability", meter(self.loss * 2, "is-theirs"), tag("b", figure(self.loss, 3))
        return strategy_grid(self._slider), div("mdp-strategy-loss", gauge)

    def actions(self) -> Parts:
        return (button(capital(n), f"preset:{n}") for n in ("honest", "reckless", "random"))

    def panels(self) -> Parts:
        yield self._punishment()


class KuhnSelfPlayBoard(Stepper):
    """CFR on Kuhn poker, an iteration at a time, with all twelve of its boxes on view.

    >>> board = KuhnSelfPlayBoard()
    >>> _ = board.click("step")
    >>> board.learner.iterations
    1
    """

    title = "CFR on Kuhn poker"
    verb, pace = "Iterate", 200
    plus = False

    def steps(self) -> Iterator[Moment]:
        learner = self.learner = SelfPlay(GAME, self.plus)
        self.losses: dict[str, list[float]] = {"average strategy": [], "latest strategy": []}
        self._measure()
        yield Moment("It has no regrets yet, so it tosses a coin at every decision.")
        while left := ITERATIONS - learner.iterations:
            for _ in range(min(left, 1 + learner.iterations // 20) if self.running else 1):
                learner.iterate()
                self._measure()
            yield Moment(self._finding(), last=learner.iterations == ITERATIONS)

    def _measure(self) -> None:
        players = self.learner.average(), self.learner.latest()
        for curve, player in zip(self.losses.values(), players):
            curve.append(exploitability(GAME, player))

    def _finding(self) -> str:
        average, latest = (figure(curve[-1], 4) for curve in self.losses.values())
        return (
            f"After {count(self.learner.iterations, 'iteration')}, the average strategy can be "
            f"exploited for {average} chips a game, and the latest for {latest}."
        )

    def _cell(self, view: KuhnHand) -> Html:
        box, bold = self.learner.boxes[view], SITUATIONS[view.moves][0]
        average = box.average()[bold]
        regrets = (tag("small", f"{a} {figure(r, 2, sign=True)}") for a, r in box.regrets.items())
        heading = tag("span", tag("b", view.card), f" {percent(average)}")
        return join(heading, meter(average, pin=box.mix[bold]), regrets)

    def picture(self, shown: None) -> Markup:
        key = "Bar: its average probability. Pointer: its latest. Beneath: its regrets."
        return strategy_grid(self._cell), aside(key)

    def panels(self) -> Parts:
        curves = {
            name: [(n, log10(max(loss, 1e-9))) for n, loss in enumerate(losses)]
            for name, losses in self.losses.items()
        }
        powers = Axis(ticks={-n: figure(10**-n) for n in range(5)})
        iterations = up_to("exploitability, by iteration", ITERATIONS)
        yield Chart(self._finding(), iterations, powers, curves).html()

    def settings(self) -> Parts:
        yield Choice("plus", "Method", {False: "CFR", True: "CFR+"}, place="front")
