"""A sample's first two predictors as a plane, and the log-odds that a model gives over it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from logisim.data.sample import Sample, X
from logisim.data.scenarios import Scenario
from logisim.data.tables.table import Predictor
from logisim.formatting.rounding import round_step, snapped
from logisim.results.analysis import Analysis
from logisim.stats.logistic import Floats

GRID_POINTS = 57


class Side(NamedTuple):
    """One direction of the plane. A category's levels lie at 0, 1, 2, …, each in a band."""

    predictor: Predictor | None  # None where the sample has no second one
    low: float
    high: float

    @property
    def levels(self) -> tuple[str, ...]:
        return self.predictor.levels if self.predictor else ()

    @property
    def tick(self) -> float:
        return 1.0 if self.levels else round_step(self.high - self.low, 100)

    def at_share(self, share: float) -> float:
        """A round value, about this far along."""
        value = snapped(self.low + share * (self.high - self.low), self.tick)
        inset = 0.5 if self.levels else 0.0
        return min(max(value, self.low + inset), self.high - inset)

    def grid(self, is_straight: bool) -> Floats:
        if self.levels:  # each band's two edges, so that nothing is blended across them
            return np.add.outer(np.arange(float(len(self.levels))), [-0.4999, 0.4999]).ravel()
        return np.linspace(
            self.low, self.high, 2 if is_straight or not self.predictor else GRID_POINTS
        )


def sides(sample: Sample) -> tuple[Side, Side]:
    """Across and up, for real data."""
    x, *others = sample.predictors
    across = _side(x, *sample.x_range)
    if not others or others[0].levels:
        return across, _side(others[0] if others else None, 0, 1)
    values = sample.values_of(others[0])
    low, high = float(values.min()), float(values.max())
    tick = round_step(high - low, 40)
    return across, Side(
        others[0], snapped(low - 1.5 * tick, tick), snapped(high + 1.5 * tick, tick)
    )


def scenario_sides(scenario: Scenario) -> tuple[Side, Side]:
    """A simulation's second number has the same spread as its x."""
    second = scenario.second_predictor
    return Side(X, *scenario.x_range), _side(second, *(scenario.x_range if second else (0, 1)))


def _side(predictor: Predictor | None, low: float, high: float) -> Side:
    if predictor and predictor.levels:
        return Side(predictor, -0.5, len(predictor.levels) - 0.5)
    return Side(predictor, low, high)


@dataclass(frozen=True)
class Points:
    """Places on the plane as rows of data, with any further predictors held still."""

    x: Floats
    others: Floats | None

    @classmethod
    def at(cls, sample: Sample, across: Floats, up: Floats) -> Points:
        held = sample.others.held if sample.others else ()
        columns = np.tile(np.array([0.0, *held])[:, None], len(across))
        for predictor, values in zip(sample.predictors, (across, up), strict=False):
            dummies = np.floor(values + 0.5) == np.arange(1, len(predictor.levels))[:, None]
            columns[predictor.columns] = dummies if predictor.levels else values
        return cls(columns[0], columns[1:].T if sample.others else None)

    def fitted_log_odds(self, analysis: Analysis) -> Floats:
        assert analysis.fitted is not None and analysis.fitted.fit.coef is not None
        coef = analysis.fitted.fit.coef
        log_odds: Floats = coef[0] + analysis.matrix(self.x, self.others) @ coef[1:]
        return log_odds


class Surface(NamedTuple):
    grid: tuple[Floats, Floats]
    log_odds: Floats  # (up, across)


class Plane:
    def __init__(self, analysis: Analysis, across: Side, up: Side) -> None:
        self.analysis, self.across, self.up = analysis, across, up
        self.fitted: Surface | None = None
        self.true: Surface | None = None
        if analysis.fitted:
            fitted = partial(Points.fitted_log_odds, analysis=analysis)
            self.fitted = self._surface(fitted, analysis.degree == 1)
        if truth := analysis.sample.true_model:
            is_straight = truth.ceiling == 1 and max(map(len, truth.terms)) == 1
            self.true = self._surface(lambda at: truth.log_odds(at.x, at.others), is_straight)

    def _surface(self, log_odds: Callable[[Points], Floats], is_straight: bool) -> Surface:
        """Straight log-odds are known from the corners, which makes a redraw far smaller."""
        grid = self.across.grid(is_straight), self.up.grid(is_straight)
        across, up = np.meshgrid(*grid)
        points = Points.at(self.analysis.sample, across.ravel(), up.ravel())
        return Surface(grid, log_odds(points).reshape(across.shape))

    @property
    def uses_second(self) -> bool:
        return self.analysis.adjusted

    @property
    def has_category(self) -> bool:
        return bool(self.across.levels or self.up.levels)

    def log_odds_at(self, across: Floats, up: Floats) -> Floats:
        return Points.at(self.analysis.sample, across, up).fitted_log_odds(self.analysis)
