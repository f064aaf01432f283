"""Fit many samples at once, through the same IRLS as one."""

from enum import IntEnum
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logisim.errors import DataError
from logisim.fit import Likelihood, irls_steps
from logisim.stats.logistic import Bools, Floats
from logisim.stats.regression import STEPS_BEFORE_DECIDING, fit_logistic
from logisim.stats.separation import overlap


class RefitStatus(IntEnum):
    FITTED = 0
    SEPARATED = 1
    ONE_OUTCOME = 2
    TOO_ALIKE = 3  # a predictor came out constant, or a copy of another


class Refits(NamedTuple):
    """One entry a sample. Estimates are NaN unless its fate is FITTED."""

    fate: NDArray[np.int_]
    coef: Floats  # (samples, terms)
    se: Floats

    def first(self, count: int) -> Refits:
        return Refits(self.fate[:count], self.coef[:count], self.se[:count])

    def followed_by(self, more: Refits) -> Refits:
        coef, se = np.vstack([self.coef, more.coef]), np.vstack([self.se, more.se])
        return Refits(np.append(self.fate, more.fate), coef, se)


def refit(x: Floats, y: Bools, start: Floats, weights: Floats | None = None) -> Refits:
    """`x` is (samples, predictors, rows). `start` is a guess at all their coefficients.

    A row of weight 0 must be a copy of one that has weight.
    """
    samples, predictors, rows = x.shape
    coef, se = np.full((2, samples, predictors + 1), np.nan)
    events = np.count_nonzero(y, axis=1)
    fate = np.where((events == 0) | (events == rows), RefitStatus.ONE_OUTCOME, RefitStatus.FITTED)
    if predictors == 1:
        touching = (fate == RefitStatus.FITTED) & (overlap(x[:, 0], y) <= 0)
        fate[touching] = np.where(
            np.ptp(x[touching, 0], axis=1), RefitStatus.SEPARATED, RefitStatus.TOO_ALIKE
        )

    together = np.flatnonzero(fate == RefitStatus.FITTED)
    if len(together):
        counts = None if weights is None else weights[together]
        coef[together], se[together] = _fit_together(x[together], y[together], start, counts)
    for sample in together[np.isnan(coef[together, 0])]:
        try:
            counts = None if weights is None else weights[sample]
            fit = fit_logistic(x[sample].T, y[sample], weights=counts)
        except DataError:
            fate[sample] = RefitStatus.TOO_ALIKE
            continue
        if fit.coef is None:
            fate[sample] = RefitStatus.SEPARATED
        else:
            coef[sample], se[sample] = fit.coef, fit.se
    return Refits(fate, coef, se)


def _fit_together(
    x: Floats, y: Bools, start: Floats, weights: Floats | None
) -> tuple[Floats, Floats]:
    """NaN for each sample whose estimate is not plain to see, and needs a fit of its own."""
    samples, predictors, rows = x.shape
    centre, units = x[0].mean(axis=1), np.ptp(x[0], axis=1)
    units[units == 0] = 1.0
    columns = np.ones((samples, predictors + 1, rows))
    np.subtract(x, centre[:, None], out=columns[:, 1:])
    columns[:, 1:] /= units[:, None]
    to_user = np.diag(np.append(1.0, 1 / units))
    to_user[0, 1:] = -centre / units

    starts = np.tile(np.linalg.solve(to_user, start), (samples, 1))
    *_, last = islice(irls_steps(Likelihood(columns, y, weights), starts), STEPS_BEFORE_DECIDING)
    lengths = np.sqrt(np.diagonal(last.point.information, axis1=1, axis2=2))[..., None] + 1e-100
    sizes, axes = np.linalg.eigh(last.point.information / lengths / lengths.mT)
    # Settling where the curvature is sound shows that the maximum exists: see separation.py.
    sound = (last.settled & (sizes[:, 0] > 1e-7) & (lengths.min(axis=(1, 2)) > 1e-7))[:, None]
    root = to_user @ (axes / lengths / np.sqrt(np.maximum(sizes, 1e-7))[:, None, :])
    coef, se = last.estimate @ to_user.T, np.linalg.norm(root, axis=2)
    return np.where(sound, coef, np.nan), np.where(sound, se, np.nan)
