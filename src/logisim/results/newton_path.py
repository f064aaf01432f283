"""The likelihood of a logistic line as a surface: its heights, and Newton's path up it."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from logisim.data.curve import Curve
from logisim.data.sample import Sample
from logisim.fit import Likelihood, irls_steps
from logisim.stats.design import make_design
from logisim.stats.logistic import Floats
from logisim.stats.weights import total

MAX_STEPS = 30  # under separation there is no last one
ARRIVED = 1e-8  # below the top, in log-likelihood
GRID_POINTS = 45
MAX_DISTINCT_X = 200


class Step(NamedTuple):
    curve: Curve
    loglik: float


def newton_path(sample: Sample, start: Curve) -> list[Step]:
    """The engine's own iterates, beginning with `start`."""
    design = make_design(sample.x[:, None], ["x"])
    first = design.fitted_coef(np.array([start.beta0, start.beta1]))
    likelihood = Likelihood(design.columns, sample.y, sample.weights)
    iterates = list(islice(irls_steps(likelihood, first), MAX_STEPS + 1))
    points = [iterate.point for iterate in iterates]
    if iterates[-1].settled and points[-1].loglik < -1e-6:
        # The last step or two change only digits that no page shows.
        arrival = next(k for k, p in enumerate(points) if points[-1].loglik - p.loglik < ARRIVED)
        points = points[: arrival + 1]
    later = [Curve(*design.user_coef(point.coef).tolist()) for point in points[1:]]
    return [Step(c, float(p.loglik)) for c, p in zip([start, *later], points, strict=True)]


class LikelihoodSurface:
    """ℓ on a grid of heights (log-odds at `origin`) and slopes, for pictures only.

    ℓ = Σ y·η − Σ log(1 + e^η). The costly second sum does not involve y, so it is kept while
    the sliders flip outcomes. In a large sample it pools neighbouring values of x.
    """

    def __init__(
        self, x: Floats, origin: float, heights: tuple[float, float], slopes: tuple[float, float]
    ) -> None:
        self.x, self.origin = x, origin
        self.heights, self.slopes = (np.linspace(*ends, GRID_POINTS) for ends in (heights, slopes))
        self._without_y: Floats | None = None

    def loglik(self, sample: Sample) -> Floats:
        """As (slopes, heights). Every `sample` must have the same x and weights."""
        x = self.x - self.origin
        if self._without_y is None:
            places, counts = _pooled(x, sample.weights)
            eta = self.heights[:, None] + self.slopes[:, None, None] * places
            self._without_y = (np.maximum(eta, 0) + np.log(1 + np.exp(-np.abs(eta)))) @ counts
        yes_x = total(x * sample.y, sample.weights)
        loglik: Floats = (
            sample.events * self.heights + yes_x * self.slopes[:, None] - self._without_y
        )
        return loglik


def _pooled(x: Floats, weights: Floats | None) -> tuple[Floats, Floats]:
    weights = np.ones(len(x)) if weights is None else weights
    if len(x) <= MAX_DISTINCT_X:
        return x, weights
    pool = ((x - x.min()) / np.ptp(x) * (MAX_DISTINCT_X - 1)).astype(np.intp)
    counts = np.bincount(pool, weights).astype(np.float64)
    return np.bincount(pool, weights * x)[counts > 0] / counts[counts > 0], counts[counts > 0]
