"""The page's fit. Its ridge penalty is on standardised terms, so that units make no difference."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logisim.stats.logistic import Bools, Floats
from logisim.stats.regression import Fit, fit_logistic

LEAST_RIDGE = 0.0001  # enough for a fit to exist, and too little to tame it


def centres_and_spreads(x: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation, as scikit-learn's `StandardScaler` has them."""
    centres = np.average(x, axis=0, weights=weights)
    spreads = np.sqrt(np.average((x - centres) ** 2, axis=0, weights=weights))
    return centres, np.where(np.ptp(x, axis=0) > 0, spreads, 1.0)


def standardised_fit(
    x: Floats,
    y: Bools,
    *,
    names: Sequence[str] | None = None,
    weights: Floats | None = None,
    ridge: float = 0.0,
) -> Fit:
    """`fit_logistic` with the penalty ½·ridge·Σ(βⱼ·sdⱼ)². The result is in the units of `x`."""
    if not ridge:
        return fit_logistic(x, y, names=names, weights=weights)
    _, spreads = centres_and_spreads(x, weights)
    fit = fit_logistic(x / spreads, y, names=names, weights=weights, ridge=ridge)
    assert fit.estimate is not None and fit.coef is not None
    scaled, units = fit.estimate.design, np.append(1.0, spreads)
    design = replace(
        scaled, centre=scaled.centre * spreads, units=scaled.units * units, decimals={}
    )
    return replace(fit, coef=fit.coef / units, estimate=replace(fit.estimate, design=design))
