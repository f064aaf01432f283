"""Draw samples. A seed gives the same rows on every machine and in every release.

NumPy promises that only of a bit generator's raw output, so everything is derived from that. Each
purpose has a stream of its own, so raising n adds rows to those already there.
"""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from logisim.curve import Curve
from logisim.data.scenarios import Scenario
from logisim.logistic import Floats, logit
from logisim.sample import MOST_DOTS, Sample


class Stream(IntEnum):
    X = 0
    OUTCOME = 1
    JITTER = 2


def uniforms(seed: int, stream: Stream, count: int) -> Floats:
    """Draws strictly between 0 and 1."""
    raw = np.random.PCG64([seed, int(stream)]).random_raw(count)
    return ((raw >> np.uint64(12)) + 0.5) / 2**52


@dataclass(frozen=True, eq=False)
class Draws:
    """The luck of one sample, which does not depend on the true curve."""

    scenario: Scenario
    x: Floats
    hurdles: Floats  # a row is a yes if its true log-odds clear its hurdle
    jitter: Floats
    x_range: tuple[float, float]

    def sample(self, truth: Curve) -> Sample:
        y = truth.log_odds(self.x) > self.hurdles
        return Sample(self.x, y, self.jitter, self.x_range, self.scenario.story, truth)


def draw(scenario: Scenario, seed: int, n: int) -> Draws:
    x = scenario.x_quantile(uniforms(seed, Stream.X, n))
    hurdles = logit(uniforms(seed, Stream.OUTCOME, n))
    jitter = uniforms(seed, Stream.JITTER, min(n, MOST_DOTS))
    # The axis gives way only in the rare sample that would put a dot beyond it.
    low, high = scenario.x_range
    low, high = min(low, math.floor(x[:MOST_DOTS].min())), max(high, math.ceil(x[:MOST_DOTS].max()))
    return Draws(scenario, x, hurdles, jitter, (low, high))
