"""Players that know the exact answer: one that uses it to win, and one that uses it to teach."""

from .._support.words import capital, doing
from ..chance import Distribution, uniform
from ..game import Action, Game, State
from ..match import legal
from ..mdp.one_player import as_game
from ..solvers.pricers.base import Pricer
from ..solvers.pricing import pricer
from ..ui.numerals import figure, places_to_show

SHORT_FINISH = 2  # moves; a game with no more left in it is as good as over


def perfect(game: Game, view: State) -> Distribution:
    """Best play: the quickest win; if not, a draw; if not, the slowest loss.

    With points or dice, it plays for the best expected score. With secrets, it mixes its moves
    as an equilibrium does.

    >>> from mdp_games.games import Nim
    >>> perfect(Nim(), Nim().start)
    {1: Fraction(1, 1)}
    """
    return pricer(game).strategy(view)


def coach(game: Game, view: State) -> Distribution:
    """A mistake on purpose whenever there is one to make, so that the pupil can win.

    >>> from mdp_games.games import Nim
    >>> coach(Nim(), Nim().start)
    {2: Fraction(1, 1)}
    """
    solved = pricer(game)
    ends, best = solved.outcomes(view), solved.best_moves(view)
    mistakes = [a for a in solved.prices(view) if a not in best]
    losing = [a for a in mistakes if ends.get(a) == "loss"]
    return uniform(_leaving_a_game(solved, view, losing or mistakes or best))


def _leaving_a_game(solved: Pricer, view: State, moves: list[Action]) -> list[Action]:
    """The moves, less those that resign a game in which the pupil still has something to find.

    In a short finish, taking the last coin is a mistake like any other. Eating poison is not.
    """
    game, ends = solved.game, solved.outcomes(view)
    going = [a for a in moves if ends.get(a) != "loss" or game.actions(game.result(view, a))]
    lasts = any(solved.moves_left(view, a) > SHORT_FINISH for a in ends)
    return going if going and (lasts or getattr(game, "_has_poison", False)) else moves


def advise(game: Game, view: State, action: Action) -> str | None:
    """The coach's question if another move has a higher price; or else None.

    >>> from mdp_games.games import Nim
    >>> advise(Nim(), Nim().start, 2)
    'Are you sure about taking 2 coins?'
    """
    game = as_game(game)
    pricer(game)  # This refuses whatever is no game.
    return _question(game, view, legal(game, view, action))


def _question(game: Game, view: State, action: Action) -> str | None:
    """Ask about a move only if there is a better one."""
    if action in pricer(game).best_moves(view):
        return None
    return are_you_sure(game, view, action)


def are_you_sure(game: Game, view: State, action: Action) -> str:
    return f"Are you sure about {doing(game.describe(view, action))}?"


def explain(game: Game, view: State, action: Action) -> str:
    """Why the coach asked: what the move costs, or its punishment. The better move is not named.

    >>> from mdp_games.games import Nim
    >>> explain(Nim(2), Nim(2).start, 2)
    'Taking 2 coins ends the game, and you lose. Another move wins.'
    """
    if advise(game, view, action) is None:
        return "That move gives nothing away."
    return why_not(pricer(game), view, legal(as_game(game), view, action))


def why_not(solved: Pricer, view: State, action: Action) -> str:
    """What is wrong with a move that is not one of the best."""
    game, ends = solved.game, solved.outcomes(view)
    move = capital(doing(game.describe(view, action)))
    if not ends:
        Q = solved.prices(view)
        price, top = figure(Q[action]), figure(max(Q.values()))
        if price == top:
            places = places_to_show(solved.cost(view, action), 3)
            price, top = figure(Q[action], places), figure(max(Q.values()), places)
        return f"{move} is worth {price} on average, from here on. Another move is worth {top}."
    if given_away(solved, view, action) == "points":
        better = "wins by more" if ends[action] == "win" else "loses by less"
        return f"{move} gives away points. Another move {better}."
    after, lost = game.result(view, action), ends[action] == "loss"
    winning = "win" in ends.values()
    better = "Another move keeps the win yours." if winning else "Another move holds the draw."
    if not game.actions(after):
        result = "ends the game, and you lose" if lost else "ends the game in a draw"
        return f"{move} {result}. {'Another move wins.' if winning else better}"
    threat = "force a win" if lost else "hold a draw"
    if game.turn(after) == game.turn(view):
        again = f"you move again, but whatever you do your opponent can {threat}"
        return f"{move} means that {again}. {better}"
    reply = doing(game.describe(after, next(iter(solved.strategy(after)))))
    return f"{move} lets your opponent {threat}, by {reply}. {better}"


def given_away(solved: Pricer, view: State, action: Action) -> str:
    """What a mistake costs: "a win", "a draw", only "points", or so much on average."""
    if not (ends := solved.outcomes(view)):
        return f"{figure(solved.cost(view, action))} of expected score"
    best = solved.best_moves(view)[0]
    return "points" if ends[action] == ends[best] else f"a {ends[best]}"
