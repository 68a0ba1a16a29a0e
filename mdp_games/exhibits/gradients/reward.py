"""The reader says which turns they prefer, and a player makes the most of what that teaches."""

from collections.abc import Callable
from typing import Any

from ..._support.arguments import brief, real_number, whole_number
from ..._support.words import count
from ...boards.pieces.dice import small_dice
from ...chance import Seed, generator
from ...ui import Axis, Chart, Choice, Json, Parts, Scene, figure
from ...ui.html import Html, button, div, note, primary, tag
from .turn import TOP, Turn, banked, play_turn, values

Ending = tuple[int, bool]  # a turn's last stake, and whether it was lost

CAUTIOUS = 10  # the dial of the player whose turns are shown first
LOWEST, HIGHEST = 0, 60
FEWEST, MOST = 10, 200  # answers
SIGHTS = {"one": "Whether a 1 came", "loss": "The points lost"}


class RewardLesson(Scene):
    """Learning from human feedback, at one turn of Pig. `learn` is `learning.learn_reward`.

    >>> from mdp_games.learning import learn_reward
    >>> board = RewardLesson(learn_reward)
    >>> for press in "deputy", "deputy", "train":
    ...     _ = board.click(press)
    >>> board.dial
    60
    """

    title = "Teach it what you like"
    instructions = "Which turn would you rather have had? The learner is never told the score."
    keepsake_name = "your answers"

    def __init__(self, learn: Callable[[Any], list[float]], seed: Seed = 1) -> None:
        if not callable(learn):
            raise TypeError(f"learn is a function such as learn_reward, not {brief(learn)}")
        self.learn, self.rng, self.sight = learn, generator(seed, "board"), "one"
        self.restart()

    def restart(self) -> None:
        self.answers: list[tuple[Ending, Ending, float]] = []
        self.dial = CAUTIOUS
        self.climb: list[tuple[int, float, float]] = []  # the dial, its reward and its points
        self._fit()
        self._deal()
        self.news = f"Choose a turn. It needs {FEWEST} answers, and does better with twenty."

    def features(self, stake: int, lost: bool) -> list[float]:
        return [stake / 10, lost * (1 if self.sight == "one" else stake / 10)]

    def reward(self, stake: int, lost: bool) -> float:
        return sum(w * x for w, x in zip(self.w, self.features(stake, lost)))

    def _fit(self) -> None:
        seen = [(self.features(*a), self.features(*b), answer) for a, b, answer in self.answers]
        self.w = self.learn(seen) if seen else [0.0, 0.0]

    def _deal(self) -> None:
        """A turn of the first player's and one of the latest's, which differ in their points."""
        while True:
            self.pair = [play_turn(dial, self.rng) for dial in (CAUTIOUS, self.dial)]
            if self.pair[0].points != self.pair[1].points:
                return self.rng.shuffle(self.pair)

    # The scene.

    def stage(self) -> Html:
        def card(side: int, turn: Turn) -> Html:
            stake, lost = _ending(turn)
            told = "Banks" if not lost else "Loses" if stake else "Scores"
            face = small_dice(turn.faces), tag("b", f"{told} {stake}")
            action = f"prefer:{side}" if len(self.answers) < MOST else None
            return button(face, action, data_key=side, data_means=f"{len(self.answers)} {turn}")

        return div("mdp-gradients-pair", (card(*each) for each in enumerate(self.pair)))

    def actions(self) -> Parts:
        room = len(self.answers) < MOST
        yield button("Answer ten for me", "deputy" if room else None)
        yield primary("Train on this reward", "train" if len(self.answers) >= FEWEST else None)
        yield button("Reset", "reset")

    def panels(self) -> Parts:
        if self.answers:
            yield note(self._summary())
        if self.climb:
            x = Axis("the dial", range(LOWEST, HIGHEST + 1, 20))
            for n, name in enumerate(("the learned reward", "points a turn"), 1):
                curve = {name: [(step[0], step[n]) for step in self.climb]}
                first, last = (figure(step[n], 2) for step in (self.climb[0], self.climb[-1]))
                finding = f"As it trains, {name} goes from {first} to {last}."
                yield Chart(
                    finding,
                    x,
                    Axis(),
                    curve,
                    dots={name: curve[name][-1:]},
                    height=120,
                ).html()

    def _summary(self) -> str:
        agreed = sum(
            (self.reward(*a) - self.reward(*b)) * (answer - 0.5) > 0
            for a, b, answer in self.answers
        )
        rolled = figure(self.w[0] / 10, 2, sign=True)
        other, each = (1, "a 1") if self.sight == "one" else (10, "each point lost")
        return (
            f"It thinks that you give {rolled} for each point rolled, and "
            f"{figure(self.w[1] / other, 2, sign=True)} for {each}. "
            f"That fits {agreed} of your {count(len(self.answers), 'answer')}."
        )

    def settings(self) -> Parts:
        label = "It sees the points rolled, and"
        yield Choice("sight", label, SIGHTS, apply=self._see, restarts=False, place="front")

    # The controls.

    def _see(self, sight: str) -> None:
        self.sight, self.climb = sight, []
        self._fit()
        self.news = "It has read the same answers again, with the new feature."

    def _record(self, side: int) -> None:
        self.answers.append((_ending(self.pair[0]), _ending(self.pair[1]), 1 - side))
        self._deal()

    def on_prefer(self, side: str) -> None:
        self._record(("0", "1").index(side))
        self._heard()

    def on_deputy(self) -> None:
        for _ in range(min(10, MOST - len(self.answers))):
            self._record(self.pair[1].points > self.pair[0].points)
        self._heard("Your deputy chose the turn with more points. ")

    def _heard(self, first: str = "") -> None:
        self._fit()
        self.news = f"{first}It has {count(len(self.answers), 'answer')}."
        if len(self.answers) == MOST:
            self.news += " That is as many as it can take."

    def on_train(self) -> None:
        """From the cautious setting, go up the exact slope of the learned reward."""

        def worth(dial: int) -> float:
            return values(dial, self.reward)[0]

        way = 1 if worth(CAUTIOUS + 1) > worth(CAUTIOUS) else -1
        dials = [CAUTIOUS]
        while LOWEST < dials[-1] < HIGHEST and worth(dials[-1] + way) > worth(dials[-1]):
            dials.append(dials[-1] + way)
        self.climb = [(dial, worth(dial), values(dial, banked)[0]) for dial in dials]
        self.dial = dials[-1]
        (_, _, before), (_, _, after) = self.climb[0], self.climb[-1]
        stop = ", as far as it goes" if self.dial in (LOWEST, HIGHEST) else ""
        self.news = (
            f"It sets its dial to {self.dial}{stop}, and scores {figure(after, 1)} points a turn. "
            f"Before training it scored {figure(before, 1)}."
        )
        self._deal()

    def keepsake(self) -> Json:
        answers = [[*a, *b, answer] for a, b, answer in self.answers]
        return [answers, self.sight, self.dial] if answers else None

    def resume(self, keepsake: Json) -> None:
        answers, sight, dial = keepsake
        for a, a_lost, b, b_lost, answer in answers[:MOST]:
            a, b = (whole_number("a stake", stake, 0, TOP) for stake in (a, b))
            self.answers.append(
                ((a, bool(a_lost)), (b, bool(b_lost)), real_number("", answer, 0, 1))
            )
        self.sight = sight if sight in SIGHTS else self.sight
        self.dial = whole_number("the dial", dial, LOWEST, HIGHEST)
        self._deal()
        self._heard()


def _ending(turn: Turn) -> Ending:
    return sum(face for face in turn.faces if face > 1), not turn.points
