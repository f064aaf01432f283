"""The opening page, and the experiments that it invites."""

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
    dots = app.source("dots")
    assert dots["x"][dots["marker"] == "circle"] == pytest.approx(sample.x[sample.y])


def test_pulling_the_slope_to_zero_flattens_the_curve_and_sinks_the_auc(app):
    app.drag(app.along("beta1", 0.575), app.along("beta1", 0.5))
    assert app.value("beta1") == 0
    assert set(app.source("true_curve")["y"]) == {0.5}
    assert np.ptp(app.source("fitted_curve")["y"]) < 0.25
    assert 0.45 < app.readout("auc") < 0.55
    assert "cannot tell" in app.text("sentence")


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


def test_the_curve_can_be_read_with_a_pointer(open_link):
    app = open_link("scenario=study")
    app.hover(0.5)
    place, table = app.reading()
    assert place == "x = 5 h"
    assert [table[row]["True"] for row in ("log-odds", "odds", "p")] == ["1.00", "2.72", "0.731"]
    app.click("All statistics")
    assert app.page.locator(".reading:visible").count() == 0
