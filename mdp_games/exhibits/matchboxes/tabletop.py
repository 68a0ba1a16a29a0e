"""Playing the coin machine by hand, with every movement of a stone shown and explained."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from ..._support.words import does
from ...boards.nim import NimBoard
from ...boards.pieces.coins import coins
from ...chance import Seed, generator
from ...game import Action, Player
from ...games.nim import Nim, Pile
from ...match import Match
from ...players.matchbox import Matchbox
from ...ui import Choice, Moment, Parts, Stepper
from ...ui.html import Html, Markup, button, div, join, note, primary
from .stones import Places, after, at_rest, machine_drawing, require_small, why

PACES = {"steps": None, "steady": 1900, "quick": 350}


class Beat(NamedTuple):
    """The table at one moment, and the sentence that goes with it."""

    sentence: str
    places: Places
    state: Pile
    open_box: int | None = None


def beats_of(match: Match, machine: Matchbox, seen: int, places: Places, who: str) -> list[Beat]:
    """The latest move of a match, spread out: `seen` of the machine's events came before it."""
    events = machine.events[seen:]
    # The machine's own drawing ends with the stone that it plays; the rest comes after the move.
    played = [i + 1 for i, event in enumerate(events) if event.what in ("remembered", "random")]
    cut = max(played, default=0)
    beats, state = [], match.states[-2]
    for event in [*events[:cut], None, *events[cut:]]:
        if event:
            places = after(places, event)
            beats.append(Beat(why(event), places, state, event.box.coins))
        else:
            state = match.state
            beats.append(Beat(_latest_move(match, machine, who), places, state))
    return beats


def _latest_move(match: Match, machine: Matchbox, who: str) -> str:
    seat, take = match.history[-1]
    mover = "the machine" if match.players[seat] is machine else who
    told = does(mover, match.game.describe(match.states[-2], take)).removesuffix(".")
    if not match.over:
        return f"{told}, leaving {match.state.coins}."
    verb = "win" if match.scores[seat] > 0 else "lose"
    return f"{told}, the last, and {verb if mover == 'you' else verb + 's'}."


class Tabletop(NimBoard):
    """The reader against the coin machine, which keeps what it learns from game to game.

    >>> table = Tabletop(seed=1)
    >>> for action in "move:0", "tick":
    ...     _ = table.click(action)
    >>> table.news[:23]
    'The machine opens box 4'
    """

    title = "You against the matchbox machine"

    def __init__(self, game: Nim | None = None, *, first: bool = True, seed: Seed = None) -> None:
        game = Nim() if game is None else game
        require_small(game)
        self.pace, self.seeds = "steady", generator(seed, "tabletop")
        self._build_machine(game)
        super().__init__(game, first=first, seed=seed)
        if not first:  # It would be a pity to move before the reader is looking.
            self.started, self.news = False, "The machine moves first. Press Start."

    def _build_machine(self, game: Nim) -> None:
        self.machine = Matchbox(range(1, game.most + 1), self.seeds.getrandbits(64))
        self.results: list[bool] = []  # whether the reader won each game
        self.coming: list[Beat] = []

    def stock_opponents(self) -> dict[str, Player]:
        return {"matchbox": self.machine}

    @property
    def view(self) -> Pile:
        return self.game.view(self.shown.state, self.seat)

    @property
    def choices(self) -> list[Action]:
        return [] if self.coming else super().choices

    @property
    def over(self) -> bool:
        return self.match.over and not self.coming

    @property
    def _machine_is_busy(self) -> bool:
        return not (self.over or self.choices)

    @property
    def delay(self) -> int | None:
        return PACES[self.pace] if self.started and self._machine_is_busy else None

    def picture(self, view: Pile) -> Html:
        won = sum(self.results)
        tally = f"Games won: you {won}, the machine {len(self.results) - won}"
        return join(
            machine_drawing(self.shown.places, self.shown.open_box),
            div("mdp-beside-machine", super().picture(view)),
            note(tally),
        )

    def buttons(self) -> list[Any]:
        if self._machine_is_busy and (self.pace == "steps" or not self.started):
            return [
                primary("Next step" if self.started else "Start", "next", data_key="next"),
                button("New game", "new", data_key="new"),
            ]
        return super().buttons()

    def settings(self) -> Parts:
        yield from super().settings()
        paces = {"steps": "Wait for me", "steady": "Steady", "quick": "Quick"}
        yield Choice("pace", "The machine’s pace", paces, restarts=False)
        yield button("Refill the boxes", "refill")

    def restart(self) -> None:
        if self.coming and self.match.over:  # The machine was still clearing up after that game.
            self.results.append(self.match.scores[self.seat] > 0)
        self.started, self.coming = True, []
        self.shown = Beat("", at_rest(self.game, self.machine), self.game.start)
        super().restart()

    def make(self, action: Action) -> None:
        self._spread(lambda: self.match.move(action))
        self._show_next()

    def on_tick(self) -> None:
        self.started = True
        if not self.coming:
            self._spread(self.match.step)
        self._show_next()

    on_next = on_tick

    def _spread(self, move: Any) -> None:
        seen = len(self.machine.events)
        move()
        self.coming = beats_of(self.match, self.machine, seen, self.shown.places, "you")

    def _show_next(self) -> None:
        self.shown, self.doubted = self.coming.pop(0), None
        self.news = f"{self.shown.sentence} Your move." if self.choices else self.shown.sentence
        if self.over:
            self.results.append(self.match.scores[self.seat] > 0)
            if self.machine.is_perfect(self.game):
                self.news += " The machine is now perfect: it wins every game that can be won."

    def on_refill(self) -> None:
        self._build_machine(self.game)
        self.opponents = self.stock_opponents()
        self.restart()


class ScriptedDraws(Random):
    """In place of luck, the stones that a worked example says are drawn."""

    def __init__(self, stones: Iterable[int]) -> None:
        self.stones = list(stones)

    def choice(self, box: Any) -> Any:
        return box[box.index(self.stones.pop(0))]


class WorkedGames(Stepper):
    """Three games against Alice, who always takes one coin, in which every rule comes up.

    >>> games = WorkedGames()
    >>> _ = games.click("step")
    >>> games.news
    'Alice takes 1 coin, leaving 4.'
    """

    title = "The worked games, step by step"
    pace = 2400
    GAMES = (("Alice", [2, 1]), ("The machine", [1, 2]), ("Alice", [2, 2, 1]))

    def __init__(self) -> None:
        game, machine = Nim(), Matchbox((1, 2))
        self.beats: list[tuple[int, Beat]] = []
        for number, (starter, draws) in enumerate(self.GAMES, 1):
            machine.rng = ScriptedDraws(draws)
            players: list[Player] = [lambda game, view: 1, machine]
            match = Match(game, players if starter == "Alice" else players[::-1])
            beats = [Beat(f"Game {number}. {starter} starts.", at_rest(game, machine), game.start)]
            while not match.over:
                seen = len(machine.events)
                beats += beats_of(match.step(), machine, seen, beats[-1].places, "Alice")
            self.beats += [(number, beat) for beat in beats]
        self.restart()

    def steps(self, start: int = 0) -> Iterator[Moment]:
        for at in range(start, len(self.beats)):
            yield Moment(self.beats[at][1].sentence, at, last=at == len(self.beats) - 1)

    def actions(self) -> Parts:
        return *super().actions(), button("Back", "back" if self.shown else None)

    def on_back(self) -> None:
        self.follow(self.steps(self.shown - 1))

    def picture(self, at: int) -> Markup:
        number, beat = self.beats[at]
        pile = div("mdp-worked-pile", coins(beat.state.coins))
        tally = note(f"Game {number} of {len(self.GAMES)}. Coins left: {beat.state.coins}")
        return machine_drawing(beat.places, beat.open_box), pile, tally
