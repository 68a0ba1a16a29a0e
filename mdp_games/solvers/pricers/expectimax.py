"""Prices where there are dice: each position is valued after all those that it can lead to.

Positions that lead to one another are valued together: exactly if they are few, or else by sweeps.
"""

from collections.abc import Iterator, Sequence
from math import fsum, inf
from typing import Any, NamedTuple

from ..._support.arguments import brief
from ..._support.components import strong_components
from ...chance import Distribution, uniform
from ...game import CHANCE, Action, Game, Player, Seat, State, TooLarge, require_hashable
from ...mdp.folding import add
from ...mdp.model import MDP, MOST_OUTCOMES, Table, checked_outcomes
from ...mdp.one_player import Solitaire
from ..dp.planning import Solution, value_iteration
from ..dp.two_player import game_values
from ..hidden.responses import odds_of
from .base import BATCH, Pricer, Prices, Progress
from .survey import Survey
from .sweeping import swept

Choices = dict[Action, Distribution]  # {action: {(next state, reward): probability}}

MOST_POSITIONS = 200_000
LOOP_EFFORT = 20
FEWEST_SWEPT = 2_000  # outcomes in one loop
FORCED, END, PIT = object(), object(), object()  # Nobody's choice; past the end; costs for ever.


class Expectimax(Pricer):
    """One seat chooses. The dice, and an opponent whose odds are known, do the rest."""

    def __init__(self, game: Game, opponent: Player | None = None, seat: int = 0) -> None:
        super().__init__(game)
        self.opponent, self.seat = opponent, seat
        self.V: dict[State, float] = {END: 0.0}
        self.onward: dict[State, list[Action]] = {}  # in a loop, the best moves that do not stall

    def choices(self, s: State) -> Choices:
        game, seat = self.game, self.seat
        if not (actions := game.actions(s)):
            return {}

        def outcomes(odds: Distribution) -> Distribution:
            P: Distribution = {}
            for a, p in odds.items():
                if p:
                    require_hashable(t := game.result(s, a))
                    add(P, (t, self.reward(s, t)), float(p))
            return P

        if (mover := game.turn(s)) == CHANCE:
            return {FORCED: outcomes(game.chances(s))}
        if mover not in range(game.seats):
            raise ValueError(f"the turn in {brief(s)} must be a seat or CHANCE, not {brief(mover)}")
        if mover != seat and self.opponent:
            return {FORCED: outcomes(odds_of(game, self.opponent, game.view(s, mover), s))}
        return {a: outcomes({a: 1}) for a in actions}

    def reward(self, s: State, t: State) -> float:
        return float(self.game.score(t, self.seat) - self.game.score(s, self.seat))

    def solving(self, s: State, limit: int | None = None) -> Iterator[Progress]:
        if s in self.V:
            return
        table: Table = {}
        yield from self._explore(s, table, limit or MOST_POSITIONS)

        def unsolved(s: State) -> list[State]:
            return [t for P in table[s].values() for t, _ in P if t in table]

        done = 0
        for group in strong_components([s], unsolved, pause=BATCH):
            if not group:
                yield Progress("positions valued", done, len(table), effort=0)
                continue
            loops = len(group) > 1 or group[0] in unsolved(group[0])
            effort = LOOP_EFFORT * len(group) if loops else 1
            yield Progress("positions valued", done, len(table), effort)
            done += len(group)
            if loops:
                yield from self.valuing_loop(group, table)
            else:
                best = max if self.sign(group[0]) > 0 else min
                self.V[group[0]] = best(self._q_values(table[group[0]]).values(), default=0.0)

    def valuing_loop(self, group: list[State], table: Table) -> Iterator[Progress]:
        found = None
        if sum(len(P) for s in group for P in table[s].values()) >= FEWEST_SWEPT:
            inside = set(group)
            furthest_first = {s: table[s] for s in reversed(table) if s in inside}
            found = yield from swept(furthest_first, self.V, self.gamma, self.sign)
        if not found:
            best = self.solve_loop({s: table[s] for s in group})
            found = {s: best.V[s] for s in group}, {s: best.policy[s] for s in group}
        self.V |= found[0]
        self.onward |= found[1]

    def _explore(self, start: State, table: Table, limit: int) -> Iterator[Progress]:
        waiting, room = [start], max(MOST_OUTCOMES, 15 * limit)
        for s in waiting:
            if s not in table and s not in self.V:
                table[s] = self.choices(s)
                waiting += [t for P in table[s].values() for t, _ in P]
                if len(table) > limit or len(waiting) > room:
                    size = f"{limit:,} positions" if len(table) > limit else f"{room:,} outcomes"
                    raise TooLarge(
                        f"this game has more than {size}, or never ends; "
                        "try a smaller one, or pass prices a larger limit="
                    )
                yield Progress("positions found", len(table))

    def sign(self, s: State) -> int:
        """+1 if the mover wants V to be high, and -1 if low."""
        return +1

    def solve_loop(self, loop: Table) -> Solution:
        """The loop as an MDP of its own, in which leaving pays all that would follow."""
        table: Table = {END: {}}
        for s, choices in loop.items():
            table[s] = {a: {} for a in choices}
            for a, P in choices.items():
                for (t, r), p in P.items():
                    if t in loop:
                        add(table[s][a], (t, r), p)
                    elif self.V[t] == -inf:
                        table[PIT] = {FORCED: {(PIT, -1): 1}}
                        add(table[s][a], (PIT, r), p)
                    else:
                        add(table[s][a], (END, r + self.gamma * self.V[t]), p)
        return value_iteration(MDP(table, END, self.gamma))

    def _q_values(self, choices: Choices) -> Prices:
        V, gamma = self.V, self.gamma
        return {
            a: fsum([p * (r + gamma * V[t]) for (t, r), p in P.items()]) for a, P in choices.items()
        }

    def look_up(self, view: State) -> Prices:
        return self._q_values(self.choices(view))

    def strategy(self, view: State) -> Distribution:
        tied = super().strategy(view)
        return uniform(self.onward[view]) if view in self.onward else tied

    def worth(self, s: State, seat: int) -> float:
        self.solve(s)
        return self.V[s]


class Planned(Expectimax):
    """An MDP, whose prices are Q*. It may be a table, or answer on demand."""

    def __init__(self, model: Any) -> None:
        super().__init__(Solitaire(model))
        self.model, self.gamma = model, float(model.gamma)

    def choices(self, s: State) -> Choices:
        model = self.model
        return {a: checked_outcomes(None, s, a, model.P(s, a)) for a in model.A(s)}

    def prices(self, view: State, limit: int | None = None) -> Prices:
        playing = self.game.turn(view) != CHANCE
        return super().prices(self.game.view(view, 0) if playing else view, limit)

    def strategy(self, view: State) -> Distribution:
        return super().strategy(self.game.view(view, 0))

    def solving(self, s: State, limit: int | None = None) -> Iterator[Progress]:
        listed = len(getattr(self.model, "table", ()))  # What is already written down is allowed.
        return super().solving(self.game.view(s, 0), limit or max(listed, MOST_POSITIONS))

    def worth(self, s: State, seat: int) -> float:
        Q = self.prices(self.game.view(s, 0))
        return Q[s.chosen[0]] if self.game.turn(s) == CHANCE else max(Q.values(), default=0.0)


class TwoSeats(Expectimax):
    """Two seats choose. V is seat 0's final lead, and play that never ends is a draw."""

    def __init__(self, game: Game, kind: Survey) -> None:
        super().__init__(game)
        self.kind = kind

    def choices(self, s: State) -> Choices:
        if choices := super().choices(s):
            return choices
        return {FORCED: {(END, float(self.game.score(s, 0) - self.game.score(s, 1))): 1}}

    def reward(self, s: State, t: State) -> float:
        return 0

    def sign(self, s: State) -> int:
        return -1 if self.game.turn(s) == 1 else +1

    def solve_loop(self, loop: Table) -> Solution:
        return game_values(_Loop(self.game, loop, self.V), limit=MOST_OUTCOMES)

    def look_up(self, view: State) -> Prices:
        seat = self.game.turn(view)
        return {a: self._to_come(view, seat, q) for a, q in super().look_up(view).items()}

    def worth(self, s: State, seat: int) -> float:
        return self._to_come(s, seat, super().worth(s, seat))

    def _to_come(self, s: State, seat: int, lead: float) -> float:
        return self.kind.to_come(self.game, s, seat, -lead if seat else lead)


class _Exit(NamedTuple):
    """The way out of a loop. The mark keeps it from equalling any state of the game."""

    lead: float
    mark: object = END


class _Loop(Game):
    """Positions that lead to one another, as a game that ends when play leaves them."""

    def __init__(self, game: Game, loop: Table, V: dict[State, float]) -> None:
        self.game, self.loop, self.V = game, loop, V

    @property
    def start(self) -> State:
        return next(iter(self.loop))

    def turn(self, s: State) -> Seat:
        return self.game.turn(s) if s in self.loop else 0

    def actions(self, s: State) -> Sequence[Action]:
        choices = self.loop.get(s, {})
        return list(choices.get(FORCED, choices))

    def chances(self, s: State) -> Distribution:
        return self.loop[s][FORCED]

    def result(self, s: State, a: Action) -> State:
        t, _ = a if FORCED in self.loop[s] else next(iter(self.loop[s][a]))
        return t if t in self.loop else _Exit(self.V[t])

    def score(self, s: State, seat: int) -> float:
        return 0 if s in self.loop else -s.lead if seat else s.lead


class Against(Pricer):
    """Any number of seats, of which all but the mover's are filled by one known opponent."""

    def __init__(self, game: Game, opponent: Player) -> None:
        super().__init__(game)
        self.seats = [Expectimax(game, opponent, seat) for seat in range(game.seats)]

    def solving(self, s: State, limit: int | None = None) -> Iterator[Progress]:
        if (seat := self.game.turn(s)) != CHANCE:
            yield from self.seats[seat].solving(s, limit)

    def preparing(self, seat: int, limit: int | None = None) -> Iterator[Progress]:
        return self.seats[seat].preparing(seat, limit)

    def look_up(self, view: State) -> Prices:
        return self.seats[self.game.turn(view)].look_up(view)

    def strategy(self, view: State) -> Distribution:
        return self.seats[self.game.turn(view)].strategy(view)

    def worth(self, s: State, seat: int) -> float:
        return self.seats[seat].worth(s, seat)
