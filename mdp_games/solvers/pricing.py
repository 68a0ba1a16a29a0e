"""What each move is worth, in any game or MDP. Every coach, hint, review and check asks here."""

from typing import Any

from .._support.arguments import whole_number
from .._support.parts import splits
from ..game import Game, Player, State, require_game
from ..match import learns, require_player
from ..mdp.model import MDP, require_model
from ..mdp.one_player import Solitaire, as_game
from ..mdp.partial import POMDP
from .beliefs.solving import MOST_STEPS, solve_pomdp
from .five_dice.sheets import SolvedSheets, has_more_sheets
from .memory import table_for
from .pricers.base import NoBestPlay, Pricer, Prices
from .pricers.expectimax import Against, Expectimax, Planned
from .pricers.marking import Marked
from .pricers.secrets import Folded, Responding
from .pricers.survey import survey
from .pricers.tables import GrundyTable, Sheets, Tabled

FEW_SHEETS = 300  # are solved sooner than a table of them all is fetched
NAME_AN_OPPONENT = "It has only prices(game, view, opponent), against a player that you name"


def prices(
    game: Any, view: State, opponent: Player | None = None, *, limit: int | None = None
) -> Prices:
    """{action: the mover's expected score from here on, with best play after it}.

    What the mover has scored already is left out, and what the move itself scores is counted.
    So a sure win is +1 and a sure loss -1, and a chance p of winning is 2p - 1.

    >>> from mdp_games.games import Nim, Piglet
    >>> prices(Nim(), Nim().start)
    {1: 1.0, 2: -1.0}
    >>> round(prices(Piglet(), Piglet().start)["roll"] * 7, 9)
    1.0

    The other seats play their best, or as the `opponent` does, if one is given. Where there are
    secrets, best play is an equilibrium, found closely but not exactly, and a price is the mean
    over all that could lie behind the view. Two players whose final scores do not always add up
    to the same each play for the lead, and a price is then the lead still to be gained; but if
    they have secrets too, the `opponent` must be given. Against an opponent, a price is always
    the mover's own score.

    >>> from mdp_games.players import random_player
    >>> prices(Nim(), Nim().start, random_player)
    {1: 1.0, 2: 0.0}

    For an MDP, or a model that answers on demand, `prices(mdp, s)` is Q*(s, a).

    >>> from mdp_games import MDP
    >>> play, leave = {("in", 4): 0.75, ("out", 0): 0.25}, {("out", 10): 1}
    >>> prices(MDP({"in": {"play": play, "leave": leave}, "out": {}}, "in"), "in")
    {'play': 12.0, 'leave': 10.0}

    For a POMDP, `prices(pomdp, belief)` is Q*(b, a), and `limit` is that of `solve_pomdp`.

    A game is solved once, when it is first asked about. A long solve reports its progress, and
    can be interrupted. `limit` raises the most positions that it may look at.
    """
    if limit is not None:
        whole_number("limit", limit, 1)
    if isinstance(game, POMDP):
        kept = table_for(game, "Q*")  # type: ignore[arg-type]
        if not kept:
            kept[None] = solve_pomdp(game, limit=limit or MOST_STEPS)
        return kept[None].prices(view)
    return pricer(game, opponent).prices(view, limit)


def pricer(world: Any, opponent: Player | None = None) -> Pricer:
    """The prices of a game or a model, kept from one call to the next."""
    game = as_game(world)
    if isinstance(game, Solitaire):
        return _planned(game)
    if not isinstance(game, Game):  # The full check is too slow to make at every move.
        require_game(game)
    if opponent is not None and game.seats > 1:
        return _against(game, opponent)
    kept = table_for(game, "prices")
    if None not in kept:
        require_game(game)
        kept[None] = _with_best_play(game)
    return kept[None]


def _with_best_play(game: Game) -> Pricer:
    if game.seats > 2:
        raise NoBestPlay(
            f"{type(game).__name__} seats {game.seats}, and with more than two there is no one "
            f"best way to play: it depends on whom the others help. {NAME_AN_OPPONENT}"
        )
    if hasattr(game, "sheets") and not has_more_sheets(game, FEW_SHEETS):
        return Sheets(game)
    kind, table = survey(game), game.price_table()
    if isinstance(table, SolvedSheets):
        return Sheets(game, table)
    if table is not None:
        return Tabled(game, table, sure=game.seats == 2 and not (kind.dice or kind.secrets))
    if hasattr(game, "sheets"):
        return Sheets(game)
    if game.seats == 1:
        return Folded(game, None) if kind.secrets else Expectimax(game)
    if kind.secrets and kind.total is None:
        raise NoBestPlay(
            "this game has secrets, and its final scores do not always add up to the same, so "
            f"what is best depends on the other player. {NAME_AN_OPPONENT}"
        )
    if kind.secrets:
        return Responding(game, None)
    if splits(game) and kind.total == 0 and kind.margins <= {2}:
        try:
            return Tabled(game, GrundyTable(game), sure=True)
        except ValueError:  # It has no Grundy values, or too many.
            pass
    return Marked(game, kind)


def _against(game: Game, opponent: Player) -> Pricer:
    require_player(opponent)
    if learns(opponent):
        raise TypeError("a learner keeps changing; pass its .strategy as the opponent")
    changes = hasattr(getattr(opponent, "__self__", None), "learn")
    kept = {} if changes else table_for(game, "prices against an opponent")
    if kept.get("opponent") != opponent:
        require_game(game)
        if not survey(game).secrets:
            found: Pricer = Against(game, opponent)
        else:
            found = (Responding if game.seats == 2 else Folded)(game, opponent)
        kept.update(opponent=opponent, pricer=found)
    return kept["pricer"]


def _planned(game: Solitaire) -> Pricer:
    """A reader may edit an MDP's table, so its prices are kept beside a copy of it."""
    model = game.mdp
    require_model(model)
    is_table = isinstance(model, MDP)
    kept = table_for(game if is_table else model, "Q*")  # type: ignore[arg-type]
    if not kept or (is_table and kept["copy"] != (model.table, model.gamma)):
        table = model.table if is_table else {}
        copy = {s: {a: P.copy() for a, P in row.items()} for s, row in table.items()}
        kept.update(pricer=Planned(model), copy=(copy, model.gamma))
    return kept["pricer"]
