"""Editing, running and keeping a reader's code on the published page."""

import csv
import json
import shutil
import subprocess
import sys

import nbformat
from playwright.sync_api import expect

from mdp_games.exercises import all_exercises
from tools.browser import PATIENCE, wait_for_boards

expect.set_options(timeout=PATIENCE)

KEY = "mdp-games:coins-player"
RIGHT = "def my_player(game, view):\n    return 1 if view.coins % 3 else 2\n"


def type_in(page, code, exercise="coins-player"):
    cell = page.locator(f"#{exercise} .mdp-cell").first
    cell.scroll_into_view_if_needed()
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    expect(cell.locator(".cm-content")).to_have_text(code.replace("\n", ""))
    return cell


def run(page, code):
    cell = type_in(page, code)
    page.keyboard.press("Shift+Enter")
    expect(cell).to_have_attribute("data-running", "false")
    return cell.locator(".cell_output")


def reload(page):
    page.reload()
    wait_for_boards(page)


def grade_the_download(path, folder):
    """The file that the button really gives, through the teacher's own two commands."""
    (folder / "handed in").mkdir()
    shutil.copy(path, folder / "handed in" / "ann.ipynb")
    names = ["coins-player", "coins-twenty", "coins-last-wins"]
    for arguments in (
        ["course", "course", "--name", "week1", "--exercises", *names],
        ["grade", "course", "week1", "handed in", "--csv", "marks.csv"],
    ):
        subprocess.run([sys.executable, "-m", "mdp_games", *arguments], cwd=folder, check=True)
    (row,) = csv.DictReader((folder / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [float(row[name]) > 0 for name in names] == [True, True, False], row


def test_a_wrong_answer_is_shown_corrected_played_and_kept(open_page, tmp_path):
    page = open_page("coins")
    exercise = page.locator("#coins-player")
    cell = type_in(page, "def my_player(game, view):")
    page.keyboard.type("\nreturn 1")  # The editor indents it.
    cell.get_by_role("button", name="Run and check").click()
    verdict = cell.locator(".mdp-verdict")
    expect(verdict).to_contain_text("Pile(coins=3, turn=0), taking 1 coin gives away a win")
    expect(verdict).to_contain_text("See line 2: return 1")
    assert verdict.locator(".mdp-coin").count() == 3
    assert cell.locator(".tok-keyword").count() == 2

    expect(run(page, RIGHT)).to_contain_text("Correct")
    exercise.get_by_role("button", name="Run", exact=True).click()
    board = exercise.locator(".mdp-board")
    board.get_by_role("button", name="Take 1 coin").click()
    expect(board.get_by_role("status")).to_contain_text("takes 2 coins, leaving 7")

    page.locator("#coins-twenty").get_by_role("button", name="Take 1.").click()
    expect(page.locator("#coins-twenty")).to_have_attribute("data-passed", "true")
    page.locator("#coins-bobs-argument textarea").fill("He does not choose <b>her</b> moves.")
    reload(page)
    expect(exercise).to_contain_text("return 1 if view.coins % 3 else 2")
    expect(exercise).to_have_attribute("data-passed", "true")
    expect(page.locator("#coins-twenty").get_by_role("status")).to_contain_text("Right.")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download with my answers").click()
    notebook = nbformat.read(download.value.path(), 4)
    nbformat.validate(notebook)
    sources = [cell.source for cell in notebook.cells]
    assert RIGHT in sources and "He does not choose <b>her</b> moves." in sources

    grade_the_download(download.value.path(), tmp_path)

    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Clear my work").click()
    expect(exercise).to_have_attribute("data-passed", "false")
    expect(page.locator("#coins-bobs-argument textarea")).to_have_value("")
    assert page.evaluate(f"localStorage.getItem('{KEY}')") is None
    assert not page.complaints


def test_runaway_and_broken_code_does_no_harm(open_page):
    page = open_page("coins")
    output = run(page, "print('<img src=x onerror=alert(1)>')\n1 / 0")
    expect(output).to_contain_text("<img src=x onerror=alert(1)>")
    expect(output).to_contain_text("line 2")
    expect(output).to_contain_text("ZeroDivisionError")
    assert output.locator("img").count() == 0
    expect(run(page, "def my_player(:")).to_contain_text("SyntaxError")
    expect(run(page, "chance = 37.5%")).to_contain_text("80% is 0.8")
    expect(run(page, "input('Move?')")).to_contain_text("input() cannot wait")
    expect(run(page, "import matplotlib")).to_contain_text("run it in JupyterLab")
    expect(run(page, "import numpy\nprint(numpy.arange(4).sum() * 7)\n" + RIGHT)).to_contain_text(
        "42"
    )
    endless = "def my_player(game, view):\n    return my_player(game, view)"
    expect(run(page, endless)).to_contain_text("calls itself without end")

    cell = type_in(page, "while True:\n    print('again')")
    page.keyboard.press("Shift+Enter")
    expect(cell).to_contain_text("The output is cut off")
    assert len(cell.locator(".mdp-text").inner_text()) <= 20_000
    cell.get_by_role("button", name="Stop").click()
    expect(cell).to_contain_text("Stopped.")
    expect(cell.locator(".cm-content")).to_contain_text("while True:")
    expect(run(page, RIGHT)).to_contain_text("Correct")

    # An opponent that never answers is stopped from the bar that appears.
    type_in(page, "def my_player(game, view):\n    while True:\n        pass")
    page.locator("#coins-player").get_by_role("button", name="Run", exact=True).click()
    theirs = page.locator("#coins-player .mdp-board")
    theirs.get_by_role("button", name="Take 1 coin").click()
    expect(theirs).to_contain_text("leaving 9")
    page.get_by_role("button", name="Stop Python").click()
    expect(theirs).to_have_attribute("data-state", "stopped")
    first = page.locator(".mdp-board").first
    first.get_by_role("button", name="Take 2 coins").click()
    expect(first).to_contain_text("You take 2 coins")

    cell.get_by_role("button", name="Reset").click()
    expect(cell.locator(".cm-content")).to_contain_text("return ...")
    cell.locator(".cm-content").focus()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(cell.get_by_role("button", name="Run and check")).to_be_focused()


def test_an_answer_outlives_a_correction_to_the_book(open_page):
    page = open_page("coins")
    type_in(page, RIGHT)

    def corrected(route):
        text = route.fetch().text().replace("Finish this one", "Complete this one")
        route.fulfill(content_type="text/html", body=text.replace("Exercise 1.6", "Exercise 1.9"))

    page.route("**/coins.html", corrected)
    page.reload()
    expect(page.locator("#coins-player")).to_contain_text("Complete this one")
    expect(page.locator("#coins-player")).to_contain_text("return 1 if view.coins % 3 else 2")


def test_the_progress_page_counts_what_is_done(open_page):
    saved = {
        KEY: {"version": 1, "code": RIGHT, "passed": True},
        "mdp-games:nim-dumb": {"version": 1, "code": "1"},
    }
    saved = json.dumps({key: json.dumps(record) for key, record in saved.items()})
    page = open_page("progress", before=f"Object.assign(localStorage, {saved})")
    exercises = all_exercises().values()
    assert len(exercises) >= 100 and sum(bool(exercise.check) for exercise in exercises) >= 60
    expect(page.locator(".mdp-overview")).to_contain_text(
        f"done 1 of the {len(exercises)} exercises"
    )
    expect(page.locator("[data-exercise=coins-player]")).to_contain_text("Done")
    expect(page.locator("[data-exercise=nim-dumb]")).to_contain_text("Started")


def test_storage_that_is_full_or_off_is_reported(open_page):
    page = open_page("coins", wait=False)
    page.evaluate("""() => {
      for (let size = 1 << 22, n = 0; size; )
        try { localStorage.setItem(n++, "x".repeat(size)); } catch { size >>= 1; }
    }""")
    type_in(page, RIGHT)
    expect(page.locator("#coins-player .mdp-warning")).to_contain_text("storage is full")

    off = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError'); }})"
    page = open_page("coins", before=off)
    expect(page.locator("#coins-player .mdp-warning")).to_contain_text("storage is turned off")
    expect(run(page, RIGHT)).to_contain_text("Correct")


def test_a_newer_or_damaged_record_is_not_lost(open_page):
    newer = json.dumps({"version": 2, "code": "from the future"})
    saved = {KEY: newer, "mdp-games:coins-last-wins": "{cut sho"}
    page = open_page(
        "coins", wait=False, before=f"Object.assign(localStorage, {json.dumps(saved)})"
    )
    type_in(page, RIGHT)
    expect(page.locator("#coins-player .mdp-warning")).to_contain_text("newer edition")
    expect(page.locator("#coins-last-wins .mdp-warning")).to_contain_text("damaged")
    type_in(page, "lost_piles = [3]", "coins-last-wins")
    kept = page.evaluate("({...localStorage})")
    assert kept[KEY] == newer and kept["mdp-games:coins-last-wins:damaged"] == "{cut sho"
