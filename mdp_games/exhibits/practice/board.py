"""One drill, for as long as the reader likes."""

from ..._support.arguments import brief, whole_number
from ..._support.words import series
from ...chance import generator
from ...ui import Json, Number, Parts, Refused, Scene
from ...ui.html import Html, button, div, field, note, primary, row
from .drills import DRILLS

MOST = 999_999


class Practice(Scene):
    """Problems of one kind, each with its own number, and the working when it is wanted.

    >>> board = Practice("cuts")
    >>> _ = board.click("guess", "12"), board.click("check")
    >>> board.news
    'Not quite. Plain minimax reads them all.'
    """

    def __init__(self, drill: str, number: int = 1) -> None:
        if drill not in list(DRILLS):
            raise ValueError(f"there is no drill {brief(drill)}; choose {series(DRILLS, 'or')}")
        self.drill, self.title = drill, DRILLS[drill].title
        self.number = whole_number("number", number, 1, MOST)
        self.first_time = self.tried = 0
        self.restart()

    def restart(self) -> None:
        self.problem = DRILLS[self.drill].problem(generator(self.number, f"drill {self.drill}"))
        self.typed, self.counted, self.worked, self.news = "", False, False, ""

    @property
    def over(self) -> bool:
        return self.worked

    def stage(self) -> Html:
        return div("mdp-problem", self.problem.html())

    def actions(self) -> Parts:
        guess = field("Your answer", "guess", self.typed, size=8, data_enter="check")
        check = button("Check", None) if self.worked else primary("Check", "check")
        yield row(guess, check, cls="mdp-guess")
        yield button("Show the working", None if self.worked else "work", data_key="work")
        yield self.restart_button("Another", "another")

    def panels(self) -> Parts:
        yield self.worked and self.problem.working_html()
        yield bool(self.tried) and note(f"Right first time: {self.first_time} of {self.tried}.")

    def settings(self) -> Parts:
        yield Number("number", "Problem number", 1, MOST)

    def on_guess(self, text: str) -> None:
        self.typed = text.strip()[:40]

    def on_check(self) -> None:
        if self.worked:
            return
        if (guess := self.problem.read(self.typed)) is None:
            raise Refused("Type your answer first, as a number such as 12, 0.5 or 3/8.")
        self._count(right := self.problem.is_right(guess))
        self.worked = right
        reply = self.problem.reply_to(guess) or f"It is not {self.typed}. Try again."
        self.news = f"Right: {self.problem.shown}." if right else f"Not quite. {reply}"

    def on_work(self) -> None:
        self._count(False)
        self.worked, self.news = True, f"The answer is {self.problem.shown}."

    def on_another(self) -> None:
        self.number = self.number % MOST + 1
        self.restart()
        self.news = f"Problem {self.number}."

    def _count(self, right: bool) -> None:
        if not self.counted:
            self.counted = True
            self.tried += 1
            self.first_time += right

    def memory(self) -> Json:
        """After a reload, the reader goes on from the problem that they had reached."""
        return [self.number, self.first_time, self.tried] if self.tried else None

    def recall(self, memory: Json) -> None:
        self.number, self.first_time, self.tried = map(int, memory)
        self.restart()
