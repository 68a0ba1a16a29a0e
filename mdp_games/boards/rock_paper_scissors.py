"""The drawing of rock-paper-scissors, against a machine that keeps count of its regrets."""

from typing import Any

from .._support.arguments import true_or_false
from .._support.payoffs import Matrix
from .._support.words import capital
from ..chance import Distribution
from ..game import Game, Player
from ..games.rock_paper_scissors import BEATS, THROWS, RockPaperScissors, Throws
from ..players.simple import random_player
from ..solvers.hidden.regret import regret_matching
from ..ui import Parts, Switch, figure, meter, percent, scoreline
from ..ui.html import Html, aside, div, join, lettering, note, path, row, svg, table, tag
from .base.game_board import Opponents
from .base.rounds import UNREADABLE, RoundsBoard

ICONS = {  # a solid shape, and the lines drawn on it
    "rock": (
        "M8 39l4-17l13-10l17 3l11 14l-2 14l-14 6l-19-1Z",
        "M12 22l12 7l18-14M24 29l3 19M24 29l27 14",
    ),
    "paper": ("M14 6h23l10 10v38H14Z", "M37 6v10h10M20 24h20M20 31h20M20 38h20M20 45h12"),
    "scissors": (
        "M17 5l17 30l4 4l-3 3l-8-7Z M43 5L26 35l-4 4l3 3l8-7Z",
        "M10 47a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0M35 47a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0",
    ),
}
VERBS = {"rock": "blunts", "paper": "wraps", "scissors": "cut"}


def icon(throw: str | None) -> Html:
    if throw not in ICONS:
        return svg(60, 60, None, lettering("?", 30, 42), cls="mdp-throw")
    shape, lines = ICONS[throw]
    paths = path(shape), path(lines, fill="none")
    return svg(60, 60, None, paths, cls=f"mdp-throw is-{throw}")


def _amount(x: float) -> str:
    return figure(x, 2 if x % 1 else 0, sign=True)


class RegretMatcher:
    """Regret matching against a person. With `habits`, it has a box for each previous throw."""

    def __init__(self, habits: bool) -> None:
        self.habits = habits
        self.forget()

    def forget(self) -> None:
        names = [f"after your {throw}" for throw in THROWS] if self.habits else ["every round"]
        self.boxes = {name: dict.fromkeys(THROWS, 0.0) for name in names}
        self.open: str | None = None if self.habits else names[0]

    def __call__(self, game: RockPaperScissors, view: Throws) -> Distribution:
        return regret_matching(self.boxes[self.open] if self.open else dict.fromkeys(THROWS, 0))

    def watch(self, game: RockPaperScissors, mine: str, theirs: str) -> None:
        if self.open:
            regrets, scored = self.boxes[self.open], game.payoff(mine, theirs)
            for throw in THROWS:
                regrets[throw] += game.payoff(throw, theirs) - scored
        if self.habits:
            self.open = f"after your {theirs}"


class RockPaperScissorsBoard(RoundsBoard):
    """A match of so many `rounds`. With memory=True, the machine's regrets are on view."""

    game: RockPaperScissors
    title = "Rock-paper-scissors"
    opening = "Choose a throw. The machine cannot see it until it has made its own."
    offers_start, length = False, 30

    def __init__(
        self, game: Game, opponent: Opponents = None, *, memory: bool = False, **options: Any
    ) -> None:
        self.revealing = true_or_false("memory", memory)
        super().__init__(game, opponent, **options)

    def payoffs(self) -> Matrix:
        return [[self.game.payoff(mine, theirs) for theirs in THROWS] for mine in THROWS]

    def stock_opponents(self) -> dict[str, Player]:
        return {
            "habit spotter": RegretMatcher(habits=True),
            "regret matcher": RegretMatcher(habits=False),
            "random": random_player,
        }

    def rules(self) -> str:
        rules = "Rock blunts scissors, scissors cut paper, and paper wraps rock."
        return rules if self.game.rock == 1 else f"{rules} A win with rock pays {self.game.rock}."

    def text(self, view: Throws) -> str:
        score = _amount(sum(self._pays()))
        return f"After {len(self.rounds)} of {self.length} rounds, your score is {score}."

    @property
    def machine(self) -> RegretMatcher | None:
        player = self.opponents[self.opponent]
        return player if isinstance(player, RegretMatcher) else None

    def restart(self) -> None:
        if self.machine:
            self.machine.forget()
        super().restart()

    def record(self) -> tuple[str, str]:
        mine, theirs = self.match.state.throws
        if self.machine:
            self.machine.watch(self.game, theirs, mine)
        return mine, theirs

    def report(self, past: tuple[str, str]) -> str:
        mine, theirs = past
        told = f"You both play {mine}."
        if mine != theirs:
            won = BEATS[mine] == theirs
            told = f"Its {theirs} {VERBS[theirs]} your {mine}."
            told = f"Your {mine} {VERBS[mine]} its {theirs}." if won else told
        return f"Round {len(self.rounds)}: {told}"

    def ending(self) -> str:
        total = sum(self._pays())
        winner = "You win" if total > 0 else "The machine wins"
        return f"{winner} the match by {figure(abs(total))}." if total else "The match is drawn."

    def _pays(self) -> list[float]:
        return [float(self.game.payoff(*throws)) for throws in self.rounds]

    @classmethod
    def sketch(cls, game: RockPaperScissors, view: Throws) -> Html:
        return tag("p", "Neither player has seen the other’s throw.")

    def picture(self, view: Throws) -> Html:
        last = self.rounds[-1] if self.rounds else (None, None)
        hands = (
            div(side, tag("b", name), icon(throw))
            for name, throw, side in zip(("You", "Machine"), last, (None, "is-theirs"))
        )
        throws = map(self._throw, THROWS)
        results = ["won" if pay > 0 else "lost" if pay < 0 else "drawn" for pay in self._pays()]
        so_far = scoreline(results, self.length, "round")
        return join(div("mdp-rps-hands", hands), row(throws), so_far, note(self.text(view)))

    def _throw(self, throw: str) -> Html:
        price = self._hints.get(throw)
        face = icon(throw), capital(throw), price and tag("b", price)
        label = f"Play {throw}, worth {price}" if price else f"Play {throw}"
        return self.move_button(throw, face, cls="mdp-button mdp-rps-move", aria_label=label)

    def panels(self) -> Parts:
        yield (self.hinting or self.coaching) and not self.priced and note(UNREADABLE)
        yield self.revealing and self.machine and self._regrets(self.machine)

    def settings(self) -> Parts:
        if self.machine:
            yield Switch("revealing", "Show its regrets")
        yield from super().settings()

    def _regrets(self, machine: RegretMatcher) -> Html:
        lines = []
        for name, regrets in machine.boxes.items():
            odds = regret_matching(regrets)
            cells = (
                join(tag("b", _amount(regrets[t])), meter(odds[t], "is-theirs"), percent(odds[t]))
                for t in THROWS
            )
            now = machine.habits and name == machine.open
            lines.append([tag("mark", f"{capital(name)} (next)") if now else capital(name), *cells])
        key = "Its regret for not having made each throw, and the mix that follows."
        boxes = table("The machine’s regrets", ["Box", *map(capital, THROWS)], lines)
        return div("mdp-regrets", boxes, aside(key), data_key="regrets")
