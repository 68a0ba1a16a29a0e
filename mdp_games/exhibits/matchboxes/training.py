"""The coin machine in training, beside its learning curve."""

from collections.abc import Iterator
from typing import Any

from ..._support.arguments import whole_number
from ..._support.words import count, series
from ...boards.base.opponents import line_up
from ...chance import Seed, generator
from ...game import Game, Player, State
from ...games.nim import Nim
from ...match import train
from ...players.matchbox import Matchbox
from ...players.simple import random_player
from ...players.solved import coach, perfect
from ...solvers.evaluation.endings import ending_odds
from ...ui import SHARE, Chart, Choice, Moment, Parts, Stepper, percent, running_mean, up_to
from ...ui.html import Markup, note
from .stones import MOVES_TO, at_rest, machine_drawing, require_small

WINDOW = 10
SEATS = {"machine": 0, "opponent": 1, "alternate": None}


def always_one(game: Game, view: State) -> int:
    return 1


STOCK: dict[str, Player] = {
    "perfect": perfect,
    "random": random_player,
    "always 1": always_one,
    "coach": coach,
}


class Training(Stepper):
    """A new machine plays game after game. A run pauses at the moment that it is perfect.

    >>> board = Training(seed=1)
    >>> while not board.perfect_at:
    ...     board.advance()
    >>> board.skill[0], board.skill[-1]
    (0.25, 1.0)
    """

    title, verb = "Training the matchbox machine", "One game"
    starts = "machine"

    def __init__(
        self,
        game: Nim | None = None,
        opponent: Player | None = None,
        *,
        games: int = 60,
        seed: Seed = None,
    ) -> None:
        self.game = Nim() if game is None else game
        require_small(self.game)
        self.games, self.rng = whole_number("games", games, 1, 2000), generator(seed, "training")
        self.pace = max(20, min(450, 20_000 // self.games))
        self.opponents, self.opponent = line_up(opponent, STOCK)
        self.restart()

    def steps(self) -> Iterator[Moment]:
        self.machine = Matchbox(range(1, self.game.most + 1), self.rng.getrandbits(64))
        self.wins: list[bool] = []
        self.skill = [self._skill()]
        self.perfect_at: int | None = None
        yield Moment("The boxes are full. Play one game, or let it run.")
        for n in range(1, self.games + 1):
            news, last = f"Game {n}: the machine {self._play()}.", n == self.games
            if not self.perfect_at and self.machine.is_perfect(self.game):
                self.perfect_at, news = n, f"{news} It is now perfect!"
            elif last and not self.perfect_at:
                news += " Training is over, and it is still not perfect."
            yield Moment(news, last=last, pause=self.perfect_at == n)

    def _play(self) -> str:
        seat = SEATS[self.starts]
        seat = len(self.wins) % 2 if seat is None else seat
        opponent = self.opponents[self.opponent]
        record = train(self.game, self.machine, opponent, 1, self.rng, seat=seat)
        self.wins.append(record.scores[0] > 0)
        self.skill.append(self._skill())
        gone = [
            f"“take {event.move}” from box {event.box.coins}"
            for event in self.machine.events
            if MOVES_TO.get(event.what) == "out"
        ]
        return f"{'wins' if self.wins[-1] else 'loses'}, and throws out {series(gone)}"

    def _skill(self) -> float:
        """Its exact chance of beating a perfect player, from the seat that ought to win."""
        player = self.machine.strategy
        return max(ending_odds(self.game, player, seat, perfect)["win"] for seat in (0, 1))

    def picture(self, shown: None) -> Markup:
        played, won = len(self.wins), sum(self.wins)
        tally = f"{count(played, 'game')}: {won} won, {played - won} lost"
        if self.perfect_at:
            tally += f". Perfect since game {self.perfect_at}"
        return machine_drawing(at_rest(self.game, self.machine), slots=False), note(tally)

    def settings(self) -> Parts:
        starters = {"machine": "Machine", "opponent": "Opponent", "alternate": "Take turns"}
        yield Choice("opponent", "Opponent", self.opponents.keys(), place="front")
        yield Choice("starts", "Who starts", starters)

    def panels(self) -> Parts:
        curves: dict[str, Any] = {
            "Skill: its chance against perfect play": list(enumerate(self.skill)),
            f"Share of the last {WINDOW} games won": running_mean(self.wins, WINDOW),
        }
        first, now = percent(self.skill[0]), percent(self.skill[-1])
        finding = f"Its skill began at {first} and is now {now}."
        moments = {"perfect": self.perfect_at} if self.perfect_at else {}
        played = up_to("games played", self.games)
        yield Chart(finding, played, SHARE, curves, moments=moments).html()
