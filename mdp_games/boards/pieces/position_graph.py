"""What the boards that draw a whole game share: its positions as nodes, and its moves as arrows."""

from collections.abc import Callable, Mapping
from typing import Any

from ..._support.words import capital
from ...game import Game, State, TooLarge, position, reachable, require_game
from ...solvers.combinatorial.positions import explore
from ...ui.graph import MOST_NODES, Arrow, Node, directed_graph
from ...ui.html import Html, join, moved, tag
from ..base.generic import GenericBoard
from ..play import board_class

Games = Game | Mapping[str, Game]


def named_games(games: Games) -> dict[str, Game]:
    named = dict(games) if isinstance(games, Mapping) else {type(games).__name__: games}
    if not named:
        raise ValueError("there is no game to draw; pass one, or {name: game}")
    for game in named.values():
        require_game(game)
    return {str(name): game for name, game in named.items()}


class GameGraph:
    """Every position of a small game, each as its mover sees it unless by_view=False."""

    def __init__(self, game: Game, by_view: bool = True) -> None:
        self.game, self.drawing, self.by_view = game, board_class(game), by_view
        self.start = self._seen(game.start)
        try:
            explore(game, self.start, 2 * MOST_NODES)  # refuses dice and secrets
            self.states = reachable(self.start, self.following, MOST_NODES)
        except TooLarge:
            raise TooLarge(
                f"this game has more than {MOST_NODES} positions, too many to draw; "
                "try a smaller one"
            ) from None
        self.nodes = {s: self._node(s) for s in self.states}
        self.moves = {s: list(dict.fromkeys(self.following(s))) for s in self.states}
        self.draw("", lambda s, node: node)  # The book's build must see every layout.

    def following(self, s: State) -> list[State]:
        return [self._seen(self.game.result(s, a)) for a in self.game.actions(s)]

    def _seen(self, s: State) -> State:
        return position(self.game, s) if self.by_view else s

    def name(self, s: State) -> str:
        return str(self.nodes[s].name)

    def draw(
        self,
        summary: str,
        dress: Callable[[State, Node], Node],
        arrow_class: Callable[[State, State], Any] = lambda s, t: None,
    ) -> Html:
        """The graph, with each node as `dress` leaves it. Clicking one calls `on_pick(number)`."""
        nodes = {
            s: dress(s, node._replace(action=f"pick:{i}"))
            for i, (s, node) in enumerate(self.nodes.items())
        }
        arrows = [Arrow(s, t, cls=arrow_class(s, t)) for s in self.states for t in self.moves[s]]
        return directed_graph(summary, nodes, arrows, *self.drawing.graph_style)

    def portrait(self, s: State) -> Html:
        """A position on its own: its drawing's sketch if it has one, or else its node's text."""
        if self.drawing is not GenericBoard:
            return self.drawing.sketch(self.game, s)
        return tag("strong", capital(self.name(s)))

    def _node(self, s: State) -> Node:
        """A box if seat 0 is to move, and a rounded one if seat 1 is."""
        return self.drawing.node(self.game, s)._replace(round=self.game.turn(s) == 1)


def stamped(node: Node, stamp: str | None, outcome: str | None, *classes: Any) -> Node:
    """A node coloured as a "win" or a "loss", with a letter or two on its corner."""
    half = 4 + 3.6 * len(stamp or "")
    pill = tag("rect", x=-half, y=-7.5, width=2 * half, height=15, rx=7.5), tag("text", stamp)
    badge = stamp and moved(node.width / 2 + 1, 2 - node.height / 2, pill, cls="mdp-stamp")
    return node._replace(
        face=join(node.face, badge),
        cls=[outcome and f"is-{outcome}", *classes],
        name=f"{node.name}: {stamp}" if stamp else node.name,
    )
