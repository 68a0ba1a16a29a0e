import pickle
from functools import reduce
from random import Random

import pytest

from mdp_games import Match
from mdp_games.boards.connect_four import winning_holes
from mdp_games.checks import check_game
from mdp_games.games import Branches, ConnectFour


def after(game, columns):
    return reduce(Match.move, columns, Match(game, [None, None])).state


def test_positions_after_each_move_match_oeis_a212693():
    game, counts = ConnectFour(), []
    level = {game.start}
    for _ in range(7):
        level = {game.result(s, a) for s in level for a in game.actions(s)}
        counts.append(len(level))
    assert counts == [7, 49, 238, 1120, 4263, 16422, 54859]


@pytest.mark.parametrize("size", [(6, 7, 4), (1, 5, 2), (5, 1, 2), (4, 4, 3), (9, 9, 5), (2, 2, 3)])
def test_the_bits_agree_with_a_plain_grid(size):
    game, rng = ConnectFour(*size), Random(1)
    for _ in range(8):
        s, stacks = game.start, {c: [] for c in range(1, game.columns + 1)}
        while game.actions(s):
            assert list(game.actions(s)) == [c for c in stacks if len(stacks[c]) < game.rows]
            column = rng.choice(game.actions(s))
            stacks[column].append(s.turn)
            s = game.result(s, column)
            assert game.owner(s, column, len(stacks[column])) == 1 - s.turn
            assert s.won == bool(winning_holes(game, s))
        assert s.won or all(len(stack) == game.rows for stack in stacks.values())
        assert (game.score(s, 1 - s.turn), game.score(s, s.turn)) == (s.won, -s.won)


def test_a_line_does_not_wrap_from_one_column_to_the_next():
    game = ConnectFour(rows=3, columns=4, line=3)
    assert not after(game, [2, 1, 1, 4, 1]).won


def test_bad_moves_and_sizes_are_refused_by_name():
    with pytest.raises(ValueError, match="column 1 is full"):
        after(ConnectFour(), [1] * 7)
    with pytest.raises(ValueError, match="from 1 to 7"):
        Match(ConnectFour(), [None, None]).move(0)
    with pytest.raises(ValueError, match="rows must be"):
        ConnectFour(rows=10)


def test_a_game_that_has_been_used_is_still_equal_to_its_copy():
    game = ConnectFour()
    after(game, [4, 4])
    assert pickle.loads(pickle.dumps(game)) == ConnectFour()


def test_branches_obeys_the_protocol_and_refuses_what_is_not_a_tree():
    assert check_game(Branches([[1, [2, -3]], 4])).passed
    for tree in [], [[1], []], [1, "2"], [float("nan")]:
        with pytest.raises((ValueError, TypeError), match="tree"):
            Branches(tree)
