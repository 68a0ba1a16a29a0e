"""A strip of piles, on which the reader marks each position as won or lost."""

from ..._support.arguments import brief, whole_number
from ..._support.words import count, series
from ...game import require_game
from ...games.nim import Nim, Pile
from ...solvers.combinatorial.outcomes import outcome_class, winning_moves
from ...ui import Parts, Scene
from ...ui.html import Html, button, div, join, primary, span, svg, tag

MOST_PILES = 20
NEXT_MARK = {None: "won", "won": "lost", "lost": None}


class MarkingStrip(Scene):
    """Every pile from one coin up to the game's own, to be marked for the player to move.

    >>> strip = MarkingStrip(Nim(2))
    >>> for action in "mark:1", "mark:1", "mark:2", "check":
    ...     _ = strip.click(action)
    >>> strip.over
    True
    """

    title = "Mark each pile as won or lost"
    queried: int | None  # the pile that the last check spoke of
    instructions = (
        "It is your move. Can you force a win? Click a pile to mark it, and again to change it."
    )

    def __init__(self, game: Nim) -> None:
        require_game(game)
        if not hasattr(game, "coins"):
            raise TypeError(f"the strip needs one pile of coins, as in Nim(8), not {brief(game)}")
        self.game = game
        self.piles = range(1, whole_number("coins on a strip", game.coins, 1, MOST_PILES) + 1)
        self.restart()

    @property
    def over(self) -> bool:
        return self.solved

    def stage(self) -> Html:
        return div("mdp-strip", map(self._pile, self.piles))

    def actions(self) -> Parts:
        return primary("Check my marks", "check"), button("Clear", "reset")

    def _pile(self, n: int) -> Html:
        mark, height = self.marks.get(n), 7 * len(self.piles) + 6
        stack = (
            tag("rect", x=4 + (3 * i) % 5, y=height - 7 * (i + 1), width=36, height=6.5, rx=3)
            for i in range(n)
        )
        face = join(
            svg(48, height, None, stack),
            tag("strong", n),
            span("mdp-mark", mark or "?"),
        )
        return button(
            face,
            f"mark:{n}",
            ["mdp-stack", mark and f"is-{mark}", n == self.queried and "is-queried"],
            aria_label=f"{count(n, 'coin')}: {mark or 'not marked'}",
            data_part=n,
            data_preview=self._leaves(n),
        )

    def _leaves(self, n: int) -> list[int]:
        return [n - take for take in self.game.actions(Pile(n))]

    def _truth(self, n: int) -> str:
        return "won" if outcome_class(self.game, Pile(n)) == "N" else "lost"

    def on_mark(self, pile: str) -> None:
        n = int(pile)
        self.marks[n] = NEXT_MARK[self.marks.get(n)]
        self.queried, self.solved = None, False
        leaves = series(self._leaves(n), "or")
        self.news = f"{count(n, 'coin')}: {self.marks[n] or 'not marked'}. A move leaves {leaves}."

    def on_check(self) -> None:
        """Speak only of the smallest fault: every mark below it can then be relied on."""
        wrong = [n for n in self.piles if self.marks.get(n) not in (None, self._truth(n))]
        blank = [n for n in self.piles if not self.marks.get(n)]
        self.queried = min(wrong + blank, default=None)
        self.solved = self.queried is None
        if self.queried is None:
            lost = series(n for n in self.piles if self.marks[n] == "lost")
            self.news = f"Every mark is right. The lost piles are {lost}."
        elif self.queried in blank:
            praise = "Right so far. " if self.queried > 1 else ""
            self.news = f"{praise}Next, mark the pile of {self.queried}."
        else:
            self.news = f"Look again at {count(self.queried, 'coin')}. {self._hint(self.queried)}"

    def _hint(self, n: int) -> str:
        if n == 1:
            return "You have to take it. What do the rules say of whoever takes the last coin?"
        if winning_moves(self.game, Pile(n)) == [n]:
            return "What happens if you take them all?"
        leaves = series((left for left in self._leaves(n) if left), "or")
        if self._truth(n) == "won":
            return f"You can leave your opponent {leaves}. One good move is all that you need."
        return f"You can leave your opponent {leaves}. How did you mark those, for whoever moves?"

    def restart(self) -> None:
        self.marks: dict[int, str | None] = {}
        self.queried = None
        self.solved = False
        self.news = "Start with the smallest pile, and work upwards."
