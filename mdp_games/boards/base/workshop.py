"""Boards on which the reader trains the opponent. Each goes round a game's own drawing."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from ..._support.storage import DamagedFile
from ...game import Game, Player, State
from ...ui import Axis, Chart, Choice, Json, Parts
from ...ui.html import Html, button, join, note, row
from ..pieces.files import Filing
from .game_board import GameBoard

Makers = Mapping[str, Callable[[int], Any]]


class Trainable(GameBoard):
    """While there is anything `to_train`, play waits, and each tick calls `train`."""

    to_train = 0
    training_delay = 1

    def train(self) -> None:
        raise NotImplementedError

    @property
    def delay(self) -> int | None:
        return self.training_delay if self.to_train else super().delay

    @property
    def over(self) -> bool:
        return super().over and not self.to_train

    def on_tick(self) -> None:
        if self.to_train:
            self.train()
        else:
            super().on_tick()


class Workshop(Trainable, Filing):
    """Train a learner, play it in either of two styles, see its worst mistakes and save it."""

    lesson: ClassVar[int]  # for one press
    unit: ClassVar[str]  # what training is counted in
    styles: ClassVar[tuple[str, str]]
    labels: ClassVar[tuple[str, str]]  # of the choice of learner, and of style
    needs: ClassVar[str]  # the learner's class,
    sign: ClassVar[str]  # and an attribute by which it is known
    misfit: ClassVar[str]  # why a sound file may be of no use
    file_name: ClassVar[str]
    noun, keepsake_name = "player", "the trained player"
    style_restarts = False

    def __init__(self, learners: Makers, game: Game | None = None, **options: Any) -> None:
        self.makers = dict(learners) if isinstance(learners, Mapping) else {}
        sound = (callable(make) and hasattr(make(0), self.sign) for make in self.makers.values())
        if not (self.makers and all(sound)):
            wanted = f"where make(seed) gives a new {self.needs}"
            raise TypeError(f"learners is {{name: make}}, {wanted}")
        self.attempts = 0
        self._begin(next(iter(self.makers)))
        opponents = dict.fromkeys(self.styles, self._play)
        super().__init__(game or self.learner.game, opponents, **options)

    # What a subclass gives, with `train`, which ends by calling `mark`.

    def in_style(self, style: str) -> Player:
        raise NotImplementedError

    def measure(self) -> tuple[list[Any], str]:
        """How far it has been trained and a mark for each style; and the same in words."""
        raise NotImplementedError

    def axes(self, trained: float) -> tuple[Axis, Axis]:
        raise NotImplementedError

    def plotted(self, mark: float) -> float:
        return mark

    def mistakes(self) -> Any:
        """A panel of the worst, in the style that is chosen."""
        raise NotImplementedError

    def read_as(self, new: Any, text: str) -> Any:
        """A saved learner, read with the game and the features of a new one."""
        raise NotImplementedError

    def closest(self, readings: list[tuple[str, Any, Any]]) -> tuple[str, Any]:
        """The kind and the learner to take, from each (kind, new learner, saved learner)."""
        raise NotImplementedError

    def loaded(self) -> str:
        return f"Loaded {self.unit} {self.trained}."

    # The learner.

    def _play(self, game: Game, view: State) -> Any:
        return self.in_style(self.opponent)(game, view)

    def _begin(self, kind: str) -> None:
        self.attempts += 1
        self._adopt(kind, self.makers[kind](self.attempts))

    def _adopt(self, kind: str, learner: Any) -> None:
        self.kind, self.learner, self.to_train = kind, learner, 0
        self.marks: list[list[Any]] = []
        self.mark()

    def mark(self) -> None:
        marks, self._report = self.measure()
        self.marks.append(marks)
        self._text = self.learner.dumps()

    @property
    def trained(self) -> int:
        return self.marks[-1][0]

    # The scene.

    def panels(self) -> Parts:
        yield from super().panels()
        lesson, idle = f"Train {self.lesson:,} {self.unit}s", not self.to_train
        yield row(self.control("kind"), self.control("opponent"))
        yield row(
            button(lesson, "train" if idle else None, data_key="train"),
            button("Stop", None if idle else "stop", data_key="stop"),
            button("Forget", "forget" if self.trained else None, data_key="forget"),
        )
        yield self._progress()
        yield idle and self.mistakes()
        yield self.file_controls()

    def _progress(self) -> Html:
        curves = {
            name: [(marks[0], self.plotted(marks[n])) for marks in self.marks]
            for n, name in enumerate(self.styles, 1)
        }
        dots = curves if len(self.marks) < 12 else {}
        chart = Chart(self._report, *self.axes(self.trained), curves, dots=dots, height=140)
        return join(chart.html(), note(self._report))

    def settings(self) -> Parts:
        kind, style = self.labels
        yield Choice("kind", kind, self.makers.keys(), apply=self._begin, place="own")
        yield Choice("opponent", style, self.styles, restarts=self.style_restarts, place="own")
        yield from (s for s in super().settings() if s.name != "opponent")

    # The controls.

    def on_train(self) -> None:
        self.to_train = self.lesson

    def on_stop(self) -> None:
        self.to_train = 0

    def on_forget(self) -> None:
        with self.shelving():
            self._begin(self.kind)

    def on_save(self) -> None:
        self.save(self.file_name, self._text)

    def on_load(self, text: str) -> None:
        kind, learner = self._read(text)
        with self.shelving():
            self._adopt(kind, learner)
        self.remark = self.loaded()

    def _read(self, text: str) -> tuple[str, Any]:
        readings = []
        why: ValueError | str = self.misfit
        for kind in dict.fromkeys([self.kind, *self.makers]):  # It may fit more than one.
            new = self.makers[kind](0)
            try:
                readings.append((kind, new, self.read_as(new, text)))
            except DamagedFile as error:
                why = error
            except (TypeError, ValueError):  # It may yet fit another kind.
                continue
        if not readings:
            raise self.unloadable(why)
        return self.closest(readings)

    def keepsake(self) -> Json:
        return [self._text, list(self.marks)] if self.trained else None

    def resume(self, keepsake: Json) -> None:
        self._adopt(*self._read(keepsake[0]))
        kinds = list(map(type, self.marks[0]))
        kept = [[kind(x) for kind, x in zip(kinds, marks, strict=True)] for marks in keepsake[1]]
        self.marks = kept or self.marks
