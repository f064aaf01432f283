"""Profile limits and term tests that start from the whole fit, against fits from scratch."""

import numpy as np
import pytest
from data.numeric_table import numeric_table
from scipy.optimize import minimize
from scipy.special import expit

from logisim import fit_logistic
from logisim.fit import Likelihood
from logisim.stats.model import Model
from logisim.stats.term_tests import term_tests


def sample(n, slope=1.0):
    rng = np.random.default_rng(3)
    x = rng.normal(size=(n, 3)) * [1, 1e3, 1] + [0, 2e4, 0]
    return x, rng.logistic(size=n) < slope * x[:, 0] + 0.1 * x[:, 2] - 1


def loglik(x, y, offset=0.0):
    """By a general optimiser, as statsmodels' IRLS runs away when the offset is large."""
    x, sign = np.linalg.qr(x)[0], 2.0 * y - 1

    def loss(coef):
        margin = sign * (x @ coef + offset)
        return np.logaddexp(0, -margin).sum(), -x.T @ (sign * expit(-margin))

    return -minimize(loss, -x.T @ (offset + 0 * sign), jac=True, tol=1e-9).fun


@pytest.mark.parametrize(("n", "slope"), [(25, 2), (300, 8), (3000, 1)])
def test_limits_and_tests(n, slope):
    x, y = sample(n, slope)
    fit, columns = fit_logistic(x, y), np.column_stack([np.ones(n), x])
    model = Model.additive(numeric_table(x, y, ["a", "b", "c"]).predictors)
    for term, test in enumerate(term_tests(fit, model, x.T, y).values(), start=1):
        rest = np.delete(columns, term, axis=1)
        assert test.statistic == pytest.approx(2 * (fit.loglik - loglik(rest, y)), abs=1e-6)
        for limit in fit.profile_ci[term]:
            rise = 2 * (fit.loglik - loglik(rest, y, limit * columns[:, term]))
            assert rise == pytest.approx(3.841459, abs=1e-5)


def test_a_limit_of_a_large_fit_takes_at_most_two_passes(monkeypatch):
    fit, passes, evaluate = fit_logistic(*sample(50_000)), [], Likelihood.__call__
    monkeypatch.setattr(Likelihood, "__call__", lambda *args: passes.append(1) or evaluate(*args))
    assert len(passes) == 0 and fit.profile_ci.size == 8
    assert len(passes) <= 1 + 2 * 8
