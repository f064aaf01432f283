"""Present mode and the Share dialog, as an instructor uses them."""

import html
import re
from io import BytesIO

import numpy as np
import pytest
import zxingcpp
from browser.tour import VIEWS, faults, visit, wordiest_stops
from PIL import Image
from playwright.sync_api import expect

from logisim.ui.lessons.library import bundled_lessons


@pytest.fixture
def hall(open_link):
    return open_link("present=1")


def font_size(app, selector):
    size = "element => parseFloat(getComputedStyle(element).fontSize)"
    return app.page.locator(selector).first.evaluate(size)


def unreadable(app):
    """A lectern has no mouse wheel, so a lesson's text must fit too."""
    plots = app.page.locator("[data-overlay]").filter(visible=True)
    heights = [plot.bounding_box()["height"] for plot in plots.all()]
    hidden = app.page.locator(".lesson-text").evaluate_all(
        "texts => texts.map((text) => text.scrollHeight - text.clientHeight)"
    )
    return (
        app.misfits()
        + [f"a plot {height} high" for height in heights if height < 150]
        + [f"{pixels} of the lesson out of sight" for pixels in hidden if pixels > 1]
    )


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1920, 1080)])
def test_everything_is_large_and_fits(app, width, height):
    app.resize(width, height)
    usual_line = app.look("fitted_curve", "line_width")
    app.click("Present")
    assert app.look("fitted_curve", "line_width") >= 1.3 * usual_line
    assert font_size(app, ".sentence") >= height / 30
    assert font_size(app, ".x-tick") >= height / 46
    assert app.page.get_by_role("slider").count() == 4
    for gone in ("footer", "nav", "#scenario", ".pairs"):
        expect(app.page.locator(gone)).to_be_hidden()
    app.press("Escape")
    assert app.look("fitted_curve", "line_width") == usual_line
    links = [*VIEWS, "scenario=confounder", "dataset=challenger", *wordiest_stops("view")]
    assert faults(app, [f"{link}&present=1" for link in links], unreadable) == {}


def test_keys_change_the_view_and_the_sample(hall):
    before = hall.source("dots")["x"]
    hall.press("n")
    assert not np.array_equal(hall.source("dots")["x"], before)
    moves = {"3": "roc", "PageDown": "fitting", "ArrowLeft": "roc", "ArrowUp": "odds", " ": "roc"}
    for key, view in moves.items():
        hall.press(key)
        hall.expect_link(view=view)
    hall.press("?")
    for listed in ("Page Down", "Page Up", "New sample", "ghost"):
        expect(hall.dialog).to_contain_text(listed)
    hall.press("Escape")
    expect(hall.dialog).to_be_hidden()
    expect(hall.button("Exit")).to_be_visible()


def test_letters_do_nothing_outside_present_mode(app):
    before = app.link
    app.press("n", "3", "f", "PageDown")
    app.type("beta0", 1)
    app.expect_link(beta0=1)
    assert app.link == before | {"beta0": "1"}


def test_a_clicker_reveals_an_answer_before_it_moves_on(hall):
    key, number = next(
        (key, number)
        for key, lesson in bundled_lessons().items()
        for number, step in enumerate(lesson.steps[:-1], 1)
        if step.question
    )
    visit(hall, f"present=1&lesson={key}&lesson_step={number}")
    bar = hall.page.locator(".lesson-bar")
    expect(bar).to_have_attribute("data-phase", "predict")
    hall.press("PageDown")
    expect(bar).to_have_attribute("data-phase", "explain")
    hall.press("PageDown")
    expect(bar).to_contain_text(f"{number + 1} of")
    hall.press("PageUp")
    expect(bar).to_contain_text(f"{number} of")
    expect(hall.button("Exit")).to_be_visible()


def test_a_hidden_fit_leaves_no_trace_until_it_is_revealed(hall):
    fitted = hall.source("fitted_curve")["y"]
    hall.press("f")
    assert hall.source("fitted_curve")["y"].size == hall.source("band")["x"].size == 0
    assert not hall.source("dots")["line_alpha"].any()
    expect(hall.handle("sigmoid_dot")).to_have_count(0)
    assert "odds" not in hall.text("sentence")
    hall.press("f")
    assert np.array_equal(hall.source("fitted_curve")["y"], fitted)


def test_the_truth_can_be_hidden_and_revealed(hall):
    hall.press("t")
    assert hall.source("true_curve")["y"].size == 0
    expect(hall.slider("beta1")).to_be_hidden()
    hall.press("t")
    assert hall.source("true_curve")["y"].size > 0
    assert hall.value("beta1") == 1.5


def test_only_the_tab_that_hid_the_truth_can_reveal_it(hall, open_url):
    hall.press("t", "Escape")
    hall.click("Share")
    hall.click("Copy link")
    link = hall.clipboard()
    expect(hall.page).to_have_url(link)
    hall.reload()
    expect(hall.page).to_have_url(link)
    hall.click("Present")
    hall.press("t")
    assert hall.source("true_curve")["y"].size > 0

    student = open_url(f"{link}&present=1&can_unveil=1")
    student.press("t")
    expect(student.page.get_by_role("alert")).to_contain_text("keeps the true values hidden")
    assert student.source("true_curve")["y"].size == 0


def test_a_ghost_stays_while_a_slider_plays_to_its_end(open_with_clock):
    hall = open_with_clock("present=1")
    pinned = hall.source("fitted_curve")["y"]
    hall.slider("beta1").evaluate("slider => slider.oninput = () => window.first ??= slider.value")
    hall.press("g")
    hall.page.keyboard.press("p")
    assert hall.page.evaluate("first") == hall.slider("beta1").get_attribute("min")
    hall.page.clock.fast_forward(8000)
    hall.settle()
    assert hall.value("beta1") == float(hall.slider("beta1").get_attribute("max"))
    assert hall.source("pinned")["y"] == pytest.approx(pinned, abs=1e-6)
    expect(hall.page.locator(".play[aria-pressed=true]")).to_have_count(0)
    hall.press("g")
    assert hall.source("pinned")["y"].size == 0


def test_moving_on_stops_a_playing_slider(hall):
    playing = hall.page.locator(".play[aria-pressed=true]")
    hall.page.keyboard.press("p")
    assert playing.count() == 1
    hall.page.keyboard.press("PageDown")
    assert playing.count() == 0


def test_the_link_the_iframe_and_the_qr_code_open_the_same_trimmed_page(open_link, open_url):
    app = open_link("scenario=credit&n=50&view=roc&present=1")
    app.resize(1024, 768)
    app.press("q")
    for name in ("True β₀", "Odds view"):
        app.click(app.dialog.get_by_role("checkbox", name=name))

    def copied(name):
        app.click(f"Copy the {name}")
        return app.clipboard()

    link = copied("link")
    assert html.unescape(re.search(r'<iframe src="(.*?)"', copied("iframe"))[1]) == link
    code = app.dialog.locator("svg")
    expect(code).to_be_in_viewport(ratio=1)
    assert min(code.bounding_box()[side] for side in ("width", "height")) > 540
    from_the_last_row = Image.open(BytesIO(app.page.screenshot())).convert("L").reduce(3)
    assert zxingcpp.read_barcode(from_the_last_row).text == link
    assert "hide" not in app.link

    student = open_url(link)
    assert student.text("sentence") == app.text("sentence")
    expect(student.slider("beta1")).to_be_visible()
    expect(student.slider("beta0")).to_be_hidden()
    expect(student.tab("Odds")).to_be_hidden()
    expect(student.button("Present")).to_be_visible()
