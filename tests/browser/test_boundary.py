"""The Boundary view and gradient descent, worked by pointer and by keyboard."""

import pytest
from playwright.sync_api import expect


def test_the_probe_moves_by_pointer_and_by_keyboard(open_link):
    app = open_link("view=boundary&scenario=plane")
    assert app.readout("p") > 0.8
    app.drag(app.point("plane", 4.2 / 6.4, 4.2 / 6.4), app.point("plane", 0.25, 0.25))
    assert app.readout("p") < 0.1
    before = app.text("point_chance")
    app.page.locator("[data-key=point_y]").press("ArrowUp")
    expect(app.page.locator("[data-readout=p]")).not_to_have_text(before)


def test_a_degree_and_a_penalty_are_set_here_and_undone_elsewhere(open_link):
    app = open_link("view=boundary&scenario=ring")
    degree, ridge = (app.page.get_by_role("slider", name=name) for name in ("Degree", "Penalty"))
    degree.focus()
    app.press("ArrowRight")
    ridge.focus()
    app.press("ArrowRight", "ArrowRight")
    app.expect_link(degree="2", ridge="0.0003")
    assert "inside a closed curve" in app.text("sentence")
    app.press("Home")
    expect(ridge).to_have_value("0")
    app.click(app.tab("ROC"))
    app.click(app.page.get_by_role("button", name="Degree 2"))
    expect(app.page.locator(".in-force")).to_have_count(0)


def test_gradient_descent_plays_to_the_top(open_link):
    app = open_link("view=fitting&rate=3")
    app.click(app.page.get_by_role("radio", name="Gradient descent"))
    expect(app.button("Newton step")).to_be_hidden()
    app.page.locator("[data-slot=play]").click()
    expect(app.page.locator("[data-slot=your_beta_note]")).to_have_text("after 10 steps")


@pytest.mark.parametrize(
    "query",
    [
        "view=boundary&scenario=ring&n=60&degree=6",
        "view=boundary&scenario=groups",
        "view=fitting&method=descent&scenario=ring&degree=2",
        "view=roc&scenario=ring&degree=2&unseen=1",
    ],
)
def test_the_controls_fit_without_scrolling(open_link, query):
    aside = open_link(query).page.locator("aside")
    assert aside.evaluate("box => box.scrollHeight - box.clientHeight") <= 0
