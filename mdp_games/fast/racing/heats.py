"""A heat is some runs of one learner, trained and marked together."""

from random import Random
from typing import Any

import numpy as np

from ..._support.seeding import SHARED, Unseeded, shared_random
from ...game import Player
from ...players.copies import fresh
from ...players.learners import TIED, MonteCarlo, QLearner, Sarsa
from ...solvers.evaluation.yardstick import Yardstick
from .draws import Array
from .marking import Marker
from .runs import MonteCarloRuns, QRuns, Runs, SarsaRuns
from .track import Track, Unsuitable

TWINS: dict[type, type[Runs]] = {QLearner: QRuns, Sarsa: SarsaRuns, MonteCarlo: MonteCarloRuns}
MOST_RUNS = 500  # in a heat; any more would be no quicker, and could be another worker's
MOST_ENTRIES = 4_000_000  # in all the tables of a heat: 64 MB
MOST_POLICIES = 2_500  # that are marked together


def has_twin(learner: Any) -> bool:
    """Whether it is one of the three, as it was made, with rates that depend on the count alone."""
    kind = type(learner)
    if kind not in TWINS or vars(learner).keys() != vars(kind()).keys():
        return False
    if learner.Q or learner.visits or learner.games or type(learner.rng) not in (Random, Unseeded):
        return False
    schedules = [fresh(rate) for rate in (learner.epsilon, learner.alpha) if callable(rate)]
    with shared_random("schedules"):
        untouched = SHARED.getstate()
        return all(rate(1) == rate(1) for rate in schedules) and SHARED.getstate() == untouched


class Heats:
    """All that the heats of one race share. It raises `Unsuitable` if there can be none."""

    def __init__(self, yardstick: Yardstick, opponent: Player | None, seat: int | None) -> None:
        self.game = game = yardstick.game
        if yardstick._table is not None:
            raise Unsuitable("the positions are too many to list")
        if hasattr(opponent, "begin"):
            raise Unsuitable("the opponent has a memory")
        self.track = Track(game, fresh(opponent), range(game.seats) if seat is None else [seat])
        if not self.track.rows or any(not m.table[start] for start, m in yardstick._models):
            raise Unsuitable("there is nothing to learn")
        self.markers = [Marker(start, model, self.track) for start, model in yardstick._models]
        self.entries = len(self.track.actions) * self.track.width
        self.size = min(MOST_RUNS, MOST_ENTRIES // self.entries)

    def run(self, learner: Any, seeds: list[str], marks: list[int], limit: int) -> tuple[Any, int]:
        """Each run's value at each mark, and how many games the limit cut off."""
        runs = TWINS[type(learner)](self.track, learner, learner.discount(self.game), seeds, limit)
        values = np.zeros((len(seeds), len(marks)))
        room = min(MOST_POLICIES, 8 * MOST_ENTRIES // self.entries)  # An entry is now one byte.
        waiting: list[tuple[Array, Array, Array]] = []
        held = 0
        for due in runs.play(marks):
            waiting.append((due, runs.games[due], _greedy(runs.tables.by_run[due])))
            if (held := held + len(due)) >= room:
                self._mark(waiting, marks, values)
                waiting, held = [], 0
        if waiting:
            self._mark(waiting, marks, values)
        return values.tolist(), len(seeds) * marks[-1] - runs.finished

    def _mark(self, waiting: list[Any], marks: list[int], values: Array) -> None:
        runs, games, greedy = (np.concatenate(part, axis=-1) for part in zip(*waiting))
        earned = sum(marker.values(greedy) for marker in self.markers) / len(self.markers)
        values[runs, np.searchsorted(marks, games)] = earned


def _greedy(tables: Array) -> Array:
    """Whether each entry ties for the best of its row, as [row, column, run]."""
    Q = tables.transpose(2, 1, 0).copy()
    floor = np.maximum.reduce(Q) - TIED
    return (floor <= Q).transpose(1, 0, 2)
