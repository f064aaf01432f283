"""The ridge penalty (le Cessie and van Houwelingen 1992): the maximum of ℓ − ½·ridge·Σβⱼ²."""

import math

from logisim.fit import Likelihood, Point
from logisim.stats.design import Design
from logisim.stats.logistic import Floats


class RidgePenalised:
    """In the form that `irls` climbs. The slopes are in the user's units; the intercept is free."""

    def __init__(self, likelihood: Likelihood, design: Design, ridge: float) -> None:
        self.likelihood = likelihood
        slopes = math.sqrt(ridge) * design.to_user[1:]
        self.curvature = slopes.T @ slopes

    def __call__(self, coef: Floats) -> Point:
        plain, pull = self.likelihood(coef), coef @ self.curvature
        height = plain.loglik - (pull * coef).sum(axis=-1) / 2
        return Point(coef, height, plain.score - pull, plain.information + self.curvature)
