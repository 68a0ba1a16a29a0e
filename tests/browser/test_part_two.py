"""What only a browser can show about the boards of chapters 5 and 7."""

from playwright.sync_api import expect


def test_a_bite_is_previewed_and_a_graph_keeps_its_layout_on_the_page(open_page):
    page = open_page("chomp")
    bar = page.get_by_role("group", name="Chomp, 4 by 7")
    bar.get_by_role("button", name="Bite at (2, 5)").hover()
    previewed = bar.locator("[data-previewed]").evaluate_all("all => all.map(e => e.dataset.part)")
    assert sorted(previewed) == ["2-5", "2-6", "3-5", "3-6"]

    graph = page.get_by_role("group", name="Label the position graph")
    graph.get_by_role("button", name="2 × 3").click()
    expect(graph.locator(".mdp-graph-node")).to_have_count(10)
    top, bottom = (graph.get_by_role("button", name=name) for name in ("3 and 3", "empty wrapper"))
    heights = graph.locator(".mdp-graph > button").evaluate_all("all => all.map(e => e.offsetTop)")
    assert bottom.evaluate("e => e.offsetTop") == max(heights)
    assert top.evaluate("e => e.offsetTop") == min(heights)
    bottom.click()
    graph.get_by_role("button", name="N: next wins").click()
    expect(graph.get_by_role("status")).to_contain_text("Yes: N")
    assert not page.complaints
