"""Repeated samples and their fits, gathered a little at a time."""

from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from logisim.data.simulate import SimulatedPopulation
from logisim.fit import Likelihood, irls
from logisim.results.analysis import Analysis
from logisim.stats.inference import wald_limits
from logisim.stats.logistic import Bools, Floats, sigmoid
from logisim.stats.refits import Refits, RefitStatus, refit

CELLS_A_CHUNK = 40_000  # rows × predictors: about 15 ms, after which other visitors get a turn
MAX_SAMPLES_A_CHUNK = 200  # of counts, which are drawn one sample at a time
MAX_SAMPLES = 10_000
MAX_CELLS = 200_000_000


def most_samples(cells: int) -> int:
    return min(MAX_SAMPLES, MAX_CELLS // cells)


class Target(NamedTuple):
    """Where large-sample theory centres the estimates, their spread, and what they aim at.

    The aim is the truth if there is a true coefficient. Failing that, it is what the model would
    fit to the whole population, and for real data it is the sample's own estimate.
    """

    coef: Floats
    se: Floats
    aim: float
    kind: Literal["truth", "population", "sample"]


class RepeatedSamples:
    """Sample number k is the same however it was reached, so a link can name a count."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.term = 2 if analysis.squared else 1  # the coefficient on show
        self._predictors = len(analysis.model.products)
        nothing = np.zeros((0, self._predictors + 1))
        self.refits = Refits(np.zeros(0, dtype=int), nothing, nothing)

    def __len__(self) -> int:
        return len(self.refits.status)

    def move_towards(self, wanted: int) -> None:
        """Does one chunk of work at most."""
        if wanted <= len(self):
            self.refits = self.refits.first(wanted)
            return
        sample = self.analysis.sample
        cells = CELLS_A_CHUNK
        if self._predictors > 1 and (
            not len(self) or self.count(RefitStatus.FITTED) < 0.9 * len(self)
        ):
            cells = min(
                cells, 4 * len(sample.y)
            )  # each separated one then needs a slow fit of its own
        count = min(wanted - len(self), max(cells // (len(sample.y) * self._predictors), 1))
        if sample.weights is not None:
            count = min(count, MAX_SAMPLES_A_CHUNK)
        rows = sample.population.repeats(len(self), count, sample.n)
        x = np.moveaxis(self.analysis.matrix(rows.x, rows.others), -1, 1)
        self.refits = self.refits.followed_by(refit(x, rows.y, self.target.coef, rows.weights))

    @cached_property
    def target(self) -> Target:
        population, fitted = self.analysis.sample.population, self.analysis.fitted
        if isinstance(population, SimulatedPopulation):
            return self._population_target(population)
        if fitted is None:  # one outcome only, and so in every bootstrap sample too
            ones = np.ones(self._predictors + 1)
            return Target(0 * ones, ones, 0.0, "sample")
        assert fitted.fit.coef is not None and fitted.fit.se is not None
        return Target(fitted.fit.coef, fitted.fit.se, float(fitted.fit.coef[self.term]), "sample")

    def count(self, status: RefitStatus) -> int:
        return int(np.count_nonzero(self.refits.status == status))

    @property
    def coefficients(self) -> Floats:
        """Of the samples that have a fit, as (samples, terms)."""
        return self.refits.coef.compress(self.refits.status == RefitStatus.FITTED, axis=0)

    @property
    def estimates(self) -> Floats:
        return self.coefficients[:, self.term]

    @property
    def intervals(self) -> Floats:
        se = self.refits.se[self.refits.status == RefitStatus.FITTED, self.term]
        return wald_limits(self.estimates, se)

    @property
    def caught(self) -> Bools:
        """Which intervals hold the aim."""
        low, high = self.intervals.T
        caught: Bools = (low <= self.target.aim) & (self.target.aim <= high)
        return caught

    def _population_target(self, population: SimulatedPopulation) -> Target:
        """The fit to the whole population: each row counts as a yes and a no, by their chances."""
        analysis, truth, rows = self.analysis, population.truth.curve(), population.spread()
        assert rows.true_log_odds is not None
        columns = np.vstack([np.ones(len(rows.x)), analysis.matrix(rows.x, rows.others).T])
        yes, no = sigmoid(rows.true_log_odds), sigmoid(-rows.true_log_odds)
        each = analysis.sample.n / len(yes)
        outcomes = np.repeat([True, False], len(yes))
        likelihood = Likelihood(np.tile(columns, 2), outcomes, each * np.append(yes, no))
        coef = analysis.true_coef
        if coef is None:
            coef = irls(likelihood, np.zeros(len(columns))).estimate
        # The sandwich formula (White 1982), which is plain I⁻¹ when the model can match the truth.
        eta = coef @ columns
        misses = yes * sigmoid(-eta) ** 2 + no * sigmoid(eta) ** 2
        bread = np.linalg.pinv(likelihood(coef).information, rcond=1e-14)
        se = np.sqrt(each * (bread @ columns) ** 2 @ misses)
        if truth.is_flat or (truth.ceiling == 1 and (analysis.squared or truth.beta2 == 0)):
            return Target(coef, se, truth.beta2 if analysis.squared else truth.beta1, "truth")
        return Target(coef, se, float(coef[self.term]), "population")
