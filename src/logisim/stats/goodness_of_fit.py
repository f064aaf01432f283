"""Whether the counts of yeses in groups of rows are those that the fit expects."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logisim.stats.groups import Groups
from logisim.stats.logistic import Bools, Floats, log_sigmoid
from logisim.stats.special import chi_squared_tail


class Batches(NamedTuple):
    """Grouped data: each row of the file counts the yeses and noes in one batch."""

    observed: Floats  # (2, batches): the yeses, then the noes
    log_expected: Floats  # the same, by the fit

    @classmethod
    def of(
        cls, batch: NDArray[np.intp], log_odds: Floats, y: Bools, weights: Floats | None
    ) -> Batches:
        """Rows with the same `batch` number came from one row of the file."""
        _, first, place = np.unique(batch, return_index=True, return_inverse=True)
        each = 1.0 if weights is None else weights
        observed = np.array([np.bincount(place, each * rows) for rows in (y, ~y)], dtype=float)
        log_chances = log_sigmoid([log_odds[first], -log_odds[first]])
        return cls(observed, np.log(observed.sum(axis=0)) + log_chances)

    @property
    def size(self) -> int:
        return int(self.observed.shape[1])

    @property
    def deviance(self) -> float:
        """Against a model that matches every batch exactly."""
        gaps = np.log(np.maximum(self.observed, 1)) - self.log_expected
        deviance = 2 * float((self.observed * gaps).sum())
        return deviance if deviance > 1e-13 * self.observed.sum() else 0.0

    @property
    def pearson(self) -> float:
        expected = np.exp(np.maximum(self.log_expected, -600))
        return float((np.square(self.observed - expected) / expected).sum())

    @property
    def log_orderings(self) -> float:
        """What the binomial coefficients add to the log-likelihood of the individuals."""
        return math.fsum(
            math.lgamma(yes + no + 1) - math.lgamma(yes + 1) - math.lgamma(no + 1)
            for yes, no in self.observed.T.tolist()
        )

    @property
    def small_counts(self) -> int:
        return small_counts(np.exp(self.log_expected))


class HosmerLemeshow(NamedTuple):
    statistic: float
    df: int
    p: float
    small_counts: int


def small_counts(expected: Floats) -> int:
    """Expected counts under 5. The more there are, the rougher a χ² test is (Cochran 1954)."""
    return int(np.count_nonzero(expected < 5))


def hosmer_lemeshow(groups: Groups) -> HosmerLemeshow | None:
    """Pearson's χ² over groups of the fit's own chances (Hosmer and Lemeshow 1980).

    It has two degrees of freedom fewer than groups, so None for fewer than three.
    """
    if (df := len(groups.sizes) - 2) < 1:
        return None
    variances = np.maximum(groups.means * (1 - groups.means), 1e-16)
    statistic = float(groups.sizes @ (np.square(groups.shares - groups.means) / variances))
    small = small_counts(groups.sizes * np.array([groups.means, 1 - groups.means]))
    return HosmerLemeshow(statistic, df, chi_squared_tail(statistic, df), small)
