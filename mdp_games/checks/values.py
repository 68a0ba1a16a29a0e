"""Checking a value, or a function's value in many cases."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from typing import Any

from .._support.arguments import real_number
from .._support.words import count
from ..ui.html import Html
from .calling import attempt, blank, call, listed, require_function, returned_at
from .comparing import WRONG, difference, is_nan
from .fairness import same_every_time
from .quoting import quote, quote_error
from .verdict import Failure, checker

TOLERANCE = 1e-9


@checker
def check_value(
    answer: Any,
    truth: Any = ...,
    *,
    tolerance: float = TOLERANCE,
    mistakes: Mapping[Any, str] | Iterable[tuple[Any, str]] = (),
    law: Callable[[Any], str | None] | None = None,
) -> str:
    """Compare an answer with a computed truth, without giving the truth away.

    Numbers may be of any type, and may be out by `tolerance`; only a float is forgiven its
    rounding. If the truth is a set, order does not matter. `mistakes` gives a reply for each
    tempting wrong answer. In place of a truth, `law(answer)` may return a complaint, or None if
    all is well.

    >>> from fractions import Fraction
    >>> check_value(0.167, Fraction(1, 6), tolerance=0.001).passed
    True
    >>> check_value(12, 36, mistakes={12: "That adds the two dice's faces."})
    ✗ Not yet. Your answer, 12, is not right. That adds the two dice's faces.
    """
    _require_judge(truth is not ..., law, tolerance)
    answer, truth = attempt(listed, (answer,), _reading), listed(truth)
    if attempt(_unfinished, (answer,), _reading) or (answer is None and not _allows_none(truth)):
        raise Failure("There is no answer here yet. Put yours in place of the `...`.")
    if law and (complaint := _obeys(law, answer, ())):
        raise Failure(complaint)
    if truth is not ... and (fault := difference(answer, truth, tolerance)):
        known = mistakes.items() if isinstance(mistakes, Mapping) else mistakes
        replies = (reply for wrong, reply in known if not difference(answer, wrong, tolerance))
        raise Failure(f"Your answer, {quote(answer)}, {fault}. {next(replies, '')}".strip())
    return "That is it."


@checker
def check_function(
    function: Any,
    truth: Callable[..., Any] | None,
    cases: Iterable[Any],
    *,
    tolerance: float = TOLERANCE,
    law: Callable[..., str | None] | None = None,
    draw: Callable[..., Html] | None = None,
) -> str:
    """Compare a function with a solver, case by case. List the smallest cases first.

    A case is one argument, or a plain tuple of them. `truth(*case)` gives what is wanted, which
    is compared as in `check_value`. Or `truth` is None, and `law(answer, *case)` returns a
    complaint, or None. `draw(*case)` pictures a counterexample.

    >>> check_function(lambda n: n + n, lambda n: n * n, range(5)).message.splitlines()[0]
    'For n=1, your function returned 2, which is not right.'
    """
    _require_judge(truth is not None, law, tolerance)
    cases = [case if type(case) is tuple else (case,) for case in cases]
    if not cases:
        raise ValueError("a check needs at least one case")
    require_function(function, *cases[0])

    def none_is_never_right() -> bool:
        return truth is not None and not any(_allows_none(truth(*_copies(c))) for c in cases)

    with same_every_time(function):
        for case in cases:
            try:
                _check_case(function, truth, case, tolerance, law, none_is_never_right)
            except Failure as failure:
                raise Failure(failure.message, draw(*case) if draw else None) from None
    return f"Your function is right in {count(len(cases), 'case')} out of {len(cases):,}."


def _check_case(
    function: Any,
    truth: Any,
    case: tuple[Any, ...],
    tolerance: float,
    law: Any,
    none_is_never_right: Callable[[], bool],
) -> None:
    def told() -> str:
        code = getattr(inspect.unwrap(function), "__code__", None)
        names = [f"{name}=" for name in code.co_varnames[: code.co_argcount]] if code else []
        if len(names) != len(case):
            names = [""] * len(case)
        shown = ", ".join(name + quote(value) for name, value in zip(names, case))
        return f"For {shown}" if case else "When called"

    wanted = listed(truth(*_copies(case))) if truth else ...
    answer = call(function, _copies(case), told)
    if blank(answer):
        complaint = "Your function is not finished: it still returns `...`."
    elif answer is None and truth and not _allows_none(wanted):
        hint = " Is a `return` missing?" if none_is_never_right() else ""
        complaint = f"{told()}, your function returned None, which {WRONG}.{hint}"
    elif law and (broken := _obeys(law, answer, case)):
        complaint = f"{told()}, your function returned {quote(answer)}. {broken}"
    elif truth and (fault := difference(answer, wanted, tolerance)):
        complaint = f"{told()}, your function returned {quote(answer)}, which {fault}."
    else:
        return
    raise Failure(complaint + returned_at(function, _copies(case), answer))


def _allows_none(truth: Any) -> bool:
    return not difference(None, truth, 0)


def _require_judge(has_truth: bool, law: Any, tolerance: float) -> None:
    real_number("tolerance", tolerance)
    if not (has_truth or law):
        raise ValueError("a check needs a truth or a law to judge by")


def _copies(case: tuple[Any, ...]) -> tuple[Any, ...]:
    """The student's function may change a list that it is given; the next call must not see it."""
    return tuple(deepcopy(x) if _changeable(x) else x for x in case)


def _changeable(x: Any) -> bool:
    return type(x) in (list, dict, set) or hasattr(type(x), "__array__")


def _reading() -> str:
    return "While your answer was being read"


def _unfinished(answer: Any) -> bool:
    parts = answer.values() if isinstance(answer, Mapping) else answer
    nested = isinstance(answer, list | tuple | set | Mapping)
    return any(map(_unfinished, parts)) if nested else blank(answer)


def _obeys(law: Any, answer: Any, case: tuple[Any, ...]) -> str | None:
    """A law that trips over an answer has been given the wrong kind of thing."""
    try:
        if is_nan(answer):  # It would slip past any law that looks for a number out of bounds.
            return f"The check cannot use {quote(answer)}, which is not a number."
        return law(answer, *_copies(case))
    except (Exception, SystemExit) as error:
        return f"The check cannot use {quote(answer)} ({quote_error(error)})."
