"""Races between learners: many seeds each, marked against the exact answer as they go."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from .._support import extras
from .._support.arguments import brief, one_of, real_number, whole_number
from .._support.intervals import Estimate, mean_interval
from .._support.seeding import shared_random
from .._support.words import count
from ..chance import Seed
from ..game import Game, Player, TooLarge, require_game
from ..match import MOVE_LIMIT, learns
from ..mdp.one_player import as_game
from ..players.copies import Players, named, require_opponent
from ..players.learners import TableLearner
from ..players.solved import perfect
from ..players.trainee import Trainee
from ..solvers.dp.large import NeedsNumpy
from ..solvers.evaluation.yardstick import Yardstick
from .jobs import root_seed, run_jobs
from .report import Report

if TYPE_CHECKING:
    from ..fast.racing.heats import Heats

MOST_RUNS = 10_000
MOST_POINTS = 1_000
FEWEST_IN_A_HEAT = 12  # With fewer runs, arrays hardly repay the loading of numpy.


def race(
    world: Any,
    learners: Players,
    opponent: Player | None = None,
    games: int = 200,
    seed: Seed = None,
    *,
    runs: int = 20,
    points: int = 20,
    seat: int | None = None,
    measure: Callable[[Any], float] | None = None,
    limit: int = MOVE_LIMIT,
    executor: Any = None,
    progress: bool = False,
) -> "Curves":
    """Train `runs` copies of each learner, in a game or an MDP, for `games` games each.

    Each copy is measured before it starts, and at `points` even intervals. The measure is the
    exact value of its present strategy; in a game too large to solve, give `measure(learner)`.
    The answer shows itself as a table, has a `plot`, and gives each learner's curve by name.
    With numpy, many runs of a QLearner, Sarsa or MonteCarlo are made together, and far sooner.

    >>> from mdp_games.games import Nim
    >>> from mdp_games.players import QLearner, perfect
    >>> curves = race(Nim(), [QLearner()], perfect, games=100, seed=1, runs=5, seat=0)
    >>> curves["QLearner"][0].mean, curves["QLearner"][-1].mean, curves.optimum
    (-0.5, 1.0, 1.0)
    """
    game = as_game(world)
    require_game(game)
    entries = dict(named(learners))
    for name, learner in entries.items():
        if measure is None and learns(learner) and not hasattr(learner, "strategy"):
            raise TypeError(
                f"{name} has no method strategy(game, view) to be marked on; "
                "give it one, or pass measure="
            )
    require_opponent(game, opponent)
    if measure is not None and not callable(measure):
        raise TypeError(f"measure is a function measure(learner), not {brief(measure)}")
    whole_number("games", games, 1)
    whole_number("runs", runs, 1, MOST_RUNS)
    whole_number("limit", limit, 1)
    points = min(games, whole_number("points", points, 1, MOST_POINTS))
    marks = [games * n // points for n in range(points + 1)]
    optimum, heats = None, {}
    if measure is None:
        yardstick = _yardstick(game, opponent, seat)
        measure = yardstick.value
        with suppress(TooLarge):  # A player can be marked even if the best reply is unknown.
            optimum = yardstick.optimum
        if runs >= FEWEST_IN_A_HEAT and extras.can_have_numpy() and extras.use_twins:
            heats = _heats(yardstick, entries, opponent, seat)
    root = root_seed(seed)
    seeds = [f"{root} {n}" for n in range(runs)]
    sizes = {name: heats[name].size if name in heats else 1 for name in entries}
    jobs = [
        (name, seeds[n : n + k]) for n in range(runs) for name, k in sizes.items() if n % k == 0
    ]
    work = partial(_run, game, entries, heats, opponent, marks, seat, measure, limit)
    result = Curves(marks, {name: [] for name in entries}, optimum, 0)
    done = run_jobs(work, jobs, executor, progress, result._so_far)
    for (name, _), (curves, unfinished) in zip(jobs, done, strict=True):
        result.values[name] += curves
        result.unfinished += unfinished
    return result


def _yardstick(game: Game, opponent: Player | None, seat: int | None) -> Yardstick:
    """Its own refusal would advise `limit=`, which in a race is the most moves in a game."""
    try:
        return Yardstick(game, None if opponent is perfect else opponent, seat)
    except NeedsNumpy:
        raise
    except TooLarge as error:
        raise TooLarge(
            f"the learners cannot be marked exactly: {str(error).partition(';')[0]}. Try a smaller "
            "game, or give race a measure(learner), such as its mean score in some test games"
        ) from None


def _heats(
    yardstick: Yardstick, entries: Mapping[str, Player], opponent: Player | None, seat: int | None
) -> dict[str, "Heats"]:
    """The learners whose runs can be stepped together, as arrays. They play the same games so."""
    if not any(isinstance(learner, TableLearner) for learner in entries.values()):
        return {}
    from ..fast.racing.heats import Heats, has_twin
    from ..fast.racing.track import Unsuitable

    if not (names := [name for name in entries if has_twin(entries[name])]):
        return {}
    try:
        heats = Heats(yardstick, opponent, seat)
    except Unsuitable:
        return {}
    return dict.fromkeys(names, heats) if heats.size >= FEWEST_IN_A_HEAT else {}


def _run(
    game: Game,
    entries: Mapping[str, Player],
    heats: Mapping[str, "Heats"],
    opponent: Player | None,
    marks: list[int],
    seat: int | None,
    measure: Callable[[Any], float],
    limit: int,
    job: tuple[str, list[str]],
) -> tuple[list[list[float]], int]:
    name, seeds = job
    if name in heats:
        return heats[name].run(entries[name], seeds, marks, limit)
    [seed] = seeds
    trainee, values = Trainee(game, entries[name], opponent, seed, seat, limit), []
    with shared_random(f"{seed} shared"):
        for mark in marks:
            trainee.play(mark - trainee.games)
            values.append(float(measure(trainee.learner)))
    return [values], trainee.unfinished


@dataclass(repr=False)
class Curves(Report):
    """`values[name][run][i]` was measured after `games[i]` games.

    `curves[name][i]` is the mean over the runs, with its interval.
    """

    games: list[int]
    values: dict[str, list[list[float]]]
    optimum: float | None
    unfinished: int  # training games cut off by the move limit

    title = "The learners at the end of the race"

    def __getitem__(self, name: str) -> list[Estimate]:
        runs = self.values[one_of("the learner", name, self.values)]
        return [mean_interval(column) for column in zip(*runs)]

    def plot(
        self, finding: str | None = None, *, label: str = "", lowest: float | None = None
    ) -> Any:
        """Each mean inside its interval, cut off below `lowest`."""
        from ..plots.intervals import interval_curves

        curves = {name: self[name] for name in self.values}
        ends = "; ".join(f"{name}, {curve[-1].words()}" for name, curve in curves.items())
        finding = finding or f"After {count(self.games[-1], 'game')}: {ends}. {self.notes()[0]}"
        label = label or ("measure" if self.optimum is None else "exact value of present policy")
        if lowest is not None:
            real_number("lowest", lowest, -1e300)
        return interval_curves(self.games, curves, finding, label, self.optimum, lowest)

    def _so_far(self) -> str:
        begun = {name: runs for name, runs in self.values.items() if runs}
        return replace(self, values=begun).plot()._html()

    def _rows(self) -> list[list[str]]:
        head = ["Learner", f"After {count(self.games[-1], 'game')}", "Worst run", "Best run"]
        ends = {name: [run[-1] for run in runs] for name, runs in self.values.items()}
        return [head] + [
            [name, mean_interval(last).words(), f"{min(last):z.3f}", f"{max(last):z.3f}"]
            for name, last in ends.items()
        ]

    def notes(self) -> list[str]:
        runs = count(len(next(iter(self.values.values()))), "run")
        best = "" if self.optimum is None else f"The exact optimum is {self.optimum:z.3f}. "
        notes = [f"{best}Means of {runs}, with 95% confidence intervals."]
        if self.unfinished:
            notes.append(f"{count(self.unfinished, 'training game')} reached the move limit.")
        return notes
