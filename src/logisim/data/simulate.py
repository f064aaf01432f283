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

from logisim.data.sample import MAX_DOTS, Others, Rows, Sample, X
from logisim.data.scenarios import Scenario
from logisim.data.truth import Truth
from logisim.stats.logistic import Floats, logit, sigmoid
from logisim.stats.special import normal_quantile

FRESH_ROWS = 2000
SPREAD_POINTS = 1000
STRONGEST_LINK = 0.8  # the confounder's correlation with x, at full strength


class Stream(IntEnum):
    X = 0
    OUTCOME = 1
    JITTER = 2
    FRESH_X = 3
    FRESH_OUTCOME = 4
    REPEAT_X = 5
    REPEAT_OUTCOME = 6
    SECOND = 7
    FRESH_SECOND = 8
    REPEAT_SECOND = 9
    RESAMPLE = 10
    FOLDS = 11


def uniforms(seed: int, stream: Stream, count: int, skip: int = 0) -> Floats:
    """Draws strictly between 0 and 1."""
    raw = np.random.PCG64([seed, int(stream)]).advance(skip).random_raw(count)
    return ((raw >> np.uint64(12)) + 0.5) / 2**52


def generator(stream: Stream, number: int) -> np.random.Generator:
    """For sharing out large counts. NumPy may change these draws, but no link holds such data."""
    return np.random.default_rng([0, int(stream), number])


_OWN = Stream.X, Stream.OUTCOME, Stream.SECOND
_FRESH = Stream.FRESH_X, Stream.FRESH_OUTCOME, Stream.FRESH_SECOND
_REPEAT = Stream.REPEAT_X, Stream.REPEAT_OUTCOME, Stream.REPEAT_SECOND


class RandomParts(NamedTuple):
    """The part of some rows that does not depend on the sliders."""

    x: Floats
    hurdles: Floats  # logistic noise: a row is a yes if its true log-odds are above it
    second: Floats | None  # a confounder or a second predictor
    x_ranks: Floats  # the uniform draws behind x


@dataclass(frozen=True, eq=False)
class Draws:
    """All the randomness that a seed holds, each part drawn when first needed."""

    scenario: Scenario
    seed: int
    n: int

    def sample(self, truth: Truth, confounding: float = 0.0, by_outcome: bool = False) -> Sample:
        scenario, by_outcome = self.scenario, by_outcome and self.scenario.can_sample_by_outcome
        population = SimulatedPopulation(self, truth, confounding, by_outcome)
        x, y, values, *_ = population.sampled(self.own)
        # The axis gives way only in the rare sample that would put a dot beyond it.
        low, high = scenario.x_range
        x_range = (
            min(low, math.floor(x[:MAX_DOTS].min())),
            max(high, math.ceil(x[:MAX_DOTS].max())),
        )
        others, predictors = None, (X, *filter(None, [scenario.second_predictor]))
        if values is not None:
            name, levels = predictors[1].name, predictors[1].levels
            held_at = f"{name} at “{levels[0]}”" if levels else f"{name} at its average"
            others = Others(values, np.zeros(1), predictors[1].terms, name, held_at)
        rows = x, y, self.jitter, x_range, scenario.story
        return Sample(*rows, truth, population, others, predictors, is_case_control=by_outcome)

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
        return self._parts(steps / SPREAD_POINTS, 0 * steps, steps * (math.sqrt(5) - 1) / 2 % 1)

    @cached_property
    def jitter(self) -> Floats:
        return uniforms(self.seed, Stream.JITTER, min(self.n, MAX_DOTS))

    def draw(
        self, streams: tuple[Stream, ...], shape: tuple[int, ...], skip: int = 0
    ) -> RandomParts:
        draws = (uniforms(self.seed, s, math.prod(shape), skip).reshape(shape) for s in streams)
        ranks, hurdles = next(draws), logit(next(draws))
        return self._parts(ranks, hurdles, next(draws) if self.scenario.second_predictor else None)

    def _parts(self, ranks: Floats, hurdles: Floats, second_ranks: Floats | None) -> RandomParts:
        scenario, second = self.scenario, None
        if self.scenario.second_predictor and second_ranks is not None:
            second = (scenario.second.quantile if scenario.second else normal_quantile)(
                second_ranks
            )
        return RandomParts(scenario.x_quantile(ranks), hurdles, second, ranks)


@dataclass(frozen=True, eq=False)
class SimulatedPopulation:
    """The population behind a simulated sample."""

    draws: Draws
    truth: Truth
    confounding: float
    by_outcome: bool = False  # a case-control design: its samples are half yeses and half noes

    def sampled(self, parts: RandomParts) -> Rows:
        return self._cases_and_controls(parts.x_ranks) if self.by_outcome else self._rows(parts)

    def repeats(self, first: int, count: int, n: int) -> Rows:
        return self.sampled(self.draws.draw(_REPEAT, (count, n), skip=first * n))

    def fresh(self) -> Rows:
        """Rows of the population that no fit has seen."""
        return self._rows(self.draws.fresh)

    def spread(self) -> Rows:
        """Rows that stand for a typical sample, with the log-odds that hold within it."""
        if not self.by_outcome:
            return self._rows(self.draws.spread)
        rows = self._cases_and_controls(self.draws.spread.x_ranks)
        assert rows.true_log_odds is not None
        return rows._replace(true_log_odds=rows.true_log_odds - logit(self.prevalence))

    @cached_property
    def prevalence(self) -> float:
        return float(self._chances.mean())

    @cached_property
    def _chances(self) -> Floats:
        log_odds = self._rows(self.draws.spread).true_log_odds
        assert log_odds is not None
        return sigmoid(log_odds)

    def _rows(self, parts: RandomParts) -> Rows:
        x, others = parts.x, None if parts.second is None else parts.second[..., None]
        if self.draws.scenario.confounder and parts.second is not None:
            link = STRONGEST_LINK * self.confounding
            x = link * parts.second + math.sqrt(1 - link**2) * x
        log_odds = self.truth.log_odds(x, others)
        return Rows(x, log_odds > parts.hurdles, others, log_odds)

    def _cases_and_controls(self, ranks: Floats) -> Rows:
        """Every other row is a case. Each takes its x from the people with its outcome."""
        y = np.broadcast_to(np.arange(ranks.shape[-1]) % 2 == 0, ranks.shape)
        edges = np.linspace(0, 1, SPREAD_POINTS + 1)
        among_yes, among_no = (
            np.interp(ranks, np.append(0, np.cumsum(chances) / chances.sum()), edges)
            for chances in (self._chances, 1 - self._chances)
        )
        x = self.draws.scenario.x_quantile(np.where(y, among_yes, among_no))
        return Rows(x, y.copy(), None, self.truth.log_odds(x, None))
