"""What `mdp-games play --help` says of each game, and of each of its parameters."""

import inspect

# The others are well described by the first line of their docstrings. These lines name a
# parameter or the form of an action, which means nothing to someone who has come to play.
SUMMARIES = {
    "ConnectFour": "Drop discs into columns, and be the first to make a line.",
    "Heaps": "Take as many coins as you like from one heap.",
    "Kuhn": "Poker with three cards. Each player puts in 1 chip, gets one card, and may bet.",
    "Nim": "Take turns to take a few coins off one pile.",
    "RockPaperScissors": "Rock beats scissors, scissors beat paper, and paper beats rock.",
    "Subtraction": "Take one of the allowed amounts off a pile, until none of them fits.",
    "TicTacToe": "Three in a row wins.",
    "Wythoff": "Move the queen left, down or diagonally towards the corner.",
}

PARAMETERS = {
    "Chomp": {"rows": "the height of the bar", "columns": "the width of the bar"},
    "ConnectFour": {
        "rows": "the height of the board",
        "columns": "the width of the board",
        "line": "how many discs in a line win",
    },
    "Coup": {"players": "how many play, counting you"},
    "Heaps": {"heaps": "the coins in each heap"},
    "Kayles": {"pins": "how many pins stand in the row"},
    "Kuhn": {"bet": "the chips in a bet, and in a call"},
    "MiniCoup": {"coins": "the coins that the first player starts with, and then the second"},
    "Nim": {"coins": "the coins in the pile", "most": "the most coins that a move may take"},
    "Pig": {"goal": "the points that win"},
    "Piglet": {"goal": "the points that win"},
    "PrisonersDilemma": {
        "rounds": "how many rounds are played",
        "noise": "the chance, from 0 to 1, that a move comes out as its opposite",
    },
    "RockPaperScissors": {"rock": "what a win with rock pays; any other win pays 1"},
    "Subtraction": {"coins": "the coins in the pile", "takes": "the amounts that a move may take"},
    "Wythoff": {
        "x": "how far the queen starts from the left edge",
        "y": "how far she starts from the bottom edge",
    },
    "Yahtzee": {
        "joker": "the rule for an extra Yahtzee: forced (as printed), free or none",
        "bonus": "whether an extra Yahtzee earns 100",
        "boxes": "the boxes to fill, for a shorter game",
    },
}


def summary(kind: type) -> str:
    return SUMMARIES.get(kind.__name__) or (inspect.getdoc(kind) or "").partition("\n")[0]


def meaning(kind: type, parameter: str) -> str:
    """A game that is not listed here has only the parameter's name to go by."""
    return PARAMETERS.get(kind.__name__, {}).get(parameter, parameter.replace("_", " "))


def as_typed(default: object) -> str:
    """
    >>> as_typed((3, 4, 5)), as_typed(True), as_typed(1)
    ('3 4 5', 'yes', '1')
    """
    if isinstance(default, bool):
        return "yes" if default else "no"
    return " ".join(map(str, default)) if isinstance(default, tuple) else str(default)
