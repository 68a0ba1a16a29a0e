"""What each move is worth to its maker. The coach, the boards and the checkers all ask here."""

from ..game import MOST_POSITIONS, Action, Game, State, require_game, require_hashable
from .memory import table_for
from .retrograde import Fate, fates_from

RANK = {"loss": -1, "draw": 0, "win": +1}


def fates_after(game: Game, s: State, *, limit: int = MOST_POSITIONS) -> dict[Action, Fate]:
    """Who wins after each move, and how soon. Any state or view will do, reachable or not."""
    if not isinstance(game, Game):  # The full check is too slow to make at every move.
        require_game(game)
    require_hashable(s)
    known = table_for(game, "fates")
    if s not in known:
        require_game(game)
        known.update(fates_from(game, s, limit, known))
    return {a: known[game.result(s, a)] for a in game.actions(s)}


def prospects(game: Game, s: State, *, limit: int = MOST_POSITIONS) -> dict[Action, str]:
    """How the game ends for the player to move after each move, with best play from then on.

    >>> from mdp_games.games import Nim
    >>> prospects(Nim(), Nim().start)
    {1: 'win', 2: 'loss'}
    """
    return {a: fate.mark(game.turn(s)) for a, fate in fates_after(game, s, limit=limit).items()}


def best_moves(game: Game, s: State, *, limit: int = MOST_POSITIONS) -> list[Action]:
    """Every move that gives nothing away, however slowly it wins.

    >>> from mdp_games.games import Nim
    >>> best_moves(Nim(), Nim().start), best_moves(Nim(4), Nim(4).start)
    ([1], [1, 2])
    """
    ends = prospects(game, s, limit=limit)
    best = max(ends.values(), key=RANK.__getitem__, default=None)
    return [a for a, end in ends.items() if end == best]


def strongest_moves(game: Game, s: State, *, limit: int = MOST_POSITIONS) -> list[Action]:
    """The quickest wins; failing that, every draw; failing that, the slowest losses."""

    def merit(fate: Fate) -> tuple[int, int]:
        rank = RANK[fate.mark(game.turn(s))]
        return rank, -rank * fate.distance

    merits = {a: merit(fate) for a, fate in fates_after(game, s, limit=limit).items()}
    most = max(merits.values(), default=None)
    return [a for a in merits if merits[a] == most]
