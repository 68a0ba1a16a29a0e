"""A Yahtzee strategy on trial: its scores pile up, and the coach audits a game on request."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, sqrt
from statistics import fmean, stdev
from typing import Any

from ..._support.arguments import whole_number
from ..._support.words import count
from ...boards.yahtzee.card import balance, costliest
from ...chance import Seed, generator
from ...game import Player
from ...match import Match, name_of, require_player
from ...solvers.evaluation.luck_and_skill import ledger
from ...solvers.five_dice.sheets import SolvedSheets
from ...ui import Axis, Chart, Moment, Parts, Stepper, figure, up_to
from ...ui.html import Markup, div, note

GAMES_A_TICK = 8
BIN = 10


class StrategyBoard(Stepper):
    """Let a player play many games, beside the optimum that `values` knows.

    A step plays one game and shows its ledger. Running plays on, up to `games` of them.

    >>> from mdp_games.games import Yahtzee
    >>> from mdp_games.players import random_player
    >>> from mdp_games.solvers import solve_sheets
    >>> board = StrategyBoard(random_player, solve_sheets(Yahtzee(boxes=["chance"])))
    >>> board.news
    'Audit one game by random_player, or run many.'
    """

    title = "A strategy on trial"
    verb, pace = "Audit a game", 30

    def __init__(
        self, player: Player, values: SolvedSheets, games: int = 400, seed: Seed = None
    ) -> None:
        require_player(player)
        if not isinstance(values, SolvedSheets):
            raise TypeError("values is the solved game, such as fast.yahtzee_coach()")
        self.player, self.best, self.rng = player, values, generator(seed, "board")
        self.games = whole_number("games", games, 1, 100_000)
        self.restart()

    def steps(self) -> Iterator[Moment]:
        """A single step shows its game's ledger."""
        self.scores: list[float] = []
        yield Moment(f"Audit one game by {name_of(self.player)}, or run many.")
        while left := self.games - len(self.scores):
            n = min(left, GAMES_A_TICK if self.running else 1)
            matches = [Match(self.best.game, [self.player], self.rng).run() for _ in range(n)]
            self.scores += [match.scores[0] for match in matches]
            if self.running:
                yield Moment(self._finding(), last=n == left)
            else:
                news = f"That game scored {self.scores[-1]}. {self._finding()}"
                yield Moment(news, ledger(self.best, matches[0]), last=n == left)

    def panels(self) -> Parts:
        if self.shown:
            yield balance(self.shown, True)
            yield div("mdp-review", costliest(self.best.game, self.shown))

    def _finding(self) -> str:
        n, optimum = len(self.scores), f"Best play averages {figure(self.best.value(), 1)}."
        if n < 2:
            return optimum
        mean, margin = figure(fmean(self.scores), 1), figure(2 * stdev(self.scores) / sqrt(n), 1)
        return f"The mean of {n} games is {mean}, give or take {margin}. {optimum}"

    def picture(self, shown: Any) -> Markup:
        optimum = self.best.value()
        unit = 100 if optimum > 100 else 20
        most = unit * ceil(max([1.5 * optimum, *self.scores]) / unit)
        step = unit // BIN
        tally = Counter(score // step * step for score in self.scores)
        top = 10 * ceil(max(tally.values(), default=1) / 10)
        marks = {"best play": optimum} | ({"mean": fmean(self.scores)} if self.scores else {})
        axes = Axis("final score", range(0, most + 1, unit)), up_to("", top)
        chart = Chart(self._finding(), *axes, columns=dict(tally), column_width=step, moments=marks)
        return note(count(len(self.scores), "game"), " played"), chart.html()
