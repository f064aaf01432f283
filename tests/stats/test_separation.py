import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer
from stats.oracles import draw

from logisim import DataError, fit_logistic

COMPLETE, QUASI = "complete_separation", "quasi_separation"


@pytest.mark.parametrize(
    ("x", "status"), [([1, 2, 3, 4], COMPLETE), ([1, 2, 2, 4], QUASI), ([1, 2, 2 - 1e-9, 4], "ok")]
)
@pytest.mark.parametrize("y", [[0, 0, 1, 1], [1, 1, 0, 0]])
@pytest.mark.parametrize("method", ["ml", "firth"])
def test_one_predictor(x, y, method, status):
    assert fit_logistic(x, y, method).status == status


def test_nothing_is_estimated_under_separation():
    fit = fit_logistic([1, 2, 3, 4], [0, 0, 1, 1])
    for name in ("coef", "se", "wald_ci", "profile_ci", "loglik", "aic", "likelihood_ratio"):
        assert getattr(fit, name) is None
    with pytest.raises(DataError, match="firth"):
        fit.predict([1])


@settings(derandomize=True, database=None, deadline=None, max_examples=20)
@given(st.integers(0, 10_000), st.integers(2, 5))
def test_predictors_that_separate_together(seed, predictors):
    x, _ = draw(seed, 60, predictors)
    assert fit_logistic(x, x.sum(axis=1) > 0.005).status == COMPLETE


@pytest.mark.parametrize("shift", [0, 17.3, 2000, 1e6, 1.7e9])
def test_rows_on_a_plane_in_decimal_but_not_in_binary(shift):
    first, second = np.mgrid[-4:5, -4:5].reshape(2, -1)
    side = first + second
    y = np.where(side == 0, first % 2 == 0, side > 0)
    x = np.column_stack([first / 10, second / 1000 + shift]).round(3)
    assert fit_logistic(x, y).status == QUASI


@pytest.mark.parametrize("n", [60, 20_000])
def test_an_empty_cell(n):
    x, y = draw(0, n, 2)
    exposed = np.arange(n) < 3
    x, y = np.column_stack([x, exposed]), y | exposed
    assert fit_logistic(x, y).status == QUASI
    y[0] = False
    assert fit_logistic(x, y).status == "ok"


def test_a_thin_margin_among_thirty_predictors():
    assert fit_logistic(*load_breast_cancer(return_X_y=True)).status == COMPLETE
