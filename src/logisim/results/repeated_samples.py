"""Repeated samples and their fits, gathered a little at a time."""

from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from logisim.data.simulate import SimulatedPopulation
from logisim.fit import Likelihood, irls
from logisim.results.analysis import Analysis
from logisim.results.unseen import fits_a_chunk
from logisim.stats.design import make_design
from logisim.stats.inference import wald_limits
from logisim.stats.logistic import Bools, Floats, sigmoid
from logisim.stats.refits import Refits, RefitStatus, refit, refit_penalised
from logisim.stats.ridge import RidgePenalised
from logisim.stats.standardised import centres_and_spreads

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
        self.term = followed_term(analysis)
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
        if ridge := self.analysis.model.ridge:
            count = min(wanted - len(self), fits_a_chunk(len(sample.y), self._predictors))
        rows = sample.population.repeats(len(self), count, sample.n)
        x = np.moveaxis(self.analysis.matrix(rows.x, rows.others), -1, 1)
        if ridge:
            more = refit_penalised(x, rows.y, ridge, rows.weights)
        else:
            more = refit(x, rows.y, self.target.coef, rows.weights)
        self.refits = self.refits.followed_by(more)

    @cached_property
    def target(self) -> Target:
        population, fitted = self.analysis.sample.population, self.analysis.fitted
        if isinstance(population, SimulatedPopulation):
            return self._population_target(population)
        if fitted is None:  # one outcome only, and so in every bootstrap sample too
            ones = np.ones(self._predictors + 1)
            return Target(0 * ones, ones, 0.0, "sample")
        coef, se, sample = fitted.fit.coef, fitted.fit.se, self.analysis.sample
        assert coef is not None
        if se is None:  # a penalised fit has none, but the axis needs a width
            x = self.analysis.matrix(sample.x, sample.rows.others)
            counts = np.ones(len(x)) if sample.weights is None else sample.weights
            yes, no = counts * sample.y, counts * ~sample.y
            _, se = _large_sample_theory(x, yes, no, fitted.fit.ridge, coef)
        return Target(coef, se, float(coef[self.term]), "sample")

    @property
    def has_intervals(self) -> bool:
        """Whether there is something for intervals to catch, and they hold for this fit."""
        return self.target.kind != "sample" and not self.analysis.model.ridge

    @property
    def power(self) -> int:
        """Of x, in the term on show."""
        return self.analysis.model.products[self.term - 1].count(0)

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
        x, each = analysis.matrix(rows.x, rows.others), analysis.sample.n / len(rows.x)
        yes, no = each * sigmoid(rows.true_log_odds), each * sigmoid(-rows.true_log_odds)
        true, ridge = analysis.true_coef, analysis.model.ridge
        coef, se = _large_sample_theory(x, yes, no, ridge, None if ridge else true)
        if true is not None:
            return Target(coef, se, float(true[self.term]), "truth")
        # Leaving out a confounder, or sampling by outcome, does not change what x's terms aim at.
        has_its_shape = truth.ceiling == 1 and (analysis.squared or truth.beta2 == 0)
        if (truth.is_flat or has_its_shape) and not population.draws.scenario.second:
            return Target(coef, se, truth.beta2 if analysis.squared else truth.beta1, "truth")
        return Target(coef, se, float(coef[self.term]), "population")


def followed_term(analysis: Analysis) -> int:
    """The coefficient on show: x's own, unless x² or a product means that it is not the slope."""
    products = analysis.model.products
    if analysis.squared:
        return 1 + products.index((0, 0))
    return 1 + next((k for k, each in enumerate(products) if each[0] == 0 and len(each) > 1), 0)


def _large_sample_theory(
    x: Floats, yes: Floats, no: Floats, ridge: float, known: Floats | None
) -> tuple[Floats, Floats]:
    """The estimates' centre, unless `known`, and spread. Each row holds so many yeses and noes."""
    centres, spreads = centres_and_spreads(x, yes + no)
    design = make_design((x - centres) / spreads, [""] * len(spreads), penalised=True)
    unstandardise = np.diag(np.append(1.0, 1 / spreads))
    unstandardise[0, 1:] = -centres / spreads
    columns, to_user = design.columns, unstandardise @ design.to_user
    likelihood = Likelihood(
        np.tile(columns, 2), np.repeat([True, False], len(x)), np.append(yes, no)
    )
    objective = RidgePenalised(likelihood, design, ridge)
    if known is None:
        coef = irls(objective, np.zeros(len(columns))).estimate
    else:
        coef = np.linalg.solve(to_user, known).astype(np.float64)
    # The sandwich formula (White 1982), which is plain I⁻¹ when the model can match the truth.
    eta = coef @ columns
    misses = yes * sigmoid(-eta) ** 2 + no * sigmoid(eta) ** 2
    bread = to_user @ np.linalg.pinv(objective(coef).information, rcond=1e-14)
    return to_user @ coef if known is None else known, np.sqrt((bread @ columns) ** 2 @ misses)
