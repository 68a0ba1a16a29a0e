"""One record of a reader's work: the page, the progress list, the downloads and the grader agree."""

import json
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from mdp_games.textbook.exercises import all_exercises
from tests.browser.person import (
    answer_cell,
    download,
    is_done,
    paste_over,
    press,
    reload,
    run,
    type_over,
)
from tests.browser.teacher import marks_for
from tools.browser import wait_for_boards
from tools.serve import Handler, serving

PILES = "lost_piles = [3, 6, 9, 12]"
HELPER = """def wins(takes, coins):
    if coins == 0:
        return True
    return any(t <= coins and not wins(takes, coins - t) for t in takes)
"""
USER = """def winning_takes(takes, coins):
    return [t for t in takes if t <= coins and not wins(takes, coins - t)]
"""


def sources(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def marks(path, ids, folder):
    row = marks_for(path, [all_exercises()[id] for id in ids], folder)
    return [float(row[id]) for id in ids]


def test_a_verdict_belongs_to_the_text_that_it_judged(open_page):
    page = open_page("coins")
    slow = f"import time\ntime.sleep(2)\n{PILES}"
    cell = paste_over(answer_cell(page, "coins-last-wins"), slow)
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("[:1]")
    assert cell.get_attribute("data-running") == "true"
    expect(cell).to_have_attribute("data-running", "false")
    is_done(page, "coins-last-wins", False)
    assert "Correct" not in cell.inner_text()

    expect(run(type_over(cell, "lost_piles = [3]"))).to_contain_text("Not yet")
    page.keyboard.type(" ")
    expect(cell).to_contain_text("Before your change: Your answer, [3]")
    expect(run(type_over(cell, PILES))).to_contain_text("Correct")
    is_done(page, "coins-last-wins")
    page.keyboard.press("Backspace")
    is_done(page, "coins-last-wins", False)
    expect(cell.locator(".mdp-verdict")).to_have_count(0)


def test_what_is_done_on_the_page_is_done_for_the_grader(open_page, tmp_path):
    page = open_page("coins")
    for option in "Take 1.", "Take 2":  # the right one, and then another to read its reply
        press(page.locator("#coins-twenty").get_by_role("button", name=option))
    expect(page.locator("#coins-twenty").get_by_role("status")).to_contain_text("Not quite")
    press(page.locator("#coins-what-is-a-state .mdp-answer").first)
    press(page.locator("#coins-count-games input"))
    page.keyboard.type("2,000\n")
    is_done(page, "coins-count-games")
    page.keyboard.type("0")
    press(page.locator("#coins-count-games h3"))
    type_over(answer_cell(page, "coins-last-wins"), HELPER)
    paste_over(answer_cell(page, "coins-other-moves"), USER)
    reload(page)
    press(answer_cell(page, "coins-other-moves"), "Run and check")

    done = {"coins-twenty": 2, "coins-what-is-a-state": 0}
    done |= {"coins-count-games": 4, "coins-other-moves": 6}
    for id, points in done.items():
        is_done(page, id, bool(points))
    page.locator(".dropdown-download-buttons button").first.hover()
    from_the_header = download(page, page.locator("a.btn-download-source-button"))
    assert sources(from_the_header) == sources(download(page))
    assert marks(from_the_header, done, tmp_path) == list(done.values())

    type_over(answer_cell(page, "coins-last-wins"), PILES)  # The helper goes, and its user's mark.
    is_done(page, "coins-other-moves", False)
    assert not page.complaints


def test_any_cell_is_kept_and_can_be_had_back_after_a_reset(open_page, address):
    page = open_page("own")
    rules, trial = (
        page.locator(".mdp-cell:has(.tag_setup)").all()[1],
        page.locator(".mdp-cell").nth(2),
    )
    mine = "class Mine(Game):\n    seats = 1 / 0"
    type_over(rules, mine)
    page.goto(f"{address}book/progress.html")
    page.go_back()
    wait_for_boards(page)
    expect(rules).to_contain_text("seats = 1 / 0")
    assert mine in sources(download(page))
    press(trial, "Run")
    expect(trial).to_contain_text("Step 2: the four methods, line 2")

    for version in mine, "second = 2":
        type_over(rules, version)
        rules.get_by_role("button", name="Reset").dblclick(delay=90)
    reload(page)
    expect(rules).to_contain_text("class Frogs")
    for version in "second = 2", "class Mine", "second = 2":
        press(rules, "Bring back my code")
        expect(rules).to_contain_text(version)

    # A later edition has no such cell.
    chapter = page.text_content("#mdp-chapter")
    key = json.loads(chapter)["cells"][1]["key"]
    page.route(
        "**/own.html",
        lambda r: r.fulfill(
            content_type="text/html", body=r.fetch().text().replace(key, "own@new")
        ),
    )
    page.reload()
    expect(page.locator(".mdp-stray")).to_have_text("second = 2")
    assert "second = 2" in sources(download(page))


def test_two_tabs_both_see_the_newest(open_page, address):
    older = open_page("coins")
    type_over(answer_cell(older, "coins-last-wins"), "lost_piles = 1")
    progress, newer = older.context.new_page(), older.context.new_page()
    progress.goto(f"{address}book/progress.html")
    newer.goto(older.url)
    run(type_over(answer_cell(newer, "coins-last-wins"), PILES))
    press(newer.locator("#coins-twenty").get_by_role("button", name="Take 1."))
    newer.locator("#coins-bobs-argument textarea").fill("Not so.")

    expect(progress.locator(".mdp-overview")).to_contain_text("You have done 3 of")
    is_done(older, "coins-last-wins")
    expect(older.locator("#coins-twenty").get_by_role("status")).to_contain_text("Right.")
    expect(older.locator("#coins-bobs-argument textarea")).to_have_value("Not so.")
    press(answer_cell(older, "coins-last-wins").locator(".cm-content"))
    older.keyboard.press("End")
    older.keyboard.type(" #")
    expect(answer_cell(newer, "coins-last-wins")).to_contain_text(f"{PILES} #")


def test_two_books_on_one_host_share_nothing(browser, site):
    class TwoBooks(Handler):
        def translate_path(self, path):
            return super().translate_path(path[2:])

    cached = """async () => {
      const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
      return kept.flat().map((request) => new URL(request.url).pathname).filter((path) => path.endsWith(".wasm"));
    }"""
    with serving(site, handler=TwoBooks) as root, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{root}a/book/coins.html")
        wait_for_boards(page)
        page.locator("#coins-bobs-argument textarea").fill("In the first book.")
        page.goto(f"{root}b/book/coins.html")
        wait_for_boards(page)
        expect(page.locator("#coins-bobs-argument textarea")).to_have_value("")
        assert sorted(path[:3] for path in page.evaluate(cached)) == ["/a/", "/b/"]
        page.goto(f"{root}a/book/coins.html")
        expect(page.locator("#coins-bobs-argument textarea")).to_have_value("In the first book.")


def test_the_first_editions_answers_open_whole(open_page, tmp_path):
    stored = json.loads((Path(__file__).parent.parent / "data" / "answers-1.json").read_text())
    page = open_page(
        "coins", wait=False, before=f"Object.assign(localStorage, {json.dumps(stored)})"
    )
    file = download(page)  # before Python has started
    done = ["coins-twenty", "coins-count-games", "coins-last-wins"]
    for id in *done, "coins-bobs-argument":
        is_done(page, id)
    is_done(page, "coins-player", False)
    assert {"He does not choose her moves.", "def my_player(game, view):"} <= set(sources(file))
    assert marks(file, done, tmp_path) == [2, 4, 4]

    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        press(page, "Clear my work on this page")
    is_done(page, "coins-last-wins", False)
