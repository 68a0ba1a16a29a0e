"""What the boards of impartial games share: Grundy values, and the table of their XOR."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..._support.arguments import true_or_false
from ..._support.words import capital, doing
from ...chance import Distribution, uniform
from ...game import Action, Game, Player, State, gives
from ...players import solved
from ...players.simple import random_player
from ...solvers.combinatorial.moves import strongest_moves
from ...solvers.combinatorial.nimbers import grundy, nim_sum
from ...solvers.pricers.tables import is_endgame
from ...solvers.pricing import pricer
from ...ui import Parts, Refused, Switch
from ...ui.html import Html, Markup, join, note, span, table_head, table_row, tag
from .adjustable import AdjustableBoard
from .game_board import Opponents

Piece = Callable[..., Html]  # piece(move, content, **attributes): a button, if the move is legal
Valuer = Callable[[State], int] | None

QUICKLY_VALUED = 30_000  # moves


class ImpartialBoard(AdjustableBoard):
    """A drawing gives `layout`, which a sum of games can borrow, and `ledger`.

    With values=True the Grundy values start on show. Its perfect player looks for the quickest
    win only in the endgame: the library's looks sooner, and would keep the reader waiting.
    """

    values_caption = "Show the values"
    headings = "part", "value"
    a_move = ""  # what a move is, as a sentence
    last_move = "makes the last move"

    def __init__(
        self, game: Game, opponent: Opponents = None, *, values: bool = False, **options: Any
    ) -> None:
        self.showing = true_or_false("values", values)
        super().__init__(game, opponent, **options)
        if values and not self.has_values:
            raise ValueError("values need a small impartial game in which the last move wins")

    @classmethod
    def layout(cls, game: Any, view: State, piece: Piece, value: Valuer = None) -> Html:
        """The position, with each thing that can be clicked made by `piece`."""
        raise NotImplementedError

    @classmethod
    def words(cls, view: State) -> str:
        """The position in a few words."""
        raise NotImplementedError

    @classmethod
    def moves_in_words(cls, game: Any) -> str:
        return cls.a_move

    def ledger(self, view: State) -> list[tuple[str, int]]:
        """The name and the value of each part of the position."""
        return [(self.words(view), self.value(view))]

    # The coach.

    def solved(self) -> bool:
        try:
            grundy(self.game, self.game.start, limit=QUICKLY_VALUED)
            self.has_values = True
        except ValueError:
            self.has_values = False
        return super().solved()

    def value(self, s: State) -> int:
        return grundy(self.game, s)

    def stock_opponents(self) -> dict[str, Player]:
        def perfect(game: Game, view: State) -> Distribution:
            soonest = pricer(game).sure and is_endgame(game, view)
            return uniform(
                strongest_moves(game, view) if soonest else pricer(game).best_moves(view)
            )

        informed = {"perfect": perfect, "coach": solved.coach} if self.is_solved else {}
        return {"random": random_player, **informed}

    def _line_up(self, opponent: Opponents) -> tuple[dict[str, Player], str]:
        if self.is_solved and opponent is solved.perfect:
            opponent = "perfect"
        return super()._line_up(opponent)

    def reason(self, action: Action) -> str:
        after = self.game.result(self.view, action)
        if not self.game.actions(after):
            return "That is the last move, and it loses. Another move wins."
        reply = doing(self.game.describe(after, self.study.pricer.best_moves(after)[0]))
        if self.game.last_loses or not self.has_values:
            return f"Your opponent can then force a win, by {reply}. Another move wins for you."
        return (
            f"That leaves a position worth {self.value(after)}. Your opponent can make it "
            f"0 by {reply}. Can you leave a 0 yourself?"
        )

    def review_line(self, s: State, seat: int, action: Action, aside: str = "") -> Html:
        """Each move has the value that it left, so that the run of zeros can be seen."""
        if self.has_values:
            aside = f" Value left: {self.value(self.game.result(s, action))}."
        return super().review_line(s, seat, action, aside)

    # Drawing.

    def text(self, view: State) -> str:
        return capital(self.words(view))

    @classmethod
    def sketch(cls, game: Any, view: State) -> Html:
        def still(move: Action, content: Markup, **attributes: Any) -> Html:
            return span(attributes.get("cls"), content)

        return tag("div", cls.layout(game, view, still), role="img", aria_label=cls.words(view))

    def picture(self, view: State) -> Html:
        on_show = self.showing and self.has_values
        return join(
            self.layout(self.game, view, self.piece, self.value if on_show else None),
            tag("p", self.words(view), cls="mdp-unseen"),
            on_show and self._account(self.ledger(view)),
        )

    def _account(self, parts: list[tuple[str, int]]) -> Html:
        if gives(self.game, "parts"):
            return xor_table(self.headings, parts)
        return note(f"{capital(name)}: value {value}" for name, value in parts)

    def rules(self) -> str:
        ending = "loses" if self.game.last_loses else "wins"
        told = f"{self.moves_in_words(self.game)} Whoever {self.last_move} {ending}."
        return "" if is_variation(self.game) else told

    def settings(self) -> Parts:
        if self.has_values:
            yield Switch("showing", self.values_caption)
        yield from super().settings()

    def change(self, rule: str, value: Any) -> None:
        """Change a rule, unless that would keep the reader waiting."""
        before, self.game = self.game, replace(self.game, **{rule: value})
        if not (self.solved() and self.study.done) and self.is_solved:
            self.game = before
            self.solved()
            raise Refused("That game is too large to solve while you wait. Try a smaller one.")
        super().change(rule, value)


def xor_table(headings: Sequence[str], parts: Sequence[tuple[str, int]]) -> Html:
    """Each value in binary, and under them the columns that hold an odd number of ones.

    Previewing the part "bit-R-P" shows the digit for the power P in row R flipped.
    """
    total = nim_sum(value for _, value in parts)
    widest = max((value for _, value in parts), default=0).bit_length()
    powers = [2**k for k in reversed(range(max(widest, 3)))]

    def line(key: Any, name: str, value: int) -> Html:
        digits = (
            span(["mdp-bit", one and "is-one"], int(one), data_part=f"bit-{key}-{p}")
            for p, one in ((p, value & p > 0) for p in powers)
        )
        return table_row(name, value, *digits)

    body = tag("tbody", (line(i, *part) for i, part in enumerate(parts)))
    sections = table_head([*headings, *powers]), body, tag("tfoot", line("sum", "nim-sum", total))
    return tag("table", sections, cls="mdp-table mdp-xor", aria_label="The values in binary")


def is_variation(game: Game) -> bool:
    """Whether this is a reader's own subclass, with rules that the drawing does not know."""
    return not type(game).__module__.startswith("mdp_games.games.")
