"""`Simulation`: what generates the data, and the threshold."""

from numbers import Integral, Real
from typing import Any

import param

from logisim.data.sample import Sample
from logisim.data.scenarios import SCENARIOS
from logisim.data.simulate import Draws
from logisim.results.analysis import Analysis

N_RANGE = (10, 100_000)
SEEDS = 2**32
# With it the opening page has an AUC of 0.52 at β₁ = 0 and of 0.99 at 10, where n ≤ 50 separates.
FIRST_SEED = 27


# A notebook hands over ints and NumPy's numbers, which would make int arrays, or break JSON.


class _Float(param.Number[float]):
    def __set__(self, obj: Any, value: Any) -> None:
        super().__set__(obj, float(value) if isinstance(value, Real) else value)


class _Int(param.Integer[int]):
    def __set__(self, obj: Any, value: Any) -> None:
        super().__set__(obj, int(value) if isinstance(value, Integral) else value)


class Simulation(param.Parameterized):
    """A true curve, a sample drawn from it, and a threshold for turning chances into calls.

    Choosing a scenario loads its coefficients, their ranges and its threshold.
    """

    scenario: Any = param.Selector(default="standard", objects=list(SCENARIOS), label="Scenario")
    beta0 = _Float(default=0.0, label="True β₀")
    beta1 = _Float(default=0.0, label="True β₁")
    beta2 = _Float(default=0.0, label="True β₂")
    beta3 = _Float(default=0.0, label="True β₃")
    n = _Int(default=200, bounds=N_RANGE, label="n")
    threshold = _Float(default=0.5, bounds=(0, 1), label="Threshold")
    seed = _Int(default=FIRST_SEED, bounds=(0, SEEDS - 1), label="Seed")
    confounding = _Float(default=0.7, bounds=(0, 1), label="Confounding")
    case_control = param.Boolean(default=False, label="Case-control sample")

    def __init__(self, scenario: str = "standard", **params: Any) -> None:
        named = {"name": params.pop("name")} if "name" in params else {}
        super().__init__(scenario=scenario, **named)
        self._draws: tuple[object, Draws] | None = None
        self._analysis: tuple[object, Analysis] | None = None
        self._load_scenario(params)
        self.param.watch(
            self._follow_scenario, ["scenario", *SCENARIOS[scenario].defaults], onlychanged=False
        )

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name == "scenario":
            # `param.update` checks the coefficients that follow before the scenario is loaded.
            for key, (low, high) in SCENARIOS[value].limits.items():
                before = self.param[key].bounds or (low, high)
                self.param[key].bounds = min(low, before[0]), max(high, before[1])

    @property
    def sample(self) -> Sample:
        """The rows drawn, as `sample.x` and `sample.y`."""
        return self.analysis.sample

    @property
    def analysis(self) -> Analysis:
        """Kept until something that it reads changes, so moving the threshold fits nothing."""
        scenario = SCENARIOS[self.scenario]
        drawn = (self.scenario, self.seed, self.n)
        if self._draws is None or self._draws[0] != drawn:
            self._draws = drawn, Draws(scenario, self.seed, self.n)
        values = {key: getattr(self, key) for key in (*scenario.sliders, "confounding")}
        inputs = drawn, values, self.case_control
        if self._analysis is None or self._analysis[0] != inputs:
            truth = scenario.truth(values)
            sample = self._draws[1].sample(truth, self.confounding, self.case_control)
            self._analysis = inputs, Analysis(sample)
        return self._analysis[1]

    def new_sample(self) -> None:
        self.seed = (self.seed + 1) % SEEDS

    def _follow_scenario(self, *events: param.parameterized.Event) -> None:
        if any(event.name == "scenario" and event.new != event.old for event in events):
            self._load_scenario({e.name: e.new for e in events if e.name != "scenario"})

    def _load_scenario(self, chosen: dict[str, Any]) -> None:
        """The scenario's own values go in first, so a refused `chosen` one leaves a valid state."""
        scenario = SCENARIOS[self.scenario]
        for name, limits in scenario.limits.items():
            self.param[name].bounds = limits
        self.param.update(scenario.defaults)
        self.param.update(chosen)
