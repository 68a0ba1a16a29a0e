"""The referee: it rolls the dice, refuses illegal moves and tells learners what happened."""

import math
import numbers
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeGuard

from ._support.arguments import brief, whole_number
from ._support.seeding import covered_by
from .chance import Distribution, Seed, generator, sample
from .game import CHANCE, Action, Game, Player, Seat, State, require_game

MOVE_LIMIT = 10_000


class IllegalMove(ValueError):
    """A move that the rules do not allow. Nothing has changed."""


class PlayerError(ValueError):
    """A player raised an exception, which is this one's `__cause__`."""


class Move(NamedTuple):
    """One line of a match's history."""

    seat: Seat
    action: Action


class Step(NamedTuple):
    """One seat's experience, from a decision to its next decision or the end."""

    state: State
    action: Action
    next_state: State
    reward: float


class Learner(Protocol):
    """A player that changes with experience. It needs `learn`, and may leave out the last two."""

    def __call__(self, game: Game, view: State) -> Action | Distribution:
        """Its move while it trains."""

    def learn(self, game: Game, step: Step) -> None:
        """Hear what one of its own moves has led to."""

    def begin(self, game: Game) -> None:
        """Make ready for a new game, and forget any that was left unfinished."""

    def strategy(self, game: Game, view: State) -> Action | Distribution:
        """How it would play just now, at its best. Asking changes nothing."""


def learns(player: object) -> TypeGuard[Learner]:
    return hasattr(player, "learn")


def strategy_of(player: Player) -> Player:
    """A way to ask a player for its moves that does not change it, if it has one."""
    return getattr(player, "strategy", player)


def begin(player: Player, game: Game) -> None:
    """Tell a player that a game begins, if it wants to know."""
    if hasattr(player, "begin"):
        player.begin(game)


def name_of(player: object) -> str:
    return getattr(player, "__name__", type(player).__name__)


def require_player(player: object) -> None:
    if isinstance(player, type):
        name = player.__name__
        raise TypeError(f"{name} is a class; make a player from it with {name}()")
    if not callable(player):
        raise TypeError(
            f"a player is a function player(game, view), not {brief(player)}; use `perfect` for "
            "best play, or write a function that returns a move or {move: probability}"
        )


def legal(game: Game, s: State, action: Action) -> Action:
    """The action as the game itself spells it, or an IllegalMove that lists the choices."""
    actions = game.actions(s)
    if not actions:
        raise IllegalMove(f"the game is over, so {brief(action)} cannot be played")
    try:
        match = actions[actions.index(action)]
        if type(match) is type(action) or _stands_for(action, match):
            return match
    except Exception:  # A player may return anything, and its `==` may do anything.
        pass
    reason = f" ({why})" if (why := game.refusal(s, action)) else ""
    view = s if game.turn(s) == CHANCE else game.view(s, game.turn(s))
    raise IllegalMove(
        f"{brief(action)} is not allowed in {brief(view)}{reason}; "
        f"choose from {brief(list(actions[:13]))}"
    )


def _stands_for(action: object, match: Action) -> bool:
    """True == 1, but is not a move; nor is something that says it equals everything."""
    return isinstance(match, bool) == isinstance(action, bool) and action != object()


def legal_odds(game: Game, s: State, choice: Action | Distribution) -> dict[Action, float]:
    """A player's answer as {legal action: probability above 0}, or an IllegalMove."""
    if not isinstance(choice, dict):
        return {legal(game, s, choice): 1}
    chances = [_as_float(p) for p in choice.values()]
    if not all(0 <= p <= 1 for p in chances):
        raise IllegalMove(f"the probabilities in {brief(choice)} must be numbers from 0 to 1")
    total = math.fsum(chances)
    if abs(total - 1) > 1e-6:
        raise IllegalMove(f"the probabilities in {brief(choice)} add up to {total:g}, not 1")
    return {legal(game, s, a): p for a, p in choice.items() if p}


def _as_float(p: Any) -> float:
    try:
        return float(p) if isinstance(p, numbers.Real) else math.nan
    except OverflowError:
        return math.nan


class Match:
    """A game in progress. A seat that holds None is moved from outside, with `move`.

    >>> from mdp_games.games import Nim
    >>> match = Match(Nim(), [None, None])
    >>> match.move(2).move(2).move(1).scores
    (-1, 1)

    `history` lists the moves, and `states` the state before each and after the last.
    A player with a method `learn(game, step)` is told the outcome of each of its moves.
    If it has `begin(game)` too, that is called now: an unfinished game is to be forgotten.
    The seed covers the dice, and every player that has no seed of its own.
    """

    def __init__(self, game: Game, players: Sequence[Player | None], seed: Seed = None) -> None:
        require_game(game)
        if not isinstance(players, Sequence) or len(players) != game.seats:
            raise ValueError(
                f"this game needs a list of {game.seats} players, not {brief(players)}"
            )
        self.game, self.players = game, list(players)
        self.rng = generator(seed, "match")
        self.states: list[State] = [game.start]
        self.history: list[Move] = []
        self._unlearned: dict[int, tuple[State, Action]] = {}
        with covered_by(self.rng):
            for player in players:
                if player is not None:
                    require_player(player)
                    begin(player, game)

    @property
    def state(self) -> State:
        """The state now, secrets and all."""
        return self.states[-1]

    @property
    def over(self) -> bool:
        """Whether the rules have ended the game. A move limit does not."""
        return not self.game.actions(self.state)

    @property
    def waiting(self) -> bool:
        """Whether the next move must come from outside."""
        seat = self.game.turn(self.state)
        return not self.over and seat != CHANCE and self.players[seat] is None

    @property
    def scores(self) -> tuple[float, ...]:
        """What each seat has earned so far."""
        return tuple(self.game.score(self.state, seat) for seat in range(self.game.seats))

    def run(self, limit: int = MOVE_LIMIT) -> "Match":
        """Play until the game ends, an outside seat must move, or `limit` moves are made."""
        whole_number("limit", limit)
        with covered_by(self.rng):
            while len(self.history) < limit and not (self.over or self.waiting):
                self.step()
        return self

    def step(self) -> "Match":
        """Let the dice, or the player whose turn it is, make one move."""
        if self.over or self.waiting:
            why = "the game is over" if self.over else "this seat has no player; use move(action)"
            raise IllegalMove(f"there is no move to make: {why}")
        seat = self.game.turn(self.state)
        odds = self.game.chances(self.state) if seat == CHANCE else self._ask(seat)
        return self._make(next(iter(odds)) if len(odds) == 1 else sample(odds, self.rng))

    def move(self, action: Action) -> "Match":
        """Make a move for whoever is next. An illegal one changes nothing."""
        return self._make(legal(self.game, self.state, action))

    def undo(self) -> "Match":
        """Take back the last move. What a learner has learned cannot be taken back."""
        if not self.history:
            raise ValueError("there is no move to undo")
        if any(map(learns, self.players)):
            raise ValueError("a learner has seen this move; start a new match instead")
        self.history.pop()
        self.states.pop()
        return self

    def _ask(self, seat: int) -> dict[Action, float]:
        player: Any = self.players[seat]
        view = self.game.view(self.state, seat)
        try:
            with covered_by(self.rng):
                choice = player(self.game, view)
        except Exception as error:
            raise PlayerError(
                f"the player {name_of(player)} raised {type(error).__name__} in {brief(view)}: "
                f"{error}. It is called as player(game, view), and should return one of "
                f"{brief(list(self.game.actions(view)[:13]))}"
            ) from error
        try:
            return legal_odds(self.game, self.state, choice)
        except IllegalMove as error:
            hint = " Is a `return` missing?" if choice is None else ""
            raise IllegalMove(
                f"the player {name_of(player)} returned {brief(choice)}: {error}.{hint}"
            ) from None

    def _make(self, action: Action) -> "Match":
        s = self.state
        seat = self.game.turn(s)
        self.states.append(self.game.result(s, action))
        self.history.append(Move(seat, action))
        if seat != CHANCE and learns(self.players[seat]):
            self._unlearned[seat] = s, action
        self._teach()
        return self

    def _teach(self) -> None:
        """Tell each learner whose turn has come round what its last move led to."""
        game, now = self.game, self.state
        for seat in list(self._unlearned):
            if game.turn(now) == seat or self.over:
                then, action = self._unlearned.pop(seat)
                reward = game.score(now, seat) - game.score(then, seat)
                learner: Any = self.players[seat]
                step = Step(game.view(then, seat), action, game.view(now, seat), reward)
                with covered_by(self.rng):
                    learner.learn(game, step)


@dataclass(repr=False)
class Record:
    """What happened in training: the player's score and seat in each game."""

    scores: list[float] = field(default_factory=list)
    seats: list[int] = field(default_factory=list)
    measures: list[Any] = field(default_factory=list)  # one after each game, if asked for
    unfinished: int = 0  # games cut off by the move limit

    def __repr__(self) -> str:
        won, lost = sum(x > 0 for x in self.scores), sum(x < 0 for x in self.scores)
        others = {
            "drawn": len(self.scores) - won - lost - self.unfinished,
            "unfinished": self.unfinished,
        }
        rest = "".join(f", {n} {what}" for what, n in others.items() if n > 0)
        return f"<Record of {len(self.scores)} games: {won} won, {lost} lost{rest}>"

    def plot(self, window: int = 10) -> Any:
        """A picture of the mean score over the last `window` games."""
        from .plots.curves import plot_record

        return plot_record(self, whole_number("window", window, 1))


def seated(game: Game, player: Player, seat: int, opponent: Player | None) -> list[Player | None]:
    """A table with the player in one seat, and the opponent in every other."""
    return [player if i == seat else opponent for i in range(game.seats)]


def train(
    game: Game,
    player: Player,
    opponent: Player | None,
    games: int,
    seed: Seed = None,
    *,
    seat: int | None = None,
    measure: Callable[[Any], Any] | None = None,
    limit: int = MOVE_LIMIT,
) -> Record:
    """Play many games. The player takes each seat in turn, from 0, unless `seat` fixes one.

    The opponent fills every other seat. After each game, `measure(player)` is added to the
    record's `measures`. The seed covers the dice, and every player that has no seed of its own.

    >>> from mdp_games.games import Nim
    >>> from mdp_games.players import perfect
    >>> train(Nim(), perfect, perfect, 4).scores
    [1, -1, 1, -1]
    """
    require_game(game)
    require_player(player)
    if game.seats > 1:
        if opponent is None:
            raise TypeError(
                "this game needs an opponent; a player is a function, like random_player"
            )
        require_player(opponent)
    if seat is not None:
        whole_number("seat", seat, 0, game.seats - 1)
    rng, record = generator(seed, "match"), Record()
    # Covering each game by itself gives the same games, but is slower.
    with nullcontext() if measure else covered_by(rng):
        for n in range(whole_number("games", games)):
            mine = n % game.seats if seat is None else seat
            with covered_by(rng):
                match = Match(game, seated(game, player, mine, opponent), rng).run(limit)
            record.scores.append(game.score(match.state, mine))
            record.seats.append(mine)
            record.unfinished += not match.over
            if measure:
                record.measures.append(measure(player))
    return record
