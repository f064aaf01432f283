"""Draw samples. A seed gives the same rows on every machine and in every release.

NumPy promises that only of a bit generator's raw output, so everything is derived from that. Each
purpose has a stream of its own, so raising n adds rows to those already there.
"""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from logisim.data.curve import Curve
from logisim.data.sample import MAX_DOTS, Others, Rows, Sample, X
from logisim.data.scenarios import Scenario
from logisim.data.tables.table import Predictor
from logisim.stats.logistic import Floats, logit
from logisim.stats.special import normal_quantile

FRESH_ROWS = 2000
SPREAD_POINTS = 1000
# At full strength: the confounder's correlation with x, and its coefficient.
STRONGEST_LINK, STRONGEST_EFFECT = 0.8, 2.0


class Stream(IntEnum):
    X = 0
    OUTCOME = 1
    JITTER = 2
    FRESH_X = 3
    FRESH_OUTCOME = 4
    REPEAT_X = 5
    REPEAT_OUTCOME = 6
    CONFOUNDER = 7
    FRESH_CONFOUNDER = 8
    REPEAT_CONFOUNDER = 9
    RESAMPLE = 10
    FOLDS = 11


def uniforms(seed: int, stream: Stream, count: int, skip: int = 0) -> Floats:
    """Draws strictly between 0 and 1."""
    raw = np.random.PCG64([seed, int(stream)]).advance(skip).random_raw(count)
    return ((raw >> np.uint64(12)) + 0.5) / 2**52


def generator(stream: Stream, number: int) -> np.random.Generator:
    """For sharing out large counts. NumPy may change these draws, but no link holds such data."""
    return np.random.default_rng([0, int(stream), number])


_OWN = Stream.X, Stream.OUTCOME, Stream.CONFOUNDER
_FRESH = Stream.FRESH_X, Stream.FRESH_OUTCOME, Stream.FRESH_CONFOUNDER
_REPEAT = Stream.REPEAT_X, Stream.REPEAT_OUTCOME, Stream.REPEAT_CONFOUNDER


class RandomParts(NamedTuple):
    """The part of some rows that does not depend on the sliders."""

    x: Floats
    hurdles: Floats  # logistic noise: a row is a yes if its true log-odds are above it
    confounder: Floats | None


@dataclass(frozen=True, eq=False)
class Draws:
    """All the randomness that a seed holds, each part drawn when first needed."""

    scenario: Scenario
    seed: int
    n: int

    def sample(self, truth: Curve, confounding: float = 0.0) -> Sample:
        population, scenario = SimulatedPopulation(self, truth, confounding), self.scenario
        x, y, values, *_ = population.rows(self.own)
        # The axis gives way only in the rare sample that would put a dot beyond it.
        low, high = scenario.x_range
        x_range = (
            min(low, math.floor(x[:MAX_DOTS].min())),
            max(high, math.ceil(x[:MAX_DOTS].max())),
        )
        others, predictors = None, [X]
        if values is not None:
            name, effect = scenario.confounder, STRONGEST_EFFECT * confounding
            others = Others(values, np.zeros(1), (name,), name, f"{name} at its average", (effect,))
            predictors.append(Predictor(name, slice(1, 2)))
        return Sample(
            x, y, self.jitter, x_range, scenario.story, truth, population, others, tuple(predictors)
        )

    @cached_property
    def own(self) -> RandomParts:
        return self.draw(_OWN, (self.n,))

    @cached_property
    def fresh(self) -> RandomParts:
        return self.draw(_FRESH, (FRESH_ROWS,))

    @cached_property
    def spread(self) -> RandomParts:
        """Evenly spread and not random: each row stands for an equal share of the population."""
        steps = np.arange(SPREAD_POINTS) + 0.5
        confounder = (
            normal_quantile(steps * (math.sqrt(5) - 1) / 2 % 1)
            if self.scenario.confounder
            else None
        )
        return RandomParts(self.scenario.x_quantile(steps / SPREAD_POINTS), 0 * steps, confounder)

    @cached_property
    def jitter(self) -> Floats:
        return uniforms(self.seed, Stream.JITTER, min(self.n, MAX_DOTS))

    def draw(
        self, streams: tuple[Stream, ...], shape: tuple[int, ...], skip: int = 0
    ) -> RandomParts:
        draws = (uniforms(self.seed, s, math.prod(shape), skip).reshape(shape) for s in streams)
        x, hurdles = self.scenario.x_quantile(next(draws)), logit(next(draws))
        return RandomParts(
            x, hurdles, normal_quantile(next(draws)) if self.scenario.confounder else None
        )


@dataclass(frozen=True, eq=False)
class SimulatedPopulation:
    """The population behind a simulated sample."""

    draws: Draws
    truth: Curve
    confounding: float

    def rows(self, parts: RandomParts) -> Rows:
        if parts.confounder is None:
            log_odds = self.truth.log_odds(parts.x)
            return Rows(parts.x, log_odds > parts.hurdles, None, log_odds)
        link = STRONGEST_LINK * self.confounding
        x = link * parts.confounder + math.sqrt(1 - link**2) * parts.x
        log_odds = self.truth.log_odds(x) + STRONGEST_EFFECT * self.confounding * parts.confounder
        return Rows(x, log_odds > parts.hurdles, parts.confounder[..., None], log_odds)

    def repeats(self, first: int, count: int, n: int) -> Rows:
        return self.rows(self.draws.draw(_REPEAT, (count, n), skip=first * n))

    def fresh(self) -> Rows:
        """Rows that no fit has seen."""
        return self.rows(self.draws.fresh)

    def spread(self) -> Rows:
        return self.rows(self.draws.spread)
