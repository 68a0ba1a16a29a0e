"""Whom the reader can choose to play: a board's own players, and any that the reader brings."""

from collections.abc import Mapping

from ..._support.arguments import one_of
from ...game import Player
from ...match import learns, name_of, require_player

Opponents = Player | str | Mapping[str, Player] | None

PERFECT = "perfect", "smart", "optimal", "equilibrium"  # what the drawings call best play


def line_up(opponent: Opponents, stock: dict[str, Player]) -> tuple[dict[str, Player], str]:
    """The opponents on offer, and the name of the one to start with."""
    if opponent is None:
        return stock, next(iter(stock))
    if isinstance(opponent, str):
        known = [name for name in PERFECT if name in stock] if opponent == "perfect" else []
        return stock, known[0] if known else one_of("opponent", opponent, stock)
    if isinstance(opponent, Mapping) and opponent and not callable(opponent):
        for player in opponent.values():
            require_player(player)
        named = {str(name): player for name, player in opponent.items()}
        return named, next(iter(named))
    require_player(opponent)
    assert callable(opponent)
    for name, player in stock.items():
        if player is opponent or (learns(opponent) and type(player) is type(opponent)):
            return stock | {name: opponent}, name
    name = name_of(opponent).replace("<lambda>", "your player").replace("_", " ")
    name = f"your {name}" if name in stock else name
    return {name: opponent} | stock, name
