"""The one coach of every board: its warning, its reason, its hints and its review."""

from inspect import isroutine
from typing import Any

from ..._support.words import capital, count, does, doing
from ...game import CHANCE, Action, Player, State
from ...match import Match
from ...players.solved import are_you_sure, perfect, why_not
from ...solvers.hidden.regret import Strategy
from ...solvers.pricers.base import Pricer, Prices
from ...solvers.pricing import pricer
from ...ui import Parts, Scene, Switch, figure
from ...ui.html import Html, div, join, tag
from ...ui.numerals import places_to_show
from .study import Study

QUICKLY_SOLVED = 20_000  # positions; a game with more is solved while it is played
COSTLIEST = 5
UNREADABLE = "it cannot read this opponent’s probabilities"


class Coaching(Scene):
    """What a board says about prices. A drawing may put any of it in its own words."""

    hint_caption = ""  # of the switch, if the drawing can show hints
    worth_a_warning = 0.0
    head_start = QUICKLY_SOLVED
    reads_opponent = False  # whether prices are against the chosen opponent, and not best play

    game: Any
    match: Match
    seat: int
    opponents: dict[str, Player]
    opponent: str
    is_solved: bool  # whether a coach is on offer, even if it is still at work
    coaching: bool
    hinting: bool
    reviewing: bool
    _studied: Any = None
    _places = 2  # of a price

    # What a drawing overrides.

    def solved(self) -> bool:
        """Whether to offer a coach."""
        return not self.study.refusal

    def solved_otherwise(self, asked: bool) -> bool:
        """If not, whether to offer one now that the opponent is known."""
        return False

    def pricer(self) -> Pricer:
        if not self.reads_opponent or (player := self.opponents[self.opponent]) is perfect:
            return pricer(self.game)
        if not (isroutine(player) or isinstance(player, Strategy)):
            raise ValueError(UNREADABLE)
        return pricer(self.game, player)

    def subject(self) -> Any:
        """All that the prices depend on. When it changes, they are found afresh."""
        return (self.game, self.opponent, self.seat) if self.reads_opponent else self.game

    def amount(self, cost: float) -> str:
        """A difference between two prices, in words."""
        return f"{figure(cost, 2 if cost >= 0.01 else None)} on average"

    def price_tag(self, price: float) -> str:
        return figure(price, self._places, sign=self.game.seats > 1)

    def caption(self, s: State) -> str:
        """A few words on a position, to open its line in the review."""
        return ""

    def name(self, seat: int) -> str:
        raise NotImplementedError

    def warning(self, action: Action) -> str | None:
        if not (cost := self.cost(self.view, action)) or cost < self.worth_a_warning:
            return None
        question = are_you_sure(self.game, self.view, action)
        return question if self.study.pricer.sure else f"{question} It costs {self.amount(cost)}."

    def reason(self, action: Action) -> str:
        return why_not(self.study.pricer, self.view, action)

    def review(self) -> Html:
        """Where moves are won or lost, every move; or else the reader's costliest mistakes."""
        moves = [(s, *move) for s, move in zip(self.match.states, self.match.history)]
        if self.study.pricer.sure:
            settled = "Nobody made a mistake: this result was settled before the first move."
            faultless = not any(self.cost(s, a) for s, _, a in moves)
            lines = (self.review_line(*move) for move in moves)
            return join(tag("ol", lines), faultless and tag("p", settled))
        if not (slips := self.slips()):
            return tag("p", "You made no mistake.")
        total = self.amount(sum(cost for cost, _, _ in slips))
        summary = f"You made {count(len(slips), 'mistake')}, for a cost of {total}."
        lines = (self.review_line(s, self.seat, a) for _, s, a in slips[:COSTLIEST])
        return join(tag("p", summary), tag("ol", lines))

    # What a drawing uses.

    @property
    def view(self) -> State:
        return self.game.view(self.match.state, self.seat)

    @property
    def study(self) -> Study:
        if self._studied != (subject := self.subject()):
            self._studied, self._study = subject, Study(self.pricer, self.seat, self.head_start)
        return self._study

    @property
    def has_studied(self) -> bool:
        """Whether solving was tried. A drawing may know that it would be no use."""
        return self.is_solved or self._studied is not None

    @property
    def priced(self) -> bool:
        """Whether the coach has its answers ready."""
        return self.is_solved and self.study.done

    @property
    def studying(self) -> bool:
        return self.is_solved and self.study.running

    def prices(self) -> Prices:
        """What each of the reader's moves is worth just now, if the coach can say."""
        return self.study.pricer.prices(self.view) if self.priced and self.match.waiting else {}

    def cost(self, view: State, action: Action) -> float:
        return self.study.pricer.cost(view, action) if self.priced else 0

    def slips(self) -> list[tuple[float, State, Action]]:
        """The cost, the state and the move of each of the reader's mistakes, costliest first."""
        moves = zip(self.match.states, self.match.history)
        mine = [(s, a) for s, (seat, a) in moves if seat == self.seat]
        costs = [(self.cost(self.game.view(s, self.seat), a), s, a) for s, a in mine]
        return sorted((slip for slip in costs if slip[0]), key=lambda slip: -slip[0])

    def review_line(self, s: State, seat: int, action: Action, aside: str = "") -> Html:
        told = does(self.name(seat), self.game.describe(s, action))
        judged = seat == self.seat or (self.study.pricer.sure and seat != CHANCE)
        verdict = judged and self._verdict(
            s if self.study.pricer.sure else self.game.view(s, seat), action
        )
        remark = verdict and tag("strong", verdict)
        return tag("li", self.caption(s), told, aside, remark, cls=[verdict and "mdp-slip"])

    def _verdict(self, view: State, action: Action) -> str:
        if not (cost := self.cost(view, action)):
            return ""
        ends, Q = self.study.pricer.outcomes(view), self.study.pricer.prices(view)
        best = max(Q, key=Q.__getitem__)
        better = doing(self.game.describe(view, best))
        if not ends:
            return f" That cost {self.amount(cost)}: {better} was better."
        if ends[action] == ends[best]:
            return f" That gave away points. {capital(better)} would keep them."
        return (
            f" That turned a {ends[best]} into a {ends[action]}. {capital(better)} would keep it."
        )

    def hints(self) -> dict[Action, str]:
        """A word or a price for each move, if hints are switched on."""
        if not (self.hinting and (Q := self.prices())):
            return {}
        ends = self.study.pricer.outcomes(self.view)
        if ends and len(set(Q.values())) == len(set(ends.values())):
            return ends
        best = self.study.pricer.best_moves(self.view)
        second = max((a for a in Q if a not in best), key=Q.__getitem__, default=best[0])
        self._places = places_to_show(self.cost(self.view, second), 2)
        return {a: self.price_tag(price) for a, price in Q.items()}

    # The scene.

    def panels(self) -> Parts:
        yield self.has_studied and self.study.draw()
        yield self.reviewing and div("mdp-review", self.review(), data_key="review")

    def settings(self) -> Parts:
        if not self.is_solved or self.study.refusal:
            return
        if self.hint_caption:
            yield Switch("hinting", self.hint_caption)
        yield Switch("coaching", "Coach’s warnings")
        if self.priced and self.can_review():
            yield Switch("reviewing", "Review the game")

    def can_review(self) -> bool:
        return self.over

    def on_study(self) -> None:
        self.study.stopped = not self.study.stopped
