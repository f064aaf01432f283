"""The results that a lesson's quantities are read from, in one state."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from logisim.data.curve import Curve
from logisim.data.simulate import SimulatedPopulation
from logisim.results import calibration
from logisim.results.analysis import Analysis, Fitted
from logisim.results.costs import MistakeCosts
from logisim.results.newton_path import Step, newton_path
from logisim.results.probe import Move
from logisim.results.repeated_samples import RepeatedSamples
from logisim.state.state import State
from logisim.stats.inference import LikelihoodRatioTest
from logisim.stats.logistic import Floats
from logisim.stats.metrics import Confusion
from logisim.stats.regression import Fit


class UndefinedError(Exception):
    """It does not exist in this state, as the AUC of a sample with one outcome does not."""


def defined[T](value: T | None) -> T:
    if value is None:
        raise UndefinedError
    return value


class Facts:
    """A part that does not exist in this state raises `UndefinedError`."""

    def __init__(self, state: State, start: Facts | None = None) -> None:
        self.start: Facts = start or self  # the step as it opened
        self._draw: Callable[[Analysis, int], RepeatedSamples] = (
            start._draw if start else lru_cache(2)(_drawn_in_full)
        )
        self.analysis, self.settings = state.unveiled_analysis, state.values()
        self.sample = self.analysis.sample
        self.costs = MistakeCosts(self.settings["cost_fp"], self.settings["cost_fn"])

    @property
    def truth(self) -> Curve:
        return defined(self.sample.truth)

    @property
    def fitted(self) -> Fitted:
        return defined(self.analysis.fitted)

    @property
    def crude(self) -> Fitted:
        return defined(self.analysis.variant().fitted)

    @property
    def ml(self) -> Fit:
        return defined(None if self.fitted.is_firth else self.fitted.fit)

    def coefficient(self, *columns: int) -> float:
        """Of the product of these columns of the data, of which x is 0."""
        products = self.analysis.model.products
        place = defined(products.index(columns) if columns in products else None)
        return float(defined(self.fitted.fit.coef)[place + 1])

    @property
    def interaction_test(self) -> LikelihoodRatioTest:
        return defined(self.analysis.test_of(defined(self.analysis.interaction)))

    @cached_property
    def calls(self) -> Confusion:
        return self.fitted.scored.ranking.confusion(self.settings["threshold"])

    @cached_property
    def move(self) -> Move:
        follows_truth = self.sample.truth and self.settings["follow"] == "truth"
        curve = self.truth if follows_truth else self.fitted.curve
        return Move(curve, self.settings["probe"], self.settings["step"])

    @cached_property
    def path(self) -> list[Step]:
        return newton_path(self.sample, Curve(self.settings["guess0"], self.settings["guess1"]))

    @property
    def yours(self) -> Step:
        return self.path[min(int(self.settings["newton"]), len(self.path) - 1)]

    @property
    def repeated(self) -> RepeatedSamples:
        return self._draw(self.analysis, self.settings["draws"])

    @property
    def estimates(self) -> Floats:
        estimates = self.repeated.estimates
        return defined(estimates if len(estimates) else None)

    @cached_property
    def fresh(self) -> calibration.Check:
        if not isinstance(population := self.sample.population, SimulatedPopulation):
            raise UndefinedError
        return calibration.on_fresh_rows(self.analysis, population.fresh())

    @property
    def worst_group(self) -> tuple[float, float]:
        """What the fit says and what is seen, where they differ most on fresh rows."""
        groups = defined(self.fresh.groups)
        return groups.means[groups.furthest_off], groups.shares[groups.furthest_off]

    @property
    def line_ends(self) -> list[float]:
        intercept, slope = self.analysis.straight_line
        return sorted(intercept + slope * x for x in self.sample.x_range)


def _drawn_in_full(analysis: Analysis, draws: int) -> RepeatedSamples:
    repeated = RepeatedSamples(analysis)
    while len(repeated) < draws:
        repeated.move_towards(draws)
    return repeated
