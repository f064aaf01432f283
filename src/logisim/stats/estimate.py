"""Decide whether an estimate exists, and climb to it."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np

from logisim.errors import DataError
from logisim.fit import Iterate, Likelihood, Objective, Point, irls, irls_steps, solve
from logisim.stats import separation
from logisim.stats.design import Design
from logisim.stats.firth import Penalised, highest_maximum
from logisim.stats.logistic import Bools, Floats, sigmoid
from logisim.stats.ridge import RidgePenalised
from logisim.stats.separation import Status

Method = Literal["ml", "firth"]
STEPS_BEFORE_DECIDING = 25  # an ordinary fit has long settled by then


@dataclass(frozen=True, eq=False)
class Estimate:
    """The maximum that was found, on the design's scale."""

    design: Design
    objective: Objective
    coef: Floats
    loglik: float  # without any penalty
    root: Floats | None  # R, with RᵀR the covariance; a ridge estimate has none

    @cached_property
    def top(self) -> Point:
        return self.objective(self.coef)

    def se_of(self, combinations: Floats) -> Floats:
        """The standard error of each column of `combinations` times the coefficients."""
        if self.root is None:
            raise DataError("Ordinary standard errors and intervals do not hold for a ridge fit.")
        se: Floats = np.sqrt(np.square(self.root @ combinations).sum(axis=0))
        return se


def find_estimate(
    design: Design, x: Floats, y: Bools, weights: Floats | None, method: Method, ridge: float
) -> tuple[Status, Estimate | None]:
    """`x` is what `design` was made of. Only maximum likelihood can be without an estimate."""
    likelihood, several = Likelihood(design.columns, y, weights), x.shape[1] > 1
    # Firth's starts are taken from the path, so it has to begin with a flat curve.
    start = np.zeros(len(design.columns))
    if method == "ml" and weights is None and not ridge:
        start = _first_guess(design, y)
    steps = irls_steps(likelihood, start)
    path = list(islice(steps, STEPS_BEFORE_DECIDING)) if several or method == "firth" else []
    if several:
        status = separation.status_of_several_predictors(likelihood, path[-1])
    else:
        status = separation.status_of_one_predictor(x[:, 0], y)

    if ridge:
        ridged = RidgePenalised(likelihood, design, ridge)
        coef = _settled(irls(ridged, start))
        return status, Estimate(design, ridged, coef, float(likelihood(coef).loglik), None)
    if status is Status.OK:
        path += steps
    elif method == "ml":
        return status, None
    objective: Objective = likelihood
    if method == "firth":
        objective = penalised = Penalised(likelihood)
        coef = _settled(highest_maximum(penalised, [iterate.point.coef for iterate in path]))
        point = likelihood(coef)
    else:
        coef, point = _settled(path[-1]), path[-1].point
    root = np.asarray(np.linalg.inv(_information_root(likelihood, coef, point.information)), float)
    return status, Estimate(design, objective, coef, float(point.loglik), root)


def _first_guess(design: Design, y: Bools) -> Floats:
    """Fisher's (1936) discriminant: a stretched straight-line fit. It saves two or three steps."""
    n, events, totals = len(y), int(np.count_nonzero(y)), design.columns @ y.astype(np.float64)
    line = solve(design.products, totals)
    stretch = n / max(events - float(totals @ line), 0.2 * events * (n - events) / n)
    shift = math.log(events / (n - events)) + (n / events - n / (n - events) - stretch) / 2
    return stretch * line + shift * design.ones


def _settled(top: Iterate) -> Floats:
    if not top.settled:
        raise DataError(
            "The fit did not settle: the outcomes are so nearly separated that the estimate is "
            "lost in rounding error. Firth's method may still give one."
        )
    return top.estimate


def _information_root(plain: Likelihood, coef: Floats, information: Floats) -> Floats:
    """The triangle L with LLᵀ = I."""
    with suppress(np.linalg.LinAlgError):
        root = np.asarray(np.linalg.cholesky(information), np.float64)
        if (root.diagonal() ** 2 / information.diagonal()).min() > 1e-5:
            return root
    # Near separation, forming XᵀWX loses digits that the weighted rows still hold.
    eta = plain.log_odds(coef)
    weighted = plain.x * np.sqrt(plain.counted(sigmoid(eta) * sigmoid(-eta)))
    return np.asarray(np.linalg.qr(weighted.T, mode="r"), np.float64).T
