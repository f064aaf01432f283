"""Repeated samples and their fits, gathered a little at a time."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from logisim.analysis import Analysis
from logisim.fit import Likelihood, irls
from logisim.inference import wald_limits
from logisim.logistic import Bools, Floats, sigmoid
from logisim.refits import Fate, Refits, refit

CELLS_A_CHUNK = 40_000  # rows × predictors: about 15 ms, after which other visitors get a turn
MOST_SAMPLES = 10_000
MOST_ROWS = 200_000_000


def most_samples(n: int) -> int:
    return min(MOST_SAMPLES, MOST_ROWS // n)


class Target(NamedTuple):
    """What the estimates aim at, and their spread by large-sample theory."""

    coef: Floats
    se: Floats
    is_truth: bool  # if not, the model cannot match the truth, and this is the nearest it gets


class Pile:
    """Sample number k is the same however the pile was built up, so a link can name a count."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.term = 2 if analysis.squared else 1  # the coefficient on show
        terms = self.term + 1
        self.refits = Refits(np.zeros(0, dtype=int), np.zeros((0, terms)), np.zeros((0, terms)))

    def __len__(self) -> int:
        return len(self.refits.fate)

    def move_towards(self, wanted: int) -> None:
        """Does one chunk of work at most."""
        if wanted <= len(self):
            self.refits = self.refits.first(wanted)
            return
        sample = self.analysis.sample
        count = min(wanted - len(self), max(CELLS_A_CHUNK // (sample.n * self.term), 1))
        x, y = sample.population.repeats(len(self), count, sample.n)
        more = refit(np.moveaxis(self.analysis.predictors(x), -1, 1), y, self.target.coef)
        self.refits = self.refits.followed_by(more)

    @cached_property
    def target(self) -> Target:
        """The fit to the whole population: each x counts as a yes and as a no, by their chances."""
        sample = self.analysis.sample
        truth, x = sample.truth, sample.population.spread()
        assert truth is not None
        columns = np.vstack([np.ones(len(x)), self.analysis.predictors(x).T])
        chances = truth.chance(x)
        weights = np.concatenate([chances, 1 - chances]) * sample.n / len(x)
        likelihood = Likelihood(np.tile(columns, 2), np.repeat([True, False], len(x)), weights)
        coef = np.array([truth.beta0, truth.beta1, truth.beta2][: len(columns)], dtype=np.float64)
        is_truth = truth.ceiling == 1 and (self.analysis.squared or truth.beta2 == 0)
        if not is_truth:
            coef = irls(likelihood, 0 * coef).estimate
        # The sandwich formula, which is plain I⁻¹ when the model can match the truth.
        fitted = sigmoid(coef @ columns)
        misses = chances * (1 - fitted) ** 2 + (1 - chances) * fitted**2
        bread = np.linalg.pinv(likelihood(coef).information, rcond=1e-14)
        variance = ((bread @ columns) ** 2) @ misses * sample.n / len(x)
        return Target(coef, np.sqrt(variance), is_truth)

    def count(self, fate: Fate) -> int:
        return int(np.count_nonzero(self.refits.fate == fate))

    @property
    def coefficients(self) -> Floats:
        """Of the samples that have a fit, as (samples, terms)."""
        return self.refits.coef.compress(self.refits.fate == Fate.FITTED, axis=0)

    @property
    def curves(self) -> Floats:
        """β₀, β₁ and β₂ of each fitted curve."""
        curves = np.zeros((len(self.coefficients), 3))
        curves[:, : self.term + 1] = self.coefficients
        return curves

    @property
    def estimates(self) -> Floats:
        return self.coefficients[:, self.term]

    @property
    def intervals(self) -> Floats:
        se = self.refits.se[self.refits.fate == Fate.FITTED, self.term]
        return wald_limits(self.estimates, se)

    @property
    def caught(self) -> Bools:
        """Which intervals hold the target."""
        low, high = self.intervals.T
        aim = self.target.coef[self.term]
        caught: Bools = (low <= aim) & (aim <= high)
        return caught
