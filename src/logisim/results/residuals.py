"""Binned residuals (Gelman and Hill 2007): where along a predictor the fit is off."""

import math
from typing import NamedTuple

import numpy as np

from logisim.data.tables.table import Predictor
from logisim.results.analysis import Analysis
from logisim.stats.inference import Z_95
from logisim.stats.logistic import Bools, Floats, sigmoid

MAX_BINS = 20


class BinnedResiduals(NamedTuple):
    predictor: Predictor
    places: Floats  # each bin's mean of the predictor, or its level's place
    residuals: Floats  # its share of yeses, less the fit's mean chance
    reach: Floats  # how far from 0 luck would put that 95 times in 100, if the fit were the truth

    @property
    def beyond_luck(self) -> Bools:
        return np.abs(self.residuals) > self.reach

    @property
    def are_zero(self) -> bool:
        """As when the model has a coefficient for each bin."""
        return bool(np.abs(self.residuals).max() < 1e-9)


def binned_residuals(analysis: Analysis, predictor: Predictor) -> BinnedResiduals | None:
    """About √n bins of about equal size. Ties stay together, and each level has its own bin."""
    if analysis.fitted is None:
        return None
    sample, log_odds = analysis.sample, analysis.fitted.scored.log_odds
    values = sample.values_of(predictor)
    weights = np.ones(len(values)) if sample.weights is None else sample.weights
    distinct, bins = np.unique(values, return_inverse=True)
    count = min(math.isqrt(sample.n), MAX_BINS)
    if not predictor.levels and len(distinct) > count:
        tied = np.bincount(bins, weights)
        middles = (tied.cumsum() - tied / 2) / sample.n
        bins = np.unique((middles * count).astype(np.intp), return_inverse=True)[1][bins]
    sizes, chances = np.bincount(bins, weights), sigmoid(log_odds)

    def means(of: Floats) -> Floats:
        return np.asarray(np.bincount(bins, weights * of) / sizes, dtype=np.float64)

    reach = Z_95 * np.sqrt(means(chances * sigmoid(-log_odds)) / sizes)
    return BinnedResiduals(predictor, means(values), means(sample.y - chances), reach)
