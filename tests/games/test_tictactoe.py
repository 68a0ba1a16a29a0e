from functools import cache

import pytest

from mdp_games import Match, states
from mdp_games.games import TicTacToe
from mdp_games.match import IllegalMove

GAME = TicTacToe()


def test_the_published_counts():
    @cache
    def games_from(s):
        return sum(games_from(GAME.result(s, a)) for a in GAME.actions(s)) or 1

    positions = states(GAME)
    assert len(positions) == 5478
    assert len({min(GAME.images(s)) for s in positions}) == 765
    assert games_from(GAME.start) == 255_168


def test_three_in_a_row_wins_at_once():
    match = Match(GAME, [None, None]).move(0).move(2).move(1).move(4).move(8).move(6)
    assert match.over
    assert match.scores == (-1, +1)


@pytest.mark.parametrize(("square", "cause"), [(4, "the centre is taken"), (9, "from 0 to 8")])
def test_a_bad_square_is_named(square, cause):
    with pytest.raises(IllegalMove, match=cause):
        Match(GAME, [None, None]).move(4).move(square)
