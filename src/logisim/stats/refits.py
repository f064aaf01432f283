"""Fit many samples at once, through the same IRLS as one."""

from enum import IntEnum
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logisim.errors import DataError
from logisim.fit import Likelihood, irls_steps
from logisim.stats.design import make_design
from logisim.stats.estimate import STEPS_BEFORE_DECIDING
from logisim.stats.logistic import Bools, Floats
from logisim.stats.regression import fit_logistic
from logisim.stats.separation import overlap
from logisim.stats.standardised import standardised_fit


class RefitStatus(IntEnum):
    FITTED = 0
    SEPARATED = 1
    ONE_OUTCOME = 2
    TOO_ALIKE = 3  # a predictor came out constant, or a copy of another


class Refits(NamedTuple):
    """One entry a sample. Estimates are NaN unless its status is FITTED."""

    status: NDArray[np.int_]
    coef: Floats  # (samples, terms)
    se: Floats

    def first(self, count: int) -> Refits:
        return Refits(self.status[:count], self.coef[:count], self.se[:count])

    def followed_by(self, more: Refits) -> Refits:
        coef, se = np.vstack([self.coef, more.coef]), np.vstack([self.se, more.se])
        return Refits(np.append(self.status, more.status), coef, se)


def refit(x: Floats, y: Bools, start: Floats, weights: Floats | None = None) -> Refits:
    """`x` is (samples, predictors, rows). `start` is a guess at all their coefficients.

    A row of weight 0 must be a copy of one that has weight.
    """
    samples, predictors, rows = x.shape
    coef, se = np.full((2, samples, predictors + 1), np.nan)
    events = np.count_nonzero(y, axis=1)
    status = np.where((events == 0) | (events == rows), RefitStatus.ONE_OUTCOME, RefitStatus.FITTED)
    if predictors == 1:
        touching = (status == RefitStatus.FITTED) & (overlap(x[:, 0], y) <= 0)
        status[touching] = np.where(
            np.ptp(x[touching, 0], axis=1), RefitStatus.SEPARATED, RefitStatus.TOO_ALIKE
        )

    together = np.flatnonzero(status == RefitStatus.FITTED)
    if len(together):
        counts = None if weights is None else weights[together]
        coef[together], se[together] = _fit_together(x[together], y[together], start, counts)
    for sample in together[np.isnan(coef[together, 0])]:
        try:
            counts = None if weights is None else weights[sample]
            fit = fit_logistic(x[sample].T, y[sample], weights=counts)
        except DataError:
            status[sample] = RefitStatus.TOO_ALIKE
            continue
        if fit.coef is None:
            status[sample] = RefitStatus.SEPARATED
        else:
            coef[sample], se[sample] = fit.coef, fit.se
    return Refits(status, coef, se)


def refit_penalised(x: Floats, y: Bools, ridge: float, weights: Floats | None = None) -> Refits:
    """As `refit`, one sample at a time. A penalised estimate has no standard error."""
    coef, se = np.full((2, len(x), x.shape[1] + 1), np.nan)
    status = np.where(y.all(axis=1) | ~y.any(axis=1), RefitStatus.ONE_OUTCOME, RefitStatus.FITTED)
    for sample in np.flatnonzero(status == RefitStatus.FITTED):
        try:
            counts = None if weights is None else weights[sample]
            coef[sample] = standardised_fit(
                x[sample].T, y[sample], weights=counts, ridge=ridge
            ).coef
        except DataError:
            status[sample] = RefitStatus.TOO_ALIKE
    return Refits(status, coef, se)


def _fit_together(
    x: Floats, y: Bools, start: Floats, weights: Floats | None
) -> tuple[Floats, Floats]:
    """NaN for each sample whose estimate is in doubt, and needs a fit of its own."""
    samples, predictors, rows = x.shape
    try:  # one scale serves them all
        design = make_design(x.swapaxes(0, 1).reshape(predictors, -1).T, [""] * predictors)
    except DataError:
        unknown = np.full((samples, predictors + 1), np.nan)
        return unknown, unknown
    columns, to_user = design.columns.reshape(-1, samples, rows).swapaxes(0, 1), design.to_user

    starts = np.tile(design.fitted_coef(start), (samples, 1))
    *_, last = islice(irls_steps(Likelihood(columns, y, weights), starts), STEPS_BEFORE_DECIDING)
    lengths = np.sqrt(np.diagonal(last.point.information, axis1=1, axis2=2))[..., None] + 1e-100
    sizes, axes = np.linalg.eigh(last.point.information / lengths / lengths.mT)
    # A climb that settles where the likelihood curves down in every direction has found a maximum.
    sound = (last.settled & (sizes[:, 0] > 1e-7) & (lengths.min(axis=(1, 2)) > 1e-7))[:, None]
    root = to_user @ (axes / lengths / np.sqrt(np.maximum(sizes, 1e-7))[:, None, :])
    coef, se = last.estimate @ to_user.T, np.linalg.norm(root, axis=2)
    return np.where(sound, coef, np.nan), np.where(sound, se, np.nan)
