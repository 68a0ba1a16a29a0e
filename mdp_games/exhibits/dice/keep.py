"""One turn of five dice, in which every keep is priced as soon as it is made."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from ..._support.arguments import brief
from ..._support.words import count
from ...boards.pieces.dice import small_dice
from ...boards.pieces.tray import Tray, price_list
from ...chance import Seed, dice, generator, sample
from ...games.yahtzee.sheet import box_score
from ...rolls import HAND, Dice, read_roll, spell
from ...solvers.five_dice.turns import Payoff, solve_turn
from ...ui import Choice, Parts, Scene, Switch, figure
from ...ui.html import Html, Markup, button, note, tag

# For each box: what it pays, and a first roll on which the tempting keep is not the best.
PUZZLES = {
    "Four of a kind": (
        "four_of_a_kind",
        "Four alike score the total of all five dice; anything less, 0.",
        "11166",
    ),
    "Highest total": ("chance", "You score the total of all five dice.", "24446"),
    "Full house": ("full_house", "Three alike and two alike score 25.", "25555"),
    "Small straight": ("small_straight", "A run of four, such as 2345, scores 30.", "12256"),
    "Large straight": ("large_straight", "A run of five, 12345 or 23456, scores 40.", "11236"),
}


class KeepBoard(Scene):
    """Play for one of the `goals`, {name: payoff(roll)}: by default five boxes of Yahtzee.

    >>> board = KeepBoard({"Sixes": lambda roll: roll.count(6)}, roll="12366")
    >>> board.news
    'You have rolled 12366. Click the dice that you want to keep.'
    """

    title = "One turn of five dice"
    unfolded = True

    tray: Tray
    opening: Dice
    roll: Dice
    rerolls: int
    judged: tuple[Dice, int, Dice] | None  # the last choice: roll, rerolls left and keep

    def __init__(
        self, goals: Mapping[str, Payoff] | None = None, roll: Any = None, seed: Seed = None
    ) -> None:
        self.puzzles = PUZZLES if goals is None else {}
        if goals is None:
            goals = {name: partial(box_score, box) for name, (box, *_) in PUZZLES.items()}
        if not isinstance(goals, Mapping) or not goals:
            raise TypeError(f"goals is a dict such as {{'Total': sum}}, not {brief(goals)}")
        self.turns = {str(name): solve_turn(payoff) for name, payoff in goals.items()}
        self.first_roll = None if roll is None else read_roll(roll)
        self.rng = generator(seed, "board")
        self.costs: list[Any] = []
        self.whole, self.goal = False, next(iter(self.turns))
        self.restart()

    @property
    def over(self) -> bool:
        return not self.rerolls

    def rules(self) -> str:
        pays = self.puzzles[self.goal][1] if self.puzzles else f"You are playing for: {self.goal}."
        return f"{pays} Hold any dice and reroll the rest, twice."

    def stage(self) -> Markup:
        return self.tray.draw(not self.over, not self.over, f"{count(self.rerolls, 'reroll')} left")

    def actions(self) -> Parts:
        yield self.restart_button("New roll", "new")
        yield button("Same roll again", "again" if self.judged else None)

    def panels(self) -> Parts:
        yield self._verdict()
        yield bool(self.costs) and note(
            f"So far: {count(len(self.costs), 'choice')}, {self.costs.count(0)} of them best, "
            f"and {figure(sum(self.costs), 2)} points given away."
        )

    def settings(self) -> Parts:
        yield len(self.turns) > 1 and Choice("goal", "Play for", self.turns.keys())
        yield Switch("whole", "Every keep", place="own")

    def _verdict(self) -> Html | None:
        """The price of every keep in the choice just made."""
        if not self.judged:
            return None
        roll, rerolls, kept = self.judged
        prices = self.turns[self.goal].prices(roll, rerolls)
        top = max(prices.values())
        caption = "Your choice on ", small_dice(roll), f" with {count(rerolls, 'reroll')} left"
        listed = price_list(prices, top, "Average score", kept, whole=self.whole)
        return tag("div", note(caption), listed, data_key="verdict")

    def on_hold(self, place: str) -> None:
        self.tray.toggle(int(place))
        self.news = self.tray.holding()

    def on_move(self, _: str) -> None:
        turn, roll, kept = self.turns[self.goal], self.roll, self.tray.kept
        prices, best = turn.prices(roll, self.rerolls), turn.best(roll, self.rerolls)
        cost = 0 if kept in best else prices[best[0]] - prices[kept]
        self.costs.append(cost)
        self.judged = roll, self.rerolls, kept
        thrown = sample(dice(HAND - len(kept)), self.rng)
        self.tray.land(thrown)
        self.roll = tuple(sorted(kept + thrown))
        self.rerolls = self.rerolls - 1 if thrown else 0
        verdict = f"cost {figure(cost, 2)} points on average" if cost else "was best"
        score = f" and score {figure(turn.payoffs[self.roll])}" if self.over else ""
        self.news = (
            f"Keeping {spell(kept) or 'nothing'} {verdict}. You have {spell(self.roll)}{score}."
        )

    def restart(self) -> None:
        puzzle = self.puzzles[self.goal][2] if self.puzzles else "12456"
        self._deal(self.first_roll or read_roll(puzzle))

    def on_new(self) -> None:
        self._deal(sample(dice(HAND), self.rng))

    def on_again(self) -> None:
        self._deal(self.opening)

    def _deal(self, roll: Dice) -> None:
        self.opening = self.roll = roll
        self.tray, self.rerolls, self.judged = Tray(roll), 2, None
        self.news = f"You have rolled {spell(roll)}. Click the dice that you want to keep."
