"""Win, loss and draw spreading back through a position graph, one sweep at a time."""

from collections import Counter
from collections.abc import Iterator

from ..._support.words import capital, count
from ...boards.pieces.position_graph import GameGraph, stamped
from ...game import Game, State
from ...solvers.combinatorial.retrograde import OPPOSITE, sweeps
from ...ui import Moment, Parts, Stepper
from ...ui.graph import Node
from ...ui.html import Html, Markup, button, div, note, span, tag


class MarkingSweeps(Stepper):
    """The sweeps on a small game. Choosing a position shows what its moves lead to.

    >>> from mdp_games.games import PongHauKi
    >>> board = MarkingSweeps(PongHauKi())
    >>> board.news
    'Nothing is proved yet, so every position counts as a draw.'
    """

    title = "Marking wins and losses"
    verb, pace = "Sweep", 1600

    def __init__(self, game: Game) -> None:
        self.graph = GameGraph(game, by_view=False)
        self.restart()

    def steps(self) -> Iterator[Moment]:
        self.picked: State | None = None
        self.marked_at: dict[State, int] = {}  # the sweep that found a position won or lost
        marks = dict.fromkeys(self.graph.states, "draw")
        yield Moment("Nothing is proved yet, so every position counts as a draw.", marks)
        for n, marks in enumerate(sweeps(self.graph.game, self.graph.states)):
            new = {s: n for s in marks if marks[s] != "draw" and s not in self.marked_at}
            self.marked_at |= new
            kinds = Counter(marks[s] for s in new)
            found = f"{count(kinds['win'], 'win')} and {count(kinds['loss'], 'loss', 'losses')}"
            how = (
                "looks one move ahead, and marks" if n else "marks the finished games by the rules:"
            )
            yield Moment(f"Sweep {n} {how} {found}.", marks)
        draws = count(len(marks) - len(self.marked_at), "draw")
        yield Moment(f"Sweep {n + 1} marks nothing, so we stop, with {draws}.", marks, last=True)

    def on_pick(self, number: str) -> None:
        if self.graph.states[int(number)] == self.picked:
            self.picked = None
        else:
            self.on_visit(number)

    def on_visit(self, number: str) -> None:
        self.picked = s = self.graph.states[int(number)]
        self.news = f"{capital(self.graph.name(s))}. {self._reasoning(s)}"

    def picture(self, marks: dict[State, str]) -> Markup:
        totals = Counter(marks.values())
        rest = "drawn" if self.over else "undecided"
        tally = f"{totals['win']} won (W), {totals['loss']} lost (L), {totals['draw']} {rest}"
        return self.graph.draw(tally, self._dress, self._arrow_class), note(tally)

    def panels(self) -> Parts:
        yield self.picked is not None and self._close_up(self.picked)

    def _dress(self, s: State, node: Node) -> Node:
        stamp = f"{self.shown[s][0].upper()}{self.marked_at[s]}" if s in self.marked_at else None
        return stamped(node, stamp, self.shown[s], s == self.picked and "is-current")

    def _worth(self, s: State, t: State) -> str:
        """What moving from s to t is so far known to be worth to the mover."""
        turn = self.graph.game.turn
        return self.shown[t] if turn(s) == turn(t) else OPPOSITE[self.shown[t]]

    def _arrow_class(self, s: State, t: State) -> list[str | bool]:
        faint = self.picked is not None and s != self.picked
        known = self._worth(s, t) != "draw" and f"is-{self._worth(s, t)}"
        return [known or (s == self.picked and "is-current"), faint and "is-faint"]

    def _reasoning(self, s: State) -> str:
        if not self.graph.moves[s]:
            ending = next(sweeps(self.graph.game, self.graph.states))[s]
            return f"The game is over: a {ending} for the player to move."
        worths = [self._worth(s, t) for t in self.graph.moves[s]]
        if "win" in worths:
            return "One of its moves wins."
        if "draw" not in worths:
            return "Every one of its moves loses."
        return "No move wins, but one holds the draw." if self.over else "Nothing is proved yet."

    def _close_up(self, s: State) -> Html:
        game, portrait = self.graph.game, self.graph.portrait
        words = {"win": "wins", "loss": "loses", "draw": "draws" if self.over else "undecided"}
        cards = [tag("div", portrait(s), tag("p", "This position"))]
        for a, t in zip(game.actions(s), self.graph.following(s)):
            worth = self._worth(s, t)
            verdict = span(["mdp-outlook", f"is-{worth}"], words[worth])
            visit = f"visit:{self.graph.states.index(t)}"
            move = button(capital(game.describe(s, a)), visit, "mdp-follow", data_focus=True)
            cards.append(tag("div", portrait(t), move, verdict))
        return div("mdp-close-up", cards)
