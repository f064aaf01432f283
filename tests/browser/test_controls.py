import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit

LAYERS = {
    "True curve": "true_curve",
    "95% band": "band",
    "Fitted curve": "fitted_curve",
    "Group shares": "groups",
    "Straight-line fit": "straight_line",
}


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


def test_every_layer_switches_off_down_to_the_dots(open_link):
    app = open_link("show_groups=1&show_line=1")

    def switch(label):
        app.click(app.page.get_by_role("checkbox", name=label, exact=True))

    assert app.handle("sigmoid_dot").is_visible()
    switch("Threshold")
    assert app.handle("sigmoid_dot").count() == 0

    assert app.source("yes_dots")["outline"].any()
    switch("Wrong calls")
    yes, no = app.source("yes_dots"), app.source("no_dots")
    assert not yes["outline"].any()
    assert not no["outline"].any()

    assert len(app.source("impossible")["x0"]) == 2
    for label, layer in LAYERS.items():
        assert len(app.source(layer)["x"]) > 0
        switch(label)
        assert len(app.source(layer)["x"]) == 0
    assert len(app.source("impossible")["x0"]) == 0
    assert app.page.locator(".guides > *").count() == 0
    labels = app.page.locator(".labels > *").all_inner_texts()
    assert labels == [f"↑ {len(yes['x'])} passed", f"↓ {len(no['x'])} failed"]
    assert len(yes["x"]) + len(no["x"]) == 200

    switch("Fitted curve")
    assert len(app.source("fitted_curve")["x"]) > 0


def test_typed_values_apply_exactly(app):
    typed = [("beta0", "−1,5", -1.5), ("beta1", " 2.345 ", 2.345), ("n", "1,234", 1234)]
    for key, text, value in [*typed, ("threshold", ".125", 0.125)]:
        app.type(key, text)
        assert (app.value(key), app.notice) == (value, "")
        app.expect_link(**{key: value})
    curve = app.source("true_curve")
    assert curve["y"] == pytest.approx(expit(-1.5 + 2.345 * curve["x"]))
    assert float(app.slider("beta0").input_value()) == -1.5


def test_bad_typed_values_are_explained_and_put_back(app):
    fitted = app.readout("beta1")
    for key, text, reason in [
        ("beta1", "steep", "True β₁ must be a number from −10 to 10"),
        ("beta1", "nan", "“nan” was not used"),
        ("beta0", "", "True β₀ must be a number"),
        ("n", "9", "n must be a whole number from 10 to 100,000"),
        ("n", "20.5", "whole number"),
        ("threshold", "<b>50</b>", "“<b>50</b>” was not used"),
    ]:
        before = app.value(key)
        app.type(key, text)
        assert reason in app.notice
        assert (app.value(key), app.readout("beta1")) == (before, fitted)
    app.type("beta1", 2)
    assert app.notice == ""


def test_escape_abandons_a_half_typed_value(app):
    app.box("beta1").fill("7")
    app.press("Escape", "Tab")
    assert app.value("beta1") == 1.5


@pytest.mark.parametrize("view", ["curve", "roc"])
def test_both_ends_of_every_slider(open_link, view):
    app = open_link(f"view={view}")
    ends = {"beta0": (-10, 10), "beta1": (-10, 10), "n": (10, 100_000), "threshold": (0, 1)}
    for key, limits in ends.items():
        for press, limit in zip(("Home", "End"), limits, strict=True):
            app.slide(key, press)
            assert (app.value(key), app.notice) == (limit, "")
            shown = app.page.get_by_role("main").inner_text()
            assert not re.search(r"\b(nan|NaN|inf|Infinity|None|undefined)\b", shown)
        app.click("Reset")


def test_a_sample_with_one_outcome_leaves_nothing_stale(app):
    app.type("beta0", -10)
    assert "no curve can be fitted" in app.text("sentence")
    assert [app.text(slot) for slot in ("beta0", "beta1", "auc")] == ["—"] * 3
    assert len(app.source("fitted_curve")["x"]) == len(app.source("band")["x"]) == 0
    assert app.handle("sigmoid_dot").count() == 0


def test_only_new_sample_redraws_the_dots(app):
    def dots():
        return {*app.source("yes_dots")["x"], *app.source("no_dots")["x"]}

    first = dots()
    app.type("beta1", 3)
    assert dots() == first
    app.type("n", 300)
    assert dots() > first
    app.click("New sample")
    assert dots().isdisjoint(first)
    assert (app.value("beta1"), len(dots())) == (3, 300)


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
