"""A board for a small card game, on which the coach puts a price on each of the reader's moves."""

from typing import Any

from ..._support.words import capital, count, does, series
from ...game import CHANCE, Action, Game, Player, State
from ...players.simple import random_player
from ...players.solved import perfect
from ...ui import figure, meter, percent
from ...ui.html import Html, div, join, note, span, tag
from .coaching import UNREADABLE
from .game_board import GameBoard, Opponents


class PricedBoard(GameBoard):
    """A drawing gives `side`, `honest` and `unit`.

    A price is the expected score against the chosen opponent, with the best play afterwards.
    It rests on the reader's view alone, so it gives away no secret.
    """

    hint_caption = "Show the chances"
    head_start, reads_opponent = 0, True
    offers_undo = False
    unit: str  # what the score is counted in
    article = "the"  # before the name of a card

    def __init__(self, game: Game, opponent: Opponents = None, **options: Any) -> None:
        self.results: list[tuple[float, float]] = []  # each game's score, and what was thrown away
        super().__init__(game, opponent, **options)

    @staticmethod
    def honest(game: Any, view: State) -> Action:
        """A player that never bluffs."""
        raise NotImplementedError

    def stock_opponents(self) -> dict[str, Player]:
        return {"equilibrium": perfect, "honest": self.honest, "random": random_player}

    def pause(self) -> int:
        return 250 if self.game.turn(self.match.state) == CHANCE else 700

    # The coach.

    def solved(self) -> bool:
        return True

    def pricer(self) -> Any:
        if self.opponents[self.opponent] is perfect:
            return super().pricer()
        try:
            solved: Any = super().pricer()
            solved.response(self.seat)
        except Exception:  # The referee will tell the reader what is wrong with their player.
            raise ValueError(UNREADABLE) from None
        return solved

    def cost(self, view: State, action: Action) -> float:
        cost = super().cost(view, action)
        return cost if cost >= 0.005 else 0  # Less would be shown as nothing.

    def amount(self, cost: float) -> str:
        return f"{figure(cost, 2)} {self.unit}s on average"

    def reason(self, action: Action) -> str:
        held = series([f"{self.card_name(c)} {percent(p)}" for c, p in self._belief().items()])
        worth = series([f"{a} {self.price_tag(q)}" for a, q in self.prices().items()])
        return f"From how it has played, its card is: {held}. So your moves are worth: {worth}."

    def card_name(self, card: str) -> str:
        return card

    def _belief(self) -> dict[str, float]:
        solved: Any = self.study.pricer
        return {s.cards[1 - self.seat]: p for s, p in solved.belief(self.view).items()}

    # Words.

    def narrate(self, s: State, action: Action) -> str:
        seat = self.game.turn(s)
        if seat == CHANCE:
            return f"You are dealt {self.article} {self.card_name(action[self.seat])}."
        told = does(self.name(seat), self.game.describe(s, action))
        cost = seat == self.seat and self.cost(self.game.view(s, seat), action)
        return f"{told} (That costs {figure(cost, 2)} on average.)" if cost else told

    def _carry_on(self, told: list[str]) -> None:
        super()._carry_on(told)
        if self.over:
            thrown = sum(cost for cost, _, _ in self.slips())
            self.results.append((self.match.scores[self.seat], thrown))

    def review(self) -> Html:
        """The opponent's card, and each move, with the cost of the reader's mistakes."""
        lines = (
            self.review_line(s, seat, a, " That was a bluff." if self.game.is_bluff(s, a) else "")
            for s, (seat, a) in zip(self.match.states[1:], self.match.history[1:])
        )
        held = self.card_name(self.match.state.cards[1 - self.seat])
        return join(tag("p", f"The computer held {self.article} {held}."), tag("ol", lines))

    # The scene.

    def picture(self, view: State) -> Html:
        moves = div("mdp-row mdp-duel-moves", map(self.move_button, self.choices))
        return join(self.table(self.game, view, self.seat), moves, self._odds(), self._account())

    @classmethod
    def table(cls, game: Any, view: State, seat: int) -> Html:
        """The cards and coins, as this seat sees them."""

        def place(who: int, name: str) -> Html:
            card, money, said = cls.side(game, view, who)
            shown = tag("b", name), card, span("mdp-duel-money", money), span("mdp-duel-said", said)
            return div(["mdp-duel-seat", who != seat and "is-theirs"], shown)

        return div("mdp-duel", place(seat, "You"), cls.middle(view), place(1 - seat, "Computer"))

    @classmethod
    def side(cls, game: Any, view: State, who: int) -> tuple[Html, Html, str]:
        """One player's card, their money, and what they have said."""
        raise NotImplementedError

    @classmethod
    def middle(cls, view: State) -> Html | None:
        return None

    @classmethod
    def sketch(cls, game: Any, view: State) -> Html:
        return cls.table(game, view, 0 if view.turn == CHANCE else view.turn)

    def _odds(self) -> Any:
        if not self._hints:
            return None
        held = [tag("b", "Its card, given its play")]
        for card, p in self._belief().items():
            name = capital(self.card_name(card))
            held += tag("span", name), meter(p, "is-theirs"), tag("span", percent(p))
        worth = [tag("b", "Your expected score")]
        for a, hint in self._hints.items():
            best = "" if self.cost(self.view, a) else "✓ best"
            worth += (tag("span", text) for text in (capital(a), best, hint))
        return div("mdp-duel-odds", tag("div", held), tag("div", worth))

    def _account(self) -> Html:
        if self.results:
            score, thrown = (sum(column) for column in zip(*self.results))
            games = count(len(self.results), "game")
            text = f"After {games} your score is {figure(score, sign=True)}."
            text += f" Your choices have cost {figure(thrown, 2)}." if self.priced else ""
        else:
            text = "The coach will price each of your choices."
        return note(text)

    def _face(self, opponent: str) -> None:
        self.results = []
        super()._face(opponent)
