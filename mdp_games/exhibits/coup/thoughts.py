"""A Coup player against itself, with the cards face up and its probabilities on show."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..._support.words import capital, count
from ...boards.coup.board import CoupBoard
from ...chance import Distribution, Seed, generator
from ...game import CHANCE, Player
from ...games.coup.rules import Coup
from ...games.coup.state import CLAIMS, CoupState
from ...match import Match, require_player
from ...ui import Moment, Parts, Stepper, meter, percent
from ...ui.html import Markup, div, join, note, table, tag

MOST_MOVES = 500


def role_claimed(a: str) -> str | None:
    what, _, detail = a.partition(":")
    return detail if what == "block" else CLAIMS.get(what)


def is_bluff(s: CoupState, a: str) -> bool:
    return role_claimed(a) not in (None, *s.hand)


class CoupThoughts(Stepper):
    """Step through one game, a decision at a time. Reset deals another.

    >>> from mdp_games.players import Bluffer
    >>> CoupThoughts(Bluffer(), seed=1).news.endswith("starts. What would you do?")
    True
    """

    title = "What the player is thinking"
    pace = 1500

    def __init__(self, player: Player, seed: Seed = None) -> None:
        require_player(player)
        self.game, self.player, self.rng = Coup(2), player, generator(seed, "thoughts")
        self.restart()

    def steps(self) -> Iterator[Moment]:
        match, told = Match(self.game, [self.player] * 2, self.rng), ""
        self.claims = self.bluffs = 0
        while match.state.turn == CHANCE:
            match.step()
        # The player is not asked yet, so a page does not fetch its weights until they are wanted.
        yield Moment(f"Seat {match.state.turn} starts. What would you do?", (match.state, {}))
        while not match.over and len(match.history) < MOST_MOVES:
            s = match.state
            if s.turn == CHANCE:
                match.step()
                continue
            answer = self.player(self.game, self.game.view(s, s.turn))
            odds = answer if isinstance(answer, Mapping) else {answer: 1}
            yield Moment(f"{told}Seat {s.turn} is to {_task(s)}.", (s, odds))
            a = match.step().history[-1].action
            self.claims += role_claimed(a) is not None
            self.bluffs += is_bluff(s, a)
            lie = ", which was a bluff" if is_bluff(s, a) else ""
            told = f"Seat {s.turn} chose to {self.game.describe(s, a)}{lie}. "
        end = f"Seat {match.state.turn} has won." if match.over else "The game is abandoned."
        yield Moment(told + end, (match.state, {}), last=True)

    def picture(self, shown: tuple[CoupState, Distribution]) -> Markup:
        return CoupBoard.sketch(self.game, shown[0])

    def panels(self) -> Parts:
        s, odds = self.shown
        moves = {a: float(odds.get(a, 0)) for a in self.game.actions(s)}
        rows = [(self._caption(s, a), join(percent(p), meter(p))) for a, p in moves.items()]
        if odds:
            head = [f"Seat {s.turn} may", "Probability"]
            yield div("mdp-coup-deals", table("The chance of each move", head, rows))
        yield note(f"So far: {count(self.claims, 'claim')}, {count(self.bluffs, 'bluff')}.")

    def _caption(self, s: CoupState, a: str) -> Any:
        words = capital(self.game.describe(s, a))
        return join(words, " ", tag("strong", "(a bluff)")) if is_bluff(s, a) else words


def _task(s: CoupState) -> str:
    return {
        "act": "choose an action",
        "challenge": f"answer a claim of the {s.claim}",
        "block": "block or pass",
        "prove": "show a card",
        "keep": "choose what to keep",
    }.get(s.phase, "lose a card")
