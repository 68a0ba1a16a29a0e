"""Graph layouts, and the boards that draw a whole game."""

import re
from itertools import combinations
from math import dist

import pytest

from mdp_games._support import tables
from mdp_games.boards.pieces.position_graph import GameGraph
from mdp_games.exhibits.chomp.outcome_graph import LabelTheGraph, OutcomeRecursion
from mdp_games.exhibits.loops.marking import MarkingSweeps
from mdp_games.exhibits.loops.retrograde import TravellingNews
from mdp_games.game import TooLarge, position
from mdp_games.games import Chomp, Nim, PongHauKi, TicTacToe
from mdp_games.games.chomp import Bar
from mdp_games.solvers.combinatorial import outcomes
from mdp_games.ui import layout
from mdp_games.ui.graph import Arrow, Node, directed_graph

BOXES = [(36, 28, False), (50, 28, True), (36, 28, False)]
LINKS = [(2, 0, 0), (0, 1, 27), (0, 1, 0), (1, 1, 27), (1, 0, 0)]


@pytest.fixture(autouse=True)
def forget_layouts():
    yield
    layout._lay_out.cache_clear()


def lose_graphviz(monkeypatch):
    monkeypatch.setattr(layout, "find_spec", lambda name: None)
    layout._lay_out.cache_clear()


@pytest.mark.parametrize("graphviz", [True, False])
def test_each_arrow_runs_from_its_tail_to_its_head(graphviz, monkeypatch):
    if not graphviz:
        lose_graphviz(monkeypatch)
    width, height, places, curves, captions = layout.lay_out(BOXES, LINKS, "dot", "")
    for (tail, head, label), curve, caption in zip(LINKS, curves, captions, strict=True):
        assert dist(curve[0], places[tail]) < 27
        assert dist(curve[-1], places[head]) < 27
        assert (caption is None) == (label == 0)
    assert curves[1] != curves[2]
    assert all(0 < x < width and 0 < y < height for x, y in places)


def test_the_page_draws_the_builds_layouts_without_graphviz(tmp_path, monkeypatch):
    def scenes():
        board = OutcomeRecursion({"bar": Chomp(2, 3), "coins": Nim()})
        return [board.scene(), board.click("ending:normal"), board.click("game:coins")]

    monkeypatch.setenv(tables.FOLDER_SETTING, str(tmp_path))
    OutcomeRecursion({"bar": Chomp(2, 3), "coins": Nim()})  # The build never clicks.
    monkeypatch.delenv(tables.FOLDER_SETTING)
    built = scenes()
    lose_graphviz(monkeypatch)
    monkeypatch.setattr(tables, "fetch", lambda name: (tmp_path / name).read_bytes())
    assert scenes() == built


@pytest.mark.parametrize("game", [Chomp(2, 3), PongHauKi()])
def test_the_books_graphs_fit_a_phone_with_no_nodes_touching(game):
    graph = GameGraph(game)
    number = {s: i for i, s in enumerate(graph.states)}
    boxes = [(node.width, node.height, node.round) for node in graph.nodes.values()]
    links = [(number[s], number[t], 0) for s in graph.states for t in graph.moves[s]]
    found = layout.lay_out(boxes, links, *graph.drawing.graph_style)
    assert found.width < 430
    width, height, _ = boxes[0]
    for (x, y), (u, v) in combinations(found.places, 2):
        assert abs(x - u) > width or abs(y - v) > height


def test_labels_stay_text():
    odd = '<b>"];x->y'
    picture = directed_graph(odd, {1: Node(odd, action="pick:1")}, [Arrow(1, 1, odd)])
    assert "<b>" not in picture
    assert picture.count("&lt;b&gt;") == 4


def test_a_graph_too_large_to_read_is_refused():
    with pytest.raises(TooLarge, match="101 nodes"):
        directed_graph("", {n: Node(n) for n in range(101)}, [])
    with pytest.raises(TooLarge, match="too many to draw"):
        MarkingSweeps(TicTacToe())
    with pytest.raises(ValueError, match="win_loss_draw"):
        OutcomeRecursion(PongHauKi())


@pytest.mark.parametrize("game", [Chomp(2, 3), Chomp(3, 3), Chomp(2, 3, False), Nim(7, 2, False)])
def test_the_stepper_makes_the_same_calls_as_the_listing(game, monkeypatch):
    board = OutcomeRecursion(game)
    board.click("run")
    while board.delay:
        board.click("tick")
    calls, known, classify = [], {}, outcomes.classify

    def watched(game, s, known):
        calls.append(s)
        return classify(game, position(game, s), known)

    monkeypatch.setattr(outcomes, "classify", watched)
    watched(game, game.start, known)
    assert board.over
    assert list(board.known.items()) == list(known.items())
    assert board.calls == len(calls)
    board.click("reset")
    assert (board.known, board.calls, board.delay) == ({}, 0, None)


def test_a_label_is_taken_only_when_it_is_right_and_can_be_known():
    board = LabelTheGraph(Chomp(2, 2))

    def label(lengths, letter):
        board.click(f"pick:{board.graph.states.index(Bar(lengths))}")
        board.click(f"label:{letter}")
        return board.trouble

    assert "a guess" in label((2, 2), "N")
    assert "Not quite" in label((), "P")
    assert not board.known
    for lengths, letter in zip([(), (1,), (2,), (1, 1), (2, 1), (2, 2)], "NPNNPN"):
        assert not board.over
        assert not label(lengths, letter)
    assert board.over
    board.click("ending:normal")
    assert not label((), "P")


def test_sweeping_pong_hau_ki():
    board = MarkingSweeps(PongHauKi())
    assert "0 won (W), 0 lost (L), 56 undecided" in board.scene()
    assert board.click("step").count(">L0<") == 4
    assert board.click("step").count(">W1<") == 8
    assert not board.over
    assert "8 won (W), 4 lost (L), 44 drawn" in board.click("step")
    assert board.over
    assert board.click("pick:0").count(">draws<") == 2
    assert ">W1<" not in board.click("reset")


def test_a_move_in_the_close_up_leads_to_its_position():
    game = PongHauKi()
    board, s = MarkingSweeps(game), game.start
    scene = board.click("pick:0")
    for _ in range(6):
        scene = board.click(re.findall(r'data-action="(visit:\d+)"', scene)[-1])
        s = game.result(s, game.actions(s)[-1])
        assert board.picked == s
    assert "mdp-close-up" not in board.click(f"pick:{board.graph.states.index(s)}")


@pytest.mark.parametrize("game", [PongHauKi(), Nim(7), Chomp(2, 3), Nim(0)], ids=repr)
def test_the_news_ends_with_the_same_marks_as_the_sweeps(game):
    def final_marks(board):
        while not board.over:
            board.click("step")
        return re.findall(r'aria-label="([^"]*: [WL]\d+)"', board.scene())

    board = TravellingNews(game)
    assert final_marks(board) == final_marks(MarkingSweeps(game)) != []
    assert ">0 of " in board.click("reset")


def test_a_position_tells_its_hopes_and_its_parents():
    board = TravellingNews(Nim(2))
    board.click("pick:0")
    assert board.news == "Coins 2: 2 hopes left. It has no parents."
    board.click("step")
    board.click("pick:0")
    assert "1 hope left" in board.news
