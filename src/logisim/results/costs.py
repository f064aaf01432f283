"""What mistakes cost at each threshold, for each row on average."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logisim.stats.logistic import Floats, sigmoid
from logisim.stats.metrics import Ranking


class MistakeCosts(NamedTuple):
    false_alarm: float
    miss: float

    @property
    def best_threshold(self) -> float:
        """For calibrated chances (Elkan 2001), to four significant digits."""
        exact = self.false_alarm / (self.false_alarm + self.miss)
        return round(exact, 3 - int(np.floor(np.log10(min(exact, 1 - exact)))))


class CostCurves:
    def __init__(self, ranking: Ranking, prices: MistakeCosts) -> None:
        self._ranking, self.prices = ranking, prices
        called = ranking.tp + ranking.fp
        self._n = int(called[-1])
        # The yeses that the fit expects among those called, in place of those that happened.
        self._expected_tp = np.append(0.0, np.cumsum(np.diff(called) * sigmoid(ranking.cuts)))

    def observed(self, thresholds: ArrayLike) -> Floats:
        return self._cost(self._ranking.tp, thresholds)

    def expected(self, thresholds: ArrayLike) -> Floats:
        """If the fitted chances are right, for rows with this sample's values of x."""
        return self._cost(self._expected_tp, thresholds)

    def _cost(self, yeses: np.ndarray, thresholds: ArrayLike) -> Floats:
        entry = self._ranking.position(thresholds)
        false_alarms = self._ranking.tp[entry] + self._ranking.fp[entry] - yeses[entry]
        misses = yeses[-1] - yeses[entry]
        cost: Floats = (
            self.prices.false_alarm * false_alarms + self.prices.miss * misses
        ) / self._n
        return np.maximum(cost, 0.0)
