"""The chance of a yes as a function of x. The truth and the fit are both one of these."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logisim.logistic import Floats, logit, sigmoid


@dataclass(frozen=True)
class Curve:
    """p = σ(β₀ + β₁x)."""

    beta0: float
    beta1: float

    def log_odds(self, x: ArrayLike) -> Floats:
        return self.beta0 + self.beta1 * np.asarray(x, dtype=np.float64)

    def chance(self, x: ArrayLike) -> Floats:
        return sigmoid(self.log_odds(x))

    def crossings(self, chance: float) -> list[float]:
        """Every x at which the curve passes through `chance`, from left to right."""
        if self.beta1 == 0 or not 0 < chance < 1:
            return []
        return [(float(logit(chance)) - self.beta0) / self.beta1]
