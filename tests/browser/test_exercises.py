"""Editing, running and keeping a reader's code on the published page."""

import json
import string

from playwright.sync_api import expect

from mdp_games.textbook.exercises import all_exercises
from tests.browser import person
from tests.browser.person import answer_cell, is_done, press, reload

KEY = "mdp-games:coins-player"  # as the first edition wrote it
RIGHT = "def my_player(game, view):\n    return 1 if view.coins % 3 else 2\n"


def type_in(page, code, exercise="coins-player"):
    return person.type_over(answer_cell(page, exercise), code)


def run(page, code):
    return person.run(person.paste_over(answer_cell(page, "coins-player"), code))


def test_every_printable_key_types(open_page):
    page = open_page("coins", wait=False)
    keys = string.digits + string.ascii_letters + string.punctuation + " é×"
    type_in(page, keys)
    for key in ["Home", "ArrowRight", "ArrowLeft", "End", "Escape"]:
        page.keyboard.press(key)
    for box in "#coins-bobs-argument textarea", "#coins-count-games input":
        press(page.locator(box))
        page.keyboard.type(keys)
        expect(page.locator(box)).to_have_value(keys)
    assert page.url.endswith("coins.html")


def test_a_wrong_answer_is_shown_corrected_played_and_kept(open_page):
    page = open_page("coins")
    exercise = page.locator("#coins-player")
    cell = type_in(page, "def my_player(game, view):")
    page.keyboard.type("\nreturn 1")  # The editor indents it.
    press(cell, "Run and check")
    verdict = cell.locator(".mdp-verdict")
    expect(verdict).to_contain_text("Pile(coins=3, turn=0), taking 1 coin gives away a win")
    expect(verdict).to_contain_text("See line 2: return 1")
    assert verdict.locator(".mdp-coin").count() == 3
    assert cell.locator(".tok-keyword").count() == 2

    expect(person.run(type_in(page, RIGHT))).to_contain_text("Correct")
    press(exercise, "Run")
    board = exercise.locator(".mdp-board")
    press(board, "Take 1 coin")
    expect(board.get_by_role("status")).to_contain_text("takes 2 coins, leaving 7")

    press(page.locator("#coins-twenty").get_by_role("button", name="Take 1."))
    expect(page.locator("#coins-twenty")).to_have_attribute("data-passed", "true")
    page.locator("#coins-bobs-argument textarea").fill("He does not choose <b>her</b> moves.")
    reload(page)
    expect(exercise).to_contain_text("return 1 if view.coins % 3 else 2")
    is_done(page, "coins-player")
    expect(page.locator("#coins-twenty").get_by_role("status")).to_contain_text("Right.")

    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        press(page, "Clear my work on this page")
    expect(exercise).to_have_attribute("data-passed", "false")
    expect(page.locator("#coins-bobs-argument textarea")).to_have_value("")
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "mdp-games" in key]
    assert not page.complaints


def test_runaway_and_broken_code_does_no_harm(open_page):
    page = open_page("coins")
    output = run(page, "print('<img src=x onerror=alert(1)>')\n1 / 0")
    expect(output).to_contain_text("<img src=x onerror=alert(1)>")
    expect(output).to_contain_text(f"Exercise {all_exercises()['coins-player'].number}, line 2")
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
    press(cell, "Stop")
    expect(cell).to_contain_text("Stopped.")
    expect(cell.locator(".cm-content")).to_contain_text("while True:")
    expect(run(page, RIGHT)).to_contain_text("Correct")

    # An opponent that never answers is stopped from the bar that appears.
    type_in(page, "def my_player(game, view):\n    while True:\n        pass")
    press(page.locator("#coins-player"), "Run")
    theirs = page.locator("#coins-player .mdp-board")
    press(theirs, "Take 1 coin")
    expect(theirs).to_contain_text("leaving 9")
    press(page, "Stop Python")
    expect(theirs).to_contain_text("Stopped.")
    first = page.locator(".mdp-board").first
    press(first, "Take 2 coins")
    expect(first).to_contain_text("You take 2 coins")

    press(cell, "Reset")
    expect(cell.locator(".cm-content")).to_contain_text("return ...")
    cell.locator(".cm-content").focus()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(cell.get_by_role("button", name="Run and check")).to_be_focused()


def test_a_runaway_cell_does_not_cost_the_game_in_progress(open_page):
    page = open_page("coins")
    board = page.locator(".mdp-board").nth(3)
    press(board, "Take 2 coins")
    expect(board).to_contain_text("10 coins left")

    cell = type_in(page, "while True:\n    pass")
    page.keyboard.press("Shift+Enter")
    press(cell, "Stop")
    expect(cell.locator(".mdp-note")).to_have_text("Stopped. Your code is as you left it.")
    output = run(page, "notes = []\nwhile True:\n    notes.append(bytes(99_999))")
    expect(output).to_contain_text("used up all of Python’s memory")
    press(board, "Take 1 coin")
    expect(board).to_contain_text("7 coins left")
    expect(run(page, RIGHT)).to_contain_text("Correct")

    # A loop inside one call of C never looks for Stop.
    type_in(page, "import itertools\nsum(itertools.repeat(0))")
    page.keyboard.press("Shift+Enter")
    press(cell, "Stop")
    expect(cell).to_contain_text("Python had to start again")
    expect(board).to_contain_text("Your game is as you left it.")
    expect(board).to_contain_text("7 coins left")
    expect(run(page, RIGHT)).to_contain_text("Correct")


def test_a_check_is_not_changed_by_the_readers_names_or_settings(open_page):
    page = open_page("coins")
    sabotage = "from numpy import *\nNim.actions = range = winning_moves = None\n"
    for answer, done in ("[]", False), ("[3, 6, 9, 12]", True):
        cell = answer_cell(page, "coins-last-wins")
        person.run(person.paste_over(cell, f"{sabotage}lost_piles = {answer}"))
        expect(page.locator("#coins-last-wins .mdp-verdict")).to_have_count(1)
        is_done(page, "coins-last-wins", done)
    expect(run(page, RIGHT)).to_contain_text("Correct")


def test_an_answer_outlives_a_correction_to_the_book(open_page):
    page = open_page("coins")
    type_in(page, RIGHT)

    def corrected(route):
        text = route.fetch().text().replace("Finish this one", "Complete this one")
        route.fulfill(content_type="text/html", body=text.replace("Exercise 1.", "Exercise 2."))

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


def test_a_board_fetches_numpy_when_it_meets_a_large_loop(open_page, asked):
    ring = """from mdp_games import MDP, play
moves = lambda n: {"wait": [(n, 0)], "go": [((n + 1) % 3000, 1), (0, 1)]}
play(MDP({n: moves(n) for n in range(3000)}, 0, gamma=0.5), hints=True)"""
    page = open_page("coins")
    already = len(asked)
    board = run(page, ring).locator(".mdp-board")
    expect(board.get_by_role("button", name="Go 2.00")).to_be_visible()  # 1 / (1 - gamma)
    assert any("numpy" in path for path in asked[already:])
