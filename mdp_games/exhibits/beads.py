"""A bead machine on the table: play it, look into its boxes, train it, and keep it."""

from typing import Any

from ..arguments import brief, true_or_false
from ..boards.board import Refused, typed_number
from ..boards.game_board import GameBoard
from ..boards.hexapawn import HexapawnBoard
from ..boards.html import Html, button, choice, field, join, number, primary, row, tag, toggle
from ..boards.tictactoe import TicTacToeBoard
from ..chance import Seed
from ..game import Action, Player, State
from ..games.hexapawn import Hexapawn
from ..match import Match
from ..players.beads import BeadMachine
from ..players.simple import random_player
from ..players.solved import perfect
from ..solvers.moves import prospects
from ..words import capital, count
from .bead_boxes import matchbox, require_diagrams, results_chart, shelf, total

TRAINERS = {"random": "Random", "perfect": "Perfect", "machine": "A second machine"}
SESSIONS = 10, 100, 500  # games
GAMES_A_TICK, TICK_DELAY = 10, 40
BOXES_A_PAGE = 24
MOST_BEADS, MOST_REWARD = 99, 20  # that the reader can ask for
ORDINALS = "1st", "2nd", "3rd", "4th"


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
    """
    if not isinstance(machine, BeadMachine):
        raise TypeError(f"play_beads needs a BeadMachine(game), not {brief(machine)}")
    require_diagrams(machine.game)
    if trainer not in TRAINERS:
        raise ValueError(f"trainer must be one of {list(TRAINERS)}, not {brief(trainer)}")
    kind = HexapawnBeads if isinstance(machine.game, Hexapawn) else TicTacToeBeads
    board = kind(machine, first=first, seed=seed)
    board.trainer = trainer
    board.browsing = true_or_false("boxes", boxes)
    board.adjusting = true_or_false("settings", settings)
    return board.widget()


class BeadBoard(GameBoard):
    """Goes round a game's own drawing, and adds the machine."""

    trainer = "random"
    browsing = adjusting = False
    turn_shown = page = 0
    _rival: BeadMachine | None  # the second machine
    _priced: tuple[Any, float] | None  # the beads when the risk was last worked out, and the risk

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
    def delay(self) -> int | None:
        return TICK_DELAY if self.to_train else super().delay

    @property
    def over(self) -> bool:
        return self.match.over and not self.to_train

    # Drawing.

    def picture(self, view: State) -> Html:
        return tag("div", super().picture(view), self._opened(), cls="mdp-bead-table")

    def draw(self) -> Html:
        return join(
            super().draw(),
            self._obituary(),
            tag("div", self._training(), cls="mdp-bead-panel", data_key="training"),
            self.browsing and tag("div", self._shelves(), cls="mdp-bead-panel", data_key="shelves"),
            self.adjusting and tag("div", self._dials(), cls="mdp-bead-panel", data_key="dials"),
        )

    def _opened(self) -> Html:
        """The boxes used in this game, each turned to match the board as it then stood."""
        changes = {change.view: change for change in self.machine.changes}
        moves = [action for _, action in self.match.history] + [None]
        boxes = []
        for s, move in zip(self.match.states, moves):
            if self.game.turn(s) == self.its_seat and (beads := self.machine.box(s)):
                caption, drawn = total(beads), move if beads.get(move) else None
                if (change := changes.get(s)) and change.before != change.after:
                    caption, drawn = f"{change.before:,} → {change.after:,}", move
                boxes.append(matchbox(self.game, s, beads, caption, drawn))
        note = "Boxes opened in this game" if boxes else "No box has been opened in this game"
        return tag(
            "div", tag("p", note, cls="mdp-tally"), shelf(note, boxes), cls="mdp-bead-opened"
        )

    def _buttons(self) -> list[Any]:
        new = (primary if self.over else button)("New game", "new", data_key="new")
        review = self.over and toggle("Review the game", "review", self.reviewing)
        return [new, toggle("Coach’s warnings", "coaching", self.coaching), review]

    def _seating(self) -> Any:
        starters = {"you": "You", "opponent": "The machine"}
        return choice("Who starts", "first", starters, "you" if self.first else "opponent")

    def settings(self) -> Any:
        return row(
            toggle("All the boxes", "browse", self.browsing),
            toggle("Beads, rewards and saving", "adjust", self.adjusting),
        )

    def _obituary(self) -> Html | None:
        if not self.machine.is_dead(self.its_seat):
            return None
        why = (
            "A box for its first move has lost its last bead. Only a bead that is drawn can earn "
            "more, so that box will stay empty, and games that begin there teach it nothing. "
        )
        doomed = self.its_seat == 0 and set(prospects(self.game, self.game.start).values()) == {
            "loss"
        }
        cure = "More beads for its first move, or a gentler opponent, would give it time to learn."
        if doomed:
            cure = "Every first move loses to best play, so this may happen again."
        notice = tag("p", tag("strong", "The machine has died. "), why, cure)
        refill = primary("Refill the empty boxes", "refill")
        return tag("div", notice, refill, cls="mdp-bead-notice", data_key="obituary")

    def _training(self) -> Html:
        able = not self.to_train and not self.machine.is_dead(self.its_seat)
        sessions = (button(f"Train {n}", f"train:{n}" if able else None) for n in SESSIONS)
        stop = button(
            "Stop", "stop" if self.to_train else None, data_focus=bool(self.to_train) or None
        )
        won, drawn, lost = map(self.endings.count, ("win", "draw", "loss"))
        tally = f"The machine has won {won:,}, drawn {drawn:,} and lost {lost:,}."
        return join(
            row(choice("Train it against", "trainer", TRAINERS, self.trainer)),
            row(sessions, stop, button("Reset", "reset", data_focus=True)),
            tag("p", tally, " ", self._risk(), cls="mdp-tally mdp-bead-tally"),
            results_chart(self.endings) if self.endings else None,
        )

    def _risk(self) -> str:
        """The exact answer. It takes a moment, so it is kept until the beads next change."""
        if self.to_train:
            return f"{count(self.to_train, 'game')} to go."
        key = self.its_seat, [list(box.values()) for box in self.machine.boxes.values()]
        if self._priced is None or self._priced[0] != key:
            self._priced = key, self.machine.risk(self.its_seat)
        if not (risk := self._priced[1]):
            return "Nobody can beat it now."
        share = (
            "under 1%" if risk < 0.01 else "over 99%" if 0.99 < risk < 1 - 1e-9 else f"{risk:.0%}"
        )
        return f"Someone who knew its beads could beat it {share} of the time."

    def _shelves(self) -> Html:
        turns = self.machine.turns[self.its_seat]
        every = [name for turn in turns for name in turn]
        heading = tag("p", f"Its {len(every)} boxes", cls="mdp-prompt")
        if len(every) <= BOXES_A_PAGE:
            return join(heading, self._shelf(every))
        names = turns[self.turn_shown]
        captions = {n: f"{ORDINALS[n]} ({len(turn)})" for n, turn in enumerate(turns)}
        start, end = self.page * BOXES_A_PAGE, min((self.page + 1) * BOXES_A_PAGE, len(names))
        pages = len(names) > BOXES_A_PAGE and row(
            button("Earlier", "page:-1" if start else None),
            tag("span", f"{start + 1} to {end}", cls="mdp-bead-page"),
            button("Later", "page:1" if end < len(names) else None),
        )
        turn = row(choice("For its move", "turn", captions, self.turn_shown))
        return join(heading, turn, self._shelf(names[start:end]), pages)

    def _shelf(self, names: list[State]) -> Html:
        boxes = ((name, self.machine.boxes[name]) for name in names)
        return shelf("Boxes", (matchbox(self.game, name, box, total(box)) for name, box in boxes))

    def _dials(self) -> Html:
        beads = (
            number(f"{ORDINALS[n]} move", f"beads:{n}", beads, 1, MOST_BEADS)
            for n, beads in enumerate(self._starting_beads())
        )
        rewards = (
            number(f"After a {ending}", f"reward:{ending}", beads, -MOST_REWARD, MOST_REWARD)
            for ending, beads in self.machine.rewards.items()
        )
        load = field("Load a saved machine", "load", None, "file", accept=".json")
        return join(
            tag("p", "Starting beads for each move (a change resets the machine)", cls="mdp-tally"),
            row(beads),
            tag("p", "Beads added for each move made", cls="mdp-tally"),
            row(rewards),
            row(button("Save this machine", "save"), load),
        )

    def _starting_beads(self) -> list[int]:
        beads, turns = self.machine.beads, max(map(len, self.machine.turns))
        return [beads[min(n, len(beads) - 1)] for n in range(turns)]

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
        died = " The machine has died." * self.machine.is_dead(self.its_seat)
        return f"{super().ending()} {lesson if gained else 'The beads stay as they were.'}{died}"

    # The controls.

    def make(self, action: Action) -> None:
        super().make(action)
        self._keep_score()

    def on_tick(self) -> None:
        if self.to_train:
            self._train()
        else:
            self._box_before = self.machine.box(self.match.state)
            super().on_tick()
            self._keep_score()

    def on_new(self) -> None:
        self.to_train = 0
        super().on_new()

    def on_first(self, who: str) -> None:
        self.turn_shown = self.page = 0
        super().on_first(who)

    def on_trainer(self, name: str) -> None:
        self.trainer = name

    def on_train(self, games: str) -> None:
        self.to_train, self._began = int(games), len(self.endings)
        self._train()

    def on_stop(self) -> None:
        done = self.endings[self._began :]
        summary = (
            f"In {count(len(done), 'game')} of training the machine won {done.count('win')}, "
            f"drew {done.count('draw')} and lost {done.count('loss')}."
        )
        self._start_again(summary + " It has died." * self.machine.is_dead(self.its_seat))

    def on_reset(self) -> None:
        self.machine.reset()
        self._forget_games()
        self._start_again("The machine is as good as new.")

    def on_refill(self) -> None:
        self._start_again(f"Refilled {count(self.machine.refill(), 'empty box', 'empty boxes')}.")

    def on_browse(self) -> None:
        self.browsing = not self.browsing

    def on_adjust(self) -> None:
        self.adjusting = not self.adjusting

    def on_turn(self, turn: str) -> None:
        self.turn_shown, self.page = int(turn), 0

    def on_page(self, step: str) -> None:
        self.page += int(step)

    def on_beads(self, turn: str, text: str) -> None:
        beads = self._starting_beads()
        beads[int(turn)] = typed_number(text, "The number of starting beads", 1, MOST_BEADS)
        self.machine.beads = tuple(beads)
        self.on_reset()

    def on_reward(self, ending: str, text: str) -> None:
        beads = typed_number(text, f"The change after a {ending}", -MOST_REWARD, MOST_REWARD)
        self.machine.rewards[ending] = beads
        self.news = f"From now on, a {ending} changes each move’s beads by {beads:+}."

    def on_save(self) -> None:
        name = f"{type(self.game).__name__.lower()}-machine.json"
        self.offer_download(name, self.machine.dumps())
        self.news = f"Your browser is saving the machine as {name}."

    def on_load(self, text: str) -> None:
        try:
            loaded = BeadMachine.loads(text, self.game, "that file")
        except ValueError as error:
            raise Refused(f"{capital(str(error)).rstrip('.')}. Nothing has changed.") from None
        vars(self.machine).update(vars(loaded))  # The notebook may hold this machine by name.
        self._forget_games()
        self.turn_shown = self.page = 0
        self._start_again(f"Loaded a machine that has played {count(loaded.games, 'game')}.")

    def _train(self) -> None:
        """A few games, so that the page never waits long. The last stays on the table."""
        self.doubted, self.reviewing, self.news = None, False, "Training…"
        for _ in range(min(GAMES_A_TICK, self.to_train)):
            players = [self._sparring_partner()] * 2
            players[self.its_seat] = self.machine
            self.match = Match(self.game, players, self.rng).run()
            self._keep_score()
            self.to_train -= 1
            if not self.to_train or self.machine.is_dead(self.its_seat):
                return self.on_stop()

    def _sparring_partner(self) -> Player:
        if self.trainer != "machine":
            return perfect if self.trainer == "perfect" else random_player
        self._rival = self._rival or BeadMachine(self.game)
        if self._rival.is_dead(self.seat):
            self._rival.refill()
        return self._rival

    def _keep_score(self) -> None:
        if self.match.over:
            score = self.match.scores[self.its_seat]
            self.endings.append("win" if score > 0 else "loss" if score < 0 else "draw")

    def _forget_games(self) -> None:
        self._endings: list[list[str]] = [[], []]
        self._rival = self._priced = None

    def _start_again(self, news: str) -> None:
        self.on_new()
        self._carry_on([news])


class HexapawnBeads(BeadBoard, HexapawnBoard):
    title = "A bead machine that plays Hexapawn"


class TicTacToeBeads(BeadBoard, TicTacToeBoard):
    title = "MENACE, a bead machine that plays tic-tac-toe"
