"""Folding the dice and a fixed opponent into the table of an MDP."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from .._support.arguments import brief
from .._support.components import strong_components
from ..chance import Distribution, Number
from ..game import CHANCE, Action, Game, State, reachable, require_hashable, too_many_positions
from ..match import IllegalMove, legal_odds, name_of

WAIT = "wait"  # the only action at the start, when someone else moves first


class Folding:
    """One seat's game. A belief is a distribution over the states that could lie behind a view."""

    def __init__(self, game: Game, opponent: Any, seat: int, limit: int) -> None:
        self.game, self.opponent, self.seat, self.limit = game, opponent, seat, limit
        self.start = game.view(game.start, seat)
        self.views = [self.start]
        self.beliefs: dict[State, Distribution] = {self.start: {game.start: 1}}
        self.replies: dict[State, Distribution] = {}
        self.stops: dict[State, Distribution] = {}
        self.sequels: dict[Any, Distribution] = {}

    def table(self) -> dict[State, dict[Action, Distribution]]:
        return dict(self.rows())

    def rows(self) -> Iterator[tuple[State, dict[Action, Distribution]]]:
        """The table, a view at a time."""
        self.require_small()
        for view in self.views:  # The list grows meanwhile.
            yield view, self.choices(view)

    def choices(self, view: State) -> dict[Action, Distribution]:
        """One row of the table. The new views that it leads to are added to `views`."""
        game, belief = self.game, self.beliefs[view]
        behind = next(iter(belief))
        if game.actions(behind) and game.turn(behind) != self.seat:
            return {WAIT: self.outcomes(((behind, game.score(behind, self.seat), 1),))}
        scored = [(s, game.score(s, self.seat), p) for s, p in belief.items()]
        return {
            a: self.outcomes(tuple((game.result(s, a), score, p) for s, score, p in scored))
            for a in game.actions(behind)
        }

    def require_small(self) -> None:
        """Refuse too large a game before any arithmetic is spent on it.

        Counting takes a few seconds at the usual limit. A game can spare us that with
        `_fewest_positions`: how many one seat is sure to be able to reach, whoever it plays.
        """
        if getattr(self.game, "_fewest_positions", 0) > self.limit:
            raise too_many_positions(self.limit)
        reachable(self.game.start, self.successors, self.limit)

    def successors(self, s: State) -> list[State]:
        moves = self.game.actions(s)
        if moves and (mover := self.game.turn(s)) not in (CHANCE, self.seat):
            moves = list(self.reply(s, mover))
        following = [self.game.result(s, a) for a in moves]
        for t in following:
            require_hashable(t)
        return following

    def outcomes(self, afterwards: tuple[tuple[State, float, Any], ...]) -> Distribution:
        """The next view and the reward, from each (state after the move, score before, chance).

        Many moves share their sequel: keeping 66 is the same from any roll.
        """
        if afterwards not in self.sequels:
            P: Distribution = {}
            behind: dict[State, Distribution] = defaultdict(dict)
            for s, score, p in afterwards:
                for t, q in self.settle(s).items():
                    view, chance = self.game.view(t, self.seat), q if p == 1 else p * q
                    add(P, (view, self.game.score(t, self.seat) - score), chance)
                    add(behind[view], t, chance)
            for view, weights in behind.items():
                self.believe(view, weights)
            self.sequels[afterwards] = P
        return self.sequels[afterwards]

    def believe(self, view: State, weights: Distribution) -> None:
        belief = normalised(weights)
        if view not in self.beliefs:
            self.beliefs[view] = belief
            self.views.append(view)
        held = self.beliefs[view]
        differs = held is not belief and any(
            abs(held.get(s, 0) - belief.get(s, 0)) > 1e-9 for s in held | belief
        )
        if differs and self.game.actions(next(iter(belief))):
            raise ValueError(
                f"the view {brief(view)} forgets something that matters, so this is no MDP; "
                "a view must remember all that its seat has seen and done"
            )

    def settle(self, s: State) -> Distribution:
        """Where s leads by the time that the seat must decide, or the game is over."""
        if s in self.stops:
            return self.stops[s]
        steps: dict[State, Distribution] = {}

        def unsettled(u: State) -> list[State]:
            if self.game.turn(u) == self.seat or not self.game.actions(u):
                self.stops[u] = {u: 1}
                return []
            steps[u] = self.step(u)
            return [t for t in steps[u] if t not in self.stops]

        for group in strong_components([s], unsettled):
            if group[0] in steps:
                for u, exits in ways_out({u: steps.pop(u) for u in group}).items():
                    self.stops[u] = {}
                    for t, p in exits.items():
                        for stop, q in self.stops[t].items():
                            add(self.stops[u], stop, p if q == 1 else p * q)
        return self.stops[s]

    def step(self, s: State) -> Distribution:
        """The state after one move by the dice or the opponent."""
        mover = self.game.turn(s)
        odds = self.game.chances(s) if mover == CHANCE else normalised(self.reply(s, mover))
        following: Distribution = {}
        for a, p in odds.items():
            if p:
                add(following, self.game.result(s, a), p)
        return following

    def reply(self, s: State, mover: int) -> Distribution:
        view = self.game.view(s, mover)
        if view not in self.replies:
            choice = self.opponent(self.game, view)
            try:
                self.replies[view] = legal_odds(self.game, s, choice)
            except IllegalMove as error:
                who = name_of(self.opponent)
                raise IllegalMove(f"the opponent {who} returned {brief(choice)}: {error}") from None
        return self.replies[view]


def ways_out(steps: dict[State, Distribution]) -> dict[State, Distribution]:
    """Where play first leaves these states, from each of them, however long it circles."""
    for s in steps:
        if steps[s].pop(s, None):
            if not steps[s]:
                raise ValueError(
                    f"from {brief(s)} play goes on for ever, and your turn never comes"
                )
            steps[s] = normalised(steps[s])
        for others in steps.values():
            if p := others.pop(s, None):
                for t, q in steps[s].items():
                    add(others, t, p * q)
    return steps


def add(odds: Distribution, outcome: Any, p: Number) -> None:
    odds[outcome] = odds[outcome] + p if outcome in odds else p


def normalised(weights: Distribution) -> Distribution:
    """The weights scaled to add up to 1. A certainty is exactly 1, even if it came as a float."""
    if len(weights) == 1:
        return dict.fromkeys(weights, 1)
    total = sum(weights.values(), Fraction(0))
    return {x: w / total for x, w in weights.items()}
