"""Draw samples. A seed gives the same rows on every machine and in every release.

NumPy promises that only of a bit generator's raw output, so everything is derived from that. Each
purpose has a stream of its own, so raising n adds rows to those already there.
"""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from logisim.curve import Curve
from logisim.data.scenarios import Scenario
from logisim.logistic import Bools, Floats, logit
from logisim.sample import MOST_DOTS, Sample

FRESH_ROWS = 2000
SPREAD_POINTS = 1000


class Stream(IntEnum):
    X = 0
    OUTCOME = 1
    JITTER = 2
    FRESH_X = 3
    FRESH_OUTCOME = 4
    REPEAT_X = 5
    REPEAT_OUTCOME = 6


def uniforms(seed: int, stream: Stream, count: int, skip: int = 0) -> Floats:
    """Draws strictly between 0 and 1."""
    raw = np.random.PCG64([seed, int(stream)]).advance(skip).random_raw(count)
    return ((raw >> np.uint64(12)) + 0.5) / 2**52


@dataclass(frozen=True, eq=False)
class Draws:
    """The luck of one sample, which does not depend on the true curve."""

    scenario: Scenario
    seed: int
    x: Floats
    hurdles: Floats  # a row is a yes if its true log-odds clear its hurdle
    jitter: Floats
    x_range: tuple[float, float]

    def sample(self, truth: Curve) -> Sample:
        y = truth.log_odds(self.x) > self.hurdles
        world = World(self, truth)
        return Sample(self.x, y, self.jitter, self.x_range, self.scenario.story, truth, world)

    @cached_property
    def fresh(self) -> tuple[Floats, Floats]:
        """x and hurdles."""
        x = self.scenario.x_quantile(uniforms(self.seed, Stream.FRESH_X, FRESH_ROWS))
        return x, logit(uniforms(self.seed, Stream.FRESH_OUTCOME, FRESH_ROWS))

    @cached_property
    def spread(self) -> Floats:
        return self.scenario.x_quantile((np.arange(SPREAD_POINTS) + 0.5) / SPREAD_POINTS)


@dataclass(frozen=True, eq=False)
class World:
    """The population behind a simulated sample."""

    draws: Draws
    truth: Curve

    def repeats(self, first: int, count: int, n: int) -> tuple[Floats, Bools]:
        for_x, for_y = (
            uniforms(self.draws.seed, stream, count * n, skip=first * n).reshape(count, n)
            for stream in (Stream.REPEAT_X, Stream.REPEAT_OUTCOME)
        )
        x = self.draws.scenario.x_quantile(for_x)
        return x, self.truth.chance(x) > for_y

    def fresh(self) -> tuple[Floats, Bools]:
        x, hurdles = self.draws.fresh
        return x, self.truth.log_odds(x) > hurdles

    def spread(self) -> Floats:
        return self.draws.spread


def draw(scenario: Scenario, seed: int, n: int) -> Draws:
    x = scenario.x_quantile(uniforms(seed, Stream.X, n))
    hurdles = logit(uniforms(seed, Stream.OUTCOME, n))
    jitter = uniforms(seed, Stream.JITTER, min(n, MOST_DOTS))
    # The axis gives way only in the rare sample that would put a dot beyond it.
    low, high = scenario.x_range
    low, high = min(low, math.floor(x[:MOST_DOTS].min())), max(high, math.ceil(x[:MOST_DOTS].max()))
    return Draws(scenario, seed, x, hurdles, jitter, (low, high))
