"""The true model behind a simulated sample."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from logisim.data.curve import Curve, polynomial_curve
from logisim.stats.logistic import Floats

# A product of the data's columns, of which x is 0: () is the intercept, and (0, 0) is x².
Factors = tuple[int, ...]


def along_x(products: Sequence[Factors], held: Sequence[float] | Floats) -> Floats:
    """The matrix that turns these terms' coefficients into those of 1, x, x², …

    `held` are the values of the columns after x.
    """
    values = [1.0, *held]
    matrix = np.zeros((len(products), max(2, *(factors.count(0) for factors in products)) + 1))
    for row, factors in zip(matrix, products, strict=True):
        row[factors.count(0)] = math.prod(values[column] for column in factors)
    return matrix


@dataclass(frozen=True, eq=False)
class Truth:
    terms: Mapping[Factors, float]
    ceiling: float = 1.0  # only where x is the one predictor

    def curve(self, held: Sequence[float] | Floats = (0.0,)) -> Curve:
        coefficients = list(self.terms.values()) @ along_x(list(self.terms), held)
        return polynomial_curve(coefficients.tolist(), self.ceiling)

    def log_odds(self, x: Floats, others: Floats | None) -> Floats:
        total = self.curve().log_odds(x)
        if others is not None:
            columns = [x, *np.moveaxis(others, -1, 0)]
            for factors, coef in self.terms.items():
                if any(factors):
                    total = total + coef * math.prod(columns[column] for column in factors)
        return total
