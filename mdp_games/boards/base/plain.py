"""How a game with no drawing of its own is shown: its fields, its dice, its moves and its story."""

from collections.abc import Iterable
from numbers import Real
from textwrap import shorten
from typing import Any

from ..._support.arguments import brief
from ..._support.words import capital, does, is_verb
from ...game import CHANCE, Action, Game, State
from ...match import Match
from ...mdp.one_player import Solitaire
from ...solvers.pricers.survey import random_games
from ...ui import facts, figure
from ...ui.graph import Node
from ...ui.html import Html, span, tag
from ..pieces.dice import die

MOST_SLOTS = 12
FACES = [1, 2, 3, 4, 5, 6]


def fields_of(view: State) -> dict[str, Any]:
    named = view._asdict() if hasattr(view, "_asdict") else {"state": view}
    return {name: value for name, value in named.items() if name != "turn"}


def fields_as_node(view: State) -> Node:
    shown = {name: str(value) for name, value in fields_of(view).items()}
    text = " ".join(shown.values())[:24] or brief(view)
    name = ", ".join(f"{name} {value}" for name, value in shown.items())
    return Node(tag("text", text), max(36, 8 * len(text) + 16), 32, name=name)


def in_brief(view: State) -> str:
    named = (f"{name.replace('_', ' ')} {spoken(x)}" for name, x in fields_of(view).items())
    return shorten("; ".join(named), 60, placeholder="…")


def fields_drawn(view: State) -> Html:
    return facts({name.replace("_", " "): _tiles(x) for name, x in fields_of(view).items()})


def _tiles(value: Any) -> Any:
    """A collection as a row of tiles, and anything else as a word."""
    if isinstance(value, tuple | frozenset) and value:
        parts = sorted(value, key=str) if isinstance(value, frozenset) else value
        return [span("mdp-fact-tile", spoken(part)) for part in parts]
    return spoken(value)


def spoken(value: Any) -> str:
    """
    >>> spoken((True, 2.5, ("J", "?"))), spoken(())
    ('yes, 2.5, (J, ?)', '–')
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Real):
        return figure(value)  # type: ignore[arg-type]
    if type(value) is tuple and value:
        return ", ".join(f"({spoken(x)})" if type(x) is tuple else spoken(x) for x in value)
    return "–" if value is None or value in ((), "", frozenset()) else str(value)


def slots(game: Game) -> dict[Action, str]:
    """Every move and its name, if they are so few that each can keep a place of its own."""
    deciding = (s for s in random_games(game) if game.turn(s) != CHANCE)
    places = {a: s for s in deciding for a in game.actions(s)}
    if len(places) > MOST_SLOTS:
        return {}
    moves = sorted(places) if all(type(a) is int for a in places) else list(places)
    return {a: capital(game.describe(places[a], a)) for a in moves}


def is_public(game: Game, s: State, action: Action, seat: int) -> bool:
    """Whether the seat could tell, from its view afterwards, which move was made."""
    t = game.result(s, action)
    others = (game.result(s, a) for a in game.actions(s) if a != action)
    seen = game.view(t, seat)
    return not any(u != t and game.view(u, seat) == seen for u in others)


def glimpse(game: Game, s: State, action: Action, seat: int) -> str:
    """What a seat sees of a move that is not public, told from its own views alone."""
    views = {a: game.view(game.result(s, a), seat) for a in game.actions(s)}
    before, after = fields_of(game.view(s, seat)), fields_of(views[action])
    changed = {name: value for name, value in after.items() if before.get(name) != value}
    if not changed or len(set(views.values())) == 1:
        return "moves in secret"
    seen = (f"{name.replace('_', ' ')}: {spoken(value)}" for name, value in changed.items())
    return f"moves, and you see part of it ({'; '.join(seen)})"


def chance_in_words(game: Game, s: State, action: Action) -> str:
    if isinstance(game, Solitaire):
        t, r = action
        return f"The reward is {figure(r)}, and the state is now {spoken(t)}."
    if (told := game.describe(s, action)) != str(action):
        return does("chance", told) if is_verb(told) else f"Chance: {told}."
    if list(game.actions(s)) == FACES:
        return f"The die shows {action}."
    return f"Chance gives {spoken(action)}."


def last_throw(match: Match, seat: int) -> Html | None:
    """The latest throw, if chance's moves look like the faces of dice."""
    game = match.game
    for n in reversed(range(len(match.history))):
        (mover, action), s = match.history[n], match.states[n]
        if mover == CHANCE:
            shown = {face for a in game.actions(s) for face in _faces(a)}
            if shown != set(FACES) or not is_public(game, s, action, seat):
                return None
            dice = (die(face, "is-rolled", str(face)) for face in _faces(action))
            return span("mdp-last-throw", dice, data_key=f"throw-{n}")
    return None


def _faces(action: Action) -> Iterable[Any]:
    return action if type(action) is tuple else [action]
