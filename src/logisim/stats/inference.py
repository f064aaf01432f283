"""Intervals and tests: how far the estimates can be trusted."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from logisim.errors import DataError
from logisim.fit import Objective, Point, irls, solve
from logisim.stats.logistic import Floats
from logisim.stats.special import chi_squared_tail

Z_95 = NormalDist().inv_cdf(0.975)


class LikelihoodRatioTest(NamedTuple):
    """A fitted model against one with fewer terms (Wilks 1938)."""

    statistic: float
    degrees_of_freedom: int
    p_value: float


def null_loglik(n: int, events: int) -> float:
    """The best log-likelihood without predictors."""
    return sum(count * math.log(count / n) for count in (events, n - events) if count)


def likelihood_ratio_test(loglik: float, smaller: float, df: int) -> LikelihoodRatioTest:
    statistic = max(2 * (loglik - smaller), 0.0)
    return LikelihoodRatioTest(statistic, df, chi_squared_tail(statistic, df))


def wald_limits(estimate: Floats, se: Floats) -> Floats:
    """Wald's 95 % limits, estimate ± 1.96 standard errors; low and high on a new last axis."""
    limits: Floats = estimate[..., None] + se[..., None] * np.array([-Z_95, Z_95])
    return limits


def profile_limits(objective: Objective, estimate: Floats, contrasts: Floats) -> Floats:
    """95 % limits that follow the likelihood's real shape, for each row of `contrasts`.

    At a limit, the best fit with contrast·coef held there has a deviance 1.96² above the lowest
    (Venzon and Moolgavkar 1988).
    """
    top = objective(estimate)
    return np.array(
        [
            [-_upper_limit(objective, top, -row), _upper_limit(objective, top, row)]
            for row in contrasts
        ]
    )


def _upper_limit(objective: Objective, top: Point, contrast: Floats) -> float:
    """Newton's method on the root of the rise in deviance, which is nearly a straight line."""
    inside, outside = top, math.inf
    peak = float(contrast @ top.coef)
    value = peak + Z_95 * math.sqrt(contrast @ solve(top.information, contrast))
    for attempt in range(200):
        best = _best_with(objective, contrast, value, inside)
        root = math.sqrt(max(2 * float(top.loglik - best.loglik), 0.0))
        if root < Z_95:
            inside = best
        else:
            outside = value
        direction = solve(best.information, contrast)
        descent = -float(direction @ best.score / (direction @ contrast))
        guess = value + (Z_95 - root) * root / descent if descent > 0 else math.inf
        if abs(root - Z_95) < 1e-6 and descent > 0:
            return guess
        low = float(contrast @ inside.coef)
        if outside - low <= 1e-12 * (value - peak) + 1e-15 * abs(value):
            return value
        high = min(outside, peak + 4 * (value - peak))
        # Newton's guesses can hop to and fro across the limit for ever; halving cannot.
        slow = attempt > 8 and attempt % 2 and outside < math.inf
        value = guess if low < guess < high and not slow else (low + high) / 2
    raise DataError("The profile-likelihood limits could not be found for these data.")


def _best_with(objective: Objective, contrast: Floats, value: float, near: Point) -> Point:
    """The highest point with contrast·coef = value, found by eliminating one coefficient."""
    pivot = int(np.argmax(np.abs(contrast)))
    free = np.arange(len(contrast)) != pivot
    basis = np.eye(len(contrast))[free]
    basis[:, pivot] = -contrast[free] / contrast[pivot]
    origin = ~free * value / contrast[pivot]
    visited = [near]

    def restricted(coef: Floats) -> Point:
        full = objective(origin + coef @ basis)
        visited.append(full)
        return Point(coef, full.loglik, basis @ full.score, basis @ full.information @ basis.T)

    crest = solve(near.information, contrast)
    irls(
        restricted, (near.coef + crest * (value - contrast @ near.coef) / (contrast @ crest))[free]
    )
    return visited[-1]
