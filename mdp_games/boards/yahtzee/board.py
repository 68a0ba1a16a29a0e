"""The drawing of Yahtzee: five dice to hold, a score card, and a coach with a price list."""

import re
from itertools import zip_longest
from typing import Any

from ..._support.words import capital, count, series
from ...game import CHANCE, Action, State
from ...games.yahtzee.moves import read_move
from ...games.yahtzee.rules import Yahtzee, entry
from ...games.yahtzee.sheet import BOXES, LOWER, UPPER, UPPER_BONUS, UPPER_GOAL, box_name
from ...rolls import HAND, read_dice, spell
from ...solvers.evaluation.luck_and_skill import Ledger, account
from ...solvers.five_dice.sheets import SolvedSheets, require_rules
from ...solvers.pricers.base import Pricer
from ...solvers.pricers.tables import Sheets
from ...ui import Json, Parts, figure
from ...ui.html import Html, Markup, button, div, note, tag
from ..base.game_board import GameBoard, Opponents
from ..pieces.dice import small_dice
from ..pieces.tray import Tray, price_list
from . import card


class YahtzeeBoard(GameBoard):
    """The coach starts on: coach=False stops its warnings, and prices=False hides its prices.

    `values` is the solved game, such as `fast.yahtzee_coach()`, if that is at hand.
    """

    game: Yahtzee
    hint_caption = "Prices"
    worth_a_warning = 1  # point
    worth_keeping = 1
    offers_undo = False
    _account: tuple[int, Any]  # the number of moves that the ledger covers, and the ledger
    instructions = "Hold any dice and reroll the rest, up to twice. Then score an empty box."

    def __init__(
        self,
        game: Yahtzee,
        opponent: Opponents = None,
        *,
        values: SolvedSheets | None = None,
        prices: bool | None = None,
        **options: Any,
    ) -> None:
        if opponent is not None:
            raise ValueError("this Yahtzee is solitaire, so it takes no opponent")
        if isinstance(values, SolvedSheets):
            require_rules(values, game)
        elif values is not None:
            raise ValueError("values must be the solved game, such as fast.yahtzee_coach()")
        self.values, self.whole = values, False
        super().__init__(game, None, **{"hints": bool(prices)} | options)
        if prices is None and "hints" not in options:
            self.hinting = self.is_solved

    def _is_coach(self) -> bool:
        return self.is_solved

    # The scene.

    @property
    def unstarted(self) -> bool:
        """The reader makes the first throw, so that the first scene owes nothing to chance."""
        return not self.match.history

    @property
    def _reply_is_due(self) -> bool:
        return not self.unstarted and super()._reply_is_due

    @property
    def choices(self) -> list[Action]:
        return ["roll"] if self.unstarted else super().choices

    def expected(self) -> dict[Action, float]:
        """The final score to expect after each choice."""
        return {a: self.view.total + price for a, price in self.prices().items()}

    def stage(self) -> Markup:
        s, waiting = self.view, self.match.waiting
        prices = self.expected() if self.hinting else {}
        may_hold = waiting and s.rerolls > 0
        may_roll = self.unstarted or (may_hold and len(self.tray.held) < HAND)
        keeps = {a: price for a, price in prices.items() if a not in BOXES}
        top, heading = max(prices.values(), default=0), "Expected final score"
        listed = keeps and price_list(
            keeps, top, heading, self.tray.kept, whole=self.whole, clickable=True
        )
        if self.hinting and self.priced and not (keeps or self.over):
            listed = div("mdp-prices", note("No keeps to price."))  # So the card does not jump.
        self._desk = div("mdp-desk", self._card(prices), listed or None, data_key="desk")
        dice = self.tray.draw(may_hold, may_roll, self._progress())
        return dice, self.priced and self._advice(prices)

    def _advice(self, prices: dict[Action, float]) -> Html:
        """Under the dice: the best choice and the reader's own, or else the ledger."""
        if not prices:
            return card.balance(self.account(), self.over)
        best, top = next(iter(prices.items()))
        terms = {f"★ {capital(self.game.describe(self.view, best))}": figure(top, 2)}
        if (kept := self.tray.kept) in prices and kept != best:
            price = f"{figure(prices[kept], 2)} ({figure(prices[kept] - top, 2)})"
            terms[f"If you keep {spell(kept) or 'nothing'}"] = price
        return card.figures(terms)

    def panels(self) -> Parts:
        yield self.study.draw()
        yield self._desk
        if self.hinting and self.prices():
            yield card.balance(self.account(), self.over)
        yield self.priced and self.over and div("mdp-review", self.review())

    def can_review(self) -> bool:
        return False  # The review opens by itself.

    def resume(self, keepsake: Json) -> None:
        super().resume(keepsake)
        self.tray.land(self.view.roll)

    def _progress(self) -> str:
        turns, s = len(self.game.boxes), self.view
        if self.over:
            return "The card is full"
        return (
            f"Turn {turns - len(s.sheet.open) + 1} of {turns} · {count(s.rerolls, 'reroll')} left"
        )

    def _card(self, prices: dict[Action, float]) -> Html:
        written, s, allowed = card.read_card(self.match), self.view, self.choices
        top = max(prices.values(), default=0)

        def line(box: str) -> Html:
            hint: Any = card.HINTS[box]
            if box in written.entries:
                face = card.box_face(box, hint, "filled with", written.entries[box])
                return button(face, None, "mdp-box is-filled")
            if box not in allowed:
                return button(card.box_face(box, hint, "empty"), None, "mdp-box")
            if prices:
                hint = card.price_note("expected final score", prices[box], top)
            offer = entry(self.game, s.sheet, s.roll, box)
            kinds = ["mdp-box", bool(prices) and "is-priced", not offer and "is-zero"]
            face = card.box_face(box, hint, "score", offer)
            return button(face, f"move:{box}", kinds, data_focus=not s.rerolls)

        total = card.sum_line(
            "Total", f"with {written.extra} extra" if written.extra else "", s.total
        )
        bonus = [
            card.sum_line("Subtotal", "", written.upper),
            card.sum_line("Bonus", f"{UPPER_BONUS} if {UPPER_GOAL} or more", written.bonus or "–"),
        ]
        has_lower = set(LOWER) & set(self.game.boxes)
        return card.score_card(self.game.boxes, line, [bonus, not has_lower and total], total)

    @classmethod
    def sketch(cls, game: Any, view: State) -> Html:
        boxes = series(map(box_name, view.sheet.open))
        facts = f"{count(view.rerolls, 'reroll')} left. Upper subtotal {view.sheet.upper}."
        return tag("p", small_dice(view.roll), f" {facts} Open: {boxes}.")

    def text(self, view: State) -> str:
        written, allowed = card.read_card(self.match), self.choices

        def cell(box: str) -> str:
            offer = f"({entry(self.game, view.sheet, view.roll, box)})" if box in allowed else "."
            return f"{box_name(box):<16}{written.entries.get(box, offer):>4}"

        left = [cell(box) for box in UPPER if box in self.game.boxes]
        if left:
            left.append(f"{'Bonus at 63':<16}{written.bonus or f'{written.upper}/63':>5}")
        right = [cell(box) for box in LOWER if box in self.game.boxes]
        lines = [f"  {a:<26}{b}".rstrip() for a, b in zip_longest(left, right, fillvalue="")]
        lines.append(f"  Total {view.total}. {self._progress().replace(' ·', ',')}.")
        if view.roll:
            lines.append("  " + " ".join(f"[{face}]" for face in view.roll))
        if self.over and self.priced:
            lines += [
                f"  {figure(slip.cost, 2):>5} lost on {spell(slip.state.roll)}: "
                f"{self.game.describe(slip.state, slip.action)}, where best was to "
                f"{self.game.describe(slip.state, slip.better)}"
                for slip in self.account().slips[: card.COSTLIEST]
            ]
        return "\n".join(lines)

    # The coach.

    def pricer(self) -> Pricer:
        return Sheets(self.game, self.values) if self.values else super().pricer()

    def amount(self, cost: float) -> str:
        return f"{figure(cost, 1)} points"

    def price_tag(self, price: float) -> str:
        return figure(self.view.total + price, 2)

    def account(self) -> Ledger:
        """The game's ledger, worked out again only after a move."""
        if self._account[0] != len(self.match.history):
            self._account = len(self.match.history), account(self.study.pricer, self.match, 0)
        return self._account[1]

    def reason(self, action: Action) -> str:
        prices = self.expected()
        better, top = next(iter(prices.items()))
        return (
            f"That heads for a final score of {figure(prices[action], 1)}. The best "
            f"{'box' if better in BOXES else 'keep'} heads for {figure(top, 1)}, "
            f"which is {figure(top - prices[action], 1)} more."
        )

    def review(self) -> Html:
        return card.costliest(self.game, self.account())

    def narrate(self, s: State, action: Action) -> str:
        if self.game.turn(s) == CHANCE:
            roll = spell(self.game.result(s, action).roll)
            return f"You roll {spell(action)}" + (f", making {roll}." if s.roll else ".")
        told = super().narrate(s, action)
        if action not in BOXES:
            return told
        _, reward = self.game.fill(s.sheet, s.roll, action)
        bonus = reward - entry(self.game, s.sheet, s.roll, action)
        return f"{told} That earns a bonus of {bonus}!" if bonus else told

    def ending(self) -> str:
        if not self.priced:
            return super().ending()
        optimum, luck, mistakes, _ = card.in_tenths(self.account())
        return (
            f"{super().ending()} Best play expects {figure(optimum, 1)}. The dice "
            f"{'gave' if luck >= 0 else 'cost'} you {figure(abs(luck), 1)}, "
            f"and mistakes cost you {figure(mistakes, 1)}."
        )

    # The controls.

    def restart(self) -> None:
        self.tray = Tray()
        self._account = -1, None
        super().restart()
        self.news = "Roll the dice to begin."

    def on_hold(self, place: str) -> None:
        self.tray.toggle(int(place))
        self.doubted, self.news = None, self.tray.holding()

    def on_keep(self, faces: str) -> None:
        self.tray.hold(read_dice(faces))
        self.doubted, self.news = None, self.tray.holding()

    def on_move(self, index: str) -> None:
        self.attempt(self.tray.kept if index == "roll" else index)

    def on_whole(self) -> None:
        self.whole = not self.whole

    def attempt(self, action: Action) -> None:
        if self.unstarted:
            self.reply()
        else:
            super().attempt(action)

    def make(self, action: Action) -> None:
        self.tray.hold(() if action in BOXES else action)
        super().make(action)
        if action not in BOXES and len(action) < HAND:
            self.reply()

    def reply(self) -> None:
        super().reply()
        self.tray.land(self.match.history[-1].action)
        s = self.view
        if self.game.allowed(s.sheet, s.roll) != s.sheet.open:
            boxes = series(map(box_name, self.game.allowed(s.sheet, s.roll)), "or")
            prompt = f"An extra Yahtzee! By the joker rule it can go only in {boxes}."
        else:
            prompt = "Hold and roll, or score a box." if s.rerolls else "Now score a box."
        self.news = " ".join([*self.told, prompt])

    # In a terminal.

    def prompt(self) -> str:
        if self.unstarted:
            return "Press Enter to roll: "
        keep = "Dice to keep (such as 66, or none), or a" if self.view.rerolls else "A"
        return f"{keep} box to score{'; ? for prices' if self.priced else ''}: "

    def understand(self, text: str) -> Action:
        if self.unstarted:
            return "roll"
        if not (move := re.sub(r"^(keep|hold|score( \d+ in)?)\b", "", text).strip()):
            raise ValueError("Type a move, or q to quit.")
        return read_move(self.game, self.view, () if move in ("none", "nothing") else move)
