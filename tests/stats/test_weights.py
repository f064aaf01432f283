"""Frequency weights give the numbers of the rows written out in full."""

import numpy as np
import pytest
from stats.oracles import draw

from logisim import DataError, fit_logistic
from logisim.results.analysis import Scored
from logisim.stats.groups import equal_groups


@pytest.mark.parametrize("method", ["ml", "firth"])
@pytest.mark.parametrize(("seed", "rows", "predictors"), [(0, 40, 1), (1, 40, 3), (2, 7, 2)])
def test_a_fit(method, seed, rows, predictors):
    x, y = draw(seed, rows, predictors)
    counts = np.random.default_rng(seed).integers(0, 9, rows)
    fit = fit_logistic(x, y, method, weights=counts)
    full = fit_logistic(x.repeat(counts, axis=0), y.repeat(counts), method)
    assert (fit.status, fit.n, fit.events) == (full.status, full.n, full.events)
    for name in ("coef", "se", "profile_ci", "loglik", "null_deviance", "nagelkerke", "aic"):
        assert getattr(fit, name) == pytest.approx(getattr(full, name)), name


def test_a_row_of_nobody_hides_no_separation():
    fit = fit_logistic([1, 2, 3, 4], [0, 1, 0, 1], weights=[5, 5, 0, 5])
    assert fit.status == "complete_separation"


def test_billions_in_four_rows():
    x, y, counts = [0, 0, 1, 1], np.array([True, False] * 2), np.array([1, 3, 3, 1]) * 1e10
    fit = fit_logistic(x, y, weights=counts)
    assert fit.coef == pytest.approx([-np.log(3), np.log(9)])
    assert fit.se[1] == pytest.approx(np.sqrt((1 / counts).sum()))
    assert fit.profile_ci == pytest.approx(fit.wald_ci)
    assert Scored(fit.log_odds(x), y, counts).ranking.auc == pytest.approx(0.75)


@pytest.mark.parametrize("seed", range(5))
def test_scores_and_groups(seed):
    x, y = draw(seed, 60)
    x, counts = x[:, 0].round(1), np.random.default_rng(seed).integers(0, 6, 60)
    short, full = Scored(x, y, counts.astype(float)), Scored(x.repeat(counts), y.repeat(counts))
    for name in ("cuts", "tp", "fp", "auc", "auc_ci", "has_ties"):
        assert getattr(short.ranking, name) == pytest.approx(getattr(full.ranking, name)), name
    assert (short.brier, short.loglik) == pytest.approx((full.brier, full.loglik))
    groups = np.array(equal_groups(x, y, short.weights))
    assert groups == pytest.approx(np.array(equal_groups(full.log_odds, full.y)))


@pytest.mark.parametrize("weights", [[1, 2], [1, -1, 1], [1, 0.5, 1], [1, np.nan, 1], [0, 0, 0]])
def test_what_is_no_count_is_refused(weights):
    with pytest.raises(DataError, match="weights"):
        fit_logistic([1, 2, 3], [0, 1, 0], weights=weights)
