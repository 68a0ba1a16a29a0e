"""The drawing of Connect Four, against a tree search that thinks in slices."""

from itertools import pairwise
from time import perf_counter
from typing import Any

from .._support.seeding import covered_by
from .._support.words import capital
from ..chance import sample
from ..game import Player
from ..games.connect_four import ConnectFour, Rack
from ..players.simple import random_player
from ..players.tree_search import SearchTree, TreeSearch
from ..ui import Axis, Chart, Parts, Refused, Switch, figure, percent, up_to
from ..ui.html import Html, aside, div, join, span, tag, unseen
from .base.game_board import GameBoard, Opponents
from .base.study import SLICE

BUDGETS = 1_000, 10, 100, 10_000  # the first is the opponent to begin with
MOST_SOLVED = 16  # holes

Hole = tuple[int, int]  # column and row


def winning_holes(game: ConnectFour, s: Rack) -> set[Hole]:
    """The holes of every finished line."""
    lines = (
        [(c + n * across, r + n * up) for n in range(game.line)]
        for c in range(1, game.columns + 1)
        for r in range(1, game.rows + 1)
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    )
    return {h for line in lines if all(game.owner(s, *h) == 1 - s.turn for h in line) for h in line}


def column_of_holes(
    game: ConnectFour, s: Rack, column: int, seat: int, marked: dict[Hole, str]
) -> list[Html]:
    """A column's holes, from the top. The discs of `seat` are blue, and the others ringed."""
    holes = []
    for row in range(game.rows, 0, -1):
        owner = game.owner(s, column, row)
        landing = owner is None and (row == 1 or game.owner(s, column, row - 1) is not None)
        disc = owner is not None and span(
            ["mdp-c4-disc", "is-yours" if owner == seat else "is-theirs"],
            style=f"--fall:{game.rows - row + 1}",
        )
        kind = ["mdp-c4-hole", landing and "is-landing", marked.get((column, row))]
        holes.append(span(kind, disc))
    return holes


def column_in_words(game: ConnectFour, s: Rack, column: int, seat: int) -> str:
    owners = [game.owner(s, column, row) for row in range(1, game.rows + 1)]
    discs = ["yours" if owner == seat else "theirs" for owner in owners if owner is not None]
    return f"from the bottom: {', '.join(discs)}" if discs else "empty"


def rack(game: ConnectFour, cls: str, columns: Any, **attributes: Any) -> Html:
    return div(cls, columns, style=f"--columns:{game.columns}", **attributes)


def disc_key(yours: str, theirs: str) -> Html:
    mine, other = span("mdp-c4-disc is-yours"), span("mdp-c4-disc is-theirs")
    return tag("p", mine, f" {yours} ", other, f" {theirs}", cls="mdp-c4-key", aria_hidden=True)


class ConnectFourBoard(GameBoard):
    """Any TreeSearch opponent thinks a slice at a time, with its tallies on view."""

    game: ConnectFour
    title = "Connect Four"
    thoughts = True  # whether the tallies are shown

    tree: SearchTree | None = None  # the search under way
    searches: dict[int, SearchTree]  # each finished one, by the number of moves before it

    def rules(self) -> str:
        return f"Drop a disc in a column. {self.game.line} in a row wins: across, up or slanting."

    def solved(self) -> bool:
        return self.game.rows * self.game.columns <= MOST_SOLVED and super().solved()

    def stock_opponents(self) -> dict[str, Player]:
        budgets = {f"{n:,} rollouts": TreeSearch(n, self.rng.getrandbits(64)) for n in BUDGETS}
        exact = super().stock_opponents() if self.is_solved else {}
        return budgets | {"random": random_player} | exact

    def _line_up(self, opponent: Opponents) -> tuple[dict[str, Player], str]:
        """They are offered from the weakest search to the strongest."""
        offered, first = super()._line_up(opponent)
        ranked = sorted(offered.items(), key=lambda named: getattr(named[1], "rollouts", 0))
        return dict(ranked), first

    def text(self, view: Rack) -> str:
        return f"{self.game.picture(view)}\nYou are {'XO'[self.seat]}."

    @classmethod
    def sketch(cls, game: ConnectFour, view: Rack) -> Html:
        numbers = range(1, game.columns + 1)
        columns = (
            span("mdp-c4-column", column_of_holes(game, view, c, view.turn, {}), tag("b", c))
            for c in numbers
        )
        said = (f"Column {c}, {column_in_words(game, view, c, view.turn)}." for c in numbers)
        frame = rack(game, "mdp-c4 is-still", columns, role="img", aria_label=" ".join(said))
        return join(disc_key("you, to move", "your opponent"), frame)

    def picture(self, view: Rack) -> Html:
        game, marked = self.game, dict.fromkeys(winning_holes(self.game, view), "is-winning")
        if self.match.history and not view.won:
            column = self.match.history[-1].action
            marked[column, sum(move.action == column for move in self.match.history)] = "is-last"
        columns = []
        for c in range(1, game.columns + 1):
            verb = "Drop a disc in column" if c in self._numbers else "Column"
            face = join(column_of_holes(game, view, c, self.seat, marked), tag("b", c))
            label = f"{verb} {c}, {column_in_words(game, view, c, self.seat)}"
            columns.append(self.move_button(c, face, cls="mdp-c4-column", aria_label=label))
        key, frame = disc_key("you", "the computer"), rack(game, "mdp-c4", columns)
        return join(key, frame, self.thoughts and self._searcher() and self._tallies())

    def _tallies(self) -> Html:
        """Under each column, its share of the latest search."""
        tree = self.tree or next(reversed(self.searches.values()), None)
        pulls = tree.root.pulls if tree else {}
        bars = []
        for c in range(1, self.game.columns + 1):
            n = pulls.get(c, 0)
            height = percent(n / max(pulls.values()) if n else 0, 1)
            bar = span("mdp-c4-bar", tag("span", style=f"height:{height}"))
            mean = figure(tree.root.mean(c), 2, sign=True) if tree and n else ""
            tally = unseen(f"Column {c}: "), tag("span", f"{n:,}" if tree else "")
            bars.append(tag("div", bar, tally, tag("small", mean)))
        if self.tree:
            key = f"Thinking: {self.tree.rollouts:,} of {self.tree.player.rollouts:,} rollouts."
        elif tree:
            key = "Its last search: the rollouts in each column, and their mean score."
        else:
            key = "When the computer thinks, its rollouts will pile up here."
        return join(rack(self.game, "mdp-c4-tallies", bars, aria_hidden=not tree), aside(key))

    def settings(self) -> Parts:
        yield from super().settings()
        if self._searcher():
            yield Switch("thoughts", "Show its search")
        if self.over and not self.is_solved and self.searches:
            yield Switch("reviewing", "Review the game")

    def review(self) -> Html:
        """With no exact answer to hand, the search's own opinion has to serve."""
        if self.is_solved:
            return super().review()
        hopes = {n + 1: t.root.mean(self.match.history[n].action) for n, t in self.searches.items()}
        leaps = {b: hopes[b] - hopes[a] for a, b in pairwise(hopes)}
        worst = max(leaps, key=leaps.__getitem__, default=None)
        finding = "The computer’s hopes never rose by much after a move of yours."
        if worst is not None and leaps[worst] >= 0.2:
            finding = (
                f"The computer’s hopes rose most after move {worst - 1}, when you chose column "
                f"{self.match.history[worst - 2].action}. This is its opinion, and not a proof."
            )
        scale = Axis(ticks={-1: "loses", 0: "even", 1: "wins"})
        curve = {"the computer’s estimate": list(hopes.items())}
        chart = Chart(finding, up_to("move", len(self.match.history)), scale, curve)
        return join(chart.html(), tag("p", finding))

    # Thinking in slices.

    def _searcher(self) -> TreeSearch | None:
        """The opponent, if calling it would do no more than grow its tree."""
        player = self.opponents[self.opponent]
        plain = isinstance(player, TreeSearch) and type(player).__call__ is TreeSearch.__call__
        return player if plain else None  # type: ignore[return-value]

    @property
    def delay(self) -> int | None:
        return 1 if self.tree else super().delay

    def pause(self) -> int:
        return 350 if self._searcher() else super().pause()

    def reply(self) -> None:
        if not (searcher := self._searcher()):
            return super().reply()
        s, stop = self.match.state, perf_counter() + SLICE
        with covered_by(self.rng):
            tree = self.tree = self.tree or searcher.tree(self.game, s)
        try:
            tree.grow()
            while not tree.done and perf_counter() < stop:
                tree.grow()
        except Exception as error:  # The play-outs may be a reader's own unfinished function.
            self.stuck, self.tree = True, None
            raise Refused(f"The search failed. {capital(str(error))}") from error
        if tree.done:
            move = sample(tree.choice(), self.rng)
            self.searches[len(self.match.history)] = tree
            tree.tallies.clear()  # Only the root's is wanted now.
            self.match.move(move)
            self._carry_on([*self.told, self.narrate(s, move)])

    def _carry_on(self, told: list[str]) -> None:
        """After any change of position, an unfinished search is of no more use."""
        made = len(self.match.history)
        self.tree = None
        self.searches = {n: tree for n, tree in self.searches.items() if n < made} if made else {}
        super()._carry_on(told)
