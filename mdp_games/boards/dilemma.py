"""The drawing of the repeated prisoner's dilemma: two rows of moves, and what each has paid."""

from typing import Any

from .._support.words import capital, count
from ..game import Action, Player, State
from ..games.dilemma import COOPERATE, MOVES, PAYS, Dealings, PrisonersDilemma
from ..match import learns
from ..players.dilemma import dilemma_players
from ..solvers.pricers.secrets import Folded
from ..ui import figure, tally_strip
from ..ui.html import Html, aside, div, join, row, span, tag
from .base.game_board import GameBoard

MOST_HISTORIES = 4_200  # ten rounds, against an opponent that leaves nothing to chance
LINE = 10  # rounds


class PrisonersDilemmaBoard(GameBoard):
    """The coach knows the opponent's strategy, and prices each move by all the rounds to come."""

    game: PrisonersDilemma
    title = "The prisoner’s dilemma"
    hint_caption = "Show prices"
    offers_undo = offers_start = False
    worth_keeping, reads_opponent = 8, True

    def stock_opponents(self) -> dict[str, Player]:
        return dilemma_players()

    def restart(self) -> None:
        super().restart()
        self.news = "Round 1. It cannot see your move until it has made its own."

    def make(self, action: Action) -> None:
        self.match.move(action)
        while not (self.over or self.match.waiting):
            self.step()
        mine, theirs = (moves[-1] for moves in self.match.state.past)
        slip = "Your move slips. " if mine != action else ""
        paid = f"You get {PAYS[mine, theirs]}, and it gets {PAYS[theirs, mine]}."
        self._carry_on([f"{slip}You {mine}, and it {theirs}s. {paid}"])

    # The coach.

    def solved(self) -> bool:
        return True

    def pricer(self) -> Any:
        if learns(player := self.opponents[self.opponent]):
            raise ValueError("this opponent keeps changing")
        found = Folded(self.game, player)
        try:
            found.solve(self.game.start, MOST_HISTORIES)
        except Exception:  # If the reader's own player is at fault, the referee will say how.
            raise ValueError("it cannot follow every way in which this match could go") from None
        return found

    def amount(self, cost: float) -> str:
        return f"{figure(cost)} point{'' if cost == 1 else 's'}"

    def price_tag(self, price: float) -> str:
        return figure(price)

    def reason(self, action: Action) -> str:
        Q = [self.price_tag(price) for price in self.prices().values()]
        return f"From here on you can still get {Q[0]} if you cooperate, and {Q[1]} if you defect."

    def caption(self, s: State) -> str:
        return f"Round {len(s.past[0]) + 1}: "

    # Words.

    def rules(self) -> str:
        noise = self.game.noise and f" A move slips with probability {figure(self.game.noise)}."
        return (
            f"Score all you can in {count(self.game.rounds, 'round')}. If both cooperate, you get "
            f"3 each; if both defect, 1 each. A lone defector gets 5, and the other 0.{noise or ''}"
        )

    def text(self, view: Dealings) -> str:
        return f"You have {self.game.score(view, 0)}, and it has {self.game.score(view, 1)}."

    def ending(self) -> str:
        told = f"You finish with {self.match.scores[0]}."
        if not self.priced:
            return told
        most = max(self.study.pricer.prices(self.game.start).values())
        return f"{told} The best play against this opponent expects {figure(most)}."

    # The scene.

    @classmethod
    def sketch(cls, game: PrisonersDilemma, view: Dealings) -> Html:
        def side(seat: int, name: str) -> Html:
            pairs = list(zip(view.past[seat], view.past[1 - seat]))
            marks = [span(f"is-{pair[0]}", PAYS[pair]) for pair in pairs]
            words = ", ".join(view.past[seat]) or "No moves yet"
            length = min(game.rounds, len(pairs) + LINE)
            moves = tally_strip("mdp-dealings-moves", marks, length, words)
            heading = tag("b", f"{name}: {game.score(view, seat)}")
            return div([seat == 1 and "is-theirs"], heading, moves)

        return div("mdp-dealings", side(0, "You"), side(1, "Opponent"))

    def picture(self, view: Dealings) -> Html:
        def button(move: str) -> Html:
            hint = self._hints.get(move)
            content = span(f"is-{move}"), capital(move), hint and tag("b", f" {hint}")
            return self.move_button(move, content, cls="mdp-button mdp-deal", aria_label=None)

        key = aside(f"A ring means {COOPERATE}, and a block defect. Each shows what it earned.")
        return join(self.sketch(self.game, view), key, row(map(button, MOVES)))
