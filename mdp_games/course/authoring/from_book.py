"""An assignment made from the book's own exercises."""

import ast
import re
from typing import Any

from nbformat import NotebookNode

from ..._support.words import did_you_mean
from ...boards.question import Prediction, Question, asked_by
from ...textbook.exercises import Exercise, all_exercises
from ..mending.chapter_file import WANTS_A_NUMBER
from .cells import SourceNotebook, preamble

POINTS = {"Warm-up": 2, "Core": 4, "Hard": 6}
IMPORT = "from mdp_games.course.marks import require"


def find_exercises(ids: list[str]) -> list[Exercise]:
    """The exercises in the book's order, since each relies on the set-up above it."""
    known = all_exercises()
    for id in ids:
        if id not in known:
            raise ValueError(
                f"the book has no exercise {id!r}.{did_you_mean(id, known)} "
                "`mdp-games exercises` lists them all.\n"
                "An edition's own_exercises cannot be set in this way. To grade one, start an "
                "assignment with --new NAME, and write it in there."
            )
    chapters = list(dict.fromkeys(known[id].chapter for id in ids))
    chosen = (exercise for exercise in known.values() if exercise.id in ids)
    return sorted(chosen, key=lambda exercise: chapters.index(exercise.chapter))


def from_exercises(title: str, exercises: list[Exercise]) -> NotebookNode:
    sheet = SourceNotebook()
    sheet.text(f"# {title}\n\nExercises from *Games, Matchboxes and MDPs*. {preamble()}")
    done: dict[str, int] = {}  # how many of each chapter's setup cells are in
    for exercise in exercises:
        for code in exercise.setup[done.get(exercise.chapter, 0) :]:
            sheet.setup(code)
        done[exercise.chapter] = len(exercise.setup)
        _add(sheet, exercise)
    return sheet.notebook()


def _add(sheet: SourceNotebook, exercise: Exercise) -> None:
    name, points = exercise.id, POINTS[exercise.difficulty]
    # A link to another chapter would lead nowhere from here.
    task = re.sub(r"\[([^\]]+)\]\([\w-]+\.(?:ipynb|md)[^)]*\)", r"\1", exercise.task)
    task = f"## Exercise {exercise.number}: {exercise.title} ({points} marks)\n\n{task}"
    if exercise.check and exercise.starter and exercise.solution:
        sheet.text(task, f"{name}_task")
        sheet.answer(name, exercise.starter.strip(), exercise.solution.strip())
        sheet.check(points, "The book's check", required(exercise.check))
    elif exercise.question:
        prompt, model, truth = _put(asked_by(*exercise.setup, exercise.question))
        sheet.text(f"{task}\n\n{prompt}", f"{name}_task")
        sheet.answer(name, "answer = ...", f"answer = {model!r}")
        imports = f"from mdp_games.checks import AnyOf, check_value\n{IMPORT}"
        check = f'require(check_value(globals().pop("answer", ...), {truth}))'
        sheet.hidden(points, "your answer", f"{imports}\n{check}")
    else:
        sheet.text(f"{task}\n\n*This is marked by hand.*", f"{name}_task")
        sheet.written(name, points, exercise.explanation)


def required(check: str) -> str:
    """A check that ends by showing a verdict, made to raise an error if the verdict is bad.

    >>> print(required("n = 2\\ncheck_value(answer, n)  # exact"))
    n = 2
    from mdp_games.course.marks import require
    require(check_value(answer, n))
    """
    last = ast.parse(check).body[-1]
    above = check.splitlines()[: last.lineno - 1]
    return "\n".join([*above, IMPORT, f"require({ast.get_source_segment(check, last)})"])


def _put(question: Question | Prediction) -> tuple[str, Any, str]:
    """The question in words, a right answer, and the arguments that check it."""
    if isinstance(question, Prediction):
        truth, tolerance = float(question.truth), float(question.tolerance) or 1e-6
        prompt = f"{question.prompt}\n\n{WANTS_A_NUMBER}, right to within {tolerance:g}."
        return prompt, truth, f"{truth!r}, tolerance={tolerance!r}"
    letters = {option: chr(ord("A") + i) for i, option in enumerate(question.options)}
    options = "\n".join(f"- **{letter}.** {option}" for option, letter in letters.items())
    right = [letters[option] for option in question.right]
    prompt = f"{question.prompt}\n\n{options}\n\nSet `answer` to one letter, in quotes."
    return prompt, right[0], f"AnyOf({right!r})"
