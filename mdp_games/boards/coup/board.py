"""The drawing of Coup: a table of cards and coins, with the reader in seat 0."""

from dataclasses import replace
from typing import Any

from ..._support.arguments import true_or_false
from ..._support.words import capital, count, series
from ...game import Action, Player
from ...games.coup.rules import Coup
from ...games.coup.state import CoupState
from ...match import Match
from ...players.coup import Bluffer, honest_player
from ...players.coup_network import CoupNetwork
from ...players.coup_search import STRANGER, CoupSearch
from ...players.simple import random_player
from ...ui import Choice, Json, Number, Parts, Refused, Switch
from ...ui.html import Html, Markup, div, join, primary, tag
from ..base.game_board import GameBoard, Opponents
from ..pieces.cards import role_card
from . import panels
from .story import NAMES, cries, prompt, tell
from .table import ACTIONS, place, tiles

MOVE_LIMIT = 3_000  # Two thieves can rob each other for ever.
HURRIED = 40  # moves a tick
LOUD, QUIET = 500, 40  # milliseconds: after something has happened, and after a secret move
TWO_ONLY = "The network has learned only the game for two."


class CoupBoard(GameBoard):
    """With odds=True, the panel of odds starts open."""

    game: Coup
    instructions = panels.GOAL

    def __init__(
        self, game: Coup, opponent: Opponents = None, *, odds: bool = False, **options: Any
    ) -> None:
        self.showing_odds, self.showing_rules = true_or_false("odds", odds), False
        super().__init__(game, opponent, **options)
        if game.players > 2 and self._facing_network:
            raise ValueError(f"{TWO_ONLY} Use Coup(players=2), or another opponent.")

    def solved(self) -> bool:
        return False

    def stock_opponents(self) -> dict[str, Player]:
        search = CoupSearch(seed=self.rng.getrandbits(64))
        return {
            "search": search,
            "network": CoupNetwork(),
            "bluffer": STRANGER,
            "honest": honest_player,
            "random": random_player,
        }

    def name(self, seat: int) -> str:
        return NAMES[seat]

    # In a terminal.

    def spoken_rules(self) -> str:
        return panels.rules_as_text()

    def text(self, view: CoupState) -> str:
        lines = []
        for seat, (hand, coins, lost) in enumerate(zip(view.hands, view.coins, view.lost)):
            cards = " ".join([*(f"[{role}]" for role in hand), *(f"(lost {r})" for r in lost)])
            said = f"  claims {series(view.claimed(seat))}" if hand and view.claimed(seat) else ""
            name = capital(NAMES[seat])
            lines.append(f"  seat {seat}  {name}  {count(coins, 'coin'):>8}  {cards}{said}")
        return "\n".join(lines)

    # The scene.

    @property
    def over(self) -> bool:
        return self.match.over or len(self.match.history) >= MOVE_LIMIT

    @property
    def choices(self) -> list[Action]:
        return [] if self.over else super().choices

    @property
    def delay(self) -> int | None:
        if super().delay is None:
            return None
        return LOUD if self.spoke and not self.hurrying else QUIET

    def stage(self) -> Markup:
        self._numbers = {move: i for i, move in enumerate(self.choices)}
        self._undrawn = {}
        return self.picture(self.view)

    def actions(self) -> Parts:
        choices = tiles(self.view, self._numbers, self.aiming)
        out = 0 not in self.view.living and not self.over
        return [
            div("mdp-coup-choices", choices, data_key="choices", data_steady=True),
            self.restart_button("New game", "new"),
            out and primary("Hurry to the end", None if self.hurrying else "hurry"),
        ]

    def panels(self) -> Parts:
        return [
            self.showing_odds and panels.frame("odds", self._odds(self.view)),
            self.showing_rules and panels.frame("rules", panels.rules()),
            self.reviewing and panels.frame("review", self.review()),
            panels.log(self.story),
        ]

    def status(self, with_trouble: bool = True) -> Html:
        if self.trouble and with_trouble:
            return super().status()
        words = tag("span", " ".join(self.told), " ", tag("strong", self.asked))
        return tag("p", words, cls="mdp-status", role="status", data_key="status")

    @classmethod
    def sketch(cls, game: Coup, view: CoupState) -> Html:
        seats = (place(view, seat, f"Seat {seat}", None) for seat in range(game.players))
        return div(["mdp-coup-table", game.players > 2 and "is-crowded"], seats)

    def picture(self, view: CoupState) -> Html:
        shown, said = self.match.state if self.reviewing else view, cries(view)
        bots = (place(shown, i, NAMES[i], said.get(i)) for i in range(1, self.game.players))
        mine = [self._own_card(view, role) for role in view.hands[0]]
        return join(
            div(["mdp-coup-table", self.game.players > 3 and "is-crowded"], bots),
            div("mdp-coup-table is-mine", place(view, 0, "You", said.get(0), mine)),
        )

    def _own_card(self, view: CoupState, role: str) -> Html:
        move = f"reveal:{role}"
        if move not in self._numbers:
            return role_card(role)
        verb = "Show" if view.phase == "prove" and role == view.claim else "Lose"
        face = join(tag("span", verb), " ", role_card(role))
        return self.move_button(move, face, cls="mdp-coup-card", aria_label=None)

    def _odds(self, view: CoupState) -> Html:
        bot = self.opponents[self.opponent]
        asked = view.phase == "challenge" and bool(self.choices)
        return panels.odds(view, asked, bot.rate if isinstance(bot, Bluffer) else None)

    def review(self) -> Html:
        return panels.bluffs(self.match)

    def settings(self) -> Parts:
        if self.over:
            yield Switch("reviewing", "Uncover the bluffs")
        yield Switch("showing_odds", "Chances")
        yield Switch("showing_rules", "Rules")
        yield from super().settings()
        bots = {n + 1: str(n) for n in range(1, 6)}
        yield Choice("players", "Bots", bots, of="game", apply=self._lay_table)
        if isinstance(bot := self.opponents[self.opponent], Bluffer):
            rate = Number("rate", "Bluffing rate", 0, 1, 0.1, slider=True)
            yield replace(rate, value=bot.rate, apply=self._set_rate)

    def resume(self, keepsake: Json) -> None:
        for action in keepsake:
            self.make(action)

    def ending(self) -> str:
        if not self.match.over:
            return f"After {MOVE_LIMIT:,} moves nobody has won, so the game is abandoned."
        return super().ending()

    # The controls.

    def restart(self) -> None:
        self.seat, self.hurrying = 0, False
        bots = [self.opponents[self.opponent]] * (self.game.players - 1)
        self.match = Match(self.game, [None, *bots], self.rng)
        self.story: list[list[str]] = [[]]  # the sentences of the deal, and then of each turn
        self.told: list[str] = []
        self._follow()

    def make(self, action: Action) -> None:
        self.match.move(action)
        self.told = []
        self._follow()

    def on_tick(self) -> None:
        match = self.match
        if match.state.phase == "deal":
            while match.state.phase == "deal":
                match.step()
            match.move(f"first:{0 if self.first else 1}")
            return self._follow()
        for _ in range(HURRIED if self.hurrying else 1):
            self.step()
            self._follow()
            if self.over:
                break

    def on_aim(self, what: str) -> None:
        self.aiming = what
        self.asked = f"{ACTIONS[what][0]}: choose a target." if what else prompt(self.view)
        self.news = " ".join([*self.told, self.asked])

    def on_hurry(self) -> None:
        """With the reader out, bots that would search go by their rule of thumb."""
        quick = [STRANGER if isinstance(bot, CoupSearch) else bot for bot in self.match.players]
        self.hurrying, self.match.players = True, quick

    @property
    def _facing_network(self) -> bool:
        return isinstance(self.opponents[self.opponent], CoupNetwork)

    def _face(self, opponent: str) -> None:
        super()._face(opponent)
        if self._facing_network and self.game.players > 2:
            self.game = replace(self.game, players=2)
            self.remark = f"{TWO_ONLY} The other bots have left."

    def _lay_table(self, players: int) -> None:
        if self._facing_network:
            others = (n for n, bot in self.opponents.items() if not isinstance(bot, CoupNetwork))
            if (other := next(others, None)) is None:
                raise Refused(TWO_ONLY)
            self.opponent, self.remark = other, f"{TWO_ONLY} Your opponent is now: {other}."
        self.game = replace(self.game, players=players)

    def _set_rate(self, rate: float) -> None:
        bot: Any = self.opponents[self.opponent]
        self.opponents = {**self.opponents, self.opponent: replace(bot, rate=rate)}

    def _follow(self) -> None:
        """Tell what the latest move showed the reader, and ask what comes next."""
        views = [self.game.view(s, 0) for s in self.match.states[-2:]]
        sentences = tell(*views) if views[1:] else []
        if views[0].phase == "act":
            self.story.append([])
        self.story[-1] += sentences
        self.told = [*self.told, *sentences][-(20 if 0 in views[-1].living else 5) :]
        self.spoke = bool(sentences)
        self.doubted, self.aiming = None, ""
        self.reviewing = self.stuck = False
        self.asked = self.ending() if self.over else prompt(views[-1]) if self.choices else ""
        if not self.match.history:
            self.asked = "Dealing the cards."
        self.news = " ".join([*self.told, self.asked]).strip()
