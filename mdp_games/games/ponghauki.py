"""Pong hau k'i, a traditional Chinese game, small enough to draw every position."""

from dataclasses import dataclass

from .blocking import BlockingGame, Stones


@dataclass(frozen=True)
class PongHauKi(BlockingGame):
    r"""Two stones each on five points. A player who cannot slide a stone loses.

    An action is the point that a stone leaves::

        4     1
        | \ / |
        |  0  |
        | / \ |
        3-----2

    >>> game = PongHauKi()
    >>> game.result(game.start, 1)
    Stones(points='X.OOX', turn=1)
    """

    start = Stones(".XOOX")
    neighbours = (1, 2, 3, 4), (0, 2), (0, 1, 3), (0, 2, 4), (0, 3)
