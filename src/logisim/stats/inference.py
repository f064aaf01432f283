"""Intervals and tests: how far the estimates can be trusted."""

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from logisim.errors import DataError
from logisim.fit import Likelihood, Objective, Point, irls, solve
from logisim.stats.logistic import Floats
from logisim.stats.special import chi_squared_tail

Z_95 = NormalDist().inv_cdf(0.975)
MAX_JUMPS = 8
CLOSE_ENOUGH = 3e-8  # in log-likelihood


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


def profile_limits(objective: Objective, top: Point, contrasts: Floats) -> Floats:
    """95 % limits that follow the likelihood's real shape, for each row of `contrasts`.

    At a limit, the best fit with contrast·coef held there has a deviance 1.96² above the lowest
    (Venzon and Moolgavkar 1988).
    """
    return np.array(
        [
            [-_upper_limit(objective, top, -row), _upper_limit(objective, top, row)]
            for row in contrasts
        ]
    )


def loglik_without(likelihood: Objective, top: Point, contrasts: Floats) -> float | None:
    """The highest log-likelihood with contrasts·coef = 0, if a few jumps from `top` find it."""

    def jump(here: Point) -> tuple[Floats, float]:
        peak, height = _peak(here)
        crests = solve(here.information, contrasts)
        pull = solve(crests @ contrasts.T, contrasts @ peak)
        return peak - pull @ crests, height - float(pull @ contrasts @ peak) / 2

    return _by_jumps(likelihood, top, jump)


def _upper_limit(objective: Objective, top: Point, contrast: Floats) -> float:
    def jump(here: Point) -> tuple[Floats, float]:
        peak, height = _peak(here)
        crest, room = solve(here.information, contrast), 2 * (height - top.loglik) + Z_95**2
        coef = peak + crest * np.sqrt(room / (contrast @ crest))
        return coef, float(contrast @ coef)

    # A penalised likelihood may have several peaks, which jumps could pass between.
    limit = _by_jumps(objective, top, jump) if isinstance(objective, Likelihood) else None
    return _bracketed_limit(objective, top, contrast) if limit is None else limit


@np.errstate(all="ignore")  # a jump that goes astray is given up
def _by_jumps(
    likelihood: Objective, here: Point, jump: Callable[[Point], tuple[Floats, float]]
) -> float | None:
    """`jump` solves a problem on the parabola that matches the likelihood at a point.

    It gives the coefficients there, and the answer. With many rows the likelihood is so nearly a
    parabola that one or two jumps are enough. None if they do not close in.
    """
    last_error = math.inf
    for _ in range(MAX_JUMPS):
        try:
            coef, answer = jump(here)
        except np.linalg.LinAlgError:
            return None
        step = coef - here.coef
        # No row's log-odds move by more than `reach`, which bounds the parabola's error.
        reach = float(np.abs(step).sum())
        error = float(step @ here.information @ step) * reach / 6
        if error < CLOSE_ENOUGH and reach < 0.1:
            return answer
        if not error < last_error:
            return None
        here, last_error = likelihood(coef), error
    return None


def _peak(here: Point) -> tuple[Floats, float]:
    """The top of the parabola that matches the likelihood here, and its height."""
    step = solve(here.information, here.score)
    return here.coef + step, float(here.loglik + step @ here.score / 2)


def _bracketed_limit(objective: Objective, top: Point, contrast: Floats) -> float:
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
