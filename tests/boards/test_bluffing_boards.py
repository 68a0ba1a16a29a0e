import random

import pytest

from mdp_games import Match
from mdp_games.boards.kuhn import KuhnBoard
from mdp_games.boards.mini_coup import MiniCoupBoard
from mdp_games.boards.rock_paper_scissors import RockPaperScissorsBoard
from mdp_games.exhibits import KuhnSelfPlayBoard, KuhnStrategyBoard
from mdp_games.games import Kuhn, MiniCoup, RockPaperScissors
from mdp_games.players import perfect
from mdp_games.solvers import exploitability

TABLES = [(KuhnBoard, Kuhn()), (MiniCoupBoard, MiniCoup())]


def settle(board):
    board.scene()
    while board.delay is not None:
        board.click("tick")
    return board


def dealt(board, cards):
    board.make(cards)
    return settle(board)


@pytest.mark.parametrize("kind, game", TABLES)
def test_the_equilibrium_is_one_and_the_coach_does_not_fault_it(kind, game):
    board = settle(kind(game, seed=1))
    assert exploitability(game, perfect) < 2e-4
    rng, faults = random.Random(1), 0
    for board.seat in 0, 1:
        for _ in range(300):
            match = Match(game, [perfect] * 2, rng).run()
            for s, (seat, a) in zip(match.states, match.history):
                faults += seat == board.seat and board.cost(game.view(s, seat), a) > 0
    assert faults <= 3


@pytest.mark.parametrize("kind, game", TABLES)
def test_the_scene_is_the_same_whatever_the_other_card(kind, game):
    deals = list(game.chances(game.start))
    scenes = set()
    for cards in (deal for deal in deals if deal[0] == deals[0][0]):
        scenes.add(dealt(kind(game, "honest"), cards).click("hinting"))
    assert len(scenes) == 1 and "Your expected score" in scenes.pop()


@pytest.mark.parametrize("kind, game", TABLES)
def test_the_first_scene_depends_on_neither_chance_nor_other_boards(kind, game):
    before = kind(game, seed=1).scene()
    settle(kind(game))
    assert kind(game, seed=2).scene() == before


def test_the_coach_prices_a_call_with_the_jack_at_one_chip():
    board = dealt(KuhnBoard(Kuhn(), "honest", first=False, coach=True), ("K", "J"))
    board.click("move:1")
    assert board.news == "Are you sure about calling? It costs 1.00 chips on average."
    board.click("why")
    assert "king 100%" in board.news and "fold −1.00 and call −2.00" in board.news
    board.click("confirm")
    assert board.results == [(-2, 1)] and "You lose 2 chips." in board.news
    assert "That cost 1.00 chips on average: folding was better." in board.click("reviewing")


@pytest.mark.parametrize("kind, game", TABLES)
@pytest.mark.parametrize("first", [True, False])
def test_every_game_can_be_finished_and_reviewed(kind, game, first):
    board, rng = kind(game, "random", first=first, seed=1), random.Random(1)
    for _ in range(25):
        while not settle(board).over:
            assert board.text(board.view) and kind.sketch(game, board.view)
            board.click(f"move:{rng.randrange(len(board.choices))}")
        assert "The computer held" in board.click("reviewing")
        board.click("new")
    assert len(board.results) == 25


def test_an_opponent_with_its_own_dice_can_be_played_but_not_priced():
    rng = random.Random(1)
    board = settle(KuhnBoard(Kuhn(), lambda game, view: rng.choice(game.actions(view))))
    assert "cannot read" in board.click("hinting")


def test_the_honest_player_never_bluffs():
    game = MiniCoup()
    for seed in range(50):
        match = Match(game, [MiniCoupBoard.honest] * 2, seed).run()
        assert not any(game.is_bluff(s, a) for s, (_, a) in zip(match.states, match.history))


@pytest.mark.parametrize(
    "opponent, habit",
    [("regret matcher", [0]), ("habit spotter", [0]), ("habit spotter", [0, 1, 2])],
)
def test_the_machine_learns_a_habit(opponent, habit):
    board = RockPaperScissorsBoard(RockPaperScissors(), opponent, rounds=60, seed=1)
    for n in range(61):
        board.click(f"move:{habit[n % len(habit)]}")
    assert len(board.rounds) == 60 and board.over
    assert sum(board.game.payoff(*throws) for throws in board.rounds) < -35
    board.click("new")
    assert not board.rounds and not any(
        r for box in board.machine.boxes.values() for r in box.values()
    )


def test_the_machine_does_not_see_the_throw():
    for seed in range(10):
        boards = [RockPaperScissorsBoard(RockPaperScissors(), seed=seed) for _ in range(3)]
        for i, board in enumerate(boards):
            board.click(f"move:{i}")
        assert len({board.rounds[0][1] for board in boards}) == 1


def test_a_broken_opponent_loses_no_round():
    board = RockPaperScissorsBoard(RockPaperScissors(), lambda game, view: "lizard")
    board.click("move:0")
    assert "lizard" in board.trouble and not board.rounds and board.delay is None


def test_the_sliders_can_reach_an_equilibrium():
    board = KuhnStrategyBoard()
    for index, notches in (0, 2), (4, 4), (6, 2):
        board.click(f"set:{index}", str(notches))
        assert not board.over
    board.click("set:10", "2")
    assert board.over and "equilibrium" in board.news
    board.click("set:0", "7")
    assert "from 0 to 6" in board.trouble and board.over


def test_cfr_plus_runs_to_the_end_and_beats_cfr():
    finals = []
    board = KuhnSelfPlayBoard()
    for method in "CFR", "CFR+":
        board.click(f"plus:{method.lower()}")
        board.click("run")
        assert settle(board).learner.iterations == 300
        finals.append(board.losses["average strategy"][-1])
    assert finals[1] < finals[0] / 3


def test_each_throw_is_priced_against_the_opponents_mix():
    def heavy(game, view):
        return {"rock": 0.5, "paper": 0.25, "scissors": 0.25}

    board = RockPaperScissorsBoard(RockPaperScissors(rock=2), heavy, coach=True, hints=True)
    assert board.prices() == {"rock": 0.25, "paper": 0.25, "scissors": -0.75}
    assert "−0.75" in board.scene()
    board.click("move:2")
    assert board.news.startswith("Are you sure") and not board.rounds
    assert "rock 0.25, paper 0.25 and scissors −0.75" in board.click("why")
    board.click("retract"), board.click("move:1")
    assert len(board.rounds) == 1


def test_with_no_coach_an_opponent_is_asked_once_a_round():
    throws = iter(["rock", "paper", "scissors"] * 2)
    board = RockPaperScissorsBoard(RockPaperScissors(), lambda game, view: next(throws))
    for _ in range(3):
        board.click("move:0")
    assert [theirs for _, theirs in board.rounds] == ["rock", "paper", "scissors"]
