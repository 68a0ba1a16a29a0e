"""Payoffs that the reader edits, while the equilibrium follows."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..._support.payoffs import Mix, transposed
from ..._support.words import count, series
from ...boards.pieces.payoffs import is_constant_sum, label, payoff_table
from ...games.matrix import MatrixGame
from ...solvers.matrix.mixes import earnings, support
from ...solvers.matrix.nash import nash_equilibria
from ...solvers.matrix.simplex import solve_matrix
from ...ui import Choice, Json, Parts, Refused, Scene, figure, fraction, meter, percent
from ...ui.html import Html, Markup, aside, button, div, join, tag
from ...ui.numerals import read_number
from .mixing import lines
from .small import small_game

LARGEST, FINEST = 1_000, 1_000  # of a payoff, and of its denominator


class PayoffEditor(Scene):
    """Type over the payoffs of a game of up to 3 × 3, or of several given as {name: game}.

    A zero-sum game shows one number in each square. Any other shows both players'.

    >>> board = PayoffEditor([[50, 80], [90, 70]])
    >>> _ = board.click("pay:0 1 0", "100")
    >>> board.news
    'The value goes from 74 to 75. The share of row 0 goes from 40% to 50%.'
    """

    title = "Edit the payoffs"
    keepsake_name = "your payoffs"

    def __init__(self, game: Any) -> None:
        games = game if isinstance(game, Mapping) and game else {"": game}
        self.games = {str(name): small_game(g, 3, zero_sum=False) for name, g in games.items()}
        self.chosen = next(iter(self.games))
        self.restart()

    def rules(self) -> str:
        if self.zero_sum:
            return "Type a new payoff, and press Enter. The bars are the best mixes."
        return "Type over any payoff. In each square, the row player’s comes first."

    def restart(self) -> None:
        given = self.games[self.chosen]
        self.zero_sum = is_constant_sum(given.A, given.B)
        self.tables = [[list(row) for row in table] for table in (given.A, given.B)]
        self._solve()
        self.before = self.equilibria[0]

    def _solve(self) -> None:
        given, (A, B) = self.games[self.chosen], self.tables
        self.game = MatrixGame(A, None if self.zero_sum else B, given.rows, given.columns)
        if self.zero_sum:
            solved = solve_matrix(A)
            self.value, self.equilibria = solved.value, [(solved.row, solved.column)]
            self.news = f"The value is {figure(self.value)}."
        else:
            self.equilibria = nash_equilibria(A, B)
            self.news = f"It has {count(len(self.equilibria), 'equilibrium', 'equilibria')}."
            if self._has_ranges():
                self.news = "Ties make a whole range of equilibria. These are its corners."

    def _has_ranges(self) -> bool:
        """Two corners that share a mix are the ends of a line of equilibria."""
        sides = zip(*self.equilibria)
        return any(len(set(map(tuple, mixes))) < len(mixes) for mixes in sides)

    def on_pay(self, place: str, text: str) -> None:
        seat, i, j = map(int, place.split())
        x = read_number(text)
        if x is None or abs(x) > LARGEST or x.denominator > FINEST:
            raise Refused(
                f"{self._place(seat, i, j)}: type a number from {figure(-LARGEST)} to "
                f"{figure(LARGEST)}, such as 75, 0.25 or 1/3."
            )
        if x == self.tables[seat][i][j]:
            return
        self.tables[seat][i][j], self.before = x, self.equilibria[0]
        value = self.zero_sum and self.value
        self._solve()
        if self.zero_sum:
            share = f"The share of {label(0, self.game.rows[0])}"
            was, now = self.before[0][0], self.equilibria[0][0][0]
            self.news = (
                f"{_change('The value', figure(value), figure(self.value))} "
                f"{_change(share, percent(was), percent(now))}"
            )

    def keepsake(self) -> Json:
        given = self.games[self.chosen]
        if self.game.A == given.A and (self.zero_sum or self.game.B == given.B):
            return None
        return [[list(map(str, row)) for row in table] for table in self.tables]

    def resume(self, keepsake: Json) -> None:
        self.tables = [[list(map(Fraction, row)) for row in table] for table in keepsake]
        self._solve()
        self.before = self.equilibria[0]

    def _place(self, seat: int, i: int, j: int) -> str:
        whose = "Payoff" if self.zero_sum else f"{('Row', 'Column')[seat]} player’s payoff"
        return f"{whose} for {label(0, self.game.rows[i])} against {label(1, self.game.columns[j])}"

    def _box(self, seat: int, i: int, j: int) -> Html:
        """A payoff to type over. If there are two in a square, a best response is underlined."""
        x, (A, B) = self.tables[seat][i][j], self.tables
        rivals = B[i] if seat else [row[j] for row in A]
        best = not self.zero_sum and x == max(rivals)
        return tag(
            "input",
            type="text",
            value=str(x) if 1000 % x.denominator else figure(x),
            data_action=f"pay:{seat} {i} {j}",
            aria_label=self._place(seat, i, j),
            cls=["mdp-payoff", ("is-mine", "is-theirs")[seat], best and "is-best"],
        )

    def _square(self, i: int, j: int) -> Html:
        return div("mdp-payoff-pair", self._box(0, i, j), not self.zero_sum and self._box(1, i, j))

    def _share(self, seat: int, i: int) -> Any:
        if not self.zero_sum:
            return None
        now, was = self.equilibria[0][seat][i], self.before[seat][i]
        bar = meter(float(now), seat == 1 and "is-theirs", pin=None if was == now else float(was))
        return bar, tag("small", percent(now))

    def stage(self) -> Markup:
        yield payoff_table(self.game, cell=self._square, beside=self._share)
        if not self.zero_sum:
            yield aside("A thick line marks a best response to the other player’s choice.")
        elif len(self.game.rows) == 2:
            p = self.equilibria[0][0][0]
            yield lines(self.game, self.news, p, {"best mix": float(p)})

    def actions(self) -> Parts:
        return [button("Reset", "reset")]

    def panels(self) -> Parts:
        if not self.zero_sum:
            yield div("mdp-review", tag("ol", (self._told(*pair) for pair in self.equilibria)))

    def _told(self, p: Mix, q: Mix) -> Html:
        game = self.game
        mine, theirs = max(earnings(game.A, q)), max(earnings(transposed(game.B), p))
        mixes = _in_words(0, game.rows, p), _in_words(1, game.columns, q)
        paid = f"Pays {fraction(mine)} and {fraction(theirs)}."
        return tag(
            "li",
            join(tag("b", "Row: "), mixes[0], ". ", tag("b", "Column: "), mixes[1]),
            ". ",
            paid,
        )

    def settings(self) -> Parts:
        if len(self.games) > 1:
            yield Choice("chosen", "Game", self.games.keys(), place="front")


def _change(what: str, was: str, now: str) -> str:
    return f"{what} stays at {now}." if was == now else f"{what} goes from {was} to {now}."


def _in_words(seat: int, names: Any, mix: Mix) -> str:
    used = sorted(support(mix))
    if len(used) == 1:
        return label(seat, names[used[0]])
    return series(f"{label(seat, names[i])} {fraction(mix[i])}" for i in used)
