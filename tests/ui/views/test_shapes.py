"""The two truths that are not logistic lines, and the fit with x²."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.metrics import roc_auc_score
from ui.oracle import powers, reference_fit
from ui.printed import assert_shows
from ui.screen import Screen, table_rows


@pytest.mark.parametrize("view", ["curve", "odds", "roc", "sampling", "calibration"])
@pytest.mark.parametrize("squared", [0, 1])
@pytest.mark.parametrize("scenario", ["ceiling", "ushape"])
def test_the_headline_and_curve_against_statsmodels(scenario, squared, view):
    screen = Screen(f"scenario={scenario}&squared={squared}&view={view}")
    fit = reference_fit(screen.sample.x, screen.sample.y, squared)
    for term in (0, 1):
        assert_shows(screen[f"beta{term}"], fit.params[term])
        assert_shows(screen[f"beta{term}_note"], 0.95, *fit.conf_int()[term])
    assert_shows(screen["auc"], roc_auc_score(screen.sample.y, fit.predict()))
    halves = np.sort(np.roots(fit.params[::-1]))
    if squared:
        assert screen["ratio"] == screen["half"] == "—"
        assert_shows(screen["half_note"], *halves[np.isreal(halves)])
    else:
        assert_shows(screen["ratio"], np.exp(fit.params[1]))
        assert_shows(screen["half"], *halves)
    curve = screen.layer("fitted_curve")
    assert_allclose(curve["y"], fit.predict(powers(curve["x"], squared)), atol=1e-8)


def test_the_u_shape_hides_until_the_square_is_added():
    screen = Screen("scenario=ushape")
    assert "wrong shape" in screen["sentence"]
    assert float(screen["auc"]) < 0.56
    screen.send("squared", True)
    fit = reference_fit(screen.sample.x, screen.sample.y, squared=True)
    assert float(screen["auc"]) > 0.75
    assert "no single odds ratio" in screen["sentence"]
    assert "lowest" in screen["sentence"]
    assert_shows(screen["sentence"], -fit.params[1] / (2 * fit.params[2]))
    assert_shows(screen["note"], fit.params[2], 0.95, *fit.conf_int()[2], 0, 1.5)
    band = screen.layer("band")
    limits = fit.get_prediction(powers(band["x"], True), which="linear").conf_int()
    assert_allclose(np.column_stack([band["y1"], band["y2"]]), expit(limits), atol=1e-7)


@pytest.mark.parametrize("view", ["curve", "roc"])
@pytest.mark.parametrize(("threshold", "count"), [(0.05, 0), (0.3, 2), (0.9, 2)])
def test_every_boundary_is_drawn(threshold, count, view):
    screen = Screen(f"scenario=ushape&squared=1&threshold={threshold}&view={view}")
    beta0, beta1, beta2 = reference_fit(screen.sample.x, screen.sample.y, squared=True).params
    roots = np.roots([beta2, beta1, beta0 - logit(threshold)])
    lefts = re.findall(r'"upright threshold"[^>]* ([\d.]+)%"', screen.frame.html["sigmoid_guides"])
    assert len(lefts) == count
    drawn = -4 + 8 * np.array(lefts, dtype=float) / 100
    assert_allclose(drawn, np.sort(roots[np.isreal(roots)].real), atol=1e-3)


def test_only_a_sloping_ceiling_is_unlike_a_logistic_curve():
    screen = Screen("scenario=ceiling")
    truth = screen.layer("true_curve")
    assert_allclose(truth["y"], 0.7 * expit(3 * truth["x"]))
    assert "stops at 70%" in screen["note"]
    assert "The true curve is flat" in screen.send("beta1", 0)["note"]


def test_the_statistics_sheet_with_a_square():
    screen = Screen("scenario=ushape&squared=1&sheet=statistics")
    fit = reference_fit(screen.sample.x, screen.sample.y, squared=True)
    markup = screen.send("intervals", "wald").frame.html["dialog_body"]
    rows = table_rows(markup)
    true, estimate, se, _, _, limits, *_ = table_rows(markup.partition("</table>")[0])["x²"]
    assert_shows(
        f"{true} {estimate} {se} {limits}", 1.5, fit.params[2], fit.bse[2], *fit.conf_int()[2]
    )
    assert_shows(rows["AIC"][0], fit.aic)
    assert_shows(rows["Likelihood-ratio test"][0], fit.llr, fit.llr_pvalue)
    assert_shows(rows["McFadden’s R²"][0], fit.prsquared)


def test_profile_limits_where_newton_alone_would_go_round_in_circles():
    screen = Screen(f"beta0={10 / 3}&beta1={10 / 3}&n=10&seed=275&squared=1&sheet=statistics")
    x, y = screen.sample.x, screen.sample.y

    def deviance(others, beta1):
        z = others[0] + beta1 * x + others[1] * x**2
        return 2 * np.logaddexp(0, np.where(y, -z, z)).sum()

    lowest = -2 * reference_fit(x, y, squared=True).llf
    for limit in screen.analysis.fitted.fit.profile_ci[1]:
        rise = minimize(deviance, [0, 0], args=(limit,)).fun - lowest
        assert rise == pytest.approx(3.8415, abs=1e-3)
