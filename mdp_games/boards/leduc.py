"""The drawing of Leduc poker: a card and some chips each, and the shared card between them."""

import json
from typing import Any

from .._support.tables import precomputed
from .._support.words import capital, count
from ..game import CHANCE, Action, Seat, State
from ..games.kuhn import NAMES
from ..games.leduc import BETS, Leduc, LeducHand
from ..solvers.hidden.game_tree import unfold
from ..solvers.hidden.regret import Strategy
from ..ui.html import Html, Markup, div, join, tag
from .kuhn import PokerBoard, playing_card
from .pieces.coins import coins

EQUILIBRIUM = "leduc-equilibrium-1.json"  # a list of mixes, in the order of the tree's views


class LeducBoard(PokerBoard):
    """Leduc poker against the equilibrium, with each of the reader's choices priced."""

    game: Leduc
    title = "Leduc poker"
    article = "a"
    head_start = 5_000  # enough for the whole tree, so the coach is ready for the first hand

    @staticmethod
    def honest(game: Leduc, view: LeducHand) -> str:
        """Bet with a pair, or with a king before the shared card. Call with a king."""
        actions = game.actions(view)
        if view.card == (view.shared or "K"):
            return actions[-1]
        return "call" if view.card == "K" and "call" in actions else actions[0]

    def pricer(self) -> Any:
        """The page would take many seconds to find the equilibrium, so it fetches the build's."""
        solved = super().pricer()

        def solve() -> bytes:
            solved.solve(self.game.start)
            return json.dumps(list(solved.equilibrium.table.values())).encode()

        if type(self.game) is Leduc and solved.opponent is None:
            mixes = json.loads(precomputed(EQUILIBRIUM, solve))
            solved.equilibrium = Strategy(dict(zip(unfold(self.game).sets, mixes, strict=True)))
        return solved

    def move_button(self, move: Action, content: Markup = None, **attributes: Any) -> Html:
        chips = self.game.cost(self.view, move)
        price = f"pay {count(chips, 'chip')}" if chips else "give up" if move == "fold" else "free"
        face = join(tag("b", capital(move)), " ", tag("small", price))
        return super().move_button(move, face, aria_label=None)

    def ending(self) -> str:
        view = self.view
        if view.folded or not view.shared or view.shared not in view.cards:
            return super().ending()
        whose = "Your" if view.cards[self.seat] == view.shared else "Its"
        return f"{whose} {NAMES[view.shared]} makes a pair. {super().ending()}"

    def rules(self) -> str:
        return (
            "The deck is two jacks, two queens and two kings. You each put in 1 chip. A bet or a "
            f"raise is {BETS[0]} chips before the shared card is turned up, and {BETS[1]} after. "
            "A pair wins, or else the higher card."
        )

    def narrate(self, s: LeducHand, action: Action) -> str:
        if s.turn == CHANCE and s.cards:
            return f"The shared card is a {NAMES[action]}."
        return super().narrate(s, action)

    def review_line(self, s: State, seat: Seat, action: Action, aside: str = "") -> Html:
        if seat == CHANCE:
            return tag("li", self.narrate(s, action))
        return super().review_line(s, seat, action, aside)

    def text(self, view: LeducHand) -> str:
        held = f"You hold a {NAMES[view.cards[self.seat]]}. " if view.cards else ""
        shared = f"The shared card is a {NAMES[view.shared]}. " if view.shared else ""
        mine, theirs = view.stakes[self.seat], view.stakes[1 - self.seat]
        return f"{held}{shared}The pot has {mine + theirs} chips, {mine} of them yours."

    @classmethod
    def side(cls, game: Leduc, view: LeducHand, who: int) -> tuple[Html, Html, str]:
        rounds = (", ".join(moves[who::2]) for moves in (view.earlier, view.moves))
        card = playing_card(view.cards[who] if view.cards else None)
        return card, coins(view.stakes[who]), "; ".join(filter(None, rounds))

    @classmethod
    def middle(cls, view: LeducHand) -> Html:
        pot = tag("span", f"Pot: {sum(view.stakes)}")
        return div("mdp-duel-seat is-shared", tag("b", "Shared"), playing_card(view.shared), pot)
