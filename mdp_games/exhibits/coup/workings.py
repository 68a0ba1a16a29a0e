"""Two looks inside Coup: a turn taken apart, and the deals that one view could hide."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..._support.arguments import whole_number
from ..._support.words import capital, count, series
from ...boards.coup.board import CoupBoard
from ...boards.pieces.cards import role_card
from ...chance import Seed, generator
from ...game import CHANCE
from ...games.coup.rules import WANTED, Coup
from ...games.coup.state import ROLES, CoupState
from ...ui import Choice, Moment, Number, Parts, Scene, Stepper, figure, meter, percent, stages
from ...ui.html import Html, Markup, button, div, join, note, row, table

Hand = tuple[str, ...]

STAGES = ("declare", "challenge", "block", "challenge the block", "effect")
MOST_DEALS = 2_000


def _require_play(game: Coup, s: CoupState) -> None:
    if not isinstance(game, Coup) or not isinstance(s, CoupState) or s.phase in ("deal", "first"):
        raise TypeError("this board needs a game of Coup, and a position from game.deal(...)")


class CoupTurn(Scene):
    """The reader makes every move, chance's included, and looks through any seat's eyes.

    >>> game = Coup()
    >>> board = CoupTurn(game, game.deal("duke captain", "contessa duke"))
    >>> _ = board.click("do:tax")
    >>> board.news
    'Seat 1 decides: a claim is waiting to be passed or challenged.'
    """

    title = "A turn of Coup, one decision at a time"

    def __init__(self, game: Coup, start: CoupState) -> None:
        _require_play(game, start)
        self.game, self.states, self.viewer = game, [start], "all"
        self.moves: list[str] = []

    @property
    def over(self) -> bool:
        return self.states[-1].phase == "over"

    @property
    def news(self) -> str:  # type: ignore[override]
        s = self.states[-1]
        if self.over:
            return f"Seat {s.turn} has won."
        return f"{'Chance' if s.turn == CHANCE else f'Seat {s.turn}'} decides: {WANTED[s.phase]}."

    def stage(self) -> Markup:
        s, game = self.states[-1], self.game
        seen = s if self.viewer == "all" else game.view(s, int(self.viewer))
        answers = series(f"seat {seat}: {answer}" for seat, answer in seen.answers)
        secret = f"Sealed answers: {answers}." if seen.answers else "No answers are sealed."
        secret = f"Drawn: {series(seen.drawn)}." if seen.drawn else secret
        steps = stages("The stages of a turn", STAGES, _stage(s))
        return steps, CoupBoard.sketch(game, seen), note(secret), self.control("viewer")

    def actions(self) -> Parts:
        s = self.states[-1]
        odds = self.game.chances(s) if s.turn == CHANCE else {}
        for a in self.game.actions(s):
            yield button(f"{a} ({odds[a]})" if odds else a, f"do:{a}", data_focus=True)

    def panels(self) -> Parts:
        yield row(button("Undo", "undo" if self.moves else None), button("Reset", "reset"))
        if self.viewer == "all" and self.moves:
            yield note(f"{count(len(self.moves), 'move')}: {' → '.join(self.moves)}")

    def settings(self) -> Parts:
        eyes = {"all": "Referee"} | {str(n): f"Seat {n}" for n in range(self.game.players)}
        yield Choice("viewer", "As seen by", eyes, restarts=False, place="own")

    def on_do(self, action: str) -> None:
        self.states.append(self.game.result(self.states[-1], action))
        self.moves.append(action)

    def on_undo(self) -> None:
        del self.states[-1], self.moves[-1]

    def restart(self) -> None:
        del self.states[1:], self.moves[:]


def _stage(s: CoupState) -> str:
    if s.phase in ("challenge", "prove", "redraw", "penalty"):
        return "challenge the block" if s.block else "challenge"
    return {"act": "declare", "block": "block", "pick": "block"}.get(s.phase, "effect")


class ImaginedDeals(Stepper):
    """Deal a seat's hidden cards again and again, and weigh each deal by that seat's claims.

    >>> game = Coup()
    >>> view = game.view(game.deal("duke captain", "contessa duke", then="tax"), 1)
    >>> board = ImaginedDeals(game, view, seat=0, seed=1)
    >>> _ = board.click("step")
    >>> board.hands.total()
    1
    """

    title = "Imagined deals"
    verb, pace = "Imagine", 120

    def __init__(self, game: Coup, view: CoupState, seat: int, seed: Seed = None) -> None:
        _require_play(game, view)
        self.game, self.view, self.rng = game, view, generator(seed, "deals")
        self.seat = whole_number("seat", seat, 0, game.players - 1)
        self.claims, self.rate = view.claimed(seat), 0.2
        self.restart()

    def steps(self) -> Iterator[Moment]:
        self.hands: Counter[Hand] = Counter()
        claims = series(f"the {role}" for role in self.claims)
        yield Moment(f"They claim {claims}. Imagine a deal.", self.view.hands[self.seat])
        while left := MOST_DEALS - self.hands.total():
            for _ in range(n := min(left, 40 if self.running else 1)):
                hand = self.game.imagine(self.view, self.rng).hands[self.seat]
                self.hands[hand] += 1
            yield Moment(self._told(hand), hand, last=n == left)

    def settings(self) -> Parts:
        rate = Number("rate", "Their bluffing rate", 0, 1, 0.05, slider=True, place="front")
        yield replace(rate, apply=self._reweigh, restarts=False)

    def _reweigh(self, rate: float) -> None:
        self.rate = rate
        if self.hands:
            self.news = self._told(self.shown)

    def _lies(self, hand: Hand) -> int:
        return sum(role not in hand for role in self.claims)

    def _told(self, hand: Hand) -> str:
        lies = self._lies(hand)
        return (
            f"Deal {self.hands.total():,}: {series(hand)}. That would mean {count(lies, 'lie')}, "
            f"so it has weight {figure(self.rate**lies)}."
        )

    def picture(self, hand: Hand) -> Markup:
        weighted = {held: n * self.rate ** self._lies(held) for held, n in self.hands.items()}
        rows = ((capital(r), _share(self.hands, r), _share(weighted, r)) for r in ROLES)
        shares = table("How often they hold each role", ["They hold", "Counted", "Weighted"], rows)
        deals = note(count(self.hands.total(), "deal"))
        return row(map(role_card, hand)), deals, div("mdp-coup-deals", shares)


def _share(weights: Mapping[Hand, float], role: str) -> Html:
    total = sum(weights.values())
    share = sum(w for hand, w in weights.items() if role in hand) / (total or 1)
    return join(percent(share) if total else "–", meter(share))
