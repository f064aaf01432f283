import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from stats.oracles import draw, exact_fit, with_ones

from logisim import fit_logistic


def assert_exact(x, y):
    fit = fit_logistic(x, y)
    assert fit.status == "ok"
    coef, se = exact_fit(x, y, fit.coef)
    assert (np.abs(fit.coef - coef) <= 1e-6 * np.maximum(np.abs(coef), se / 10)).all()
    assert_allclose(fit.se, se, rtol=1e-6)
    low, high = fit.profile_ci.T
    assert ((low < coef) & (coef < high)).all()


def test_challenger():
    """Dalal, Fowlkes & Hoadley (1989)."""
    damaged = [53, 57, 58, 63, 70, 70, 75]
    sound = [66, 67, 67, 67, 68, 69, 70, 70, 72, 73, 75, 76, 76, 78, 79, 81]
    intercept, slope = fit_logistic(damaged + sound, [1] * 7 + [0] * 16).coef
    assert (round(intercept, 3), round(slope, 4)) == (15.043, -0.2322)


def test_beetles():
    """Bliss (1935)."""
    doses = [1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839]
    counts = [6, 13, 18, 28, 52, 53, 61, 60, 53, 47, 44, 28, 11, 6, 1, 0]
    fit = fit_logistic(np.repeat(doses * 2, counts), np.repeat([1] * 8 + [0] * 8, counts))
    assert fit.coef.round(3).tolist() == [-60.717, 34.270]


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(st.integers(0, 10_000), st.integers(1, 4))
def test_agrees_with_statsmodels(seed, predictors):
    x, y = draw(seed, 120, predictors)
    fit, want = fit_logistic(x, y), sm.Logit(y * 1.0, with_ones(x)).fit(disp=False)
    assert_allclose(fit.coef, want.params, atol=1e-9)
    assert_allclose(fit.se, want.bse, rtol=1e-6)
    assert_allclose(fit.wald_ci, want.conf_int(), atol=1e-6)
    assert_allclose(fit.predict(x), want.predict())
    assert_allclose([fit.loglik, fit.aic], [want.llf, want.aic])
    assert_allclose(fit.mcfadden, want.prsquared, rtol=1e-6)
    assert_allclose(fit.likelihood_ratio, [want.llr, predictors, want.llr_pvalue], rtol=1e-5)
    cox_snell, most = -np.expm1(np.array([-want.llr, 2 * want.llnull]) / len(y))
    assert_allclose(fit.nagelkerke, cox_snell / most, rtol=1e-6)


@pytest.mark.parametrize("predictors", [1, 3])
def test_band(predictors):
    x, y = draw(0, 100, predictors)
    x, new = x + 2000, draw(1, 7, predictors)[0] * 2 + 2000
    model = sm.GLM(y * 1.0, with_ones(x - 2000), sm.families.Binomial()).fit(tol=1e-13)
    want = model.get_prediction(with_ones(new - 2000)).conf_int()
    assert_allclose(fit_logistic(x, y).band(new), want, rtol=1e-6)


@pytest.mark.parametrize(("n", "predictors"), [(15, 1), (60, 3)])
def test_the_deviance_rises_by_the_critical_value_at_each_profile_limit(n, predictors):
    x, y = draw(5, n, predictors)
    fit, rows = fit_logistic(x + 3, y), with_ones(x + 3)
    for term, limits in enumerate(fit.profile_ci):
        assert limits[0] < fit.coef[term] < limits[1]
        for limit in limits:
            others, offset = np.delete(rows, term, axis=1), limit * rows[:, term]
            held = sm.GLM(y * 1.0, others, sm.families.Binomial(), offset=offset).fit(tol=1e-12)
            assert_allclose(held.deviance - fit.deviance, stats.chi2.ppf(0.95, 1), rtol=1e-6)


@pytest.mark.parametrize(
    ("scale", "shift"), [(1e-12, 0), (1e12, 5e12), (10, 2000), (1e3, 1.7e9), (1e4, 1.7e12)]
)
def test_any_units(scale, shift):
    x, y = draw(6, 30)
    assert_exact(x * scale + shift, y)


@pytest.mark.parametrize("predictors", [1, 2])
@pytest.mark.parametrize("outlier", [1e3, -1e6, 1e12, -1e12])
def test_a_far_outlier(outlier, predictors):
    x, y = draw(7, 30, predictors)
    x[0, 0] = outlier
    assert_exact(x, y)


def test_nearly_collinear_predictors():
    x, y = draw(8, 40, 2)
    assert_exact(np.column_stack([x[:, 0], (x[:, 0] + 1e-6 * x[:, 1]).round(8)]), y)


def test_where_full_newton_steps_run_away():
    counts = [1, 2, 1, 59, 2, 1, 1]
    assert_exact(
        np.repeat([-836.0, -1.0, 0.0, 0.0, 1.0, 4.0, 4.0], counts),
        np.repeat([0, 0, 1, 0, 0, 1, 0], counts),
    )


@pytest.mark.parametrize("crossing", [1e-2, 1e-6, 1e-9])
def test_standard_errors_when_one_pair_barely_crosses(crossing):
    x = np.array([-9, -7, -4, -3, -2, -1, 2.9999, 3, round(3 - crossing, 9), 3.0001, 5])
    assert_exact(x, np.arange(11) >= 8)
