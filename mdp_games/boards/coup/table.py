"""The pieces of a Coup table: each player's place, and a tile for each of the reader's choices."""

from collections.abc import Mapping
from typing import Any

from ..._support.words import count
from ...games.coup.state import BLOCKS, CLAIMS, CoupState
from ...ui.html import Html, button, div, join, tag, unseen
from ..pieces.cards import role_card
from ..pieces.coins import coin
from .story import NAMES

ACTIONS = {
    "income": ("Income", "+1 coin"),
    "foreign_aid": ("Foreign aid", "+2 coins"),
    "tax": ("Tax", "+3 coins"),
    "steal": ("Steal", "take 2 coins"),
    "exchange": ("Exchange", "draw 2, return 2"),
    "assassinate": ("Assassinate", "pay 3, they lose a card"),
    "coup": ("Coup", "pay 7, they lose a card"),
}


def place(view: CoupState, seat: int, name: str, cry: str | None, hand: Any = None) -> Html:
    """One player's place: their cards, their coins, what they claim and what they last said."""
    cards = hand or [role_card(role) for role in view.hands[seat]]
    if view.phase == "deal":
        cards = [role_card(), role_card()]
    alive, coins = seat in view.living, view.coins[seat]
    claimed = view.claimed(seat) if alive else []
    mark = "out" if not alive else "winner" if view.phase == "over" else None
    mark = mark or ("turn" if view.owner == seat else None)
    purse = tag("span", (coin() for _ in range(coins))), count(coins, "coin")
    lines = (
        tag("p", cry, cls="mdp-coup-cry"),
        div("mdp-coup-hand", cards, (role_card(r, lost=True) for r in view.lost[seat])),
        tag("p", tag("strong", name), " ", mark and tag("small", mark), cls="mdp-coup-name"),
        tag("p", purse, cls="mdp-coup-purse"),
        tag("p", bool(claimed) and f"claims {', '.join(claimed)}", cls="mdp-coup-claims"),
    )
    return div(["mdp-coup-seat", mark and f"is-{mark}"], lines, role="group", aria_label=name)


def tiles(view: CoupState, numbers: Mapping[str, int], aiming: str) -> list[Html]:
    """The reader's choices, from {legal move: its number}. `aiming` awaits a target.

    A card to be revealed is chosen from the hand, so it has no tile.
    """
    clicks = {move: f"move:{n}" for move, n in numbers.items()}
    if view.phase == "deal":
        return [_tile(*words, None) for words in ACTIONS.values()]
    if not clicks or view.phase in ("prove", "penalty", "lose"):
        return []
    if aiming:
        targets = [
            _tile(NAMES[i], _fortune(view, i), clicks[f"{aiming}:{i}"]) for i in view.living if i
        ]
        return [*targets, _tile("Back", "choose again", "aim:")]
    if view.phase == "act":
        return [_opening(view, what, clicks) for what in ACTIONS]
    if view.phase == "challenge":
        stake = "both cards" if view.claim == "assassin" and view.target == 0 else "a card"
        stake = "your last card" if len(view.hand) == 1 else stake
        return [
            _tile("Pass", "let the claim stand", clicks["pass"]),
            _tile("Challenge", f"and risk {stake}", clicks["challenge"]),
        ]
    if view.phase == "block":
        return [_tile("Pass", "let it happen", clicks["pass"])] + [
            _tile("Block", "stop it", clicks[f"block:{role}"], _as_role(view, role))
            for role in BLOCKS[view.action]
        ]
    return [_keep(move, click) for move, click in clicks.items()]


def _opening(view: CoupState, what: str, clicks: Mapping[str, str]) -> Html:
    ways = [click for move, click in clicks.items() if move.partition(":")[0] == what]
    click = f"aim:{what}" if len(ways) > 1 else ways[0] if ways else None
    return _tile(*ACTIONS[what], click, _as_role(view, CLAIMS[what]) if what in CLAIMS else None)


def _keep(move: str, click: str) -> Html:
    cards = [role_card(role) for role in move.removeprefix("keep:").split(",")]
    face = join(unseen("Keep "), cards)
    return button(face, click, "mdp-coup-tile is-keep", data_means=move, data_focus=True)


def _tile(title: str, effect: str, action: str | None, claim: Html | None = None) -> Html:
    face = join(tag("strong", title), " ", tag("span", effect), " ", claim)
    return button(face, action, "mdp-coup-tile", data_means=title + effect, data_focus=True)


def _as_role(view: CoupState, role: str) -> Html:
    if role in view.hand:
        return tag("small", f"as {role}")
    return tag("small", f"bluff {role}", cls="is-bluff")


def _fortune(view: CoupState, seat: int) -> str:
    return f"{count(len(view.hands[seat]), 'card')}, {count(view.coins[seat], 'coin')}"
