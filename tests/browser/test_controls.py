import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit

# With the date stopped, Bokeh always thinks that it has only just painted.
IS_PAINTED_WITH_ITS_NUMBERS = """async (slider, values) => {
  const now = Date.now(), { clearRect } = CanvasRenderingContext2D.prototype, painted = [];
  Date.now = () => now;
  let wipes = 0;
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    wipes += 1;
    clearRect.apply(this, box);
  };
  const readout = slider.getRootNode().querySelector("[data-readout=beta1]");
  const anything = { subtree: true, childList: true, characterData: true };
  for (const value of values) {
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => new MutationObserver(resolve).observe(readout, anything));
    wipes = 0;
    await new Promise(requestAnimationFrame);
    painted.push(wipes > 0);
  }
  return painted;
}"""


@pytest.mark.parametrize("view", ["curve", "roc"])
def test_dragging_the_dot_on_the_sigmoid_sets_the_threshold(open_link, view):
    app = open_link(f"view={view}")
    target = app.position("sigmoid_dot")
    app.type("threshold", 0.8)
    assert app.position("sigmoid_dot")[1] < target[1] - 20

    app.drag(app.position("sigmoid_dot"), target)
    assert app.value("threshold") == pytest.approx(0.5, abs=0.011)
    assert float(app.slider("threshold").input_value()) == app.value("threshold")
    assert app.position("sigmoid_dot") == pytest.approx(target, abs=5)

    app.drag(app.position("sigmoid_dot"), (1279, 1))
    assert app.value("threshold") == 1


def test_dragging_the_dot_on_the_roc_curve_sets_the_threshold(open_link):
    app = open_link("view=roc&threshold=0.25")
    target, caught = app.position("roc_dot"), app.text("tp")
    app.type("threshold", 0.7)
    assert app.text("tp") != caught

    app.drag(app.position("roc_dot"), target)
    assert app.value("threshold") == pytest.approx(0.25, abs=0.03)
    assert app.position("roc_dot") == pytest.approx(target, abs=4)
    assert app.text("tp") == caught


def test_typed_values_apply_exactly(app):
    typed = [("beta0", "−1,5", -1.5), ("beta1", " 2.345 ", 2.345), ("n", "1,234", 1234)]
    for key, text, value in [*typed, ("threshold", ".125", 0.125)]:
        app.type(key, text)
        assert (app.value(key), app.notice) == (value, "")
        app.expect_link(**{key: value})
    curve = app.source("true_curve")
    assert curve["y"] == pytest.approx(expit(-1.5 + 2.345 * curve["x"]))
    assert float(app.slider("beta0").input_value()) == -1.5


def test_escape_abandons_a_half_typed_value(app):
    app.box("beta1").fill("7")
    app.press("Escape", "Tab")
    assert app.value("beta1") == 1.5


def test_a_scenario_loads_its_own_values_and_keeps_n_and_the_view(open_link):
    app = open_link("view=roc&n=50&beta1=9")
    app.choose("spam")
    assert [app.value(key) for key in ("beta0", "beta1", "n", "threshold")] == [-4, 0.25, 50, 0.9]
    assert app.tab("ROC").get_attribute("aria-selected") == "true"
    assert "spam" in app.text("sentence")
    assert app.slider("beta1").input_value() == "0.25"
    app.slide("beta1", "End")
    assert (app.value("beta1"), app.notice) == (1, "")


def test_a_hundred_thousand_rows_follow_a_drag(open_link):
    app = open_link("n=100000")
    mouse, slopes = app.page.mouse, []
    mouse.move(*app.along("beta1", 0.575))
    mouse.down()
    for share in (0.65, 0.75, 0.3):
        before = app.text("beta1")
        mouse.move(*app.along("beta1", share), steps=8)
        expect(app.page.locator("[data-readout=beta1]")).not_to_have_text(before)
        app.settle()
        slopes.append(app.value("beta1"))
        assert app.readout("beta1") == pytest.approx(slopes[-1], rel=0.05)
    mouse.up()
    assert slopes == pytest.approx([3, 5, -4], abs=0.5)
    assert np.all(np.diff(app.source("fitted_curve")["y"]) <= 0)


def test_the_curves_are_painted_in_the_same_frame_as_their_numbers(app):
    values = [2, -1, 3, -2] * 5
    assert app.slider("beta1").evaluate(IS_PAINTED_WITH_ITS_NUMBERS, values) == [True] * len(values)


def test_a_bad_typed_value_is_explained_and_put_back(app):
    app.type("threshold", "<b>50</b>")
    assert "“<b>50</b>” was not used" in app.notice
    assert app.value("threshold") == 0.5
    app.type("beta1", 2)
    assert app.notice == ""


def test_a_layer_and_its_dot_leave_the_plot_and_come_back(app):
    for is_on in (False, True):
        for name in ("Threshold", "True curve"):
            app.click(app.layer(name))
        assert app.handle("sigmoid_dot").count() == is_on
        assert (app.source("true_curve")["x"].size > 0) == is_on


def test_both_ends_of_every_slider(app):
    ends = {"beta0": (-10, 10), "beta1": (-10, 10), "n": (10, 100_000), "threshold": (0, 1)}
    for key, limits in ends.items():
        for press, limit in zip(("Home", "End"), limits, strict=True):
            app.slide(key, press)
            assert (app.value(key), app.notice) == (limit, "")
        app.click("Reset")


@pytest.mark.parametrize(("view", "dot"), [("curve", "sigmoid_dot"), ("roc", "roc_dot")])
def test_the_dot_of_a_hidden_threshold_cannot_be_dragged(open_link, view, dot):
    app = open_link(f"view={view}&hide=threshold")
    x, y = app.position(dot)
    app.drag((x, y), (x + 60, y - 40))
    assert app.position(dot) == (x, y)
    assert app.link["threshold"] == "0.5"
    expect(app.handle(dot)).to_have_css("pointer-events", "none")  # so it does not invite a drag


def test_a_double_click_on_restart_keeps_the_students_curve(open_link):
    app = open_link("view=fitting&guess0=1&guess1=-0.5")
    app.click("Newton step")
    assert app.text("your_beta") != "1.00, −0.50"
    app.button("Restart").dblclick(delay=60)
    app.settle()
    assert (app.value("guess0"), app.value("guess1")) == (1, -0.5)
    assert app.text("your_beta") == "1.00, −0.50"
