"""The drawing of Chomp: a bar of chocolate on its foil, with the poison at the bottom left."""

from collections.abc import Callable
from itertools import product
from math import comb
from typing import Any

from .._support.words import capital, count, series
from ..game import TooLarge
from ..games.chomp import Bar, Chomp, Square
from ..solvers.combinatorial.moves import strongest_moves
from ..ui import Number, Setting
from ..ui.graph import Node
from ..ui.html import Html, div, join, moved, note, path, scroller, span, svg, tag
from .base.adjustable import AdjustableBoard, ending_field
from .base.game_board import Opponents
from .base.hinted import HintedBoard

MOST_DRAWN = 20  # rows, or columns
MOST_ROWS, MOST_COLUMNS = 6, 7  # that the reader can ask for: a browser solves these at once
QUICKLY_SOLVED = 400_000  # moves

SKULL = (
    "M12 2a8 8 0 0 0-5 14.2V20a1 1 0 0 0 1 1h2v-3h1v3h2v-3h1v3h2a1 1 0 0 0 1-1v-3.8A8 8 0 0 0 12 2z"
    "M8.7 8.6a2.1 2.1 0 1 1-.01 0zM15.3 8.6a2.1 2.1 0 1 1-.01 0zM12 13l1.2 2.4h-2.4z"
)


def skull() -> Html:
    return svg(24, 24, None, path(SKULL), cls="mdp-skull")


def shape_in_words(lengths: tuple[int, ...]) -> str:
    if not lengths:
        return "the empty wrapper"
    return f"{'rows' if lengths[1:] else 'a row'} of {series(lengths)}"


def small_bar(game: Chomp, s: Bar, side: float) -> Html:
    """SVG shapes for a position, on the outline of the full bar, centred on (0, 0)."""
    left, bottom = -game.columns * side / 2, game.rows * side / 2
    foil = tag("rect", x=left, y=-bottom, width=-2 * left, height=2 * bottom, cls="mdp-crumb-foil")
    squares = (
        tag(
            "rect", x=left + column * side, y=bottom - (row + 1) * side, width=side, height=side,
            cls=["mdp-crumb", row == column == 0 and game.last_loses and "is-poison"],
        )
        for row, length in enumerate(s.lengths)
        for column in range(length)
    )  # fmt: skip
    cross = f"M{left + side * 0.3:g} {bottom - side * 0.3:g}l{side * 0.4:g} {-side * 0.4:g}"
    cross += f"m{-side * 0.4:g} 0l{side * 0.4:g} {side * 0.4:g}"
    poisoned = bool(s.lengths) and game.last_loses
    return join(foil, squares, poisoned and path(cross, "mdp-crumb-cross"))


def chocolate(game: Chomp, draw: Callable[[Square], Html], cls: str | None = None) -> Html:
    """The foil, holding a full bar's squares from the top left to the bottom right."""
    squares = product(reversed(range(game.rows)), range(game.columns))
    return div(["mdp-foil", cls], map(draw, squares), style=f"--columns:{game.columns}")


def piece(game: Chomp, square: Square, mark: Any = None) -> Html:
    """One square of chocolate."""
    poison = square == (0, 0) and game.last_loses
    return span(["mdp-chocolate", poison and "is-poison"], poison and skull(), mark)


def part(square: Square) -> str:
    return "{}-{}".format(*square)


def mouthful(s: Bar, bite: Square) -> list[Square]:
    """The squares that a bite eats."""
    rows = range(bite[0], len(s.lengths))
    return [(row, column) for row in rows for column in range(bite[1], s.lengths[row])]


class ChompBoard(HintedBoard, AdjustableBoard):
    """With settings=True the reader chooses the bar's size. hints=True stars the winning bites."""

    game: Chomp
    hint_caption = "Show winning bites"

    def __init__(self, game: Chomp, opponent: Opponents = None, **options: Any) -> None:
        if max(game.rows, game.columns) > MOST_DRAWN:
            raise TooLarge(
                f"a {game.rows} x {game.columns} bar is too large to draw: the most is "
                f"{MOST_DRAWN} x {MOST_DRAWN}. Match can play any size without a picture"
            )
        super().__init__(game, opponent, **options)

    @property
    def title(self) -> str:  # type: ignore[override]
        return f"Chomp, {self.game.rows} by {self.game.columns}"

    def rules(self) -> str:
        if type(self.game) is not Chomp:  # A reader's variation has rules of its own.
            return ""
        ending = "eats the poison loses" if self.game.last_loses else "takes the last bite wins"
        return f"Bite a square, with everything above it and to its right. Whoever {ending}."

    def solved(self) -> bool:
        """Each shape is two positions, and on average holds half of the bar."""
        rows, columns = self.game.rows, self.game.columns
        quick = comb(rows + columns, rows) * rows * columns <= QUICKLY_SOLVED
        return quick and super().solved()

    def text(self, view: Bar) -> str:
        def letter(row: int, column: int) -> str:
            if row >= len(view.lengths) or column >= view.lengths[row]:
                return "."
            return "!" if row == column == 0 and self.game.last_loses else "#"

        columns = range(self.game.columns)
        lines = [
            f"{row:>2} " + "".join(f"{letter(row, column):>3}" for column in columns)
            for row in reversed(range(self.game.rows))
        ]
        return "\n".join([*lines, "   " + "".join(f"{column:>3}" for column in columns)])

    @classmethod
    def sketch(cls, game: Chomp, view: Bar) -> Html:
        width, height = 20 * game.columns + 2, 20 * game.rows + 2
        shapes = moved(width / 2, height / 2, small_bar(game, view, 20))
        words = capital(shape_in_words(view.lengths))
        return svg(width, height, words, shapes, style=f"width:{width}px;max-width:100%")

    @classmethod
    def node(cls, game: Chomp, view: Bar) -> Node:
        size = 12 * game.columns + 12, 12 * game.rows + 12
        return Node(small_bar(game, view, 12), *size, name=shape_in_words(view.lengths))

    def caption(self, s: Bar) -> str:
        return f"{capital(shape_in_words(s.lengths))}: "

    def picture(self, view: Bar) -> Html:
        history, left = self.match.history, set(mouthful(view, (0, 0)))
        just_eaten = {
            square: "by-you" if seat == self.seat else "by-them"
            for s, (seat, bite) in zip(self.match.states[-2:-1], history[-1:])
            for square in mouthful(s, bite)
        }
        doubted = mouthful(view, *self.doubted) if self.doubted else []

        def draw(square: Square) -> Html:
            kind = ["mdp-square", square not in left and "is-eaten", just_eaten.get(square)]
            return self._square(view, square, [*kind, square in doubted and "is-doubted"])

        numbered = join(
            tag("div", (tag("span", n) for n in reversed(range(self.game.rows))), aria_hidden=True),
            chocolate(self.game, draw),
            tag("div", (tag("span", n) for n in range(self.game.columns)), aria_hidden=True),
        )
        bar = div("mdp-chomp", numbered)
        shown = scroller("The bar", bar) if self.game.columns > 9 else bar
        return join(shown, note(self._tally(view)))

    def _square(self, view: Bar, square: Square, kind: list[Any]) -> Html:
        wins = square in self._outlook and self._outlook[square][0] == "win"
        face = piece(self.game, square, wins and span("mdp-star", "★"))
        eaten = [part(other) for other in mouthful(view, square)]
        label = capital(self.game.describe(view, square))
        label += f", {count(len(eaten), 'square')}{': wins' if wins else ''}"
        return self.piece(
            square, face, kind, data_part=part(square), data_preview=eaten, aria_label=label
        )

    def _tally(self, view: Bar) -> str:
        left = f"{count(sum(view.lengths), 'square')} left"
        if not self._outlook:
            return left
        wins = sum(end == "win" for end, _ in self._outlook.values())
        return f"{left}, and {count(wins, 'winning bite') if wins else 'no bite wins'}"

    def narrate(self, s: Bar, action: Square) -> str:
        left = self.game.result(s, action).lengths
        leaving = f", leaving {shape_in_words(left)}." if left else "."
        return super().narrate(s, action).removesuffix(".") + leaving

    def reason(self, action: Square) -> str:
        after = self.game.result(self.view, action)
        if not after.lengths or type(self.game) is not Chomp or not self.game.last_loses:
            return super().reason(action)
        reply = strongest_moves(self.game, after)[0]
        left = self.game.result(after, reply).lengths
        fix = "only the poison" if left == (1,) else f"{shape_in_words(left)}, where no bite wins"
        return f"Your opponent can then bite at {reply}, and leave you {fix}. Another bite wins."

    def fields(self) -> list[Setting]:
        return [
            Number("rows", "Rows", 1, MOST_ROWS),
            Number("columns", "Columns", 1, MOST_COLUMNS),
            ending_field("The last bite"),
        ]

    def change(self, rule: str, value: Any) -> None:
        super().change(rule, value)
        if rule != "last_loses":  # The bar may have begun larger than a reader can ask for.
            super().change("rows", min(self.game.rows, MOST_ROWS))
            super().change("columns", min(self.game.columns, MOST_COLUMNS))
