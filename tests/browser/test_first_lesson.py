"""The opening page, the three experiments that it invites, and the worked examples."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

import logisim


def test_the_opening_page_shows_the_fit_under_the_names_that_others_rely_on(app):
    opening = {"beta0": 0, "beta1": 1.5, "n": 200, "threshold": 0.5}
    assert {key: app.value(key) for key in opening} == opening
    assert [app.slider(key).count() for key in opening] == [1, 1, 1, 1]
    assert app.tab("Curve").get_attribute("aria-selected") == "true"
    assert app.tab("ROC").get_attribute("aria-selected") == "false"
    assert app.notice == ""

    sample = logisim.Simulation().sample
    fit = logisim.fit_logistic(sample.x, sample.y)
    assert [app.readout("beta0"), app.readout("beta1")] == pytest.approx(fit.coef, abs=0.005)
    assert app.readout("auc") == pytest.approx(roc_auc_score(sample.y, sample.x), abs=0.005)
    true, fitted = app.source("true_curve"), app.source("fitted_curve")
    assert true["y"] == pytest.approx(expit(1.5 * true["x"]))
    assert fitted["y"] == pytest.approx(fit.predict(fitted["x"]))
    assert app.source("yes_dots")["x"] == pytest.approx(sample.x[sample.y])


def test_pulling_the_slope_to_zero_flattens_the_curve_and_sinks_the_auc(app):
    app.drag(app.along("beta1", 0.575), app.along("beta1", 0.5))
    assert app.value("beta1") == 0
    assert set(app.source("true_curve")["y"]) == {0.5}
    assert np.ptp(app.source("fitted_curve")["y"]) < 0.25
    assert 0.45 < app.readout("auc") < 0.55
    assert "cannot tell" in app.text("sentence")


def test_pushing_the_slope_to_its_top_makes_a_step_and_parts_the_groups(app):
    app.drag(app.along("beta1", 0.575), app.along("beta1", 1.05))
    assert app.value("beta1") == 10
    curve = app.source("fitted_curve")
    assert curve["y"][curve["x"] < -0.6].max() < 0.05
    assert curve["y"][curve["x"] > 0.6].min() > 0.95
    on_own_side = [*(app.source("yes_dots")["x"] > 0), *(app.source("no_dots")["x"] < 0)]
    assert np.mean(on_own_side) > 0.9
    assert app.readout("auc") > 0.98


def test_lowering_n_after_that_separates_the_groups(app):
    app.slide("beta1", "End")
    app.slide("n", "Home")
    assert "separated" in app.text("sentence")
    assert app.text("beta1_name") == "Firth’s β₁"
    assert app.readout("auc") == 1


def test_moving_the_threshold_sends_a_yellow_dot_along_the_roc_curve(app):
    app.click(app.tab("ROC"))
    curve, auc = app.source("roc_curve"), app.readout("auc")
    colour = app.handle("roc_dot").evaluate("dot => getComputedStyle(dot, '::after').background")
    assert "rgb(255, 210, 31)" in colour

    app.slide("threshold", "End")
    origin = np.array(app.position("roc_dot"))
    app.press("Home")
    extent = app.position("roc_dot") - origin
    assert extent[0] > 100
    assert extent[1] < -100

    path = []
    for _ in range(3):
        app.press("PageUp", "PageUp")
        x, y = (app.position("roc_dot") - origin) / extent
        # Along an ROC curve x + y only rises, so it says where on the curve to look.
        assert y == pytest.approx(np.interp(x + y, curve["x"] + curve["y"], curve["y"]), abs=0.01)
        path.append(x + y)
    assert 2 > path[0] > path[1] > path[2] > 0
    assert app.readout("auc") == auc


@pytest.mark.parametrize(
    ("scenario", "place", "true", "ratio", "half"),
    [
        ("study", "x = 5 h", ["1.00", "2.72", "0.731"], "2.72", "4.00 h"),
        ("credit", "x = 50%", ["−0.50", "0.61", "0.378"], "1.051", "60.0%"),
    ],
)
def test_the_worked_examples_can_be_read_off_the_page(
    open_link, scenario, place, true, ratio, half
):
    app = open_link(f"scenario={scenario}")
    app.hover(0.5)
    at, table = app.reading()
    assert at == place
    assert [table[row]["True"] for row in ("log-odds", "odds", "p")] == true
    assert f"The true odds ratio is {ratio}." in app.text("note")

    app.click("All statistics")
    assert app.page.locator(".reading:visible").count() == 0
    assert app.dialog.locator("tr", has_text="50% point").locator("td").first.inner_text() == half


def test_a_slope_of_two_and_a_chance_of_four_in_five(open_link):
    app = open_link(f"beta0={np.log(4):.9f}&beta1=2")
    assert "The true odds ratio is 7.39." in app.text("note")
    app.hover(0.5)
    place, table = app.reading()
    assert (place, table["p"]["True"], table["odds"]["True"]) == ("x = 0", "0.800", "4.00")
