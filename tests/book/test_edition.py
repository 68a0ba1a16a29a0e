"""A teacher's own edition, from its settings to the built site."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from html import unescape
from pathlib import Path

import jupytext
import pytest
import yaml
from mdp_book.edition import Edition
from sphinx.errors import ConfigError

from mdp_games.boards.question import asked_by
from mdp_games.course.authoring.from_book import find_exercises
from mdp_games.textbook import chapters
from mdp_games.textbook.exercises import all_exercises, source
from tests.book.test_site import dead_links
from tools import pdf
from tools.serve import SITE

ROOT = SITE.parent.parent
SAMPLE = re.search(r"(?s)`````markdown\n(.*)`````", (ROOT / "docs/editions.md").read_text("utf-8"))[
    1
]
HIDDEN = ["coins-player", "coins-twenty", "coins-count-games", "coins-bobs-argument"]


def edition(contents=ROOT / "_toc.yml", **settings):
    return Edition(ROOT, contents, settings)


def with_exercise(folder, text):
    (folder / "mine.md").write_text(text, "utf-8")
    return edition(own_exercises=[str(folder / "mine.md")]).set_in("coins")


def squeezed(text):
    """Its letters and digits, whether it is Markdown, HTML or JSON."""
    return re.sub(r"</?[a-z][^<>]*>|\\u....|\\n|[\W_]", "", unescape(text))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Three chapters, built over what a build of the whole book has left behind."""
    out = tmp_path_factory.mktemp("edition")
    (out / "mine.md").write_text(SAMPLE, "utf-8")
    config = yaml.safe_load((ROOT / "_config.yml").read_text("utf-8"))
    config["sphinx"]["config"]["mdp_edition"] = {
        "chapters": ["dice", "coins", "nim"],
        "leave_out": ["reference", "python", "own", "practice"],
        "hide_solutions": [*HIDDEN, "nim", "coins-thirty"],
        "own_exercises": [str(out / "mine.md")],
    }
    config["sphinx"]["local_extensions"]["mdp_book"] = str(ROOT / "book/_ext")
    (out / "config.yml").write_text(yaml.safe_dump(config), "utf-8")
    for made in SITE.parent.glob(".doctrees/made-*"):
        shutil.copytree(made, out / "_build/.doctrees" / made.name)
    site = out / "_build/html"
    shutil.copytree(SITE / "_sources", site / "_sources")
    (site / pdf.TARGET.name).write_text("every solution")
    command = [Path(sys.executable).with_name("jupyter-book"), "build", ROOT, "-W", "-n", "-q"]
    options = ["--keep-going", "--config", out / "config.yml", "--path-output", out]
    done = subprocess.run([*command, *options], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return site


@pytest.mark.xdist_group("edition")
class TestTheBuiltEdition:
    def test_it_has_its_chapters_under_their_own_numbers_and_no_dead_link(self, built):
        assert {path.stem for path in built.glob("slides/*")} == {"coins", "nim", "dice"}
        assert not [*built.rglob("matchboxes.*"), *built.rglob("review-*"), *built.glob("*.pdf")]
        page = (built / "book/dice.html").read_text("utf-8")
        assert re.findall(r'class="section-number">(\d+)', page)[0] == "8"
        assert re.findall(
            r'class="(?:current )?reference internal" href="[^"]*">(\d+)\. ', page
        ) == ["1", "3", "8"]
        assert not dead_links(built)

    def test_the_teachers_exercise_follows_the_books(self, built):
        number = sum(e.chapter == "coins" for e in all_exercises().values()) + 1
        for page in "book/coins.html", "lite/files/chapters/coins.ipynb":
            assert f"Exercise 1.{number}: Thirty coins" in (built / page).read_text("utf-8")
        assert "coins.html#coins-thirty" in (built / "book/progress.html").read_text("utf-8")

    def test_a_hidden_solution_is_in_no_file(self, built):
        texts = []
        for path in built.rglob("*"):
            if path.suffix == ".zip" and "stdlib" not in path.name:
                with zipfile.ZipFile(path) as packed:
                    texts += [packed.read(name).decode("latin-1") for name in packed.namelist()]
            elif path.suffix in (".html", ".ipynb", ".md", ".json") or path.parent == built:
                texts += (
                    [path.read_text("latin-1").encode("latin-1").decode(errors="ignore")]
                    if path.is_file()
                    else []
                )
        site = squeezed(" ".join(texts))

        def secrets(exercise):
            prose = re.sub(r"(?s)```.*?```", "", exercise.explanation)
            yield max(re.split(r"\n|\$.*?\$|\[.*?\)", prose), key=len)
            if exercise.solution and exercise.solution.count("\n") > 2:
                yield exercise.solution
            if exercise.question:
                board = asked_by(*exercise.setup, exercise.question)
                yield board.reveal if hasattr(board, "reveal") else board.options[board.right[0]]

        for exercise in all_exercises().values():
            if exercise.chapter in ("coins", "nim", "dice"):
                hidden = exercise.id in HIDDEN or exercise.chapter == "nim"
                for secret in secrets(exercise):
                    assert (squeezed(secret) in site) != hidden, (exercise.id, secret)
                assert (
                    squeezed(max(re.split(r"\n|\$.*?\$|\[.*?\)", exercise.hints[0]), key=len))
                    in site
                )
        assert squeezed("That leaves 28") not in site
        assert '"wrong"' not in (built / "_sources/book/nim.ipynb").read_text("utf-8")


def test_with_no_settings_it_is_the_whole_book():
    book = edition()
    assert {e.id for page in book.notebooks for e in book.set_in(page)} == set(all_exercises())
    assert "review-chance" in book.pages and "review-chance" not in book.chapters


def test_a_reference_to_what_is_left_out_keeps_its_words():
    text = "[chapter 1](coins.ipynb), [chapter 1](mdp.ipynb), [a drill](practice.ipynb#a-q-update)"
    kept = edition(chapters="coins, dice", leave_out="practice").text(text)
    assert re.sub("<.*?>", "", kept) == "[chapter 1](coins.ipynb), chapter 9, a drill"
    linked = edition(chapters=["coins"], whole_book="https://example.org/games/").text(text)
    assert "[chapter 9](https://example.org/games/book/mdp.html)" in linked


def test_contents_that_were_cut_by_hand_leave_no_link_to_nothing(tmp_path):
    (tmp_path / "book").symlink_to(ROOT / "book")
    contents = "format: jb-book\nroot: book/intro\nparts:\n- caption: Mine\n  numbered: 1\n"
    (tmp_path / "_toc.yml").write_text(f"{contents}  chapters:\n  - file: book/dice\n")
    book = Edition(tmp_path, tmp_path / "_toc.yml")
    text = book.text("[chapter 8](dice.ipynb) and [chapter 1](coins.ipynb)")
    assert re.sub("<.*?>", "", text) == "[chapter 1](dice.ipynb) and “Five coins”"
    assert set(re.findall(r"\]\((\w+)\.(?:ipynb|md)", json.dumps(book.notebook("dice")))) <= {
        "dice"
    }


def test_a_hidden_question_keeps_the_last_choice_and_judges_none():
    book = edition(hide_solutions=["coins"])
    cells = book.notebook("coins")["cells"]
    asked = {
        e.id: asked_by(source(cells[e.cells["question"]]))
        for e in book.set_in("coins")
        if e.question
    }
    choice, guess = asked["coins-twenty"], asked["coins-count-games"]
    scenes = [choice.click(f"answer:{n}") for n in (0, 2, 1)]
    assert choice.answer == '"B"' and choice.over and scenes[-1].count("is-chosen") == 1
    assert not re.search("is-right|is-wrong|Right|Not quite", "".join(scenes))
    guess.click("guess", "8"), guess.click("reveal")
    assert guess.answer == "8" and "Well predicted" not in guess.news


def test_the_pdf_has_the_replies_of_every_question_that_is_not_hidden():
    whole = dict(pdf.replies(edition(), "coins"))
    exercise = all_exercises()["coins-twenty"]
    board = asked_by(exercise.question)
    printed = unescape(whole[exercise.cells["question"]])
    assert all(reply in printed for reply in board.options.values()) and printed.count("✓") == 1
    fewer = dict(
        pdf.replies(edition(hide_solutions=["coins-twenty", "coins-count-games"]), "coins")
    )
    assert len(fewer) == len(whole) - 2


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"chapters": ["Coins"]}, "Did you mean coins"),
        ({"chapters": ["dice.ipynb"]}, "Did you mean dice"),
        ({"chapters": [8]}, "'8' is no chapter. There are: coins,"),
        ({"chapter": ["dice"]}, "Did you mean chapters"),
        ({"chapters": ["dice"], "hide_solutions": ["coins-player"]}, "of this edition"),
        ({"hide_solutions": ["coins-playre"]}, "coins-player"),
        ({"own_exercises": ["gone.md"]}, "gone.md could not be read"),
        ({"own_pages": ["syllabus"]}, "no new page in book/"),
        ({"whole_book": "javascript:alert(1)"}, "web address"),
    ],
)
def test_a_bad_setting_is_named(settings, says):
    with pytest.raises(ConfigError, match=says):
        edition(**settings)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("take = 2", "take = 1", "says of its solution: ✗"),
        ("take = ...", "take = 2", "says of its starter: ✓"),
        ("coins-thirty", "coins-player", "already has"),
        ("coins-thirty", "thirty", "'thirty' is no chapter"),
        ('+++ {"exercise": "coins-thirty"}', "", "above each one"),
        ('+++ {"tags": ["help"]}', "", "tagged 'help'"),
    ],
)
def test_a_faulty_exercise_of_the_teachers_is_refused(tmp_path, old, new, says):
    with pytest.raises(ConfigError, match=says):
        with_exercise(tmp_path, SAMPLE.replace(old, new))


def test_an_exercise_on_the_teachers_own_notebook_can_be_set(tmp_path, monkeypatch):
    shutil.copy(ROOT / "_toc.yml", tmp_path)
    (tmp_path / "book").mkdir()
    page = jupytext.reads(SAMPLE.replace("coins-thirty", "week-thirty"), "md:myst")
    jupytext.write(page, tmp_path / "book/week.ipynb")
    monkeypatch.setattr(chapters, "_PACKAGE", tmp_path / "mdp_games")
    assert [exercise.title for exercise in find_exercises(["week-thirty"])] == ["Thirty coins"]


def test_the_teachers_own_page_comes_first(tmp_path):
    shutil.copytree(ROOT / "book", tmp_path / "book", ignore=shutil.ignore_patterns("_*"))
    (tmp_path / "book/syllabus.md").write_text("# Syllabus")
    contents = Path(shutil.copy(ROOT / "_toc.yml", tmp_path))
    book = Edition(tmp_path, contents, {"own_pages": ["syllabus"], "chapters": ["nim"]})
    first = yaml.safe_load(book.contents_file())["parts"][0]
    assert first == {"caption": "This course", "chapters": [{"file": "book/syllabus"}]}
