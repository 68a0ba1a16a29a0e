"""How each move ends, in a two-player game with no dice and no secrets."""

from ...game import MOST_POSITIONS, Action, Game, State, require_game, require_hashable
from ..memory import table_for
from .margins import Finish, marking
from .positions import explore
from .retrograde import RANK


def fates_after(game: Game, s: State, *, limit: int = MOST_POSITIONS) -> dict[Action, Finish]:
    """Who wins after each move, by how much and how soon. Any state or view will do."""
    if not isinstance(game, Game):  # The full check is too slow to make at every move.
        require_game(game)
    require_hashable(s)
    known = table_for(game, "fates")
    if s not in known:
        require_game(game)
        for _ in marking(game, explore(game, s, limit, known), known):
            pass
    return {a: known[game.result(s, a)] for a in game.actions(s)}


def prospects(game: Game, s: State, *, limit: int = MOST_POSITIONS) -> dict[Action, str]:
    """How the game ends for the player to move after each move, with best play from then on.

    >>> from mdp_games.games import Nim
    >>> prospects(Nim(), Nim().start)
    {1: 'win', 2: 'loss'}
    """
    return {a: fate.mark(game.turn(s)) for a, fate in fates_after(game, s, limit=limit).items()}


def leads_after(game: Game, s: State, *, limit: int = MOST_POSITIONS) -> dict[Action, float]:
    """How far ahead the player to move finishes after each move, with best play from then on."""
    return {a: fate.lead_of(game.turn(s)) for a, fate in fates_after(game, s, limit=limit).items()}


def best_moves(game: Game, s: State, *, limit: int = MOST_POSITIONS) -> list[Action]:
    """Every move that gives nothing away, however slowly it wins: not even a point.

    >>> from mdp_games.games import Nim
    >>> best_moves(Nim(), Nim().start), best_moves(Nim(4), Nim(4).start)
    ([1], [1, 2])
    """
    leads = leads_after(game, s, limit=limit)
    best = max(leads.values(), default=None)
    return [a for a, lead in leads.items() if lead == best]


def strongest_moves(game: Game, s: State, *, limit: int = MOST_POSITIONS) -> list[Action]:
    """Of the best moves: the quickest if they win, all if they draw, the slowest if they lose."""

    def merit(fate: Finish) -> tuple[float, int]:
        seat = game.turn(s)
        return fate.lead_of(seat), -RANK[fate.mark(seat)] * fate.distance

    merits = {a: merit(fate) for a, fate in fates_after(game, s, limit=limit).items()}
    most = max(merits.values(), default=None)
    return [a for a in merits if merits[a] == most]
