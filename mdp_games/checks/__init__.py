"""Exercise checkers. They judge behaviour against a solver or a law, so every tie passes."""

from .comparing import AnyOf
from .games import check_game
from .players import check_player
from .values import check_function, check_value
from .verdict import Verdict

__all__ = ["AnyOf", "Verdict", "check_function", "check_game", "check_player", "check_value"]
