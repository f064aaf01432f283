"""The 2 × 2 table of a two-way predictor, and the three ways to compare its rows."""

import math
from typing import NamedTuple

import numpy as np

from logisim.data.sample import Sample
from logisim.stats.groups import Groups
from logisim.stats.inference import Z_95


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class TwoByTwo(NamedTuple):
    """The yeses and noes where x is 1, and then at the reference."""

    a: int
    b: int
    c: int
    d: int

    @property
    def log_odds_ratio(self) -> Estimate | None:
        """With Wald's limits, as the logistic fit gives them. None if a cell is empty."""
        if 0 in self:
            return None
        return _wald(math.log(self.a * self.d / (self.b * self.c)), sum(1 / cell for cell in self))

    @property
    def log_risk_ratio(self) -> Estimate | None:
        a, b, c, d = self
        if 0 in (a, c):
            return None
        variance = 1 / a - 1 / (a + b) + 1 / c - 1 / (c + d)
        return _wald(math.log(a / (a + b) / (c / (c + d))), variance)

    @property
    def risk_difference(self) -> Estimate:
        """With Newcombe's (1998) limits, made from Wilson's for each share."""
        sizes = np.array([self.a + self.b, self.c + self.d], dtype=np.float64)
        shares = np.array([self.a, self.c]) / sizes
        low, high = Groups(shares, shares, sizes).limits
        below, above, gap = shares - low, high - shares, float(shares[0] - shares[1])
        return Estimate(
            gap, gap - math.hypot(below[0], above[1]), gap + math.hypot(above[0], below[1])
        )


def two_by_two(sample: Sample) -> TwoByTwo:
    exposed = sample.x == 1
    return TwoByTwo(
        *(sample.count(x & y) for x in (exposed, ~exposed) for y in (sample.y, ~sample.y))
    )


def _wald(value: float, variance: float) -> Estimate:
    reach = Z_95 * math.sqrt(variance)
    return Estimate(value, value - reach, value + reach)
