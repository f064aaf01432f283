"""Phones and tablets, worked with a finger."""

from contextlib import nullcontext

import numpy as np
import pytest
from browser.relay import SlowLink
from browser.tour import DIALOGS, VIEWS, faults, lesson_stops, violations, visit, wordiest_stops
from playwright.sync_api import expect

from logisim.ui.wording.glossary import TERMS

PHONE, ON_ITS_SIDE, TABLET, SMALLEST = (390, 844), (844, 390), (768, 1024), (320, 568)


class Finger:
    def __init__(self, app):
        self._app, self._screen = app, app.page.context.new_cdp_session(app.page)
        self._screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def _touch(self, event, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._screen.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": touches})

    def pull(self, start, end):
        """Leaves the finger down."""
        self._touch("touchStart", start)
        for point in np.linspace(start, end, 6)[1:].tolist():
            self._touch("touchMove", point)
        self._app.settle()

    def lift(self):
        self._touch("touchEnd")
        self._app.settle()

    def tap(self, point, wait=True):
        self._touch("touchStart", point)
        self._touch("touchEnd")
        if wait:
            self._app.settle()


@pytest.fixture
def finger(app):
    finger = Finger(app)
    app.resize(*PHONE)
    return finger


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def scrolls_sideways(app):
    return app.page.evaluate("probe.scrollsSideways()")


@pytest.mark.parametrize("size", [PHONE, ON_ITS_SIDE, TABLET, SMALLEST], ids=str)
def test_nothing_scrolls_sideways(app, finger, size):
    app.resize(*size)
    others = ["dataset=berkeley", "scenario=ushape&squared=1&view=odds", "homework=on&present=1"]
    lessons = wordiest_stops("view" if size == PHONE else "phase")
    assert faults(app, VIEWS + DIALOGS + others + lessons, scrolls_sideways) == {}


def test_axe_finds_nothing_on_a_phone(app, finger):
    links = ["view=roc", "sheet=statistics", *wordiest_stops("phase")]
    assert faults(app, links, violations) == {}


@pytest.mark.parametrize("size", [PHONE, ON_ITS_SIDE, TABLET], ids=str)
def test_every_plot_stays_in_sight_while_a_slider_is_dragged(app, finger, size):
    app.resize(*size)
    for view in VIEWS if size == PHONE else ["view=roc"]:
        visit(app, view)
        app.slider("n").scroll_into_view_if_needed()
        finger.pull(app.along("n", 0.34), app.along("n", 0.15))
        assert app.value("n") < 100
        for plot in app.page.locator("[data-overlay]").all():
            expect(plot).to_be_in_viewport(ratio=0.99)
            assert min(plot.bounding_box()[side] for side in ("width", "height")) > 95
        finger.lift()


def test_a_view_opens_with_the_control_that_it_is_about_in_sight(app, finger):
    controls = {
        "ROC": app.slider("threshold"),
        "Fitting": app.button("Newton step"),
        "Sampling": app.button("Draw 100 more"),
        "Boundary": app.page.get_by_role("slider", name="Degree"),
        "Curve": app.slider("beta1"),
    }
    for view, control in controls.items():
        finger.tap(middle(app.tab(view)))
        expect(control).to_be_in_viewport(ratio=0.99)


def test_a_swipe_that_starts_on_a_slider_scrolls_the_controls_and_changes_nothing(app, finger):
    before, (x, y) = app.plot().bounding_box(), app.along("beta1", 0.3)
    finger.pull((x, y), (x + 5, y - 200))
    finger.lift()
    expect(app.slider("n")).to_be_in_viewport()
    assert app.plot().bounding_box() == before
    assert (app.value("beta0"), app.value("beta1")) == (0, 1.5)


@pytest.mark.parametrize(
    ("view", "handle", "key"),
    [
        ("curve", "sigmoid_dot", "threshold"),
        ("odds", "probe", "probe"),
        ("fitting", "right_grip", "guess1"),
    ],
)
def test_a_dot_in_a_plot_follows_a_finger(app, finger, view, handle, key):
    visit(app, f"view={view}")
    before, (x, y) = app.value(key), middle(app.handle(handle).first)
    finger.pull((x, y), (x + 25, y - 30))
    finger.lift()
    assert app.value(key) > before
    assert app.page.locator(".app main").evaluate("main => main.scrollTop") == 0


def test_the_next_step_of_a_lesson_brings_the_plots_back_into_sight(app, finger):
    visit(app, next(s.link for s in lesson_stops() if (s.view, s.phase) == ("fitting", "explain")))
    app.resize(*SMALLEST)
    view = app.page.locator(".app main")
    assert view.evaluate("main => (main.scrollTop = 999, main.scrollTop)") > 0
    finger.tap(middle(app.button("Next")))
    assert view.evaluate("main => main.scrollTop") == 0


def test_a_tap_explains_a_term_or_reads_the_curve(app, finger):
    tip, reading = app.page.get_by_role("tooltip"), app.page.locator(".reading > div")
    finger.tap(middle(app.page.locator(".note [data-term=odds]")))
    expect(tip).to_have_text(TERMS["odds"])
    expect(tip).to_be_in_viewport(ratio=1)
    finger.tap(app.point("sigmoid", 0.5, 0.2))
    expect(tip).to_be_hidden()
    expect(reading).to_be_in_viewport(ratio=1)
    finger.tap((200, 600))
    expect(reading).to_be_hidden()


@pytest.mark.parametrize("link", ["quick", "slow"])
def test_a_double_tap_on_next_moves_one_step_and_shows_no_answer(app, finger, link):
    slow = SlowLink(app)
    visit(app, "lesson=odds")
    app.click("Show me")
    place = middle(app.button("Next"))
    with slow.holding_replies() if link == "slow" else nullcontext():
        for _ in range(2):
            finger.tap(place, wait=link == "quick")
    bar = app.page.locator(".lesson-bar")
    expect(bar).to_contain_text("2 of")
    expect(bar).to_have_attribute("data-phase", "predict")
