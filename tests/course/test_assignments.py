"""The assignments, and those made from the book. Their cells run here, with no kernel."""

import re
from contextlib import suppress
from functools import cache
from itertools import zip_longest

import nbformat
import pytest
from nbgrader.utils import is_grade, is_solution

from mdp_games import Match, states
from mdp_games.chance import dice, generator
from mdp_games.cli.commands import main
from mdp_games.course.authoring.assignments import NAMES, source_notebook
from mdp_games.course.authoring.assignments.parameters import DRAW
from mdp_games.course.authoring.from_book import find_exercises, from_exercises
from mdp_games.course.folder import questions
from mdp_games.course.personal import set_id
from mdp_games.course.steps import AFTER_STARTER
from mdp_games.games import Chomp, Nim
from mdp_games.players import Matchbox, perfect
from mdp_games.solvers import outcome_class

PERSONAL = [name for name in NAMES if name != "project"]


@cache
def source(name, seed, id="1001"):
    set_id(nb := source_notebook(name, seed), id)
    return nb


@cache
def solved(name, id="1001"):
    """The names that the solutions leave behind, once they have passed every check."""
    nb, names = source(name, "this year", id), {"__name__": "__main__"}
    assert lost(nb, answers(nb, 1), names) == {}
    return names


def numbers(name, id="1001"):
    nb, names = source(name, "this year", id), {"__name__": "__main__"}
    for cell in nb.cells[1:3]:
        exec(cell.source, names)
    return names


def answers(nb, part):
    """Each code answer's starter (part 0) or solution (part 1)."""
    cells = (cell for cell in nb.cells if is_solution(cell) and cell.cell_type == "code")
    return {cell.id: cell.source.split(AFTER_STARTER)[part] for cell in cells}


def lost(nb, given, names=None):
    """The message of each check that fails with these answers."""
    names, messages = {"__name__": "__main__"} if names is None else names, {}
    for cell in nb.cells:
        if cell.id in given:
            with suppress(Exception):
                exec(given[cell.id], names)
        elif cell.cell_type == "code" and not is_solution(cell):
            try:
                exec(cell.source, names)
            except Exception as error:
                assert is_grade(cell), error
                messages[cell.id] = str(error)
    return messages


def checks(nb):
    return {cell.id for cell in nb.cells if is_grade(cell) and not is_solution(cell)}


@pytest.mark.parametrize("name", NAMES)
def test_the_solutions_earn_every_mark(name):
    assert solved(name)


@pytest.mark.parametrize("name", NAMES)
def test_the_starters_earn_nothing(name):
    nb = source(name, "this year")
    assert set(lost(nb, answers(nb, 0))) == checks(nb)


@pytest.mark.parametrize("name", PERSONAL)
def test_a_friends_typed_answers_fail_and_are_under_a_quarter_of_the_marks(name):
    nb = source(name, "this year", "1002")
    typed = {id: re.findall(r"^(\w+) = \.\.\.$", code, re.M) for id, code in answers(nb, 0).items()}
    typed = {id: names for id, names in typed.items() if names and id != "keepers"}
    pasted = {
        id: "\n".join(f"{name_} = {solved(name)[name_]!r}" for name_ in names)
        for id, names in typed.items()
    }
    asked = [question for question in questions(nb) if question.name in typed]
    cells = [*nb.cells[1:3], *(cell for q in asked for cell in (q.answer, *q.graded))]
    failed = lost(nbformat.v4.new_notebook(cells=cells), pasted)
    assert {check.rpartition("_")[0] for check in failed} == set(typed) != set()
    assert all(why.startswith(("Your answer", "You list", "Look again")) for why in failed.values())
    assert sum(question.points for question in asked) < 10


def test_a_students_numbers_are_the_same_in_every_release():
    """A student draws them with their own copy of the library, and the grader with the teacher's."""
    assert [numbers("nim")[name] for name in ("least", "most", "top")] == [6, 16, 368241]
    assert numbers("matchbox")["six_games"][5] == ([(8, 3), (4, 3)], False)


def test_with_no_id_the_notebook_asks_for_one():
    with pytest.raises(AssertionError, match="Type your student id"):
        numbers("nim", " ")


# For each, an edit that turns the solution into a likely mistake, and the checks that it costs.
@pytest.mark.parametrize(
    "name, right, wrong, costs",
    [
        ("planning", "max(abs(V[s] - old[s]) for s in mdp.S) <= error", "max(V[s] - old[s] for s in mdp.S) <= error", "iterate_2 iterate_3"),
        ("planning", "best if Q[best] - Q[a] >= 0.0001 else a", "best", "policies_4"),
        ("learning", "*rng.choices(list(seen), k=30)", "", "dyna_2 dyna_3"),
        ("learning", "8 / (7 + tries[s, a])", "1", "q_learning_3"),
        ("approximation", "exp(lean - max(leans))", "exp(lean)", "softmax_3"),
        ("approximation", "w + 0.01 * g", "w - 0.01 * g", "reinforce_1 reinforce_2"),
        ("search", "score if s.turn == 0 else -score", "score", "tree_search_2 tree_search_3 tree_search_4"),
        ("search", "if alpha >= beta", "if alpha > beta", "alpha_beta_3 alpha_beta_4"),
        ("equilibria", "return {view: matched(row) for view, row in sums.items()}", "return strategy", "cfr_1 cfr_2 cfr_3"),
        ("equilibria", "sums[view][a] += onward", "sums[view][a] += strategy[view][a]", "cfr_3"),
        ("modelling", "odds.get(outcome, 0) + p", "p", "overbooking_1 overbooking_4"),
    ],
)  # fmt: skip
def test_a_likely_mistake_costs_only_its_own_checks(name, right, wrong, costs):
    nb = source(name, "this year")
    given = {id: code.replace(right, wrong) for id, code in answers(nb, 1).items()}
    assert " ".join(lost(nb, given)) == costs


def test_cfr_may_update_the_seats_together():
    nb = source("equilibria", "this year")
    given = answers(nb, 1)
    for in_turn, together in [
        ("for seat in 0, 1:", "for seat, old in enumerate([dict(strategy)] * 2):"),
        ("regrets(game, strategy, seat)", "regrets(game, old, seat)"),
    ]:
        assert in_turn in given["cfr"]
        given["cfr"] = given["cfr"].replace(in_turn, together)
    assert lost(nb, given) == {}


ANY_CFR = """
def cfr(game, iterations):
    strategy = uniform(game)
    totals, sums = ({view: dict.fromkeys(row, 0) for view, row in strategy.items()} for _ in "ts")
    matched = lambda row: dict(zip(row, mix_for(list(row.values()))))

    def record(s, seat, own=1, other=1):
        for a in game.actions(s):
            p = 1 if s.turn == CHANCE else strategy[game.view(s, s.turn)][a]
            if s.turn == seat:
                sums[game.view(s, seat)][a] += WEIGHT * p
            record(game.result(s, a), seat, *((own * p, other) if s.turn == seat else (own, other * p)))

    for _ in range(iterations):
        for seats in ORDER:
            for seat in RECORDED:
                record(game.start, seat)
            for found in [regrets(game, strategy, seat) for seat in seats]:
                for view, row in found.items():
                    totals[view] = {a: totals[view][a] + row[a] for a in row}
                    strategy[view] = matched(totals[view])
    return {view: matched(row) for view, row in sums.items()}
"""


@pytest.mark.parametrize("order", ["[(0, 1)]", "[(0,), (1,)]", "[(1,), (0,)]"])
@pytest.mark.parametrize("recorded", ["seats", "(0, 1)"])
def test_only_the_movers_own_reach_earns_the_marks_for_the_average(order, recorded):
    nb = source("equilibria", "this year")
    wanted = "student_id", "setup_2", "mix_for", "regrets", "cfr", "cfr_3"
    part = nbformat.v4.new_notebook(cells=[cell for cell in nb.cells if cell.id in wanted])

    def told(weight):
        code = ANY_CFR.replace("ORDER", order).replace("RECORDED", recorded)
        return lost(part, answers(nb, 1) | {"cfr": code.replace("WEIGHT", weight)}).get("cfr_3")

    assert told("own") is None
    assert "own moves never lead" in told("1") and "own moves never lead" in told("other")
    assert "no part of the weight" in told("own * other")


@pytest.mark.parametrize("name", NAMES)
def test_the_rubric_adds_up(name):
    nb = source(name, "this year")
    text = "\n".join(cell.source for cell in nb.cells if cell.cell_type == "markdown")
    table = re.findall(r"^\| \d\. .+? \|(.*?)\|(.*?)\|(.*?)\|$", text, re.MULTILINE)
    for question, row, heading in zip(
        questions(nb), table, re.findall(r"^## \d.*\((\d+) marks\)", text, re.M), strict=True
    ):
        kinds = [0, 0, 0]
        for cell in question.graded:
            kinds[2 if is_solution(cell) else "HIDDEN" in cell.source] += (
                cell.metadata.nbgrader.points
            )
        assert [int(n.strip() or 0) for n in row] == kinds and int(heading) == question.points
    assert sum(question.points for question in questions(nb)) == (40 if name in PERSONAL else 100)
    assert [q.title for q in questions(nb)] == re.findall(r"^\| (\d\. .+?) \|", text, re.M)


def test_a_seed_always_gives_the_same_assignment():
    assert source_notebook("matchbox", "this year") == source_notebook("matchbox", "this year")


@pytest.mark.parametrize("name", NAMES)
def test_an_assignment_imports_only_what_is_promised(name):
    text = "\n".join(cell.source for cell in source(name, "this year").cells)
    public = "chance", "checks", "experiments", "games", "players", "solvers", "course.marks"
    assert set(re.findall(r"(?:from|import) mdp_games\.([\w.]+)", text)) <= set(public)
    # A verdict quotes the line that returned a wrong answer, and would quote such a wrapper.
    assert not re.search(r"check_function\(\s*lambda", text)


def test_the_bookkeeper_agrees_with_the_librarys_machine_and_the_experiment_runs():
    nb, names = source("matchbox", "this year"), numbers("matchbox")
    example = re.search(r"```python(.+?)```", nb.cells[-2].source, re.DOTALL)[1]
    for code in answers(nb, 1)["boxes_after"], example:
        exec(code, names)
    assert len(names["record"].measures) == 1000
    game, machine, games = names["game"], Matchbox(names["machine"].stones, 1), []
    for seed in range(100):
        scores = Match(game, [machine, perfect], seed).run().scores
        draws = [(e.box.coins, e.move) for e in machine.events if e.what in ("drawn", "empty")]
        games.append((draws, scores[0] < 0))
    boxes = {k: machine.contents(game, Nim(k).start) for k in range(1, game.coins + 1)}
    assert names["boxes_after"](games) == boxes
    assert any(stone is None for draws, _ in games for _, stone in draws)


def test_nibble_agrees_with_the_librarys_chomp_and_solver():
    p = names = solved("chomp")

    class Nibble(Chomp):
        def actions(self, s):
            return [bite for bite in super().actions(s) if self.small(s, bite)]

        def small(self, s, bite):
            rows = zip_longest(s.lengths, self.result(s, bite).lengths, fillvalue=0)
            eaten = [before - after for before, after in rows if before > after]
            return sum(eaten) <= p["mouth"] and len(eaten) <= p["reach"]

    game = Nibble(6, 4)
    for s in states(game):
        assert names["nibble_class"](s.lengths) == outcome_class(game, s)


def test_lost_piles_agree_with_brute_force():
    p = solved("nim")
    for last_loses, count in (False, p["lost_if_last_wins"]), (True, p["lost_if_last_loses"]):
        losing = [not last_loses]
        for k in range(1, p["top"] + 1):
            losing.append(not any(losing[max(0, k - p["most"]) : max(0, k - p["least"]) + 1]))
        assert sum(losing[1:]) == count


def test_the_yahtzee_figures_follow_from_the_model_that_students_write():
    names = solved("yahtzee")
    p = names | DRAW["yahtzee"](generator("this year", "assignment yahtzee"))
    A, P, State = names["A"], names["P"], names["State"]

    @cache
    def V(s):
        """The best expected score, and the best chance of the bonus."""
        return [max(each) for each in zip((0, 0), *(Q(alike(s, a), a) for a in A(s)))]

    def alike(s, a):
        """The same state without the dice that make no difference to this action."""
        if a[0] == "keep":
            return State(s.open, s.subtotal, (), s.rerolls)
        return State(s.open, s.subtotal, (a[1],) * s.roll.count(a[1]), 0)

    @cache
    def Q(s, a):
        score = chance = 0
        for (t, r), q in P(s, a).items():
            score += float(q) * (r + V(t)[0])
            chance += float(q) * ((s.subtotal < p["target"] == t.subtotal) + V(t)[1])
        return score, chance

    for i, figure in enumerate([names["sheet_value"](p["boxes"], 0), names["best_chance"]]):
        mean = sum(q * V(State(p["boxes"], 0, roll, 2))[i] for roll, q in dice(5).items())
        assert mean == pytest.approx(figure, abs=1e-6)


def test_the_librarys_honest_player_is_not_a_full_answer():
    wanted = "student_id", "setup_2", "bot", "bot_4"
    cells = [cell for cell in source("coup", "this year").cells if cell.id in wanted]
    failed = lost(nbformat.v4.new_notebook(cells=cells), {"bot": "bot = honest_player"})
    assert "needs 60%" in failed["bot_4"]


def test_every_kind_of_book_exercise_can_be_set():
    ids = [
        "coins-player",
        "coins-twenty",
        "coins-count-games",
        "coins-bobs-argument",
        "matchboxes-skill",
    ]
    nb = from_exercises("Week 1", find_exercises(ids))
    assert len(questions(nb)) == 5 and len(checks(nb)) == 4
    assert lost(nb, answers(nb, 1)) == {}
    assert set(lost(nb, answers(nb, 0))) == checks(nb)


def test_no_released_notebook_holds_a_solution_a_hidden_check_or_the_seed(tmp_path):
    root = tmp_path / "my course"
    assert (
        main(["course", str(root), "--seed", "s3cret", "--exercises", "coins-player,coins-twenty"])
        == 0
    )
    assert sorted(path.name for path in root.glob("release/*")) == sorted(
        [*NAMES, "coins-exercises"]
    )
    for path in root.glob("release/*/*"):
        text = path.read_text("utf-8")
        assert not re.search("SOLUTION|HIDDEN|_hidden_check|s3cret", text)
        private = nbformat.read(root / "source" / path.parent.name / path.name, 4)
        for theirs, ours in zip(nbformat.reads(text, 4).cells, private.cells, strict=True):
            if is_solution(ours):
                starter = answers(private, 0).get(ours.id, "YOUR ANSWER HERE")
                assert theirs.source == starter.rstrip()
            elif "HIDDEN" in ours.source:
                assert theirs.source == ours.source.splitlines()[0]


@pytest.mark.parametrize(
    "arguments, says",
    [
        ([], "not empty"),
        (["--exercises", "coins-playr"], "Did you mean coins-player"),
        (["--exercises", "Coins-Player"], "Did you mean coins-player"),
        (["--exercises", "coins-thirty"], "own_exercises cannot be set in this way"),
        (["--exercises", "coins-player", "--name", "../up"], "letters, digits"),
        (["--exercises", "coins-player", "--name", "LAB"], "choose another name"),
        (["--name", "x"], "goes with --exercises"),
    ],
)
def test_a_course_is_never_overwritten(lab, capsys, arguments, says):
    before = set(lab.root.rglob("*"))
    assert main(["course", str(lab.root), *arguments]) == 2
    assert says in capsys.readouterr().err
    assert {path.name for path in before ^ set(lab.root.rglob("*"))} <= {"course.lock"}
