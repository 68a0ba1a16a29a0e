"""The drawing of Kuhn poker: two cards and a few chips."""

from .._support.words import count
from ..games.kuhn import DECK, NAMES, Kuhn, KuhnHand
from ..ui.html import Html, lettering, path, svg
from .base.card_duel import PricedBoard
from .pieces.cards import blank_card, role_card
from .pieces.coins import coins

HATS = {  # a cap, a tiara and a crown
    "J": "M18 33q0-13 13-13q10 0 11 9l5 4Z M33 20q2-7 10-7q-2 6-8 8Z",
    "Q": "M17 33l-2-11l8 5l7-10l7 10l8-5l-2 11Z M27.5 14a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0Z",
    "K": "M16 33V18l7 6l7-7l7 7l7-6v15Z M29 8h2v3h3v2h-3v5h-2v-5h-3v-2h3Z",
}


def playing_card(card: str | None) -> Html:
    """A jack, queen or king. Anything else is face down."""
    if card not in DECK:
        return role_card()
    face = blank_card(), path(HATS[card], "mdp-role-solid"), lettering(card, 30, 66)
    return svg(60, 84, NAMES[card].capitalize(), face, cls=f"mdp-role mdp-court is-{NAMES[card]}")


class PokerBoard(PricedBoard):
    """What Kuhn's game and Leduc share: three ranks, and chips."""

    unit = "chip"

    def card_name(self, card: str) -> str:
        return NAMES[card]

    def _belief(self) -> dict[str, float]:
        belief = super()._belief()
        return {card: belief[card] for card in DECK if card in belief}

    def ending(self) -> str:
        score, theirs = self.match.scores[self.seat], self.view.cards[1 - self.seat]
        shown = f"It shows {self.article} {NAMES[theirs]}. " if theirs in NAMES else ""
        if not score:
            return f"{shown}You share the pot."
        return f"{shown}You {'win' if score > 0 else 'lose'} {count(int(abs(score)), 'chip')}."


class KuhnBoard(PokerBoard):
    """Kuhn poker against the equilibrium, with each of the reader's choices priced."""

    game: Kuhn
    title = "Kuhn poker"

    @staticmethod
    def honest(game: Kuhn, view: KuhnHand) -> str:
        """Bet and call with the king alone."""
        meek, bold = game.actions(view)
        return bold if view.card == "K" else meek

    def rules(self) -> str:
        return (
            "The deck is a jack, a queen and a king. You each put in 1 chip, and may bet "
            f"{self.game.bet} more. The higher card takes the pot, unless its holder folds."
        )

    def text(self, view: KuhnHand) -> str:
        pot = 2 + self.game.bet * sum(move in ("bet", "call") for move in view.moves)
        held = f"You hold the {NAMES[view.cards[self.seat]]}. " if view.cards else ""
        return f"{held}The pot has {pot} chips."

    @classmethod
    def side(cls, game: Kuhn, view: KuhnHand, who: int) -> tuple[Html, Html, str]:
        said = view.moves[who::2]
        stake = 1 + game.bet * sum(move in ("bet", "call") for move in said)
        return playing_card(view.cards[who] if view.cards else None), coins(stake), ", ".join(said)
