"""Answers found without logisim, and data to try them on."""

import mpmath
import numpy as np
from scipy.special import expit


def draw(seed, n=80, predictors=1):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(n, predictors)).round(2)
    return x, rng.random(n) < expit(0.3 + x.sum(axis=1))


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


@mpmath.workdps(60)
def exact_fit(x, y, start):
    """Coefficients and standard errors by Newton's method, reading `x` as decimals.

    The likelihood has one stationary point, so the answer does not depend on `start`.
    """
    rows = mpmath.matrix([[mpmath.mpf(repr(v)) for v in row] for row in with_ones(x).tolist()])
    coef = mpmath.matrix(list(start))
    for _ in range(30):
        mu = [1 / (1 + mpmath.exp(-eta)) for eta in rows * coef]
        score = rows.T * mpmath.matrix([int(yes) - m for yes, m in zip(y, mu, strict=True)])
        covariance = (rows.T * mpmath.diag([m * (1 - m) for m in mu]) * rows) ** -1
        step = covariance * score
        coef += step
        if (step.T * score)[0] < 1e-30:
            se = [mpmath.sqrt(covariance[term, term]) for term in range(len(coef))]
            return np.array(list(coef), dtype=float), np.array(se, dtype=float)
    raise AssertionError("Newton's method did not converge from this start")


def penalised_height(x, y, coef):
    """ℓ + ½ log det I, for coefficients along the last axis."""
    rows = with_ones(x)
    eta = coef @ rows.T
    information = (rows.T * (expit(eta) * expit(-eta))[..., None, :]) @ rows
    loglik = -np.logaddexp(0, np.where(y, -eta, eta)).sum(axis=-1)
    return loglik + np.linalg.slogdet(information)[1] / 2


def pair_wins(scores, y):
    """A row for each yes and a column for each no: 1 where the yes is higher, ½ for a tie."""
    return (np.sign(scores[y][:, None] - scores[~y]) + 1) / 2
