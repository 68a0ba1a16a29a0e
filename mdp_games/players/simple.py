"""The player that knows only the rules."""

from ..chance import Distribution, uniform
from ..game import Game, State


def random_player(game: Game, view: State) -> Distribution:
    """Any legal move, each as likely as the others.

    >>> from mdp_games.games import Nim
    >>> random_player(Nim(), Nim().start)
    {1: Fraction(1, 2), 2: Fraction(1, 2)}
    """
    return uniform(game.actions(view))
