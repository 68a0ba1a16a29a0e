"""Choosing again and again among arms whose worth is known only by trying them."""

from collections.abc import Iterable
from math import inf, log, sqrt
from random import Random

from ..game import Action

EXPLORATION = sqrt(2)


class Tally:
    """How often each arm has been pulled, and what it has paid in all.

    >>> tally = Tally("AB")
    >>> tally.record("A", 1)
    >>> tally.record("A", 0)
    >>> tally.pulls, tally.mean("A")
    ({'A': 2, 'B': 0}, 0.5)
    """

    def __init__(self, arms: Iterable[Action]) -> None:
        self.pulls: dict[Action, int] = dict.fromkeys(arms, 0)
        self.paid: dict[Action, float] = dict.fromkeys(self.pulls, 0.0)
        self.total = 0  # pulls, of all the arms together

    def record(self, arm: Action, reward: float) -> None:
        """Count one more pull of an arm, and what it paid."""
        self.pulls[arm] += 1
        self.paid[arm] += reward
        self.total += 1

    def mean(self, arm: Action) -> float:
        """What an arm has paid on average, or 0 if it has never been pulled."""
        return self.paid[arm] / self.pulls[arm] if self.pulls[arm] else 0.0

    def __repr__(self) -> str:
        arms = (f"{arm!r}: {self.mean(arm):.2f} from {n}" for arm, n in self.pulls.items())
        return f"<Tally {', '.join(arms)}>"


def upper_bounds(tally: Tally, c: float = EXPLORATION) -> dict[Action, float]:
    """The most that each arm might plausibly be worth: its mean, and the benefit of the doubt."""
    doubt = log(tally.total or 1)
    return {
        arm: tally.paid[arm] / n + c * sqrt(doubt / n) if n else inf
        for arm, n in tally.pulls.items()
    }


def ucb(tally: Tally, rng: Random, c: float = EXPLORATION) -> Action:
    """The arm with the highest upper bound. Ties are split evenly.

    >>> tally = Tally("AB")
    >>> tally.record("A", 1)
    >>> ucb(tally, Random(0))
    'B'
    """
    bounds = upper_bounds(tally, c)
    highest = max(bounds.values())
    return rng.choice([arm for arm, bound in bounds.items() if bound == highest])
