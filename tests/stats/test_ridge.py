import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression
from stats.oracles import draw

from logisim import DataError, fit_logistic


def tables():
    x, y = draw(0, 80, 3)
    yield pytest.param(x[:, :1], y, "ok", id="one")
    yield pytest.param(x * [0.01, 1, 100] + [0, 50, 0], y, "ok", id="units")
    yield pytest.param(x, x.sum(axis=1) > 0.005, "complete_separation", id="separated")
    yield pytest.param(np.column_stack([x, x[:, 0]]), y, "ok", id="copied")
    yield pytest.param(*draw(1, 12, 27), "complete_separation", id="wide")


@pytest.mark.parametrize("ridge", [0.001, 0.5, 300])
@pytest.mark.parametrize("counted", [False, True])
@pytest.mark.parametrize(("x", "y", "status"), list(tables()))
def test_agrees_with_scikit_learn(x, y, status, counted, ridge):
    weights = 1 + np.arange(len(y)) % 4 if counted else None
    fit = fit_logistic(x, y, ridge=ridge, weights=weights)
    theirs = LogisticRegression(alpha=ridge, solver="newton-cholesky", tol=1e-12)
    theirs.fit(x, y, sample_weight=weights)
    assert_allclose(fit.coef, [*theirs.intercept_, *theirs.coef_[0]], rtol=1e-6, atol=1e-9)
    assert_allclose(fit.predict(x), theirs.predict_proba(x)[:, 1], rtol=1e-5)
    assert fit.status == status


def test_has_no_ordinary_inference():
    x, y = draw(0)
    fit = fit_logistic(x, y, ridge=2)
    for name in ("se", "z", "p", "wald_ci", "profile_ci", "aic", "likelihood_ratio", "df_residual"):
        assert getattr(fit, name) is None, name
    assert fit.loglik == pytest.approx(np.log(np.abs(~y - fit.predict(x))).sum())
    assert "ridge 2" in repr(fit) and "interval" not in repr(fit)
    with pytest.raises(DataError, match="ridge"):
        fit.band(x)


@pytest.mark.parametrize(("method", "ridge"), [("ml", -1), ("ml", np.nan), ("firth", 1)])
def test_a_penalty_that_means_nothing_is_refused(method, ridge):
    with pytest.raises(ValueError, match="ridge"):
        fit_logistic(*draw(0), method, ridge=ridge)


@pytest.mark.parametrize("seed", [560, 1238])
def test_rows_too_few_for_an_unpenalised_step(seed):
    rng = np.random.default_rng(seed)
    a, b = rng.uniform(-3, 3, size=(10, 2)).T
    x = np.column_stack([a**i * b ** (k - i) for k in range(1, 7) for i in range(k + 1)])
    x, y = x / x.std(axis=0), rng.random(10) < 0.3
    theirs = LogisticRegression(alpha=1, solver="newton-cholesky", tol=1e-12).fit(x, y)
    assert_allclose(fit_logistic(x, y, ridge=1).coef[1:], theirs.coef_[0], atol=1e-9)
