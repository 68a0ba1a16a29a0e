"""Tic-tac-toe, or noughts and crosses: the smallest famous game that ends in a draw."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..game import Action, Game

MARKS, EMPTY = "XO", "."  # seat 0 plays X
LINES = (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)
SQUARES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


class Grid(NamedTuple):
    cells: str = EMPTY * 9  # row by row, from the top left
    turn: int = 0


@dataclass(frozen=True)
class TicTacToe(Game):
    """Three in a row wins. An action is a square, from 0 (top left) to 8 (bottom right).

    >>> game = TicTacToe()
    >>> game.result(game.start, 4)
    Grid(cells='....X....', turn=1)
    """

    start = Grid()

    def actions(self, s: Grid) -> tuple[int, ...]:
        return open_squares(s.cells)

    def result(self, s: Grid, square: int) -> Grid:
        cells, turn = s
        return Grid(cells[:square] + MARKS[turn] + cells[square + 1 :], 1 - turn)

    def score(self, s: Grid, seat: int) -> int:
        if line := three_in_a_row(s.cells):
            return +1 if s.cells[line[0]] == MARKS[seat] else -1
        return 0

    def describe(self, s: Grid, square: int) -> str:
        return f"mark the {SQUARES[square]}"

    def images(self, s: Grid) -> list[Grid]:
        """The grid turned and flipped in all eight ways. Every image plays alike."""
        found, cells = [], s.cells
        for _ in range(4):
            cells = cells[6::-3] + cells[7::-3] + cells[8::-3]  # a quarter turn clockwise
            found += [cells, cells[6:] + cells[3:6] + cells[:3]]
        return [Grid(cells, s.turn) for cells in found]

    def refusal(self, s: Grid, square: Action) -> str:
        """Why a move is not allowed, for the referee's error."""
        if type(square) is int and 0 <= square < 9:
            return f"the {SQUARES[square]} is taken"
        return "a move is the number of a square, from 0 to 8"


# A search meets the same few thousand grids again and again, so both answers are remembered.


@cache
def three_in_a_row(cells: str) -> tuple[int, int, int] | None:
    """The squares of a finished line, if there is one."""
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != EMPTY:
            return a, b, c
    return None


@cache
def open_squares(cells: str) -> tuple[int, ...]:
    """The empty squares, or none at all once somebody has won."""
    return () if three_in_a_row(cells) else tuple([i for i in range(9) if cells[i] == EMPTY])
