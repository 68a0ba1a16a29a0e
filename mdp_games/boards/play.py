"""`play`: find the drawing for a game, and put it on the table."""

from pkgutil import resolve_name
from typing import Any

from ..game import Game, require_game
from ..mdp.one_player import as_game
from .base.game_board import GameBoard, Opponents
from .base.generic import GenericBoard

# Each game's drawing, which is imported only when that game is played.
DRAWINGS = {
    "Chomp": "chomp",
    "ConnectFour": "connect_four",
    "Coup": "coup.board",
    "Heaps": "heaps",
    "Hexapawn": "hexapawn",
    "Kayles": "kayles",
    "Kuhn": "kuhn",
    "Leduc": "leduc",
    "MatrixGame": "matrix",
    "MiniCoup": "mini_coup",
    "MuTorere": "mutorere",
    "Nim": "nim",
    "Penalties": "penalties",
    "Pig": "pig",
    "PongHauKi": "ponghauki",
    "PrisonersDilemma": "dilemma",
    "RockPaperScissors": "rock_paper_scissors",
    "Subtraction": "subtraction",
    "Sum": "sums",
    "TicTacToe": "tictactoe",
    "Wythoff": "wythoff",
    "Yahtzee": "yahtzee.board",
}


def board_class(game: Game) -> type[GameBoard]:
    """A reader's variation keeps its parent's drawing, so long as it keeps its parent's `start`."""
    require_game(game)
    for kind in type(game).__mro__:
        if kind.__name__ in DRAWINGS and kind.__module__.startswith("mdp_games.games."):
            return resolve_name(f"mdp_games.boards.{DRAWINGS[kind.__name__]}:{kind.__name__}Board")
        if "start" in vars(kind):
            break
    return GenericBoard


def play(game: Any, opponent: Opponents = None, **options: Any) -> Any:
    """A board on which to play a game or an MDP: an ipywidget in a notebook.

    The opponent is a player, the name of one of the board's own, or {name: player} to offer
    just those. Every board takes `first` (whether you start), `coach` (whether you are warned
    before a mistake) and `seed`; some drawings take more. Any game that `prices` can solve has a
    coach. A large one is solved while you play. With three seats, it prices your moves against
    the opponent.

    >>> from mdp_games.games import Nim
    >>> board = play(Nim(8, 3), "coach", first=False, seed=1)
    >>> board.board.match.state
    Pile(coins=8, turn=0)
    """
    game = as_game(game)
    return board_class(game)(game, opponent, **options).widget()
