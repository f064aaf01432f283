"""Gradient descent on the log loss of a logistic line: β ← β − rate × Σ(p − y)x / n."""

from enum import Enum, auto

import numpy as np

from logisim.data.curve import Curve
from logisim.results.analysis import Analysis
from logisim.results.newton_path import Step
from logisim.stats.logistic import Floats
from logisim.stats.standardised import centres_and_spreads

MAX_STEPS = 500
ARRIVED = 0.0001  # above the lowest log loss
MANY_STEPS = 100
CELLS_A_CHUNK = 300_000  # rows × steps


class Gait(Enum):
    STEADY = auto()
    CRAWLS = auto()  # it takes more than MANY_STEPS
    ZIGZAGS = auto()  # steps turn back on the one before, but in the end the loss only falls
    OVERSHOOTS = auto()  # steps raise the loss


class Descent:
    """Its `path` is in the data's units, even where the steps are taken on a standardised x."""

    def __init__(self, analysis: Analysis, start: Curve, rate: float, standardised: bool) -> None:
        sample, fitted = analysis.sample, analysis.fitted
        self.inputs = analysis, start, rate, standardised
        self.n, self.rate, self.standardised = sample.n, rate, standardised
        best = fitted.highest_loglik if fitted else None
        self.lowest_loss = None if best is None else -best / sample.n
        self._centre, self._spread = 0.0, 1.0
        if standardised:
            self._centre, self._spread = map(float, centres_and_spreads(sample.x, sample.weights))
        columns = np.array([np.ones(len(sample.x)), (sample.x - self._centre) / self._spread])
        # With the noes' columns turned round, a product is the log-odds of what happened.
        self._columns = columns * (2.0 * sample.y - 1.0)
        self._counts = np.ones(len(sample.x)) if sample.weights is None else sample.weights
        self._coef = np.array(
            [start.beta0 + start.beta1 * self._centre, start.beta1 * self._spread]
        )
        self._gradients: list[Floats] = []
        self.path: list[Step] = []

    def loss(self, step: Step) -> float:
        return -step.loglik / self.n

    def has_arrived(self, step: Step) -> bool:
        return self.lowest_loss is not None and self.loss(step) - self.lowest_loss < ARRIVED

    def steps_needed(self, path: list[Step]) -> int | None:
        """By its own path, or by another method's."""
        return next((count for count, step in enumerate(path) if self.has_arrived(step)), None)

    @property
    def is_done(self) -> bool:
        return len(self.path) > MAX_STEPS or bool(self.path and self.has_arrived(self.path[-1]))

    def advance(self) -> None:
        """Does one chunk of work at most."""
        for _ in range(max(CELLS_A_CHUNK // len(self._counts), 1)):
            if self.is_done:
                return
            margins = self._coef @ self._columns
            losses = np.logaddexp(0, -margins)
            gradient = self._columns @ (self._counts * np.expm1(-losses)) / self.n
            # Overshooting is chaotic. Machines differ in the last digits, and would part ways.
            gradient = gradient.astype(np.float32).astype(np.float64)
            bias, weight = self._coef.tolist()
            slope = weight / self._spread
            curve = Curve(bias - slope * self._centre, slope)
            self.path.append(Step(curve, -float(self._counts @ losses)))
            self._gradients.append(gradient)
            self._coef = self._coef - self.rate * gradient

    @property
    def gait(self) -> Gait:
        rises = np.diff([self.loss(step) for step in self.path]) > 1e-9
        taken = np.array(self._gradients[:-1]).reshape(-1, 2)
        turns_back = np.count_nonzero((taken[1:] * taken[:-1]).sum(axis=1) < 0)
        settles = self.has_arrived(self.path[-1]) or not rises[-MANY_STEPS:].any()
        if settles and turns_back > 1:
            return Gait.ZIGZAGS
        if rises.any():
            return Gait.OVERSHOOTS
        return Gait.CRAWLS if len(taken) > MANY_STEPS else Gait.STEADY
