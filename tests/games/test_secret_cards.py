from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from mdp_games import CHANCE, states
from mdp_games.checks import check_game
from mdp_games.games import Kuhn, MiniCoup, RockPaperScissors


def after(game, *moves):
    s = game.start
    for move in moves:
        assert move in game.actions(s)
        s = game.result(s, move)
    return s


@pytest.mark.parametrize("game", [Kuhn(), Kuhn(3), MiniCoup((2, 2)), RockPaperScissors(2)])
def test_the_protocol_holds(game):
    assert check_game(game).passed


@pytest.mark.parametrize("game", [Kuhn(), MiniCoup()])
def test_a_view_of_an_unfinished_game_holds_one_card(game):
    for s in states(game):
        if game.actions(s) and s.turn != CHANCE:
            assert game.view(s, 0).cards == (s.cards[0], "?")
            assert game.view(s, 1).cards == ("?", s.cards[1])


@pytest.mark.parametrize(
    "moves, score, seen",
    [
        ("check check", -1, "K"),
        ("bet fold", +1, "?"),
        ("bet call", -3, "K"),
        ("check bet fold", -1, "?"),
        ("check bet call", -3, "K"),
    ],
)
def test_each_ending_of_kuhn_poker(moves, score, seen):
    game = Kuhn(bet=2)
    s = after(game, ("Q", "K"), *moves.split())
    assert not game.actions(s)
    assert (game.score(s, 0), game.score(s, 1)) == (score, -score)
    assert game.view(s, 0).cards == ("Q", seen)


@pytest.mark.parametrize(
    "coins, decisions", [((1, 2), 496), ((2, 2), 346), ((1, 1), 672), ((0, 1), 1170)]
)
def test_the_size_of_the_miniature_coup(coins, decisions):
    game = MiniCoup(coins)
    assert len({s.moves for s in states(game) if s.cards and game.actions(s)}) == decisions


def test_the_deal_and_the_imagined_deal_allow_for_the_card_held():
    game, rng = MiniCoup(), Random(1)
    odds = game.chances(game.start)
    assert (odds["duke", "duke"], odds["duke", "contessa"]) == (Fraction(1, 15), Fraction(2, 15))
    view = game.view(after(game, ("duke", "contessa")), 0)
    imagined = Counter(game.imagine(view, rng).cards[1] for _ in range(3000))
    assert imagined["duke"] / 3000 == pytest.approx(1 / 5, abs=0.03)


def test_a_block_that_stands_costs_the_fee_and_passes_the_turn():
    game = MiniCoup()
    s = after(game, ("duke", "duke"), "income", "assassinate", "block")
    assert game.score(game.result(s, "challenge"), 1) == 1
    assert game.view(game.result(s, "challenge"), 1).cards == ("duke", "duke")
    assert game.view(game.result(s, "challenge"), 0).cards == ("duke", "?")
    s = game.result(s, "pass")
    assert (s.coins, s.turn) == ((2, 0), 0)


def test_a_coup_comes_at_the_start_of_a_turn():
    game = MiniCoup()
    s = after(game, ("duke", "duke"), "income", "tax", "pass")
    assert s.coins == (2, 4) and game.actions(s)
    assert game.score(game.result(s, "income"), 1) == 1


@pytest.mark.parametrize(
    "make, name",
    [
        (lambda: MiniCoup((4, 0)), "coins"),
        (lambda: MiniCoup(2), "coins"),
        (lambda: Kuhn(0), "bet"),
        (lambda: RockPaperScissors(-1), "rock"),
    ],
)
def test_bad_rules_are_refused_by_name(make, name):
    with pytest.raises((ValueError, TypeError), match=name):
        make()
