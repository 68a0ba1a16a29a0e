"""The library under *Games, Matchboxes and MDPs*: small games, solved and playable.

>>> from mdp_games import Match
>>> from mdp_games.games import Nim
>>> from mdp_games.players import perfect, random_player
>>> Match(Nim(), [perfect, random_player], seed=1).run().scores
(1, -1)
"""

from .boards.play import play
from .episodes import sample_episode
from .game import CHANCE, Game, states
from .listing import listing
from .match import Match, train
from .mdp import MDP, as_mdp
from .solitaire import as_game

__all__ = [
    "CHANCE",
    "MDP",
    "Game",
    "Match",
    "as_game",
    "as_mdp",
    "listing",
    "play",
    "sample_episode",
    "states",
    "train",
]
