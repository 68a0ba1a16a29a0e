import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

from mdp_games import Match, train
from mdp_games.cli.commands import main
from mdp_games.course.kit import FOLDER, PAPERS, pages, render
from mdp_games.games import Nim
from mdp_games.players import Matchbox, perfect, random_player

LESSON = (Path(__file__).parents[2] / "book" / "lesson.md").read_text("utf-8")
POINTS = {"A4": (595, 842), "Letter": (612, 792)}
NEW = ((1, 2),) * 6  # the stones in each box, by number of coins


@pytest.mark.parametrize("paper", PAPERS)
def test_each_pdf_is_current_and_has_nine_pages_of_its_size(paper):
    pdf = (FOLDER / PAPERS[paper]).read_bytes()
    assert f"edition {render.edition()}".encode() in pdf, (
        "the kit has changed; run python -m mdp_games.course.kit.render"
    )
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert [tuple(map(float, size)) for size in sizes] == [
        pytest.approx(POINTS[paper], abs=1.5)
    ] * 9


def test_the_document_to_print_has_the_styles_of_the_boards_that_it_borrows():
    document = render.document()
    assert "radial-gradient" in document and '.mdp-stone[data-move="1"]' in document


def test_the_command_saves_both(tmp_path):
    assert main(["kit", str(tmp_path / "new")]) == 0
    assert [p.read_bytes()[:5] for p in (tmp_path / "new").iterdir()] == [b"%PDF-"] * 2


def test_the_answers_are_the_known_ones():
    text = re.sub("<[^>]+>", "", pages.answers())
    assert "lost piles are 1, 4, 7 and 10" in text
    assert "“take 1” in box 5, “take 2” in box 3 and “take 1” in box 2" in text
    assert re.findall(r"<b>\(([a-j])\)</b> lost", pages.answers()) == ["a", "d", "g", "i"]
    assert len(pages.lettered()) == 19
    assert pages.bar((4, 4), marked=True).count("<circle") == 1
    assert "<circle" not in pages.chomp()


def test_the_worked_game_is_what_the_machine_does():
    class Chosen(Random):
        draws = iter([2, 2, 1])

        def choice(self, stones):
            return next(self.draws)

    machine = Matchbox((1, 2), Chosen())
    assert Match(Nim(), [machine, lambda game, view: 2]).run().scores == (-1, 1)
    assert {view.coins: box for view, box in machine.boxes.items()} == {5: [1, 2], 1: []}


@cache
def one_game(boxes, opponent, coins=5, memory=None):
    """The chance of each set of boxes after a game, from the rule card alone."""

    def without(boxes, box, stone):
        return (*boxes[:box], tuple(s for s in boxes[box] if s != stone), *boxes[box + 1 :])

    def blame(boxes, memory):
        return without(boxes, *memory) if memory else boxes

    def take(boxes, n, memory):
        if n == coins:
            return [(blame(boxes, memory), 1)]
        return [
            (after, p * q)
            for reply, p in opponent(Nim(), Nim(coins - n).start).items()
            for left in [coins - n - reply]
            for after, q in (one_game(boxes, opponent, left, memory) if left else [(boxes, 1)])
        ]

    stones = boxes[coins]
    branches = [
        one_game(without(boxes, coins, s), opponent, coins, memory)
        if s > coins
        else take(boxes, s, (coins, s))
        for s in stones
    ] or [take(blame(boxes, memory), n, None) for n in (1, 2)[:coins]]
    return [(after, p / len(branches)) for branch in branches for after, p in branch]


def test_a_machine_that_starts_loses_at_most_four_games():
    losses = [
        train(Nim(), Matchbox((1, 2), seed), perfect, 60, seed, seat=0).scores.count(-1)
        for seed in range(40)
    ]
    assert max(losses) == 4 and "at most four games" in LESSON


@pytest.mark.parametrize(
    "row, opponent", [("Without a mistake", perfect), ("At random", random_player)]
)
def test_the_table_of_what_to_expect_is_exact(row, opponent):
    odds, done = {NEW: 1.0}, []
    for _ in range(200):
        done.append(sum(p for b, p in odds.items() if (b[5], b[3], b[2]) == ((1,), (2,), (1,))))
        following = Counter()
        for boxes, p in odds.items():
            for after, q in one_game(boxes, opponent):
                following[after] += p * float(q)
        odds = following
    mean = sum(1 - p for p in done)
    line = f"| {row} | {mean:.0f} | {done[10]:.0%} | {done[15]:.0%} | {done[20]:.0%} |"
    assert line in LESSON, line
