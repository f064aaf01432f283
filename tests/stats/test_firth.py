import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats
from stats.oracles import draw, penalised_height, with_ones

from logisim import fit_logistic
from logisim.fit import Likelihood, irls
from logisim.stats.firth import Penalised


def polished(x, y, start):
    options = {"xatol": 1e-8, "fatol": 1e-11, "maxfev": 5000}
    return optimize.minimize(
        lambda coef: -penalised_height(x, y, coef), start, method="Nelder-Mead", options=options
    ).x


@pytest.fixture
def evaluations(monkeypatch):
    calls, evaluate = [], Penalised.__call__
    monkeypatch.setattr(Penalised, "__call__", lambda *args: calls.append(1) or evaluate(*args))
    return calls


@pytest.mark.parametrize("cells", [(7, 3, 0, 9), (5, 0, 0, 5), (4, 6, 8, 2)])
def test_adds_a_half_to_each_cell_of_a_two_by_two_table(cells):
    fit = fit_logistic(np.repeat([0, 0, 1, 1], cells), np.repeat([0, 1, 0, 1], cells), "firth")
    a, b, c, d = np.add(cells, 0.5)
    assert_allclose(fit.coef, np.log([b / a, a * d / (b * c)]))


def test_finds_the_higher_of_two_peaks():
    yes = [2.6, 2.9, -1.3, -0.1, 2.3, 5.7, 0.9, 3.6, 80]
    no = [-0.7, -3, -4.2, -0.6, -1, 1.9, -0.8, 0.9, -1.4, 2]
    x, y = np.array(yes + no), np.arange(19) < 9
    grid = np.mgrid[-2:2:0.05, -0.2:2:0.01].reshape(2, -1).T
    highest = polished(x, y, grid[penalised_height(x, y, grid).argmax()])
    assert polished(x, y, [0, 0.01])[1] < highest[1] / 5
    assert_allclose(fit_logistic(x, y, "firth").coef, highest, rtol=1e-5)


def test_limits_follow_the_penalised_likelihood():
    x, y = np.arange(10.0), np.arange(10) > 3
    fit = fit_logistic(x, y, "firth")
    assert (fit.se > 0).all() and fit.likelihood_ratio is None
    assert fit.profile_ci[1, 0] < fit.coef[1] < fit.profile_ci[1, 1]
    for slope in fit.profile_ci[1]:
        line = np.column_stack([np.linspace(-5, 5, 20_001) - 3.5 * slope, np.full(20_001, slope)])
        drop = penalised_height(x, y, fit.coef) - penalised_height(x, y, line).max()
        assert_allclose(2 * drop, stats.chi2.ppf(0.95, 1), rtol=1e-5)


@pytest.mark.parametrize("seed", range(6))
def test_a_start_lost_in_rounding_does_not_hold_up_the_rest(seed, evaluations):
    x, _ = draw(seed, 30, 2)
    plane = np.array([[-1.3, 1.3], [0.2, -0.2], [0.9, -0.9]])
    x = np.concatenate([x, plane - [0, 1e-6], plane + np.array([0, 1e-6])])
    y = x.sum(axis=1) > 0
    fit = fit_logistic(x, y, "firth")
    assert_allclose(fit.coef, polished(x, y, np.ones(3)), atol=1e-5)
    assert len(evaluations) < 1000


@pytest.mark.parametrize("seed", range(3))
def test_settles_where_the_penalty_is_noisy(seed, evaluations):
    x = np.random.default_rng(seed).normal(size=(20_000, 3)).round(4)
    y = x @ [1, 2, -1] > 0.00005
    fit = fit_logistic(x, y, "firth")
    around = fit.coef * np.array([[1], [0.99], [1.01]])
    assert penalised_height(x, y, around).argmax() == 0
    assert len(evaluations) < 100


def test_many_rare_categories_take_few_steps(evaluations):
    rng = np.random.default_rng(0)
    level = np.append(np.arange(40), rng.integers(0, 10, 600))
    x = np.column_stack([rng.normal(size=640), level[:, None] == np.arange(1, 40)])
    y = x[:, 0] + rng.logistic(size=640) > 0
    fit = fit_logistic(x, y, "firth")
    assert fit.status == "quasi_separation"
    assert len(evaluations) < 15
    nudges = 1e-5 * np.eye(41)
    slopes = penalised_height(x, y, fit.coef + nudges) - penalised_height(x, y, fit.coef - nudges)
    assert_allclose(slopes / 2e-5, 0, atol=1e-6)


def test_the_cheap_curvature_is_exact_when_every_row_is_paired(monkeypatch):
    x, y = draw(0, 50, 3)
    penalised = Penalised(Likelihood(with_ones(x).T, y, np.arange(1.0, 51)))
    coef = irls(penalised, np.zeros(4)).estimate  # away from a peak, its steps are also damped
    exact = penalised(coef)
    monkeypatch.setattr("logisim.stats.firth.FEW_TERMS", 0)
    assert_allclose(penalised(coef).information, exact.information)
