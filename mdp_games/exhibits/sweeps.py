"""The solvers, a step at a time. Each state is a tile, and clicking one shows its arithmetic."""

from collections.abc import Iterator
from typing import Any

from ..boards.html import Html, button, join, scroller, tag
from ..boards.models import figure, state_names
from ..boards.stepper import Stepper
from ..episodes import action_odds
from ..game import CHANCE, Action, Game, State, TooLarge, states
from ..mdp import MDP, tabulated
from ..solvers.bellman import (
    Values,
    backward_steps,
    improved,
    policy_sweeps,
    q_value,
    value_sweeps,
)
from ..solvers.duels import game_sweeps, game_values, worth
from ..solvers.equations import policy_values
from ..solvers.planning import backward_order, first_policy, policy_evaluation, value_iteration
from ..words import count

MOST_TILES, MOST_TERMS, MOST_SWEEPS = 120, 6, 1_000
SETTLED = 5e-4  # too small to show in three decimal places
ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


class Tiles(Stepper):
    """A subclass keeps `V` and `marks` (the actions to show) up to date, and gives `working`."""

    V: Values
    marks: dict[State, list[Action]]
    changed: set[State]
    kinds: list[str]  # every action's name, and "final"; a tile is tinted by its action
    finished = False
    caption = "Each tile shows a state's value and action."
    verb = "Sweep"

    def __init__(self, names: dict[State, str], selected: State) -> None:
        if len(names) > MOST_TILES:
            raise TooLarge(f"{len(names):,} states are too many to draw; the most is {MOST_TILES}")
        self.names, self.first = names, selected if selected in names else next(iter(names))
        self.on_reset()

    def on_reset(self) -> None:
        self.selected, self.finished, self.changed, self.marks = self.first, False, set(), {}
        super().on_reset()

    def on_select(self, index: str) -> None:
        self.selected = list(self.names)[int(index)]

    @property
    def over(self) -> bool:
        return self.finished

    def working(self, s: State) -> list[tuple[Any, str]]:
        """How the tile's number came about: each line's heading and arithmetic."""
        raise NotImplementedError

    def shown(self, value: Any, short: bool) -> str:
        return figure(round(float(value), 1) if short else value)

    def draw(self) -> Html:
        lines = (tag("p", tag("b", head), " ", text) for head, text in self.working(self.selected))
        heading = tag("p", f"The working for {self.names[self.selected]}", cls="mdp-label")
        return join(
            tag("p", self.caption, cls="mdp-rules"),
            tag("div", self._grid() or self._row(), cls="mdp-stage"),
            self.status(),
            self.controls(self.verb),
            tag(
                "div",
                heading,
                lines,
                cls="mdp-working",
                aria_live="off" if self.running else "polite",
            ),
        )

    def _row(self) -> Html:
        return tag("div", (self._tile(s, False) for s in self.names), cls="mdp-tiles")

    def _grid(self) -> Html | None:
        """States that are pairs of small numbers are set out in rows and columns."""
        pairs = [s for s in self.names if _is_square(s)]
        if not pairs or any(self.is_open(s) for s in self.names if not _is_square(s)):
            return None
        rows, columns = (range(max(s[i] for s in pairs) + 1) for i in (0, 1))
        down, across = getattr(pairs[0], "_fields", ("row", "column"))
        cells = [tag("span"), *(tag("span", x) for x in columns)]
        for y in rows:
            cells.append(tag("span", y))
            cells += [self._tile((y, x), True) if (y, x) in pairs else tag("span") for x in columns]
        grid = tag("div", cells, cls="mdp-tile-grid", style=f"--columns:{len(columns)}")
        axes = tag("p", f"↓ {down}\u2003→ {across}", cls="mdp-tally", aria_hidden=True)
        return join(axes, scroller("The states", grid))

    def is_open(self, s: State) -> bool:
        return True

    def _tile(self, s: State, short: bool) -> Html:
        value = self.shown(self.V[s], short) if s in self.V else "?"
        moves = [str(a) for a in self.marks.get(s, [])] if self.is_open(s) else ["final"]
        mark = "".join(ARROWS[a] for a in moves) if {*moves} <= {*ARROWS} else " / ".join(moves[:4])
        mark = f"action {mark}" if mark[:1].isdigit() and not short else mark
        kind = f"is-action-{self.kinds.index(moves[0]) % 3}" if len(moves) == 1 else None
        name = tag("span" if short else "small", self.names[s], cls=[short and "mdp-unseen"])
        spoken = {*moves} <= {*ARROWS} and tag("span", " or ".join(moves), cls="mdp-unseen")
        face = name, " ", tag("b", value), " ", tag("small", mark), spoken
        return button(
            join(face), f"select:{list(self.names).index(s)}",
            ["mdp-tile", self.is_open(s) and kind, s in self.changed and "is-changed"],
            aria_pressed=s == self.selected,
        )  # fmt: skip


def _is_square(s: State) -> bool:
    return isinstance(s, tuple) and len(s) == 2 and all(type(x) is int and 0 <= x < 12 for x in s)


def _heading(a: Action) -> str:
    return f"{a}:" if isinstance(a, str) else f"action {a}:"


def _best(Q: dict[Action, Any], choose: Any = max) -> list[Action]:
    return [a for a in Q if abs(Q[a] - choose(Q.values())) < 1e-9]


class ModelTiles(Tiles):
    """The tiles of an MDP. `before` holds the values that the last step worked from."""

    before: Values | None

    def __init__(self, mdp: Any) -> None:
        self.mdp: MDP = tabulated(mdp)
        self.kinds = [*map(str, self.mdp.actions), "final"]
        super().__init__(state_names(self.mdp.S), self.mdp.start)

    def is_open(self, s: State) -> bool:
        return bool(self.mdp.A(s))

    def lookahead(self, V: Values, s: State) -> dict[Action, Any]:
        return {a: q_value(self.mdp, V, s, a) for a in self.mdp.A(s)}

    def working(self, s: State) -> list[tuple[Any, str]]:
        if not self.mdp.A(s):
            return [("Final:", "nothing more can be earned, so it is worth 0.")]
        if self.before is None or s not in self.V:
            return [("", "Nothing has been worked out here yet.")]
        return self.sums(self.before, s)

    def sums(self, V: Values, s: State) -> list[tuple[Any, str]]:
        Q = self.lookahead(V, s)
        return [(_heading(a), self.sum(V, s, a) + " ✓ best" * (a in _best(Q))) for a in Q]

    def sum(self, V: Values, s: State, a: Action) -> str:
        """Chance × (reward + value), for each outcome."""

        def term(t: State, r: Any, p: Any) -> str:
            later = figure(V[t]) if V[t] >= 0 else f"({figure(V[t])})"
            discount = f"{figure(self.mdp.gamma)} × " * (self.mdp.gamma != 1)
            return f"{figure(p)} × ({figure(r)} + {discount}{later})".replace(" ", "\u00a0")

        terms = [term(t, r, p) for (t, r), p in self.mdp.P(s, a).items()]
        shown = " + ".join(terms[:MOST_TERMS] + ["…"] * (len(terms) > MOST_TERMS))
        return f"{shown} =\u00a0{figure(q_value(self.mdp, V, s, a))}"


class BackwardStepper(ModelTiles):
    """Backward induction, one state at a time."""

    title, verb = "Backward induction, step by step", "Step"

    def reset(self) -> None:
        self.steps = backward_steps(self.mdp, backward_order(self.mdp))
        self.V = self.before = {}
        self.news = "Nothing is known yet. Begin where play ends."

    def _grid(self) -> None:
        return None

    def advance(self) -> None:
        s, Q = next(self.steps)
        self.V[s], self.marks[s] = max(Q.values(), default=0), _best(Q)
        self.selected, self.changed = s, {s}
        self.finished = len(self.V) == len(self.names)
        why = "All that can follow it is known" if Q else "It is final"
        self.news = f"{self.names[s]}. {why}, so it is worth {figure(self.V[s])}."
        self.news += " Every state is solved." * self.finished


class Sweeping:
    """What the boards that sweep have in common: counting, and knowing when to stop."""

    V: Values
    before: Values | None
    finished: bool
    truth: Values | str  # or why there is none
    scale = 1.0  # of a change, as it is shown

    def begin(self, sweeps: Iterator[Values]) -> None:
        self.sweeps, self.done = sweeps, 0
        self.V, self.before = next(sweeps), None

    def sweep(self) -> str:
        before = self.before = self.V
        self.V, self.done = next(self.sweeps), self.done + 1
        changes = {s: abs(self.V[s] - before[s]) * self.scale for s in before}
        self.changed = {s for s in changes if changes[s] >= SETTLED}
        largest = max(changes.values())
        news = f"Sweep {self.done}: the largest change is {figure(largest)}."
        if isinstance(self.truth, str):
            self.finished = self.done >= 20
            return news + f" There is no answer to reach: {self.truth}." * self.finished
        errors = {s: abs(self.V[s] - self.truth[s]) * self.scale for s in before}
        error = max(errors.values())
        self.finished = error < SETTLED or largest < 1e-12 or self.done >= MOST_SWEEPS
        if error < SETTLED:
            return f"{news} Every value is now within {SETTLED} of the truth."
        return (
            news
            + f" The sweeps stop here, yet a value is wrong by {figure(error)}." * self.finished
        )


def _truth(solve: Any, *arguments: Any) -> Values | str:
    try:
        return solve(*arguments).V
    except ValueError as error:
        return str(error)


class EvaluationStepper(Sweeping, ModelTiles):
    """Policy evaluation, one sweep at a time."""

    title = "Policy evaluation, sweep by sweep"
    caption = "Each tile shows a state's value, and what the policy does there."
    pace = 450

    def __init__(self, mdp: Any, policy: Any) -> None:
        mdp = tabulated(mdp)
        self.policy = {s: action_odds(mdp, policy, s) for s in mdp.S}
        self.truth = _truth(policy_evaluation, mdp, self.policy)
        super().__init__(mdp)

    def reset(self) -> None:
        self.begin(policy_sweeps(self.mdp, self.policy))
        self.marks = {s: list(odds) for s, odds in self.policy.items()}
        self.news = "The first guess is 0 everywhere."

    def advance(self) -> None:
        self.news = self.sweep()

    def sums(self, V: Values, s: State) -> list[tuple[Any, str]]:
        lines = [(_heading(a), self.sum(V, s, a)) for a in self.policy[s]]
        mean = "Weighted by the policy's chances:", figure(self.V[s])
        return lines + [mean] * (len(lines) > 1)


class ValueStepper(Sweeping, ModelTiles):
    """Value iteration, one sweep at a time."""

    title = "Value iteration, sweep by sweep"
    caption = "Each tile shows a state's value, and the action that earned it."
    pace = 350

    def __init__(self, mdp: Any) -> None:
        self.truth = _truth(value_iteration, tabulated(mdp))
        super().__init__(mdp)

    def reset(self) -> None:
        self.begin(value_sweeps(self.mdp))
        self.news = "The first guess is 0 everywhere."

    def advance(self) -> None:
        self.marks = {s: _best(self.lookahead(self.V, s)) for s in self.V}
        self.news = self.sweep()


class PolicyStepper(ModelTiles):
    """Policy iteration: evaluate, improve, and again."""

    title = "Policy iteration, step by step"
    caption = "Each tile shows the policy's action, and what the policy earns."
    pace = 1400

    def __init__(self, mdp: Any, policy: Any = None) -> None:
        self.opening = first_policy(tabulated(mdp), policy)
        super().__init__(mdp)

    def reset(self) -> None:
        self.policy, self.V, self.before = self.opening, {}, None
        self.marks = {s: [a] for s, a in self.policy.items()}
        self.rounds, self.verb, self.news = 1, "Evaluate", "This is policy 1. What does it earn?"

    def advance(self) -> None:
        if self.verb == "Evaluate":
            try:
                V = policy_values(self.mdp, self.policy)
            except ValueError as error:
                self.finished, self.news = True, f"Policy {self.rounds} has no value: {error}."
                return
            self.V = self.before = {s: float(v) for s, v in V.items()}
            self.verb, self.changed = "Improve", set()
            earns = figure(self.V[self.mdp.start])
            self.news = f"Policy {self.rounds} earns {earns} from the start. Can it be improved?"
            return
        old, self.policy = self.policy, improved(self.mdp, self.policy, self.V, 1e-9)
        self.changed = {s for s in old if old[s] != self.policy[s]}
        self.marks = {s: [a] for s, a in self.policy.items()}
        self.finished = not self.changed
        if self.finished:
            self.news = f"No state has a better action, so it stops at policy {self.rounds}."
        else:
            self.rounds, self.verb = self.rounds + 1, "Evaluate"
            changed = count(len(self.changed), "state")
            self.news = f"A better action is found in {changed}. This is policy {self.rounds}."


class DuelStepper(Sweeping, Tiles):
    """Value iteration for a small game that one of two players wins. Seat 0's turns are shown."""

    title = "A two-player game, sweep by sweep"
    caption = "You are to move. Each tile shows your chance of winning."
    scale = 0.5

    def __init__(self, game: Game, name: Any = None) -> None:
        """`name(s)` words a state for its tile."""
        self.game, self.truth = game, game_values(game, limit=20 * MOST_TILES).V
        mine = [s for s in states(game) if game.actions(s) and game.turn(s) == 0]
        if not mine:
            raise ValueError("seat 0 never has a move in this game, so there is nothing to show")
        self.kinds = list({str(a): None for s in mine for a in game.actions(s)})
        super().__init__({s: str(name(s)) for s in mine} if name else state_names(mine), game.start)

    def shown(self, value: Any, short: bool = False) -> str:
        return figure(round(float(1 + value) / 2, 3))

    def reset(self) -> None:
        self.begin(game_sweeps(self.game))
        self.news = "The first guess is an even chance everywhere."

    def advance(self) -> None:
        game, V = self.game, self.V
        self.marks = {
            s: _best({a: worth(game, V, game.result(s, a)) for a in game.actions(s)})
            for s in self.names
        }
        self.news = self.sweep()

    def _grid(self) -> None:
        return None

    def working(self, s: State) -> list[tuple[Any, str]]:
        game, V = self.game, self.before
        if V is None:
            return [("", "Nothing has been worked out here yet.")]

        def chance(t: State) -> str:
            value = worth(game, V, t)
            theirs = game.actions(t) and game.turn(t) == 1
            return f"(1 − {self.shown(-value)})" if theirs else self.shown(value)

        def line(a: Action) -> str:
            t = game.result(s, a)
            rolled = game.actions(t) and game.turn(t) == CHANCE
            odds = game.chances(t) if rolled else {}
            terms = [f"{figure(p)} × {chance(game.result(t, b))}" for b, p in odds.items()]
            best = " ✓ best" * (a in self.marks[s])
            return f"{' + '.join(terms) or chance(t)} = {self.shown(worth(game, V, t))}{best}"

        return [(_heading(a), line(a)) for a in game.actions(s)]
