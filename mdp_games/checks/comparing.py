"""Comparing an answer with the truth, in whatever natural form the answer is given."""

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from typing import Any

from ..words import count
from .quoting import quote

WRONG = "is not right"


class AnyOf:
    """A truth with ties: an answer that matches any one of the options is right.

    >>> from mdp_games.checks import check_value
    >>> check_value(21, AnyOf([20, 21])).passed
    True
    """

    def __init__(self, options: Iterable[Any]) -> None:
        self.options = list(options)
        if not self.options:
            raise ValueError("AnyOf needs at least one option")


def difference(answer: Any, truth: Any, tolerance: float) -> str | None:
    """How the answer falls short, as the end of a sentence about it; or None if it matches."""
    answer, truth = _plain(answer), _plain(truth)
    if isinstance(truth, AnyOf):
        faults = [difference(answer, option, tolerance) for option in truth.options]
        return None if None in faults else faults[0] if len(set(faults)) == 1 else WRONG
    if isinstance(truth, bool):
        return _expect(isinstance(answer, bool), "True or False") or _right(answer == truth)
    if isinstance(truth, numbers.Real):
        return _number_difference(answer, truth, tolerance)
    if isinstance(truth, str):
        same = isinstance(answer, str) and answer.strip().casefold() == truth.casefold()
        return _expect(isinstance(answer, str), "text, in quotes") or _right(same)
    if isinstance(truth, Mapping):
        fault = _expect(isinstance(answer, Mapping), "a dict")
        return fault or _mapping_difference(answer, truth, tolerance)
    collection = isinstance(answer, Iterable) and not isinstance(answer, str | Mapping)
    if isinstance(truth, Set):
        return _expect(collection, "a list or a set") or _set_difference(answer, truth, tolerance)
    if isinstance(truth, Sequence):
        fault = _expect(collection and not isinstance(answer, Set), "a list or a tuple")
        return fault or _sequence_difference(list(answer), truth, tolerance)
    return _right((answer == truth) is True)


def _plain(value: Any) -> Any:
    """numpy's scalars and arrays, and Decimals, as Python's own."""
    if isinstance(value, Decimal):
        return float(value)
    return value.tolist() if hasattr(value, "tolist") and hasattr(value, "dtype") else value


def _expect(holds: bool, kind: str) -> str | None:
    return None if holds else f"should be {kind}"


def _right(holds: bool) -> str | None:
    return None if holds else WRONG


def _number_difference(answer: Any, truth: Any, tolerance: float) -> str | None:
    if isinstance(answer, bool) or not isinstance(answer, numbers.Real):
        return "should be a number" + ", with no quotes" * isinstance(answer, str)
    try:
        gap = 0 if answer == truth else abs(answer - truth)
        if gap <= tolerance * (1 + 1e-9) or math.isclose(answer, truth, rel_tol=1e-13):
            return None
    except OverflowError:
        return WRONG
    close = gap <= abs(truth) / 100 and not isinstance(truth, numbers.Integral)
    return f"is close, but must be within {tolerance:g} of the exact value" if close else WRONG


def _is_distribution(table: Mapping[Any, Any]) -> bool:
    """Probabilities that add up to 1. A table of plain ints is taken for counts."""
    ps = table.values()
    odds = all(isinstance(p, numbers.Real) and type(p) is not bool and float(p) >= 0 for p in ps)
    return odds and any(type(p) is not int for p in ps) and math.isclose(math.fsum(ps), 1)


def _mapping_difference(answer: Any, truth: Mapping[Any, Any], tolerance: float) -> str | None:
    if _is_distribution(truth):  # What cannot happen need not be listed.
        answer, truth = (
            {k: p for k, p in d.items() if difference(p, 0, 0)} for d in (answer, truth)
        )
    for key in answer:
        if key not in truth:
            return f"has an entry for {quote(key)} that does not belong"
    for key, wanted in truth.items():
        if key not in answer:
            return f"has no entry for {quote(key)}"
        if fault := difference(answer[key], wanted, tolerance):
            return f"has {quote(answer[key])} for {quote(key)}, and that {fault}"
    return None


def _set_difference(answer: Iterable[Any], truth: Set[Any], tolerance: float) -> str | None:
    def among(x: Any, pool: Iterable[Any], swap: bool) -> bool:
        return any(not difference(*((y, x) if swap else (x, y)), tolerance) for y in pool)

    given = sorted(answer, key=repr) if isinstance(answer, Set) else list(answer)
    for item in given:
        if not among(item, truth, swap=False):
            return f"includes {quote(item)}, and should not"
    missing = sum(not among(item, given, swap=True) for item in truth)
    return f"is missing {count(missing, 'item')}" if missing else None


def _sequence_difference(answer: list[Any], truth: Sequence[Any], tolerance: float) -> str | None:
    if len(answer) != len(truth):
        return f"has too {'many' if len(answer) > len(truth) else 'few'} items"
    for i, (given, wanted) in enumerate(zip(answer, truth)):
        if fault := difference(given, wanted, tolerance):
            return f"has {quote(given)} at index {i}, and that {fault}"
    return None
