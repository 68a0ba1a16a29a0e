"""The drawing of tic-tac-toe: a pencilled grid of noughts and crosses."""

from ..games.tictactoe import EMPTY, MARKS, SQUARES, Grid, TicTacToe, three_in_a_row
from ..ui.html import Classes, Html, div, join, path, span, svg
from .base.hinted import HintedBoard


def pencil_mark(mark: str, cls: Classes = None) -> Html:
    """A cross or a nought that fills its square."""
    shape = "M24 24 76 76M76 24 24 76" if mark == "X" else "M50 21a29 29 0 1 0 .1 0z"
    return svg(100, 100, None, path(shape, pathLength=1), cls=["mdp-ttt-mark", cls])


class TicTacToeBoard(HintedBoard):
    game: TicTacToe
    title = "Tic-tac-toe"

    def rules(self) -> str:
        return f"You are {MARKS[self.seat]}. Three in a row wins."

    def text(self, view: Grid) -> str:
        cells = [str(i) if mark == EMPTY else mark for i, mark in enumerate(view.cells)]
        rows = (" | ".join(cells[i : i + 3]) for i in (0, 3, 6))
        return "\n---+---+---\n".join(f" {row}" for row in rows)

    @classmethod
    def sketch(cls, game: TicTacToe, view: Grid) -> Html:
        marks = (mark != EMPTY and pencil_mark(mark) for mark in view.cells)
        squares = (span("mdp-ttt-square", mark) for mark in marks)
        said = ", ".join(f"{mark} {at}" for mark, at in zip(view.cells, SQUARES) if mark != EMPTY)
        return div("mdp-ttt is-small", squares, role="img", aria_label=said or "an empty grid")

    def picture(self, view: Grid) -> Html:
        squares = [self._square(view, i) for i in range(9)]
        return div("mdp-ttt", squares, self._strike(view))

    def _square(self, view: Grid, i: int) -> Html:
        mine, mark = MARKS[self.seat], view.cells[i]
        if i in self.choices:
            face = join(pencil_mark(mine, "is-ghost by-you"), self.badge(i))
            label = self.hinted(f"Mark the {SQUARES[i]}", i)
            return self.move_button(i, face, cls="mdp-ttt-square", aria_label=label)
        owner = "by-you" if mark == mine else "by-them"
        face = join(mark != EMPTY and pencil_mark(mark, f"is-made {owner}"))
        label = f"{SQUARES[i]}: {'empty' if mark == EMPTY else mark}"
        return self.move_button(None, face, cls="mdp-ttt-square", aria_label=label)

    def _strike(self, view: Grid) -> Html | None:
        """A stroke through the winning line."""
        if not (line := three_in_a_row(view.cells)):
            return None
        (y1, x1), (y2, x2) = divmod(line[0], 3), divmod(line[2], 3)
        dx, dy = (x2 - x1) * 0.17, (y2 - y1) * 0.17
        d = f"M{x1 + 0.5 - dx:g} {y1 + 0.5 - dy:g}L{x2 + 0.5 + dx:g} {y2 + 0.5 + dy:g}"
        return svg(3, 3, None, path(d), cls="mdp-ttt-strike")
