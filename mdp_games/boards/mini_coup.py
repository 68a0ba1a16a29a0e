"""The drawing of the miniature Coup: a card and a purse each."""

from .._support.words import count
from ..games.mini_coup import CLAIMS, COUP, Duel, MiniCoup
from ..ui.html import Html, join, span, tag
from .base.card_duel import PricedBoard
from .pieces.cards import role_card
from .pieces.coins import coin

CAPTIONS = {
    "income": ("Income", "+1 coin"),
    "tax": ("Tax", "+2 coins, as the duke"),
    "assassinate": ("Assassinate", "pay 2, as the assassin"),
    "block": ("Block", "as the contessa"),
    "challenge": ("Challenge", "ends the game"),
    "pass": ("Pass", "let it stand"),
}


def purse(n: int) -> Html:
    """The coins held, and an outline for each that is still needed for a coup."""
    gaps = (span("mdp-duel-gap") for _ in range(COUP - n))
    held = (coin() for _ in range(n))
    return span("mdp-pile", held, gaps, role="img", aria_label=count(n, "coin"))


class MiniCoupBoard(PricedBoard):
    """The miniature Coup against the equilibrium, with each of the reader's choices priced."""

    game: MiniCoup
    title = "Miniature Coup"
    unit = "point"
    instructions = (
        "The deck is two dukes, two assassins and two contessas. Begin a turn with "
        f"{COUP} coins, or be right about a challenge, to win. You may claim any card."
    )

    @staticmethod
    def honest(game: MiniCoup, view: Duel) -> str:
        """Claim only the card that it holds, and challenge only when it has no choice."""
        true = [a for a in game.actions(view) if not game.is_bluff(view, a)]
        return next((a for a in true if a in CLAIMS), true[0])

    def text(self, view: Duel) -> str:
        held = f"You hold the {view.cards[self.seat]}. " if view.cards else ""
        mine, theirs = view.coins[self.seat], view.coins[1 - self.seat]
        return f"{held}You have {count(mine, 'coin')}, and the computer has {theirs}."

    @classmethod
    def side(cls, game: MiniCoup, view: Duel, who: int) -> tuple[Html, Html, str]:
        said: tuple[list[str], list[str]] = [], []
        s = game.result(game.start, view.cards)  # Only a challenge looks at the cards.
        for move in view.moves:
            said[s.turn].append(move)
            s = game.result(s, move)
        card = role_card(view.cards[who] if view.cards else None, lost=view.winner == 1 - who)
        return card, purse(view.coins[who]), ", ".join(said[who])

    def move_button(self, move: str, content: object = None, **attributes: object) -> Html:
        name, effect = CAPTIONS.get(move, (move, ""))
        effect += " (a bluff)" if self.game.is_bluff(self.view, move) else ""
        face = join(tag("b", name), " ", tag("small", effect))
        return super().move_button(move, face, aria_label=None)

    def ending(self) -> str:
        view = self.view
        if view.moves[-1] == "challenge":
            whose = "Your" if view.turn == self.seat else "Its"
            card = view.cards[view.turn]
            truth = "true" if card == CLAIMS[view.moves[-2]] else "a bluff"
            how = f"{whose} card is the {card}, so the claim was {truth}."
        else:
            who = "You have" if view.winner == self.seat else "The computer has"
            how = f"{who} enough coins for a coup."
        return f"{how} {super().ending()}"
