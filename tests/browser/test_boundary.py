"""The Boundary view and gradient descent, worked by pointer and by keyboard."""

from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from logisim.ui.views.boundary.view import REST_MS

# Every host's requests are written as JSON.
COUNT_GO_ON = """() => {
  const stringify = JSON.stringify;
  window.goOns = 0;
  JSON.stringify = (message, ...rest) => {
    goOns += Number(Boolean(message?.commands?.some(({ value }) => value === "go_on")));
    return stringify(message, ...rest);
  };
}"""


def test_the_probe_moves_by_pointer_and_by_keyboard(open_link):
    app = open_link("view=boundary&scenario=plane")
    assert app.readout("p") > 0.8
    app.drag(app.point("plane", 4.2 / 6.4, 4.2 / 6.4), app.point("plane", 0.25, 0.25))
    assert app.readout("p") < 0.1
    before = app.text("point_chance")
    app.page.locator("[data-key=point_y]").press("ArrowUp")
    expect(app.page.locator("[data-readout=p]")).not_to_have_text(before)


def test_a_picture_shows_what_the_inputs_hold(open_link):
    app = open_link("view=boundary&scenario=plane&point_x=1.25&loss_plot=weights")
    app.page.evaluate(
        """() => {
          const { decode } = Image.prototype;
          Image.prototype.decode = function () { slide = this.src; return decode.call(this); };
        }"""
    )
    app.button("Export").click()
    with app.page.expect_download():
        app.button("Picture for a slide (PNG)").click()
    slide = ElementTree.fromstring(unquote(app.page.evaluate("slide").partition(",")[2]))
    assert slide.find(".//*[@data-key='point_x']").get("value") == "1.25"
    assert [each.get("value") for each in slide.findall(".//*[@checked]")] == ["weights"]


def test_the_loss_curves_wait_for_a_drag_to_pause(open_with_clock):
    app = open_with_clock("view=boundary&scenario=plane")
    expect(app.page.get_by_text("Fresh rows", exact=True)).to_be_visible()
    app.page.clock.pause_at(app.page.evaluate("Date.now()") / 1000 + 5)
    app.page.evaluate(COUNT_GO_ON)
    for beta1 in ("1", "2", "3", "4"):
        before = app.page.locator("[data-readout=beta1]").text_content()
        app.slider("beta1").fill(beta1)
        expect(app.page.locator("[data-readout=beta1]")).not_to_have_text(before)
        app.page.clock.run_for(REST_MS - 20)
    assert app.page.evaluate("goOns") == 0
    app.page.clock.resume()
    expect(app.page.get_by_text("Fresh rows", exact=True)).to_be_visible()
    assert app.page.evaluate("goOns") > 0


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
