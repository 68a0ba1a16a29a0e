"""What must hold on every page of the built book."""

import json
from random import Random

import pytest

from mdp_games.chapters import notebooks
from mdp_games.exercises import exercises_in
from tools.browser import DESKTOP, PHONE, dress
from tools.serve import SITE

ROOT = SITE.parent.parent
CHAPTERS = {path.stem: path for path in notebooks()}
TEXTS = sorted(path.stem for path in (ROOT / "book").glob("*.md"))
MOST_PRESSES = 1500
# A board that offers a `move:` is a game. So are these, which open with a deal or have none.
OTHER_GAMES = {"Kuhn poker", "Miniature Coup", "Coup", "One die with rerolls", "The pearl dive"}
OTHER_GAMES |= {"Two rooms", "The cliff walk", "One-armed bandits"}

CHOOSE = """(board, luck) => {
  const likely = [...board.querySelectorAll("button[data-focus]:enabled")];
  const buttons = likely.length ? likely : [...board.querySelectorAll("button:enabled")];
  buttons[Math.floor(luck * buttons.length)]?.focus();
  return buttons.length ? board.dataset.frame : null;
}"""
SETTLE = """(board, [frame, finish]) => new Promise((resolve) => {
  const look = () => {
    if (board.dataset.frame === frame || board.ariaBusy || (finish && board.dataset.tick)) return;
    watcher.disconnect();
    resolve({
      over: board.dataset.over === "true",
      game: Boolean(board.querySelector("[data-action^='move:']")),
      focused: board.contains(document.activeElement),
    });
  };
  const watcher = new MutationObserver(look);
  watcher.observe(board, { attributes: true });
  look();
  setTimeout(() => resolve({ stuck: board.querySelector("[role=status]").textContent }), 60000);
})"""
OVERFLOW = """() => {
  const edge = document.documentElement.clientWidth + 1;
  const scrolls = (e) => e.matches("article *") && (getComputedStyle(e).overflowX !== "visible" || scrolls(e.parentElement));
  const boards = [...document.querySelectorAll(".mdp-board")].filter((e) => e.scrollWidth > e.clientWidth + 1);
  const others = [...document.querySelectorAll("article.bd-article *:not(mjx-assistive-mml, mjx-assistive-mml *)")]
    .filter((e) => e.getBoundingClientRect().right > edge && !scrolls(e.parentElement));
  const sideways = [...document.querySelectorAll("article.bd-article *")]
    .filter((e) => /auto|scroll/.test(getComputedStyle(e).overflowX) && e.clientWidth > 1 && e.scrollWidth > e.clientWidth + 3);
  return [...boards, ...others, ...sideways].slice(0, 5).map((e) => e.outerHTML.slice(0, 150));
}"""


def each(names):
    return [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in names]


def serious_violations(page):
    page.add_script_tag(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
    return [
        (rule["id"], node["html"][:160], node["failureSummary"][:240])
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"][:3]
    ]


def require_good_looks(page):
    page.add_style_tag(content="* { transition: none !important; animation: none !important }")
    dress(page, DESKTOP, "light")
    faults = serious_violations(page)
    dress(page, PHONE, "dark")
    faults += serious_violations(page) + page.evaluate(OVERFLOW)
    assert not faults, "\n".join(map(str, faults))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    dress(page, DESKTOP, "light")


def play_by_keyboard(page, board, rng):
    """Finish a game; on a board that is not a game, see that it answers."""
    name = board.get_attribute("aria-label")
    now = board.evaluate(SETTLE, [None, True])
    game = name in OTHER_GAMES
    for presses in range(MOST_PRESSES):
        assert "stuck" not in now, f"{name}: {now}"
        game = game or now["game"]
        if presses and (now["over"] or (presses >= 4 and not game)):
            return
        if (frame := board.evaluate(CHOOSE, rng.random())) is None:
            return  # It has only sliders and boxes.
        page.keyboard.press("Enter")
        now = board.evaluate(SETTLE, [frame, game])
        assert now.get("focused", True), f"{name} lost the keyboard focus"
    pytest.fail(f"{name} did not end in {MOST_PRESSES} presses")


@pytest.mark.parametrize("name", each(CHAPTERS), scope="class")
class TestChapter:
    @pytest.fixture(scope="class")
    @classmethod
    def page(cls, open_for_class, name):
        """The chapter, with each exercise's solution saved as the reader's answer."""
        saved = {
            f"mdp-games:{e.id}": json.dumps({"version": 1, "code": e.solution})
            for e in exercises_in(CHAPTERS[name])
            if e.solution
        }
        return open_for_class(name, before=f"Object.assign(localStorage, {json.dumps(saved)})")

    def test_it_loads_cleanly(self, page):
        assert page.locator(".mdp-board:not([data-state=ready])").count() == 0, page.complaints
        page.wait_for_function(
            "[...document.querySelectorAll('.math')].every((m) => m.querySelector('mjx-container'))"
        )
        assert page.locator("mjx-merror").count() == 0
        assert not page.complaints

    def test_every_board_plays_by_keyboard(self, page):
        for i, board in enumerate(page.locator(".mdp-board").all()):
            play_by_keyboard(page, board, Random(i))
        assert not page.complaints

    def test_every_live_cell_runs_and_every_solution_passes(self, page, name):
        failures = page.evaluate("""async () => {
          const failures = [];
          for (const run of document.querySelectorAll(".mdp-controls .mdp-primary")) {
            const cell = run.closest(".mdp-cell");
            run.click();
            while (cell.dataset.running === "true") await new Promise((r) => setTimeout(r, 10));
            const trouble = cell.querySelector(".mdp-error, .mdp-note, [data-passed=false]:is(.tag_answer *)");
            if (trouble) failures.push(`cell ${cell.dataset.cell}: ${trouble.textContent}`);
          }
          return failures;
        }""")
        assert not failures
        for exercise in exercises_in(CHAPTERS[name]):
            if exercise.solution:
                assert page.get_attribute(f"#{exercise.id}[data-checked]", "data-passed") == "true"

    def test_it_is_accessible_and_fits_a_phone(self, page):
        page.evaluate(
            "document.querySelectorAll('article details').forEach((d) => (d.open = true))"
        )
        require_good_looks(page)


@pytest.mark.parametrize("name", TEXTS)
def test_a_page_of_text_is_accessible_and_fits_a_phone(open_page, name):
    page = open_page(name)
    page.wait_for_load_state("networkidle")
    require_good_looks(page)
    assert not page.complaints
