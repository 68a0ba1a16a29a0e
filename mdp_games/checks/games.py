"""Checking a reader's own game: the laws of the protocol, and its rules against a model."""

import math
import numbers
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from ..game import CHANCE, Action, Game, State, position, require_game, require_hashable
from ..words import count
from .calling import blank, call
from .quoting import quote
from .verdict import Failure, checker

NEAREST = 6_000  # positions are tried nearest first, and then random games go deeper
RANDOM_GAMES, LONGEST_GAME = 20, 300

Line = tuple[State, State, tuple[Action, ...]]  # their state, the model's, and the way there


@checker
def check_game(game: Any, *, like: Game | None = None) -> str:
    """Whether a game obeys the protocol, and has the same moves and scores as `like`, if given.

    The two games may write their states differently, but must name their moves alike.

    >>> from mdp_games.games import Nim
    >>> check_game(Nim()).passed, check_game(Nim(last_loses=False), like=Nim()).passed
    (True, False)
    """
    if blank(game) or game is None:
        raise Failure("There is no game here yet.")
    if isinstance(game, Game) and hasattr(type(game), "start"):
        start = call(lambda: game.start, (), lambda: "In `start`")
        if blank(start) or start is None:
            raise Failure("Your game is not finished: `start` should be its first state.")
    try:
        require_game(game)
    except TypeError as error:
        raise Failure(f"{error}.") from None
    tried = sum(1 for _ in _explore(game, like))
    return f"Your game obeys the rules in {count(tried, 'position')}, every one that was tried."


def _explore(game: Game, like: Game | None) -> Iterator[None]:
    first: Line = game.start, like.start if like else None, ()
    lines, seen, rng = [first], {first[:2]}, Random(0)
    for n, line in enumerate(lines):
        if n == NEAREST:
            break
        for following in _Inspection(game, like, line, rng).next_lines():
            if following[:2] not in seen:
                seen.add(following[:2])
                lines.append(following)
        yield
    else:
        return
    for _ in range(RANDOM_GAMES):
        line = first
        while len(line[2]) < LONGEST_GAME and (
            on := _Inspection(game, like, line, rng).next_lines()
        ):
            line = rng.choice(on)
            yield


class _Inspection:
    """The laws, tried in one state."""

    def __init__(self, game: Game, like: Game | None, line: Line, rng: Random) -> None:
        self.game, self.like, self.rng = game, like, rng
        self.s, self.model, self.moves = line

    def next_lines(self) -> list[Line]:
        actions = self._ask("actions", self.s)
        listed = isinstance(actions, Sequence) and not isinstance(
            self.game.actions(self.s), Iterator
        )
        self._require(
            listed, f"`actions` should return a list, tuple or range, not {quote(actions)}"
        )
        self._hashable(tuple(actions))
        self._require(len(set(actions)) == len(actions), "`actions` lists a move twice")
        for seat in range(self.game.seats):
            score = self._ask("score", self.s, seat)
            self._require(
                isinstance(score, numbers.Real), f"`score` returned {quote(score)}, not a number"
            )
        if actions:
            self._check_turn(actions)
        if self.like:
            self._compare(self.like, actions)
        lines = []
        for a in actions:
            t = self._ask("result", self.s, a)
            self._hashable(t)
            self._require(
                t == self._ask("result", self.s, a), f"`result` varies for the move {quote(a)}"
            )
            lines.append(
                (t, self.like.result(self.model, a) if self.like else None, (*self.moves, a))
            )
        return lines

    def _check_turn(self, actions: Sequence[Action]) -> None:
        seat = self._ask("turn", self.s)
        if seat == CHANCE:
            odds = self._ask("chances", self.s)
            covered = isinstance(odds, dict) and set(odds) == set(actions)
            self._require(covered, "`chances` should give a probability for each action")
            total = sum(odds.values())
            fair = math.isclose(total, 1) and min(odds.values()) >= 0
            self._require(
                fair, f"the chances must add up to 1 with none negative; their sum is {total}"
            )
            return
        seats = list(range(self.game.seats))
        self._require(seat in seats, f"the turn is {quote(seat)}, but the seats are {seats}")
        view = self._ask("view", self.s, seat)
        self._hashable(view)
        same = list(self._ask("actions", view)) == list(actions)
        self._require(same, "the mover's view has other actions than the state")
        imagined = position(self.game, self._ask("imagine", view, self.rng))
        self._require(imagined == view, "`imagine` gives a state that does not look like the view")

    def _compare(self, like: Game, actions: Sequence[Action]) -> None:
        wanted = like.actions(self.model)
        for a in actions:
            self._require(a in wanted, f"your game allows {quote(a)}, and the rules do not")
        self._require(len(actions) == len(wanted), "the rules allow a move that your game does not")
        if actions:
            seat = self.game.turn(self.s)
            self._require(seat == like.turn(self.model), f"it should not be the turn of {seat!r}")
            if seat == CHANCE:
                odds = like.chances(self.model)
                for a, p in self.game.chances(self.s).items():
                    self._require(math.isclose(p, odds[a]), f"the chance of {quote(a)} is not {p}")
        for seat in range(like.seats):
            score = self.game.score(self.s, seat)
            right = math.isclose(score, like.score(self.model, seat))
            self._require(right, f"seat {seat} should not have a score of {score}")

    def _where(self) -> str:
        way = f"After the moves {quote(list(self.moves))}" if self.moves else "At the start"
        return f"{way}, in {quote(self.s)}"

    def _ask(self, method: str, *arguments: Any) -> Any:
        answer = call(getattr(self.game, method), arguments, self._where)
        if blank(answer):
            raise Failure(f"Your game is not finished: `{method}` still returns `...`.")
        self._require(answer is not None, f"`{method}` returned None, so a `return` is missing")
        return answer

    def _hashable(self, value: Any) -> None:
        try:
            require_hashable(value)
        except TypeError as error:
            self._require(False, str(error))

    def _require(self, holds: bool, complaint: str) -> None:
        if not holds:
            raise Failure(f"{self._where()}, {complaint}.")
