"""A matrix game, played for many rounds, with each choice priced against the opponent's mix."""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from .._support.payoffs import Matrix, transposed
from .._support.words import capital, count, does
from ..chance import Distribution, uniform
from ..game import Action, Player, TooLarge
from ..games.matrix import Choices, MatrixGame
from ..games.one_card import HIDDEN
from ..players.simple import random_player
from ..solvers.matrix.mixes import best_rows, earnings
from ..solvers.matrix.nash import nash_equilibria
from ..solvers.matrix.simplex import MatrixSolution, solve_matrix
from ..ui import Choice, Json, Parts, figure, percent
from ..ui.html import Classes, Html, div, join, note, row, table, tag
from .base.rounds import UNREADABLE, RoundsBoard
from .pieces.payoffs import is_constant_sum, label, payoff_table

HABIT = 3  # A choice that followed the same choice before counts this many times more.
PRIOR = 3  # The scout begins as if it had seen this many rounds of the equilibrium.
QUICK_STEPS, QUICK_SUPPORTS = 100_000, 1_000


class Round(NamedTuple):
    made: tuple[Action, ...]  # the row, the column, and whatever chance then did
    prices: dict[Action, float]  # of the reader's choices; empty if the opponent cannot be read


def own_payoffs(game: MatrixGame, seat: int) -> Matrix:
    """A seat's payoffs, with its own choices as the rows."""
    return transposed(game.B) if seat else game.A


class Scout:
    """The best response to what you have done so far, and above all after your latest choice."""

    def __init__(self, equilibrium: MatrixSolution | None) -> None:
        self.equilibrium = equilibrium
        self.seen: list[Action] = []

    def __call__(self, game: MatrixGame, view: Choices) -> Distribution:
        ever = Counter(self.seen)
        then = Counter(b for a, b in pairwise(self.seen) if a == self.seen[-1])
        yours, solved = (game.columns, game.rows)[view.turn], self.equilibrium
        prior: Any = (solved.column, solved.row)[view.turn] if solved else [0] * len(yours)
        forecast = [PRIOR * p + ever[a] + HABIT * then[a] for a, p in zip(yours, prior)]
        best = best_rows(own_payoffs(game, view.turn), forecast)
        return uniform(game.actions(view)[i] for i in sorted(best))


class MatrixGameBoard(RoundsBoard):
    """A match of so many `rounds`. With first=False, the reader picks the columns."""

    game: MatrixGame
    title = "A matrix game"
    length = 15
    parts = "Rows", "Columns"
    opening = "Make your choice. Your opponent cannot see it until it has made its own."

    @cached_property
    def equilibrium(self) -> MatrixSolution | None:
        """One equilibrium, unless the game is too large to solve while the reader waits."""
        A, B = self.game.A, self.game.B
        try:
            if is_constant_sum(A, B):
                return solve_matrix(A, limit=QUICK_STEPS)
            p, q = nash_equilibria(A, B, limit=QUICK_SUPPORTS)[0]
        except TooLarge:
            return None
        return MatrixSolution(max(earnings(A, q)), p, q)

    def stock_opponents(self) -> dict[str, Player]:
        solved = self.equilibrium
        perfect: dict[str, Player] = {"equilibrium": solved} if solved else {}
        return {"scout": Scout(solved), **perfect, "random": random_player}

    # The match.

    @property
    def view(self) -> Choices:
        return Choices((HIDDEN,), 1) if self.seat else self.game.start

    def _next_round(self) -> None:
        if isinstance(player := self.opponents[self.opponent], Scout):
            player.seen = [past.made[self.seat] for past in self.rounds]
        super()._next_round()

    def record(self) -> Round:
        return Round(self.match.state.made, self._prices)

    def keepsake(self) -> Json:
        if self.over or self._learning or len(self.rounds) < self.worth_keeping:
            return None
        return [list(past.made) for past in self.rounds]

    def resume(self, keepsake: Json) -> None:
        for made in keepsake[: self.length]:
            for action in made:
                self.match.move(action)
            self.rounds.append(self.record())
            self._next_round()
        self.news = "Your match is as you left it."

    def total(self, seat: int) -> Any:
        return sum(self.game.score(Choices(past.made), seat) for past in self.rounds)

    # The coach.

    def payoffs(self) -> Matrix:
        return own_payoffs(self.game, self.seat)

    def _verdict_on(self, past: Round) -> str:
        if not (Q := past.prices):
            return ""
        mine = past.made[self.seat]
        worth = f"Your choice was worth {self.price_tag(Q[mine])}"
        if (best := self._better(Q, mine)) is None:
            return f"{worth}, and none was better."
        return f"{worth}; {label(self.seat, best)} was worth {self.price_tag(Q[best])}."

    def _account(self) -> str:
        """What the reader's choices were worth, with the luck left out."""
        worth = [past.prices[past.made[self.seat]] for past in self.rounds if past.prices]
        if not worth:
            return UNREADABLE if not self.priced else ""
        return f"Luck aside, your choices average {self.price_tag(fmean(worth))}."

    def review(self) -> Html:
        """The reader's own mix beside an equilibrium's, and what each can be held to."""
        made = Counter(past.made[self.seat] for past in self.rounds)
        mixes = {"Yours": [Fraction(made[a], made.total()) for a in self.options]}
        if solved := self.equilibrium:
            mixes["Equilibrium"] = (solved.row, solved.column)[self.seat]
        against = transposed(self.payoffs())
        lines = [
            [capital(label(self.seat, a)), *(percent(mix[i]) for mix in mixes.values())]
            for i, a in enumerate(self.options)
        ]
        floors = (self.price_tag(min(earnings(against, mix))) for mix in mixes.values())
        key = (
            "“Sure of” is what a mix averages against an opponent who knows it, and does its worst."
        )
        return join(
            table("Your mix", ["Choice", *mixes], [*lines, ["Sure of", *floors]]), note(key)
        )

    # Words.

    def rules(self) -> str:
        mine = "column" if self.seat else "row"
        return f"Pick a {mine}. In each square, the row’s payoff is first and the column’s second."

    def spoken_rules(self) -> str:
        game = self.game
        return "\n".join(
            f"{capital(label(0, a))} against {label(1, b)} pays "
            f"{figure(game.A[i][j])} and {figure(game.B[i][j])}."
            for i, a in enumerate(game.rows)
            for j, b in enumerate(game.columns)
        )

    def report(self, past: Round) -> str:
        return f"{self.story(past)} {self._verdict_on(past)}".strip()

    def story(self, past: Round) -> str:
        mine, theirs = (self.told_move(past, seat) for seat in (self.seat, 1 - self.seat))
        score = figure(self.game.score(Choices(past.made), self.seat))
        return f"{does('you', mine)} {does('it', theirs)} You get {score}."

    def told_move(self, past: Round, seat: int) -> str:
        return self.game.describe(Choices(past.made[:seat], seat), past.made[seat])

    def text(self, view: Choices) -> str:
        mine, theirs = (figure(self.total(seat)) for seat in (self.seat, 1 - self.seat))
        return (
            f"After {len(self.rounds)} of {count(self.length, 'round')}: you {mine}, it {theirs}."
        )

    def ending(self) -> str:
        return "The match is over."

    # The scene.

    @classmethod
    def sketch(cls, game: MatrixGame, view: Choices) -> Html:
        return payoff_table(game, both=True)

    def picture(self, view: Choices) -> Html:
        game, last = self.game, self.rounds and self.rounds[-1].made
        marked = last and (game.rows.index(last[0]), game.columns.index(last[1]))
        moves = row(self.priced_button(a, "mdp-button") for a in self.options)
        return join(payoff_table(game, both=True, marked=marked), moves, self.standing())

    def priced_button(self, move: Action, cls: Classes) -> Html:
        name, hint = capital(label(self.seat, move)), self._hints.get(move)
        content = tag("span", name, " ", hint and tag("b", hint))
        return self.move_button(move, content, cls=cls, aria_label=None)

    def standing(self) -> Html:
        return note(f"{self.text(self.view)} {self._account()}".strip())

    def panels(self) -> Parts:
        yield self.over and div("mdp-review", self.review(), data_key="review")

    def settings(self) -> Parts:
        yield from super().settings()
        yield Choice("first", "Your part", dict(zip((True, False), self.parts)))
