"""A bead machine on the table: play it, look into its boxes, train it, and keep it."""

import json
from dataclasses import replace
from functools import partial
from typing import Any

from ..._support.arguments import brief, one_of, true_or_false
from ..._support.words import count
from ...boards.base.workshop import Trainable
from ...boards.hexapawn import HexapawnBoard
from ...boards.pieces.files import Filing
from ...boards.tictactoe import TicTacToeBoard
from ...chance import Seed
from ...game import Action, Player, State
from ...games.hexapawn import Hexapawn
from ...match import Match
from ...players import bead_files
from ...players.beads import BeadMachine
from ...players.simple import random_player
from ...players.solved import perfect
from ...solvers.evaluation.endings import ending_of
from ...ui import Choice, Json, Number, Parts, Switch, figure
from ...ui.html import Html, div
from . import panels as bead_panels
from .boxes import record, require_diagrams
from .panels import MOST_BEADS, MOST_REWARD, ORDINALS, TRAINERS

GAMES_A_TICK = 10


def play_beads(
    machine: BeadMachine,
    *,
    first: bool = True,
    boxes: bool = False,
    settings: bool = False,
    trainer: str = "random",
    seed: Seed = None,
) -> Any:
    """A board on which to play and train a machine for Hexapawn or tic-tac-toe.

    `first` is whether you start. With `boxes` its shelves start open, and with `settings` its
    beads and rewards do. `trainer` is "random", "perfect" or "machine". The board changes the
    machine that it is given.

    >>> board = play_beads(BeadMachine(Hexapawn()), boxes=True)
    >>> board.board.news
    'Your move.'
    """
    if not isinstance(machine, BeadMachine):
        raise TypeError(f"play_beads needs a BeadMachine(game), not {brief(machine)}")
    require_diagrams(machine.game)
    kind = HexapawnBeads if isinstance(machine.game, Hexapawn) else TicTacToeBeads
    board = kind(machine, first=first, seed=seed)
    board.trainer = one_of("trainer", trainer, TRAINERS)
    board.browsing = true_or_false("boxes", boxes)
    board.unfolded = true_or_false("settings", settings)
    return board.widget()


def like_new(machine: BeadMachine) -> BeadMachine:
    """A machine with the same settings, which has never played."""
    habits: dict[str, Any] = {"memory": machine.memory, "symmetry": machine.symmetry}
    habits |= machine.rewards
    return BeadMachine(machine.game, machine.beads, **habits)


def refill(machine: BeadMachine) -> int:
    """Give each empty box its starting beads again, and say how many boxes there were."""
    empty = [label for label, box in machine.boxes.items() if not any(box.values())]
    fresh = like_new(machine).boxes
    machine.boxes |= {label: fresh[label] for label in empty}
    return len(empty)


class BeadBoard(Trainable, Filing):
    """Goes round a game's own drawing, and adds the machine."""

    trainer = "random"
    noun, keepsake_name = "machine", "the trained machine"
    training_delay = 40
    browsing = False
    turn_shown = page = 0
    _endings: list[list[str]]  # by seat
    _rival: BeadMachine | None  # the second machine
    _priced: tuple[Any, float] | None  # the beads when the risk was last worked out, and the risk
    _saved: tuple[Any, Json] = None, None  # likewise for its keepsake

    def __init__(self, machine: BeadMachine, **options: Any) -> None:
        self.machine = machine
        self._forget_games()
        super().__init__(machine.game, {"matchbox": machine}, **options)

    @property
    def its_seat(self) -> int:
        return 1 - self.seat

    @property
    def endings(self) -> list[str]:
        """How each game has ended for the machine, in the seat that it has now."""
        return self._endings[self.its_seat]

    @property
    def _dead(self) -> bool:
        return self.machine.is_dead(self.its_seat)

    # Drawing.

    def picture(self, view: State) -> Html:
        opened = bead_panels.opened(self.machine, self.match, self.its_seat)
        return div("mdp-bead-table", super().picture(view), opened)

    def panels(self) -> Parts:
        yield from super().panels()
        yield self._dead and bead_panels.obituary(self.game, self.its_seat)
        trainer = self.control("trainer")
        yield bead_panels.training(trainer, self.to_train, self._dead, self.endings, self._risk())
        if self.browsing:
            yield bead_panels.shelves(self.machine, self.its_seat, self.turn_shown, self.page)

    def settings(self) -> Parts:
        yield Switch("browsing", "All the boxes")
        yield Choice("trainer", "Train it against", TRAINERS, restarts=False, place="own")
        yield from super().settings()
        group = "Starting beads for each move (a change resets the machine)"
        for n, beads in enumerate(bead_panels.starting_beads(self.machine)):
            rule = Number(f"beads{n}", f"{ORDINALS[n]} move", 1, MOST_BEADS, group=group)
            yield replace(rule, value=beads, apply=partial(self._set_beads, n))
        group = "Beads added for each move made"
        for ending, beads in self.machine.rewards.items():
            rule = Number(ending, f"After a {ending}", -MOST_REWARD, MOST_REWARD, group=group)
            yield replace(
                rule, value=beads, apply=partial(self._set_reward, ending), restarts=False
            )
        yield self.file_controls()

    def keepsake(self) -> Json:
        if self._saved[0] != (key := (self._beads(), dict(self.machine.rewards))):
            self._saved = key, json.loads(bead_files.dumps(self.machine))
        return [self._saved[1], list(map(list, self._endings))] if self.machine.games else None

    def resume(self, keepsake: Json) -> None:
        self.on_load(json.dumps(keepsake[0]))
        self._endings = list(map(list, keepsake[1]))

    def _beads(self) -> Any:
        return self.machine.games, [list(box.values()) for box in self.machine.boxes.values()]

    def _risk(self) -> str:
        """The exact answer. It takes a moment, so it is kept until the beads next change."""
        if self.to_train:
            return f"{count(self.to_train, 'game')} to go."
        key = self.its_seat, self._beads()
        if self._priced is None or self._priced[0] != key:
            self._priced = key, self.machine.risk(self.its_seat)
        return bead_panels.risk_in_words(self._priced[1])

    # Telling what happens.

    def narrate(self, s: State, action: Action) -> str:
        told = super().narrate(s, action)
        if self.game.turn(s) == self.seat or not self._box_before:
            return told
        beads = sum(self._box_before.values())
        if not beads:
            return f"The box is empty, so the machine gives up and plays at random. {told}"
        return f"{told[:-1]}, which had {count(self._box_before[action], 'bead')} out of {beads:,}."

    def ending(self) -> str:
        gained = sum(change.after - change.before for change in self.machine.changes)
        lesson = f"Beads {'added' if gained > 0 else 'taken away'}: {abs(gained)}."
        told = f"{super().ending()} {lesson if gained else 'The beads stay as they were.'}"
        return f"{told} The machine has died." if self._dead else told

    # The controls.

    def make(self, action: Action) -> None:
        super().make(action)
        self._keep_score()

    def reply(self) -> None:
        self._box_before = self.machine.box(self.match.state)
        super().reply()
        self._keep_score()

    def restart(self) -> None:
        self.to_train = self.turn_shown = self.page = 0
        super().restart()

    def on_train(self, games: str) -> None:
        self.to_train, self._began = int(games), len(self.endings)
        self.train()

    def on_stop(self) -> None:
        done = self.endings[self._began :]
        summary = f"In {count(len(done), 'game')} of training {record(done)}."
        self._start_again(f"{summary} It has died." if self._dead else summary)

    def on_reset(self) -> None:
        with self.shelving():
            self._become(like_new(self.machine))
        self._start_again("The machine is as good as new.")

    def on_refill(self) -> None:
        self._start_again(f"Refilled {count(refill(self.machine), 'empty box', 'empty boxes')}.")

    def on_turn(self, turn: str) -> None:
        self.turn_shown, self.page = int(turn), 0

    def on_page(self, step: str) -> None:
        self.page += int(step)

    def _set_beads(self, turn: int, n: int) -> None:
        beads = bead_panels.starting_beads(self.machine)
        self.machine.beads = (*beads[:turn], n, *beads[turn + 1 :])
        self._become(like_new(self.machine))
        self.remark = "The machine is as good as new."

    def _set_reward(self, ending: str, beads: int) -> None:
        self.machine.rewards[ending] = beads
        change = figure(beads, sign=True)
        self.remark = f"From now on, a {ending} changes each move’s beads by {change}."

    def on_save(self) -> None:
        self.save(
            f"{type(self.game).__name__.lower()}-machine.json", bead_files.dumps(self.machine)
        )

    def on_load(self, text: str) -> None:
        try:
            loaded = bead_files.loads(text, self.game, BeadMachine, "that file")
        except ValueError as error:
            raise self.unloadable(error) from None
        with self.shelving():
            self._become(loaded)
        self.remark = f"Loaded a machine that has played {count(loaded.games, 'game')}."
        self._start_again(self.remark)

    def train(self) -> None:
        """A few games, so that the page never waits long. The last stays on the table."""
        self.doubted, self.reviewing, self.news = None, False, "It is training."
        for _ in range(min(GAMES_A_TICK, self.to_train)):
            players = [self._sparring_partner()] * 2
            players[self.its_seat] = self.machine
            self.match = Match(self.game, players, self.rng).run()
            self._keep_score()
            self.to_train -= 1
            if not self.to_train or self._dead:
                return self.on_stop()

    def _sparring_partner(self) -> Player:
        if self.trainer != "machine":
            return perfect if self.trainer == "perfect" else random_player
        if self._rival is None:
            self._rival = BeadMachine(self.game)
        if self._rival.is_dead(self.seat):
            refill(self._rival)
        return self._rival

    def _keep_score(self) -> None:
        if self.match.over:
            self.endings.append(ending_of(self.match.scores[self.its_seat]))

    def _become(self, other: BeadMachine) -> None:
        vars(self.machine).update(vars(other))  # The notebook may hold this machine by name.
        self._forget_games()

    def _forget_games(self) -> None:
        self._endings = [[], []]
        self._rival = self._priced = None

    def _start_again(self, news: str) -> None:
        self.restart()
        self._carry_on([news])


class HexapawnBeads(BeadBoard, HexapawnBoard):
    title = "A bead machine that plays Hexapawn"


class TicTacToeBeads(BeadBoard, TicTacToeBoard):
    title = "MENACE, a bead machine that plays tic-tac-toe"
