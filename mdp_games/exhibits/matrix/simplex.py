"""The simplex method, a pivot at a time: its tableau, and the corner that it stands on."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, pairwise
from math import atan2
from typing import Any, NamedTuple

from ..._support.payoffs import Matrix
from ...solvers.matrix.simplex import Tableau, lifted, read_off, simplex
from ...ui import Moment, Stepper, fraction
from ...ui.html import Html, Markup, lettering, path, svg, table, tag
from .small import small_game

LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
LEFT, FLOOR, SIDE = 24, 150, 130  # of the drawing

Corner = tuple[Any, ...]


class Shown(NamedTuple):
    T: Tableau
    basis: list[int]
    visited: list[Corner]
    pivot: tuple[int, int] | None = None


class SimplexStepper(Stepper):
    """Solve a zero-sum game of up to 3 × 3. With two columns, the feasible region is drawn too.

    >>> board = SimplexStepper([[5, 8], [9, 7]])
    >>> _ = board.click("step")
    >>> board.news
    'Raise y₀, which adds most to the total. Slack s₁ runs out first, when y₀ is 1/9.'
    """

    title = "The simplex method"
    pace = 2500

    def __init__(self, game: Any) -> None:
        self.A, self.lift = lifted(small_game(game, 3, zero_sum=True).A)
        names = [f"y{j}" for j in range(len(self.A[0]))] + [f"s{i}" for i in range(len(self.A))]
        self.names = [name.translate(LOWERED) for name in names]
        self.restart()

    def steps(self) -> Iterator[Moment]:
        tableaux = list(simplex(self.A))
        visited = [self._corner(*tableau) for tableau in tableaux]
        raised = f"Every payoff is raised by {fraction(self.lift)}. " if self.lift else ""
        opening = f"{raised}Every y is 0, every slack is 1, and the total is 0."
        yield Moment(opening, Shown(*tableaux[0], visited[:1]))
        for n, ((T, basis), (after, following)) in enumerate(pairwise(tableaux), 1):
            i = next(i for i, j in enumerate(following) if j != basis[i])
            rising, falling = self.names[following[i]], self.names[basis[i]]
            stop = f"Slack {falling}" if falling.startswith("s") else f"Then {falling}"
            height, total = fraction(after[i][-1]), fraction(after[-1][-1])
            choice = (
                f"Raise {rising}, which adds most to the total. "
                f"{stop} runs out first, when {rising} is {height}."
            )
            yield Moment(choice, Shown(T, basis, visited[:n], (i, following[i])))
            done = f"Pivot: {rising} takes the row of {falling}. The total is {total}."
            yield Moment(done, Shown(after, following, visited[: n + 1]))
        yield Moment(self._answer(*tableaux[-1]), Shown(*tableaux[-1], visited), last=True)

    def _answer(self, T: Tableau, basis: list[int]) -> str:
        v, p, q = read_off(T, basis)
        less = f", less the {fraction(self.lift)} that was added" if self.lift else ""
        rows, columns = (", ".join(map(fraction, mix)) for mix in (p, q))
        return (
            f"Nothing in the bottom row is negative. The value is {fraction(v)}{less}. "
            f"The row player mixes ({rows}), and the column player ({columns})."
        )

    def _corner(self, T: Tableau, basis: list[int]) -> Corner:
        y = {j: row[-1] for j, row in zip(basis, T)}
        return tuple(y.get(j, 0) for j in range(len(self.A[0])))

    def picture(self, shown: Shown) -> Markup:
        return len(self.A[0]) == 2 and _region(self.A, shown.visited), self._tableau(shown)

    def _tableau(self, shown: Shown) -> Html:
        rows: list[list[Any]] = [list(map(fraction, row)) for row in shown.T]
        if shown.pivot:
            i, j = shown.pivot
            rows[i][j] = tag("mark", rows[i][j])
        names = [*(self.names[j] for j in shown.basis), "total"]
        named = ([name, *row] for name, row in zip(names, rows))
        return table("The tableau", ["Row", *self.names, "="], named, "mdp-tableau")


def _region(A: Matrix, visited: list[Corner]) -> Html:
    """The points that obey every limit, each limit's line, and the path so far."""
    reach = max(1 / Fraction(x) for row in A for x in row)

    def at(y: Corner) -> tuple[float, float]:
        return round(LEFT + SIDE * float(y[0] / reach), 1), round(
            FLOOR - SIDE * float(y[1] / reach), 1
        )

    def through(points: list[Corner]) -> str:
        return "M" + "L".join("{} {}".format(*at(y)) for y in points)

    ends = [[(1 / Fraction(a), 0), (0, 1 / Fraction(b))] for a, b in A]
    crossings = [
        (Fraction(d - b, a * d - b * c), Fraction(a - c, a * d - b * c))
        for (a, b), (c, d) in combinations(A, 2)
        if a * d != b * c
    ]
    points: list[Corner] = [*(y for pair in ends for y in pair), *crossings]
    corners = [y for y in points if min(y) >= 0 and all(a * y[0] + b * y[1] <= 1 for a, b in A)]
    outline = [(0, 0), *sorted(corners, key=lambda y: atan2(y[1], y[0]))]
    x, y = at(visited[-1])
    shapes = (
        path(through(outline) + "Z", "is-feasible"),
        path(f"M{LEFT} {FLOOR - SIDE - 12}V{FLOOR}H{LEFT + SIDE + 12}", "is-axis"),
        (path(through(list(pair)), "is-limit") for pair in ends),
        path(through(visited), "is-route"),
        tag("circle", cx=x, cy=y, r=4),
        lettering("y₀", LEFT + SIDE + 16, FLOOR + 4),
        lettering("y₁", LEFT - 6, FLOOR - SIDE - 4, "end"),
    )
    where = ", ".join(map(fraction, visited[-1]))
    return svg(190, 160, f"The feasible region, at its corner ({where})", shapes, cls="mdp-region")
