"""A reader against the computer, in any game. Each drawing is a subclass of this board."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ..._support import storage
from ..._support.arguments import true_or_false
from ..._support.words import capital, does, series
from ...chance import Seed, generator
from ...game import CHANCE, Action, Game, Player, State, gives, has_secrets, require_game
from ...match import Match, learns
from ...mdp.one_player import Solitaire
from ...players.matchbox import Matchbox
from ...players.simple import random_player
from ...players.solved import coach, perfect
from ...ui import Choice, Json, Parts, Refused, figure
from ...ui.graph import Node
from ...ui.html import Html, Markup, button, div, join, note, primary, row, tag
from . import plain
from .coaching import Coaching
from .opponents import Opponents, line_up

REPLY_DELAY, CHANCE_DELAY = 700, 450  # long enough to see your own move land
GUESSING = "With the game unsolved, your opponent has to guess."


class GameBoard(Coaching):
    """By default it shows the state's fields, and a button for each move.

    A drawing overrides `picture`, and draws its moves with `move_button` or `piece`. It may also
    override `settings`, the other methods of the first section below, and the coach's words.
    """

    offers_undo = True
    offers_start = True  # False if both choose at once, so that the order is of no account
    restart_caption = "New game"
    graph_style = "dot", ""  # the Graphviz engine and settings that suit the game's graph
    worth_keeping = 4  # moves; a shorter game is not kept through a reload

    doubted: tuple[Action] | None  # the move that the coach has queried
    stuck: bool  # the opponent has failed to move

    def __init__(
        self,
        game: Game,
        opponent: Opponents = None,
        *,
        first: bool = True,
        coach: bool | None = None,
        hints: bool = False,
        seed: Seed = None,
    ) -> None:
        require_game(game)
        self.game, self.rng = game, generator(seed, "board")
        self.first = true_or_false("first", first) or not self.offers_start
        self._take_seat()
        self.is_solved = self.solved()
        self.opponents, self.opponent = self._line_up(opponent)
        if not self.is_solved:
            self.is_solved = self.solved_otherwise(asked=bool(coach or hints))
        self.coaching = self._is_coach() if coach is None else true_or_false("coach", coach)
        self.hinting = true_or_false("hints", hints)
        if (self.coaching or hints) and not self.is_solved:
            why = self.has_studied and self.study.refusal
            why = why or "this game is too large to solve here"
            raise ValueError(f"there is no coach: {why}. To play, use coach=False and hints=False")
        self.restart()

    # What a drawing overrides.

    @property
    def title(self) -> str:  # type: ignore[override]
        return type(getattr(self.game, "mdp", self.game)).__name__

    def picture(self, view: State) -> Html:
        """The position, as the reader's seat sees it."""
        state = self.sketch(self.game, view), plain.last_throw(self.match, self.seat)
        if self.game.seats == 1:
            standing = f"Your score is {figure(self.match.scores[0])}."
        else:
            standing = f"You are seat {self.seat}."
        places = self._slots if self._slots.keys() >= self._numbers.keys() else self._numbers
        moves = row(map(self._plain_button, places), cls="mdp-plain-moves")
        return div(
            "mdp-plain",
            div("mdp-plain-state", state),
            self._finale() if self.over else (note(standing), moves),
        )

    @cached_property
    def _slots(self) -> dict[Action, str]:
        return plain.slots(self.game)

    def _plain_button(self, move: Action) -> Html:
        if move not in self._numbers:
            return button(self._slots[move], None)
        label, hint = capital(self.game.describe(self.view, move)), self._hints.get(move)
        return self.move_button(
            move, join(label, " ", hint and tag("small", hint)), aria_label=None
        )

    def _finale(self) -> Html:
        scores = self.match.scores
        mine, rest = scores[self.seat], scores[: self.seat] + scores[self.seat + 1 :]
        if self._has_no_winner:
            return tag("p", f"Final score: {figure(mine)}", cls="mdp-finale is-win")
        end = "loss" if mine < max(rest) else "win" if mine > min(rest) else "draw"
        words = {"win": "★ You win", "loss": "You lose", "draw": "A draw"}[end]
        points = abs(mine) not in (0, 1) and f", with a score of {figure(mine)}"
        return tag("p", words, points, cls=["mdp-finale", f"is-{end}"])

    @classmethod
    def sketch(cls, game: Any, view: State) -> Html:
        """A position with nothing to click, as a checker shows its counterexample."""
        if gives(game, "picture"):
            return tag("p", str(game.picture(view)), cls="mdp-own-picture")
        return plain.fields_drawn(view)

    @classmethod
    def node(cls, game: Any, view: State) -> Node:
        """A position as a node of the game's graph."""
        return plain.fields_as_node(view)

    def text(self, view: State) -> str:
        """The position, for a terminal."""
        if gives(self.game, "picture"):
            return str(self.game.picture(view))
        fields = plain.fields_of(view).items()
        return "\n".join(f"  {name}: {plain.spoken(value)}" for name, value in fields)

    def spoken_rules(self) -> str:
        """The rules, for a terminal."""
        return self.rules()

    def prompt(self) -> str:
        """What a terminal asks, if moves have a notation. Otherwise it lists them."""
        return ""

    def understand(self, text: str) -> Action:
        """The move typed at the `prompt`. The ValueError for anything else is the answer."""
        raise NotImplementedError

    def stock_opponents(self) -> dict[str, Player]:
        if not self.is_solved:
            return {"random": random_player}
        stock: dict[str, Player] = {"random": random_player, "perfect": perfect, "coach": coach}
        if not self.study.pricer.sure:
            return stock
        return stock | {"matchbox": Matchbox(seed=self.rng.getrandbits(64))}

    def narrate(self, s: State, action: Action) -> str:
        """A move as a sentence. A game with secrets must keep them out of it."""
        game, seat = self.game, self.game.turn(s)
        may_be_secret = seat != self.seat and self._has_secrets
        if may_be_secret and not plain.is_public(game, s, action, self.seat):
            mover = seat if seat == CHANCE else self.name(seat)
            return f"{capital(mover)} {plain.glimpse(game, s, action, self.seat)}."
        if seat == CHANCE:
            return plain.chance_in_words(game, s, action)
        return does(self.name(seat), game.describe(s, action))

    def pause(self) -> int:
        """Milliseconds before the dice or the opponent move."""
        return CHANCE_DELAY if self.game.turn(self.match.state) == CHANCE else REPLY_DELAY

    def ending(self) -> str:
        scores = self.match.scores
        if self._has_no_winner:
            told = (f"{capital(self.name(i))} scored {figure(x)}." for i, x in enumerate(scores))
            return " ".join(["The game is over.", *told])
        winners = [self.name(seat) for seat, score in enumerate(scores) if score == max(scores)]
        if len(winners) == len(scores):
            return "It is a draw."
        if winners[1:]:
            return f"{capital(series(winners))} share the win."
        return "You win!" if winners == ["you"] else f"{capital(winners[0])} wins."

    @property
    def _has_no_winner(self) -> bool:
        """Whether the reader has played for their own score, and not for the lead."""
        scores = set(self.match.scores)
        is_a_result = scores == {0} or (len(scores) > 1 and scores <= {-1, 0, 1})
        return self.game.seats == 1 or (self.reads_opponent and not is_a_result)

    # What a drawing uses.

    @property
    def choices(self) -> list[Action]:
        """The moves that the reader may make just now."""
        return list(self.game.actions(self.view)) if self.match.waiting else []

    def name(self, seat: int) -> str:
        if seat == self.seat:
            return "you"
        if self.game.seats > 2:
            return f"seat {seat}"
        return {"coach": "the coach", "matchbox": "the machine"}.get(self.opponent, "the computer")

    def move_button(self, move: Action, content: Markup = None, **attributes: Any) -> Html:
        """A button that makes a move. It is disabled if the move cannot be made just now."""
        if move not in self._numbers:
            return button(content, None, **attributes)
        if self.doubted == (move,):
            attributes["cls"] = [attributes.get("cls", "mdp-button"), "is-doubted"]
        label = capital(self.game.describe(self.view, move))
        self._undrawn.pop(move, None)
        named = {"aria_label": label} if content is not None else {}
        action = f"move:{self._numbers[move]}"
        usual = {"data_means": label, "data_focus": self.doubted is None or None, **named}
        return button(content or label, action, **usual | attributes)

    def piece(
        self, move: Action, content: Markup, cls: Sequence[Any] = (), **attributes: Any
    ) -> Html:
        """A move's button that is part of the picture. It is mere scenery unless it can be made."""
        if move not in self._numbers:
            attributes |= {"aria_hidden": True, "aria_label": None, "data_preview": None}
        return self.move_button(move, content, cls=list(cls), **attributes)

    # The scene.

    @property
    def over(self) -> bool:
        return self.match.over

    @property
    def delay(self) -> int | None:
        return self.pause() if self._reply_is_due else 1 if self.studying else None

    @property
    def _reply_is_due(self) -> bool:
        idle = self.match.over or self.match.waiting or self.stuck
        return not idle and not (self._needs_prices and self.studying)

    @property
    def _needs_prices(self) -> bool:
        """Whether the player to move cannot do so until the game is solved."""
        seat = self.game.turn(self.match.state)
        informed = seat != CHANCE and self.match.players[seat] in self._informed
        return informed and self.is_solved and not self.study.done

    def stage(self) -> Markup:
        self._numbers = {move: i for i, move in enumerate(self.choices)}
        self._undrawn, self._hints = dict(self._numbers), self.hints()
        picture = self.picture(self.view)
        others = [self.move_button(move) for move in list(self._undrawn)]
        return picture, bool(others) and row(others)

    def actions(self) -> Parts:
        return self._question() if self.doubted else self.buttons()

    def _question(self) -> list[Html]:
        return [
            primary("Choose again", "retract"),
            button("Why?", "why", data_key="why"),
            button("Yes, I am sure", "confirm", data_key="confirm"),
        ]

    def buttons(self) -> list[Any]:
        undo = button("Undo", "undo" if self.can_undo() else None, data_key="undo")
        offered = self.offers_undo and not self._learning
        return [self.restart_button(self.restart_caption, "new"), offered and undo]

    def can_review(self) -> bool:
        """An MDP may never end."""
        return self.over or isinstance(self.game, Solitaire)

    def settings(self) -> Parts:
        yield from super().settings()
        if len(self.opponents) > 1 and self.game.seats > 1:
            yield Choice("opponent", "Opponent", self.opponents.keys(), apply=self._face)
        if self.game.seats > 1 and self.offers_start:
            yield Choice("first", "Who starts", {True: "You", False: "Opponent"})

    def keepsake(self) -> Json:
        if self.over or self._learning or len(self.match.history) < self.worth_keeping:
            return None
        try:
            return [storage.encode(action) for _, action in self.match.history]
        except TypeError:  # A reader's game may have moves that cannot be written down.
            return None

    def resume(self, keepsake: Json) -> None:
        for action in keepsake[len(self.match.history) :]:
            self.match.move(storage.decode(action))
        self._carry_on(["Your game is as you left it."])

    def can_undo(self) -> bool:
        """Undoing is unfair once dice are rolled, a secret is out or a learner has watched."""
        movers = [seat for seat, _ in self.match.history]
        unfair = CHANCE in movers or self._learning or self._has_secrets
        return self.seat in movers and not unfair

    @property
    def _has_secrets(self) -> bool:
        return has_secrets(self.game)

    @property
    def _learning(self) -> bool:
        return any(map(learns, self.match.players))

    # The controls.

    def on_new(self) -> None:
        with self.shelving():
            self.restart()

    def _take_seat(self) -> None:
        self.seat = 0 if self.first else self.game.seats - 1

    def restart(self) -> None:
        self._take_seat()
        opponent = self.opponents[self.opponent]
        players = [None if i == self.seat else opponent for i in range(self.game.seats)]
        self.match = Match(self.game, players, self.rng)
        self._carry_on([])

    def on_move(self, index: str) -> None:
        self.attempt(self.choices[int(index)])

    def attempt(self, action: Action) -> None:
        """Make the reader's move, unless the coach has a question first."""
        if self.coaching and (question := self.warning(action)):
            self.doubted, self.news = (action,), question
        else:
            self.make(action)

    def make(self, action: Action) -> None:
        told = self.narrate(self.match.state, action)
        self.match.move(action)
        self._carry_on([told])

    def on_tick(self) -> None:
        if self.studying and not self._reply_is_due:
            self.study.work()
        else:
            self.reply()

    def reply(self) -> None:
        """Let the dice, or the opponent, move."""
        s = self.match.state
        if self._needs_prices:
            self.match.move(self.rng.choice(list(self.game.actions(s))))
            self.told.append(GUESSING)
        else:
            self.step()
        self._carry_on([*self.told, self.narrate(s, self.match.history[-1].action)])

    def step(self) -> State:
        """The match's next move. The opponent may be a reader's own unfinished function."""
        try:
            return self.match.step().state
        except ValueError as error:
            self.stuck = True
            raise Refused(capital(str(error))) from error

    def on_confirm(self) -> None:
        if self.doubted:
            self.make(*self.doubted)

    def on_retract(self) -> None:
        self._carry_on([])

    def on_why(self) -> None:
        if self.doubted:
            self.news = self.reason(*self.doubted)

    def on_undo(self) -> None:
        while self.match.history[-1].seat != self.seat:
            self.match.undo()
        self.match.undo()
        self._carry_on(["Your move is taken back."])

    def _face(self, opponent: str) -> None:
        was_coach, self.opponent = self._is_coach(), opponent
        if was_coach != self._is_coach():
            self.coaching = self._is_coach()

    def _carry_on(self, told: list[str]) -> None:
        """Tell what has happened since the reader last moved, and what comes next."""
        self.told = [sentence for sentence in told if sentence][-6:]
        self.doubted = None
        self.reviewing = self.stuck = False
        following = self.ending() if self.over else "Your move." if self.match.waiting else ""
        self.news = " ".join([*self.told, following]).strip() or "Here we go."

    @property
    def _informed(self) -> list[Player | None]:
        return [perfect, coach, self._stock.get("perfect", perfect)]

    def _is_coach(self) -> bool:
        return self.is_solved and self.opponents[self.opponent] is self._stock.get("coach")

    def _line_up(self, opponent: Opponents) -> tuple[dict[str, Player], str]:
        if self.has_studied and not self.is_solved and opponent in ("perfect", "coach"):
            raise ValueError(f"there is no {opponent!r} to play: {self.study.refusal}")
        self._stock = self.stock_opponents()
        return line_up(opponent, self._stock)
