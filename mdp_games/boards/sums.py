"""The drawing of a sum of games: each game on its own mat."""

from typing import Any

from ..game import Action, State
from ..games.heaps import Heaps
from ..games.sums import Pair, Sum, Term, terms
from ..solvers.combinatorial.nimbers import grundy
from ..ui.html import Html, Markup, div, tag
from .base.impartial import ImpartialBoard, Piece, Valuer, is_variation
from .play import board_class


class SumBoard(ImpartialBoard):
    game: Sum
    title = "A sum of games"
    headings = "game", "value"
    last_move = "makes the last move of all"
    a_move = "Move in any one of the games."

    @classmethod
    def words(cls, view: Pair) -> str:
        return "several games side by side"

    def text(self, view: Pair) -> str:
        return "\n".join(
            f"Game {n}:\n{board_class(term.game)(term.game).text(term.state)}"
            for n, term in enumerate(terms(self.game, view), 1)
        )

    @classmethod
    def layout(cls, game: Sum, view: Pair, piece: Piece, value: Valuer = None) -> Html:
        mats = (_mat(n, term, piece) for n, term in enumerate(terms(game, view), 1))
        return div("mdp-mats", mats)

    def ledger(self, view: Pair) -> list[tuple[str, int]]:
        return [(f"game {n}", _value(term)) for n, term in enumerate(terms(self.game, view), 1)]


def _mat(n: int, term: Term, piece: Piece) -> Html:
    """One game. If its drawing cannot be borrowed, its moves are left to plain buttons."""

    def own_piece(move: Action, content: Markup, **attributes: Any) -> Html:
        if "data_part" in attributes:
            attributes["data_part"] = f"{n}-{attributes['data_part']}"
        attributes["data_preview"] = [f"{n}-{p}" for p in attributes.get("data_preview", ())]
        return piece(term.move(move), content, **attributes)

    drawing = board_class(term.game)
    heading = tag("strong", f"Game {n}. ")
    if not issubclass(drawing, ImpartialBoard):
        return tag("div", tag("p", heading), drawing.sketch(term.game, term.state))
    return tag(
        "div",
        tag("p", heading, not is_variation(term.game) and drawing.moves_in_words(term.game)),
        drawing.layout(term.game, term.state, own_piece),
        tag("p", drawing.words(term.state), cls="mdp-unseen"),
    )


def _value(term: Term) -> int:
    """Its value in a sum, where its own way of scoring is set aside."""
    alone: State = Pair(term.state, None, term.game.turn(term.state))
    return grundy(Sum(term.game, Heaps(())), alone)
