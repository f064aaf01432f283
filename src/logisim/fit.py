"""Iteratively reweighted least squares (IRLS): Newton's method on the logistic likelihood.

With log-odds eta = Xβ, chances mu = σ(eta) and weights w = mu(1 − mu):

    log-likelihood   ℓ = Σ y log mu + (1 − y) log(1 − mu)
    score            U = Xᵀ(y − mu)       its slope
    information      I = XᵀWX             its curvature
    one step         β ← β + I⁻¹U

The step equals a least-squares fit of eta + (y − mu)/w on X with weights w, hence the name
(Nelder and Wedderburn 1972).

Any array may have leading batch axes, to climb many likelihoods, or from many starts, at once.
The columns are expected on the common scale that `design.py` gives them.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from logisim.stats.interruption import checkpoint
from logisim.stats.logistic import Bools, Floats

BLOCK_ROWS, BLOCK_CELLS = 8192, 50_000  # a block's scratch arrays stay in the processor's cache
MANY_TERMS = 24  # from here on it pays to work out only one half of the symmetric information
MAX_STEPS = 500
MAX_HALVINGS = 60
# Steps are measured against 1 + |β|, coefficient by coefficient.
LONGEST_STEP = 16.0  # where the likelihood is nearly straight, Newton's step has no bound
SETTLED_STEP = 3e-8  # the error after a step is about its square
NOISY_STEP = 1e-5  # a step this small that has stopped shrinking is rounding error
LOWEST_MARGIN = -300.0  # keeps exp() finite; below it the log-likelihood is a straight line


class Point(NamedTuple):
    """A set of coefficients, with the height, slope and curvature of the likelihood there."""

    coef: Floats  # (..., terms)
    loglik: Floats  # (...)
    score: Floats  # (..., terms)
    information: Floats  # (..., terms, terms)


class Iterate(NamedTuple):
    """Where the climb stands, and the full Newton step from there."""

    point: Point
    step: Floats
    settled: Bools

    @property
    def estimate(self) -> Floats:
        """The last step is too small to change the likelihood, but doubles the right digits."""
        return self.point.coef + self.step * self.settled[..., None]


Objective = Callable[[Floats], Point]
Height = Callable[[Floats], Floats]  # an objective without its slope and curvature


class Likelihood:
    """The log-likelihood of yes/no outcomes, as a function of the coefficients.

    `x` is (..., terms, rows), its column of ones included. `y` is (..., rows), and so are any
    `weights`, which count each row so many times.
    """

    def __init__(self, x: Floats, y: Bools, weights: Floats | None = None) -> None:
        self.x = x
        self.sign = np.multiply(y, 2.0) - 1.0
        self.weights = weights

    def __call__(self, coef: Floats) -> Point:
        checkpoint()
        first, *others = self.blocks()
        loglik, score, information = self._sums(coef, first)
        for rows in others:
            more = self._sums(coef, rows)
            loglik, score, information = loglik + more[0], score + more[1], information + more[2]
        return Point(coef, loglik, score, information)

    def blocks(self) -> list[slice]:
        return blocks(*self.x.shape[-2:])

    def log_odds(self, coef: Floats, rows: slice = slice(None)) -> Floats:
        eta: Floats = (coef[..., None, :] @ self.x[..., rows])[..., 0, :]
        return eta

    def counted(self, values: Floats, rows: slice = slice(None)) -> Floats:
        """Each row's value, times the individuals that it stands for."""
        return values if self.weights is None else values * self.weights[..., rows]

    def _sums(self, coef: Floats, rows: slice) -> tuple[Floats, Floats, Floats]:
        x, sign = self.x[..., rows], self.sign[..., rows]
        # Working with the log-odds of what happened never subtracts a chance from 1,
        # so a chance of 1 − 1e-30 keeps all its digits.
        margin = sign * self.log_odds(coef, rows)
        beyond: Floats | None = None
        if margin.min() < LOWEST_MARGIN:
            beyond = np.minimum(margin - LOWEST_MARGIN, 0.0)
            margin = np.maximum(margin, LOWEST_MARGIN)
        odds_against = np.exp(-margin)
        hit = 1.0 / (1.0 + odds_against)  # the chance given to what happened
        miss = self.counted(odds_against * hit, rows)  # |y − mu|
        loglik = self.counted(np.log(hit) if beyond is None else np.log(hit) + beyond, rows)
        w = miss * hit
        score = (x @ (sign * miss)[..., None])[..., 0]
        if x.shape[-2] < MANY_TERMS:
            return loglik.sum(axis=-1), score, (x * w[..., None, :]) @ x.mT
        rooted = x * np.sqrt(w)[..., None, :]
        return loglik.sum(axis=-1), score, rooted @ rooted.mT


def blocks(terms: int, rows: int) -> list[slice]:
    size = min(max(BLOCK_CELLS // terms, 512), BLOCK_ROWS)
    return [slice(row, row + size) for row in range(0, rows, size)]


def irls(objective: Objective, start: Floats) -> Iterate:
    """Climb from `start` to the maximum. `settled` says whether it was reached."""
    *_, last = irls_steps(objective, start)
    return last


def irls_steps(
    objective: Objective, start: Floats, height: Height | None = None
) -> Iterator[Iterate]:
    """The climb, one iterate at a time, beginning with `start`.

    Where the objective is costly, its `height` alone is enough to try a step with.
    """
    here = objective(start)
    settled = np.zeros(here.loglik.shape, dtype=bool)
    last_size: Floats | float = np.inf
    for _ in range(MAX_STEPS):
        step = solve(here.information, here.score)
        size = (np.abs(step) / (1.0 + np.abs(here.coef))).max(axis=-1)
        settled = settled | (size < SETTLED_STEP) | ((size < NOISY_STEP) & (size >= last_size))
        yield Iterate(here, step, settled)
        if settled.all():
            return
        share = ~settled * (LONGEST_STEP / np.maximum(size, LONGEST_STEP))
        higher = _halve_until_uphill(objective, here, step * share[..., None], height)
        if higher is None:
            return
        here, last_size = higher, size


def solve(information: Floats, vector: Floats) -> Floats:
    """I⁻¹v, finite even where the likelihood has no curvature left in some direction."""
    inflation, floor = _diagonal_nudge(vector.shape[-1])
    try:
        solution = np.linalg.solve(information * inflation + floor, vector[..., None])
    except np.linalg.LinAlgError:  # rounding swallowed the nudge
        solution = np.linalg.pinv(information, hermitian=True) @ vector[..., None]
    return np.asarray(solution[..., 0], np.float64)


def _halve_until_uphill(
    objective: Objective, here: Point, step: Floats, height: Height | None
) -> Point | None:
    """A full Newton step can overshoot and run away; a short enough one always climbs."""
    lowest = here.loglik - (1e-6 + 1e-11 * np.abs(here.loglik))  # leaves room for rounding
    for _ in range(MAX_HALVINGS):
        coef = here.coef + step
        if height is None:
            there = objective(coef)
            if (uphill := there.loglik >= lowest).all():
                return there
        elif (uphill := height(coef) >= lowest).all():
            return objective(coef)
        step = np.where(uphill[..., None], step, step / 2)
    return None


@cache
def _diagonal_nudge(terms: int) -> tuple[Floats, Floats]:
    return 1.0 + 1e-15 * np.eye(terms), 1e-200 * np.eye(terms)
