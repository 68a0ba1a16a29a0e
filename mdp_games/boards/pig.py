"""The drawing of Pig: two tracks, a die, and the chance of winning."""

from typing import Any

from .._support.words import capital, series
from ..game import CHANCE, Action, Player
from ..games.pig import Pig, Race
from ..players.simple import random_player
from ..players.solved import perfect
from ..solvers.pricers.base import Pricer
from ..solvers.pricers.tables import Tabled
from ..ui import SHARE, Chart, figure, meter, percent, up_to
from ..ui.html import Html, div, join, row, tag
from .base.game_board import GUESSING, GameBoard, Opponents
from .pieces.dice import die, small_dice


def _hold_at_20(game: Pig, view: Race) -> str:
    return "hold" if view.stake >= 20 else "roll"


class PigBoard(GameBoard):
    """The coach speaks of the chance of winning. `values` is `fast.solve_pig(goal)`, if at hand."""

    game: Pig
    hint_caption = "Price my moves"
    offers_undo = False
    worth_a_warning = 0.004  # a fifth of a percentage point

    def __init__(
        self, game: Pig, opponent: Opponents = None, *, values: Any = None, **options: Any
    ) -> None:
        if values is None and hasattr(opponent, "win_probability"):
            values = opponent
        fits = hasattr(values, "win_probability") and game == Pig(values.goal)
        if values is not None and not fits:
            raise ValueError("values must be this game's solution, from fast.solve_pig(goal)")
        self.values = values
        super().__init__(game, opponent, **options)

    def stock_opponents(self) -> dict[str, Player]:
        simple: dict[str, Player] = {"hold at 20": _hold_at_20, "random": random_player}
        best = {"optimal": self.values or perfect} if self.is_solved else {}
        return best | simple if self.priced else simple | best

    def rules(self) -> str:
        if type(self.game).points is not Pig.points:
            return f"Roll to raise your stake, or hold to bank it. First to {self.game.goal} wins."
        return (
            "Roll to add to your stake, or hold to bank it. A 1 loses the stake. "
            f"First to {self.game.goal} wins."
        )

    def chance(self, s: Race) -> float:
        """The reader's chance of winning, if both play their best from here."""
        return (1 + self.game.score(s, self.seat) + self.study.pricer.worth(s, self.seat)) / 2

    # The scene.

    @classmethod
    def sketch(cls, game: Pig, view: Race) -> Html:
        def track(seat: int, name: str) -> Html:
            banked, stake = view.banked[seat], view.stake * (view.turn == seat)
            if not game.actions(view):  # The winning stake needs no banking.
                banked, stake = banked + stake, 0
            bar = meter(banked / game.goal, bool(seat) and "is-theirs", beyond=stake / game.goal)
            score = tag("b", banked, tag("small", f" +{stake}") if stake else None)
            moving = view.turn == seat and bool(game.actions(view))
            kind = [bool(seat) and "is-theirs", moving and "is-moving"]
            return div(kind, tag("span", name), bar, score)

        return div("mdp-pig-tracks", track(0, "You"), track(1, "Them"))

    def picture(self, view: Race) -> Html:
        _, faces, _ = self._turns()[-1] if self.match.history else (0, [], None)
        face, key = faces[-1] if faces else None, f"die{sum(len(t[1]) for t in self._turns())}"
        bust = face is not None and not self.game.points[face]
        if face is None or face in range(1, 7):
            thrown = die(face, face and "is-rolled", data_key=key)
            trail: Any = small_dice(faces[-12:-1]) if faces[1:] else None
        else:
            thrown, trail = tag("b", str(face), cls="mdp-pig-face"), None
        whose = "Your" if view.turn == 0 else "Their"
        stake = tag("p", tag("span", f"{whose} stake"), tag("b", view.stake))
        return join(
            self.sketch(self.game, view),
            div(["mdp-pig-table", bust and "is-bust"], thrown, stake),
            div("mdp-pig-trail", trail),
            row(self._move("roll", view), self._move("hold", view)),
            self.priced and self._odds(),
        )

    def _move(self, move: str, view: Race) -> Html:
        price = self._hints.get(move)
        named = {"aria_label": f"{capital(move)} {price} to win"} if price else {}
        kind = ["mdp-button mdp-pig-move", move == "roll" and "mdp-primary"]
        face = join(capital(move), " ", price and tag("small", price))
        return self.move_button(move, face, cls=kind, data_key=move, **named)

    def _odds(self) -> Html:
        chance = self.chance(self.match.state)
        words = tag("p", "With best play from here, you win ", tag("b", percent(chance, 1)))
        return div("mdp-pig-odds", words, meter(chance))

    def text(self, view: Race) -> str:
        odds = f" Your chance: {percent(self.chance(self.match.state), 1)}." if self.priced else ""
        if self.over:
            mine, theirs = (view.banked[i] + view.stake * (view.turn == i) for i in (0, 1))
            return f"You {mine}, them {theirs}."
        return f"You {view.banked[0]}, them {view.banked[1]}. Stake {view.stake}.{odds}"

    # Play. The die lands with the decision to roll it.

    def pause(self) -> int:
        return 650 if self.match.state.stake else 1100

    def make(self, action: Action) -> None:
        super().make(action)
        if self.game.turn(self.match.state) == CHANCE:
            self.reply()

    def reply(self) -> None:
        super().reply()
        if self.game.turn(self.match.state) == CHANCE:
            super().reply()

    def _turns(self) -> list[tuple[int, list[Any], Race]]:
        """Each turn so far: whose it was, what was thrown, and the state after its latest move."""
        turns: list[tuple[int, list[Any], Race]] = []
        for s, (mover, a), t in zip(self.match.states, self.match.history, self.match.states[1:]):
            faces = turns.pop()[1] if turns and turns[-1][0] == s.turn else []
            turns.append((s.turn, [*faces, a] if mover == CHANCE else faces, t))
        return turns

    def _carry_on(self, told: list[str]) -> None:
        """The news is the latest turn, told whole."""
        latest = [self._turn_in_words(*turn) for turn in self._turns()[-1:] if turn[1]]
        super()._carry_on([*latest, *({GUESSING} & {*told})])

    def _turn_in_words(self, seat: int, faces: list[Any], after: Race) -> str:
        s, es = ("", "") if seat == self.seat else ("s", "es")
        if not self.game.actions(after):
            ending = f"and reach{es} {after.mine + after.stake}"
        elif after.turn == seat:
            ending = f"for a stake of {after.stake}"
        elif self.game.points[faces[-1]]:
            ending = f"and bank{s} {sum(self.game.points[face] for face in faces)}"
        else:
            ending = f"and score{s} nothing"
        return f"{capital(self.name(seat))} roll{s} {series(faces)}, {ending}."

    # The coach.

    def pricer(self) -> Pricer:
        return Tabled(self.game, self.values) if self.values else super().pricer()

    def amount(self, cost: float) -> str:
        return f"{figure(50 * cost, 1 if cost >= 0.002 else 3)} percentage points"

    def price_tag(self, price: float) -> str:
        return percent((1 + price) / 2, 1)

    def caption(self, s: Race) -> str:
        return f"At {s.mine} against {s.theirs}, with a stake of {s.stake}: "

    def reason(self, action: Action) -> str:
        roll, hold = (self.price_tag(self.prices()[move]) for move in ("roll", "hold"))
        return f"If you roll, you win {roll}. If you hold, {hold}."

    def review(self) -> Html:
        """The chance of winning through the game, and the decisions that lowered it."""
        curve = list(enumerate(self.chance(s) for s in self.match.states if not s.rolling))
        finding = f"Your chance of winning, from {percent(curve[0][1])} to {percent(curve[-1][1])}."
        curves = {"your chance of winning": curve}
        chart = Chart(finding, up_to("moves", len(curve)), SHARE, curves)
        return join(chart.html(), super().review())
