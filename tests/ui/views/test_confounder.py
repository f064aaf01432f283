"""Sunshine drives both ice cream and sunburn."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.metrics import brier_score_loss
from ui.printed import assert_shows
from ui.screen import Screen

from logisim import Simulation


def crude_and_adjusted(sample):
    rows = np.column_stack([np.ones(sample.n), sample.x, sample.others.values])
    return [sm.Logit(sample.y, rows[:, :terms]).fit(disp=0) for terms in (2, 3)]


def crude_limit(beta0, beta1, strength):
    """The crude fit to the whole population, by Gauss–Hermite quadrature."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(80)
    sun, own = (grid.ravel() for grid in np.meshgrid(nodes, nodes))
    x = 0.8 * strength * sun + np.sqrt(1 - (0.8 * strength) ** 2) * own
    p, weights = expit(beta0 + beta1 * x + 2 * strength * sun), np.outer(weights, weights).ravel()
    return sm.GLM(p, sm.add_constant(x), sm.families.Binomial(), var_weights=weights).fit().params


def test_golden_draws():
    """Shared links depend on these."""
    sample = Simulation("confounder", seed=7, n=30).sample
    streams = sample.rows, sample.population.fresh(), sample.population.repeats(2, 1, 30)
    firsts = [(rows.x.flat[0], rows.others.flat[0]) for rows in streams]
    assert_allclose(
        firsts,
        [(-0.273578437, -0.960316759), (1.943404124, 0.569843824), (0.256940042, -0.138198809)],
        atol=1e-9,
    )
    assert ["".join(str(int(yes)) for yes in rows.y.flat[:30]) for rows in streams] == [
        "011110011111000000001011011111",
        "110100101111010011001010011100",
        "110001111000100100011110011110",
    ]


@pytest.mark.parametrize("strength", [0, 0.4, 1])
def test_the_slider_scales_both_the_link_and_the_effect(strength):
    sample = Simulation("confounder", beta0=-1, beta1=0.5, confounding=strength, n=50_000).sample
    spread = np.cov(sample.x, sample.others.values[:, 0])
    assert_allclose(spread, [[1, 0.8 * strength], [0.8 * strength, 1]], atol=0.02)
    _, fit = crude_and_adjusted(sample)
    assert (np.abs(fit.params - [-1, 0.5, 2 * strength]) < 3.5 * fit.bse).all()


@pytest.mark.parametrize("adjusted", [0, 1])
@pytest.mark.parametrize("query", ["", "beta1=-1&confounding=1", "beta1=1&confounding=0&n=60"])
def test_both_odds_ratios_against_statsmodels(query, adjusted):
    screen = Screen(f"scenario=confounder&adjusted={adjusted}&{query}")
    fits = crude_and_adjusted(screen.sample)
    wanted = [(np.exp(fit.params[1]), 0.95, *np.exp(fit.conf_int()[1])) for fit in fits]
    assert_shows(screen["comparison"], *wanted[0], *wanted[1])
    assert_shows(screen["ratio"], wanted[adjusted][0])
    curve, (beta0, beta1, *_) = screen.layer("fitted_curve"), fits[adjusted].params
    assert_allclose(curve["y"], expit(beta0 + beta1 * curve["x"]), atol=1e-8)
    assert "With sunshine held still, the true odds ratio is" in screen["note"]


def test_as_it_opens_adjusting_removes_a_clear_link():
    screen = Screen("scenario=confounder")
    assert "times the odds" in screen["note"]
    assert "cannot tell" in screen.send("adjusted", True)["sentence"]


@pytest.mark.parametrize(
    ("beta0", "beta1", "strength"), [(0, 0, 0.7), (-2, 1, 1), (1, -1.5, 0.5), (-4, 3, 0.7)]
)
def test_crude_estimates_centre_where_the_view_says(beta0, beta1, strength):
    query = f"beta0={beta0}&beta1={beta1}&confounding={strength}"
    screen = Screen(f"scenario=confounder&{query}&n=1000&view=sampling&draws=200").finish()
    limit = crude_limit(beta0, beta1, strength)[1]
    assert screen["note"].startswith("Without adjusting for sunshine, estimates centre near")
    assert float(screen["note"].split()[-1][:-1].replace("−", "-")) == pytest.approx(
        limit, abs=0.01
    )
    assert float(screen["median"].replace("−", "-")) == pytest.approx(limit, rel=0.04)
    assert_shows(screen["sentence"], ..., ..., ..., ..., beta1)


def test_only_adjusted_intervals_catch_the_truth():
    crude, adjusted = (
        Screen(f"scenario=confounder&adjusted={adjusted}&view=sampling&draws=2000").finish()
        for adjusted in (0, 1)
    )
    assert float(crude["coverage"].rstrip("%")) < 5
    assert float(adjusted["coverage"].rstrip("%")) == pytest.approx(95, abs=1.5)


@pytest.mark.parametrize("adjusted", [0, 1])
def test_fresh_rows_are_scored_with_their_own_sunshine(adjusted):
    screen = Screen(f"scenario=confounder&beta1=1&adjusted={adjusted}&view=calibration")
    x, y, sun, *_ = screen.sample.population.fresh()
    rows = np.column_stack([np.ones(len(x)), x, sun])
    fitted = crude_and_adjusted(screen.sample)[adjusted].predict(rows[:, : 2 + adjusted])
    assert_shows(screen["fresh_fit_brier"], brier_score_loss(y, fitted))
    assert_shows(screen["fresh_truth_brier"], brier_score_loss(y, expit(rows @ [0, 1, 1.4])))


def test_the_fitting_view_says_why_its_top_is_not_the_truth():
    screen = Screen("scenario=confounder&view=fitting")
    assert "ignore sunshine" in screen["note"]
    assert "sunshine" not in screen.send("confounding", 0)["note"]
