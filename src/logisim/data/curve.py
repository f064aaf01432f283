"""The chance of a yes as a function of x. The truth and the fit are both one of these."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logisim.stats.logistic import Floats, logit, sigmoid


@dataclass(frozen=True)
class Curve:
    """p = ceiling × σ(β₀ + β₁x + β₂x² + …)."""

    beta0: float
    beta1: float
    beta2: float = 0.0
    ceiling: float = 1.0
    higher: tuple[float, ...] = ()  # the coefficients of x³, x⁴, …

    @property
    def coefficients(self) -> tuple[float, ...]:
        return self.beta0, self.beta1, self.beta2, *self.higher

    @property
    def is_line(self) -> bool:
        """Whether its log-odds are a straight line, so that it has one odds ratio."""
        return self.beta2 == 0 and self.ceiling == 1 and not self.higher

    @property
    def is_flat(self) -> bool:
        """Then even a curve with a ceiling is one that a logistic line can match."""
        return self.beta1 == self.beta2 == 0 and not self.higher

    def weighted_sum(self, x: ArrayLike) -> Floats:
        x = np.asarray(x, dtype=np.float64)
        if self.higher:
            return np.asarray(np.polyval(self.coefficients[::-1], x), dtype=np.float64)
        z: Floats = self.beta0 + (self.beta1 + self.beta2 * x if self.beta2 else self.beta1) * x
        return z

    def log_odds(self, x: ArrayLike) -> Floats:
        z = self.weighted_sum(x)
        if self.ceiling == 1:
            return z
        log_odds: Floats = math.log(self.ceiling) - np.logaddexp(math.log(1 - self.ceiling), -z)
        return log_odds

    def chance(self, x: ArrayLike) -> Floats:
        return self.ceiling * sigmoid(self.weighted_sum(x))

    def steepness(self, x: float) -> float:
        """The slope of the weighted sum."""
        return sum(
            k * coef * x ** (k - 1) for k, coef in enumerate(self.coefficients) if k and coef
        )

    def slope(self, x: float) -> float:
        """dp/dx, which for a logistic line is β₁p(1 − p)."""
        z = self.weighted_sum(x)
        return float(self.ceiling * self.steepness(x) * sigmoid(z) * sigmoid(-z))

    def crossings(self, chance: float) -> list[float]:
        """Every x at which the curve passes through `chance`, from left to right."""
        if not 0 < chance < self.ceiling:
            return []
        gap = self.beta0 - float(logit(chance / self.ceiling))
        if self.higher:
            roots = np.roots([*self.coefficients[:0:-1], gap])
            return sorted(roots[roots.imag == 0].real.tolist())
        if self.beta2 == 0:
            return [-gap / self.beta1] if self.beta1 else []
        discriminant = self.beta1**2 - 4 * self.beta2 * gap
        if discriminant <= 0:
            return []
        # This form of the roots loses no digits when β₂ is tiny.
        q = -(self.beta1 + math.copysign(math.sqrt(discriminant), self.beta1)) / 2
        return sorted([q / self.beta2, gap / q])


def polynomial_curve(coefficients: Sequence[float], ceiling: float = 1.0) -> Curve:
    """From the coefficients of 1, x, x², …"""
    beta0, beta1, beta2, *higher = [*coefficients, *[0.0] * (3 - len(coefficients))]
    return Curve(beta0, beta1, beta2, ceiling, tuple(higher) if any(higher) else ())
