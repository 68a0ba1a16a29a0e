"""A reader's own game on the generic board, with a coach that it did nothing to get."""

import re
import subprocess
import sys
from random import Random

import pytest

from mdp_games import MDP, Game, games, play
from mdp_games._support import extras
from mdp_games._support.words import does, doing
from mdp_games.boards.base import study
from mdp_games.boards.base.game_board import GameBoard
from mdp_games.boards.play import DRAWINGS
from mdp_games.cli import terminal
from mdp_games.games import Kuhn, Pig, Yahtzee
from mdp_games.players import QLearner, advise, coach, random_player
from mdp_games.solvers import prices, win_loss_draw
from tests.readers_games import Auction, DiceRace, Leduc, ShutTheBox, inventory


def settled(board):
    board.scene()
    while board.delay is not None:
        board.click("tick")
    return board


@pytest.fixture
def slow_race(monkeypatch):
    """A game that nobody has solved yet, at one step a tick."""
    monkeypatch.setattr(GameBoard, "head_start", 10)
    monkeypatch.setattr(study, "SLICE", 0)
    return type("SlowRace", (DiceRace,), {})()


@pytest.mark.parametrize("world", [ShutTheBox(), Leduc(), inventory(), DiceRace()])
def test_the_coach_warns_explains_hints_and_reviews(world):
    board, rng, warnings = play(world, coach=True, hints=True, seed=3).board, Random(0), 0
    while not (warnings and settled(board).can_review()):
        if settled(board).over:
            board.click("new")
            continue
        assert board.scene().count("<small>") == len(board.choices)
        move = rng.choice(list(coach(world, board.view)))
        question = advise(world, board.view, move)
        board.click(f"move:{board.choices.index(move)}")
        assert bool(board.doubted) == bool(question)
        if question:
            warnings += 1
            assert board.news.startswith(f"{question} It costs")
            assert "Another move is worth" in board.click("why")
            board.click("confirm")
    assert "was better" in board.click("reviewing")


@pytest.mark.parametrize("name", sorted(DRAWINGS.keys() - {"MatrixGame", "Sum"}))
def test_each_of_the_books_games_has_a_coach_unless_it_is_too_large(name):
    game = getattr(games, name)()
    if name in ("ConnectFour", "Coup"):
        with pytest.raises(ValueError, match="too large"):
            play(game, coach=True)
    else:
        assert 'data-action="coaching" aria-pressed="true"' in play(game, coach=True).board.scene()


@pytest.mark.parametrize(("game", "name"), [(games.Nim(), "smart"), (Kuhn(), "equilibrium")])
def test_best_play_can_be_asked_for_as_perfect_whatever_a_board_calls_it(game, name):
    assert play(game, "perfect").board.opponent == name


def test_a_perfect_opponent_is_refused_with_the_reason(slow_race, monkeypatch):
    monkeypatch.setattr(study, "MOST_POSITIONS", 5)
    with pytest.raises(ValueError, match=r"there is no 'perfect' to play: .*more than 5"):
        play(slow_race, "perfect")


def test_a_tree_search_waits_its_turn_while_the_coach_solves_connect_four():
    board = play(games.ConnectFour(4, 4), "10 rollouts", coach=True, seed=1).board
    assert board.studying
    board.click("tick")
    assert not board.match.history and board.study.progress
    board.click("move:0"), board.click("tick")
    assert len(board.match.history) == 2 and board.studying


def test_a_solution_that_is_a_dict_is_one_opponent():
    game = games.Nim(6)
    assert settled(play(game, win_loss_draw(game), first=False).board).view.coins == 4


def test_bets_are_told_and_the_other_card_is_not():
    scenes = set()
    for theirs in "JQK":
        board = play(Leduc(), lambda game, view: "raise", first=False, seed=1).board
        board.scene()
        for card in theirs, "Q":
            told = board.narrate(board.match.state, card)
            board.match.move(card)
            scenes.add(told)
        board.reply()
        assert "The computer raises." in board.news
        scenes.add(board.draw())
    assert len(scenes) == 3 and "Chance moves in secret." in scenes


def test_a_deal_that_is_half_seen_is_half_told():
    class OwnKuhn(Kuhn):
        start = Kuhn().start

    game = OwnKuhn()
    board = play(game, first=False).board
    told = {board.narrate(game.start, (theirs, "Q")) for theirs in "JK"}
    assert told == {"Chance moves, and you see part of it (cards: ?, Q)."}


def test_slow_rules_do_not_hold_up_the_first_scene(monkeypatch):
    monkeypatch.setattr(study, "LONGEST_HEAD_START", 0)
    board = play(type("Slow", (DiceRace,), {})(), coach=True).board
    assert board.studying and settled(board).priced


def test_moves_keep_their_places_and_a_win_looks_like_one():
    board = play(DiceRace(), lambda game, view: "step", seed=1).board
    while not board.over:
        moves = re.search("mdp-plain-moves(.*?)</div>", board.scene())[1]
        assert re.findall(">(Step|Dash)", moves) == ["Step", "Dash"]
        board.click("tick" if board.delay else "move:0")
    assert "mdp-finale is-win" in board.scene()


def test_a_long_solve_shows_progress_can_be_stopped_and_lets_play_go_on(slow_race):
    board = play(slow_race, coach=True, seed=1).board
    assert "is solving the game: 11 positions found" in board.click("tick")
    board.click("move:0")
    board.click("tick")
    assert board.view.places[0] == 1 and "The computer" in board.news and not board.priced
    assert "stopped at" in board.click("study") and not settled(board).priced
    board.click("study")
    assert settled(board).priced and "mdp-study" not in board.scene()


def test_a_perfect_opponent_waits_for_the_solve_or_says_that_it_guesses(slow_race):
    board = play(slow_race, "perfect", first=False, seed=1).board
    board.click("tick")
    assert not board.match.history
    board.click("study")
    assert "has to guess" in board.click("tick") and board.match.history


def test_a_game_found_too_large_says_so_and_goes_on(slow_race, monkeypatch):
    monkeypatch.setattr(study, "MOST_POSITIONS", 50)
    board = settled(play(slow_race, coach=True).board)
    assert "There is no coach: this game has more than 50 positions" in board.scene()
    assert "limit=" not in board.scene()
    board.click("move:0")
    assert board.view.places == (1, 0)


class Three(Game):
    """Add 1 or 2. Whoever reaches 5 scores 1."""

    seats, start = 3, (0, 0)
    turn = staticmethod(lambda s: s[1])
    actions = staticmethod(lambda s: [1, 2] if s[0] < 5 else [])
    result = staticmethod(lambda s, a: (s[0] + a, (s[1] + 1) % 3))
    score = staticmethod(lambda s, seat: int(s[0] >= 5 and s[1] == (seat + 1) % 3))


def test_three_seats_are_coached_against_the_opponent():
    board = play(Three(), coach=True, hints=True).board
    assert board.prices() == {1: 3 / 4, 2: 1 / 4}  # The chance that two random moves stop short.
    assert "prices are against this opponent" in board.scene()
    board.click("move:1")
    assert board.news == "Are you sure about choosing “2”? It costs 0.50 on average."
    board.click("first:opponent")
    assert settled(board).prices() == prices(Three(), board.view, random_player)
    assert play(Three(), lambda game, view: 1, hints=True).board.prices() == {1: 1, 2: 1}
    with pytest.raises(ValueError, match="seats 3"):
        play(Three(), "perfect")


@pytest.mark.parametrize("seats", [2, 3])
def test_an_auction_is_coached_against_the_opponent(seats):
    board = settled(play(Auction(seats), first=False, seed=1).board)
    value = board.view.values[-1]
    wanted = {bid: (value - bid) * (bid / 3) ** (seats - 1) for bid in range(3)}
    assert board.prices() == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("scores", "ending", "finale"),
    [
        ((-1, 1, 1), "Seat 1 and seat 2 share the win.", "You lose"),
        ((1, 1, 0), "You and seat 1 share the win.", "You win"),
        ((0, 0, 1), "Seat 2 wins.", "You lose"),
        ((0, 0, 0), "It is a draw.", "A draw"),
        ((-1, -1, -1), "Seat 2 scored −1.", "Final score: −1"),
        ((-0.5, -3, 2), "You scored −0.5. Seat 1 scored −3. Seat 2 scored 2.", "Final score: −0.5"),
    ],
)
def test_an_ending_for_three_is_told_truly(scores, ending, finale):
    game = Three()
    game.start, game.score = (4, 0), lambda s, seat: scores[seat] * (s[0] >= 5)
    board = play(game).board
    assert finale in board.click("move:0") and board.news.endswith(ending)


def test_close_prices_are_told_apart():
    mdp = MDP({0: {"a": [(1, 0.0019)], "b": [(1, 0.0021)]}, 1: {}}, 0)
    board = play(mdp, coach=True, hints=True).board
    assert board.hints() == {"a": "0.0019", "b": "0.0021"}
    for action in "move:0", "why":
        board.click(action)
    assert "worth 0.0019 on average" in board.news and board.news.endswith("worth 0.0021.")
    board.click("confirm")
    assert "At state 0: You choose" in settled(board).click("reviewing")


def test_a_sealed_bid_stays_sealed_though_the_game_gives_no_imagine():
    board = settled(play(Auction(3), first=False, seed=1).board)
    assert board.news.endswith("Seat 0 moves in secret. Seat 1 moves in secret. Your move.")
    assert "You are seat 2." in board.scene()


def test_a_readers_opponent_is_read_only_on_request():
    asked = []
    board = play(Three(), lambda game, view: asked.append(view) or 1).board
    assert "use coach=True" in board.scene() and not asked
    board.click("opponent:random")
    assert board.prices() == {1: 3 / 4, 2: 1 / 4}
    tosses = Random(0)
    with pytest.raises(ValueError, match=r"no coach: .* gave different answers"):
        play(Three(), lambda game, view: tosses.choice([1, 2]), coach=True)
    with pytest.raises(ValueError, match="cannot read this opponent"):
        play(Three(), QLearner(), coach=True)


def test_ctrl_c_in_a_terminal_stops_the_solve_and_not_the_game(slow_race, monkeypatch, capsys):
    def interrupted(self):
        raise KeyboardInterrupt

    monkeypatch.setattr(study.Study, "work", interrupted)
    monkeypatch.setattr("builtins.input", lambda prompt: "n" if "again" in prompt else "step")
    terminal.play_in_terminal(board := GameBoard(slow_race, seed=1))
    assert board.over and "places: " in capsys.readouterr().out


@pytest.mark.parametrize("game", [Pig(98), Yahtzee("none", False)], ids=["Pig", "Yahtzee"])
def test_without_numpy_a_large_game_plays_and_says_what_to_install(game, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    board = play(game, seed=1).board
    assert "[fast]" in board.scene()
    board.click("move:roll" if game.seats == 1 else "move:0")
    assert board.match.history


def test_on_the_page_yahtzee_needs_no_numpy_and_pig_asks_for_it(tmp_path):
    from mdp_games.fast import yahtzee_coach
    from mdp_games.fast.yahtzee.table import FORMAT, zlib

    table = tmp_path / "table"
    table.write_bytes(FORMAT + zlib.compress(yahtzee_coach().W.values.planes, 1))
    page = f"""
import sys
sys.modules["numpy"] = sys.modules["anywidget"] = None
from mdp_games._support import tables
from mdp_games.boards.play import board_class
from mdp_games.games import Pig, Yahtzee
tables.fetch = lambda name: open({str(table)!r}, "rb").read()
assert "254.6" in board_class(Yahtzee())(Yahtzee()).scene()
try:
    board_class(Pig())(Pig())
except ModuleNotFoundError as error:
    print(error.name)
"""
    done = subprocess.run([sys.executable, "-c", page], capture_output=True, text=True)
    assert done.stdout == "numpy\n", done.stderr


@pytest.mark.parametrize(
    ("move", "told", "noun"),
    [
        ("shut 1 and 2", "shuts 1 and 2", "shutting 1 and 2"),
        ("dash", "dashes", "dashing"),
        ("try a door", "tries a door", "trying a door"),
        ("quit", "quits", "quitting"),
        ("order 3", "orders 3", "ordering 3"),
        ("untie the knot", "unties the knot", "untying the knot"),
        ("go left", "goes left", "going left"),
        ("park", "parks", "parking"),
        ("yodel", "chooses “yodel”", "choosing “yodel”"),
        ("row 2", "chooses “row 2”", "choosing “row 2”"),
    ],
)
def test_a_readers_verbs_are_bent_properly(move, told, noun):
    assert (does("it", move), doing(move)) == (f"It {told}.", noun)
