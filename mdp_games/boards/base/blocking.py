"""What the drawings of Pong hau k'i and Mū Tōrere share: stones that slide along lines."""

from collections.abc import Sequence
from typing import ClassVar

from ..._support.words import capital, series
from ...games.blocking import GAP, STONES, BlockingGame, Stones
from ...ui.graph import Node
from ...ui.html import Html, div, join, lettering, moved, note, path, span, svg, tag
from .hinted import HintedBoard

SHADES = "black", "white"  # by seat


def stones_in_words(s: Stones) -> str:
    def held(seat: int) -> str:
        points = (i or "the centre" for i, x in enumerate(s.points) if x == STONES[seat])
        return f"{SHADES[seat]} on {series(points)}"

    return f"{held(0)}, {held(1)}, {SHADES[s.turn]} to move"


class BlockingBoard(HintedBoard):
    """A subclass gives each point's place, within -1 to 1 of the centre, and a plan in text."""

    game: BlockingGame
    places: ClassVar[Sequence[tuple[float, float]]]
    plan: ClassVar[str]  # with {0}, {1} ... for the points
    stone_size: ClassVar[float]  # a stone's radius, on the same scale as the places

    @classmethod
    def lines(cls, game: BlockingGame) -> str:
        """The board's lines as an SVG path, on the same scale as the places."""
        pairs = ((a, b) for a, joined in enumerate(game.neighbours) for b in joined if a < b)
        return "".join(
            "M{:.3f} {:.3f}L{:.3f} {:.3f}".format(*cls.places[a], *cls.places[b]) for a, b in pairs
        )

    def text(self, view: Stones) -> str:
        points = (f"{stone}{point}" for point, stone in enumerate(view.points))
        return f"{self.plan.format(*points)}\n(You are {STONES[self.seat]}.)"

    @classmethod
    def _miniature(cls, game: BlockingGame, view: Stones, scale: float, radius: float) -> Html:
        stones = (
            tag("circle", cx=x, cy=y, r=radius, cls=f"is-{SHADES[STONES.index(stone)]}")
            for stone, (x, y) in zip(view.points, cls.places)
            if stone != GAP
        )
        lines = path(cls.lines(game))
        return tag("g", lines, stones, cls="mdp-pebbles", transform=f"scale({scale})")

    @classmethod
    def sketch(cls, game: BlockingGame, view: Stones) -> Html:
        wood = tag("rect", x=-50, y=-50, width=100, height=100, rx=10, cls="mdp-wood")
        drawn = moved(50, 50, wood, cls._miniature(game, view, 36, 0.25))
        mover = lettering(f"{SHADES[view.turn]} to move", 50, 115, "middle")
        return svg(100, 120, capital(stones_in_words(view)), drawn, mover, cls="mdp-stone-sketch")

    @classmethod
    def node(cls, game: BlockingGame, view: Stones) -> Node:
        corner = 13 if view.turn else 3
        wood = tag("rect", x=-13, y=-13, width=26, height=26, rx=corner, cls="mdp-wood")
        face = join(wood, cls._miniature(game, view, 9, cls.stone_size * 1.65))
        return Node(face, 32, 32, name=stones_in_words(view))

    def picture(self, view: Stones) -> Html:
        gap = view.points.index(GAP)
        hollows = [
            (tag("circle", cx=x, cy=y, r=0.115), lettering(point, x, y + 0.042))
            for point, (x, y) in enumerate(self.places)
        ]
        lines = path(self.lines(self.game))
        marked = moved(1.3, 1.3, lines, hollows)
        board = join(
            svg(2.6, 2.6, capital(stones_in_words(view)), marked),
            span("mdp-gap", data_part="gap", style=self._at(gap)),
            (self._stone(view, point) for point in self._stones_in_order()),
        )
        sizes = f"--stone:{self.stone_size / 1.3:.1%}"
        return join(div("mdp-slab", board, style=sizes), note(self._tally()))

    def _stones_in_order(self) -> list[int]:
        """Where each stone is now. Keeping their order lets the browser show them sliding."""
        points = [i for i, stone in enumerate(self.game.start.points) if stone != GAP]
        for s, (_, point) in zip(self.match.states, self.match.history):
            points[points.index(point)] = s.points.index(GAP)
        return points

    def _at(self, point: int) -> str:
        x, y = self.places[point]
        return f"left:{0.5 + x / 2.6:.1%};top:{0.5 + y / 2.6:.1%}"

    def _stone(self, view: Stones, point: int) -> Html:
        shade = SHADES[STONES.index(view.points[point])]
        face = join(point, " ", self.badge(point))
        look = {"cls": f"mdp-slider is-{shade}", "style": self._at(point)}
        if point not in self._numbers:
            label = f"A {shade} stone on point {point}"
            return self.move_button(None, face, aria_label=label, **look)
        label = self.hinted(f"Slide into the gap from point {point}", point)
        return self.move_button(point, face, aria_label=label, data_preview="gap", **look)

    def _tally(self) -> str:
        visits = self.match.states.count(self.match.state)
        again = f" This position has come up {'twice' if visits == 2 else f'{visits} times'}."
        return f"You are {SHADES[self.seat]}.{again if visits > 1 else ''}"

    def ending(self) -> str:
        stuck = self.name(self.game.turn(self.match.state))
        return f"{capital(stuck)} cannot move. {super().ending()}"
