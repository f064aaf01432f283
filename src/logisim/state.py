"""Everything that a link holds, and the one way to change it."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

import param

from logisim import settings
from logisim.analysis import Analysis
from logisim.data.scenarios import SCENARIOS
from logisim.model import Simulation
from logisim.parsing import RefusedError, parse
from logisim.pile import most_samples
from logisim.wording.notices import Problem

# Added to links by mail programs, course sites and Bokeh itself.
_NOT_OURS = ("utm_", "fbclid", "gclid", "bokeh-")
_ALWAYS_IN_LINK = ("scenario", "beta0", "beta1", "n", "threshold", "seed", "view")


class State:
    def __init__(self, sim: Simulation) -> None:
        self.sim = sim
        self.display = settings.Display()
        self.layers = settings.Layers()
        self.terms = settings.Terms()
        self.probe = settings.Probe()
        self.costs = settings.Costs()
        self.guess = settings.Guess()
        self.repeats = settings.Repeats()
        self.trial = settings.Trial()
        self._owners: dict[str, param.Parameterized] = {
            key: owner for owner in vars(self).values() for key in owner.param if key != "name"
        }
        self._defaults = {key: type(own).param[key].default for key, own in self._owners.items()}
        self._world: object = None
        self._rows: object = None
        self.catch_up()

    @property
    def analysis(self) -> Analysis:
        return self.sim.analysis.with_square if self.terms.squared else self.sim.analysis

    @property
    def simplest_analysis(self) -> Analysis:
        """The fit to x alone."""
        return self.sim.analysis

    def parameter(self, key: str) -> Any:
        return self._owners[key].param[key]

    def values(self) -> dict[str, Any]:
        return {key: getattr(owner, key) for key, owner in self._owners.items()}

    def apply(self, changes: Mapping[str, object]) -> list[Problem]:
        """Set the values that pass their checks, and return the others.

        Each stage decides the ranges and defaults of the next, and leaves a valid state behind.
        """
        problems = []
        for stage in sorted({_stage(key) for key in changes}):
            accepted: dict[param.Parameterized, dict[str, Any]] = {}
            for key in (key for key in changes if _stage(key) == stage):
                try:
                    value = self._parse(key, changes[key])
                    accepted.setdefault(self._owners[key], {})[key] = value
                except RefusedError as refusal:
                    label = self.parameter(key).label if key in self._owners else key
                    problems.append(Problem(key, label, str(changes[key]), str(refusal)))
            if {"guess0", "guess1"} & accepted.get(self.guess, {}).keys():
                self.guess.newton = 0  # Newton's steps belonged to the old start
            for owner, values in accepted.items():
                owner.param.update(values)
            self.catch_up()
        return problems

    def catch_up(self) -> None:
        """Reset the settings that belonged to another scenario, or to other rows."""
        sim = self.sim
        if self._world != sim.scenario:
            self._world = sim.scenario
            own = SCENARIOS[sim.scenario].settings
            self._defaults |= own
            for key in (*own, "squared", "guess0", "guess1"):
                setattr(self._owners[key], key, self._defaults[key])
        rows = (sim.scenario, sim.beta0, sim.beta1, sim.n, sim.seed, self.terms.squared)
        if self._rows != rows:
            self._rows = rows
            if self.repeats.draws or self.guess.newton:
                self.repeats.draws = self.guess.newton = 0

    def limits(self, key: str) -> tuple[float, float] | None:
        """The range of a number, where that depends on the data."""
        low, high = SCENARIOS[self.sim.scenario].x_range
        span, reach = high - low, max(-low, high)
        return {
            "probe": (low - 100 * span, high + 100 * span),
            "step": (span / 10_000, 10 * span),
            "guess0": (-10_000 * reach / span, 10_000 * reach / span),
            "guess1": (-10_000 / span, 10_000 / span),
            "draws": (0, most_samples(self.sim.n)),
        }.get(key)

    def open_link(self, query: str) -> list[Problem]:
        """Go to the state that `query` describes; whatever it leaves out takes its default."""
        first = SCENARIOS[self._defaults["scenario"]]
        self.apply(self._defaults | first.defaults | first.settings)
        pairs = parse_qsl(query.replace("?", "&"), keep_blank_values=True)
        return self.apply({key: value for key, value in pairs if not key.startswith(_NOT_OURS)})

    def link(self, values: Mapping[str, Any]) -> str:
        """The query for `values`. It spells out the data, so new defaults cannot alter it."""
        kept = {
            key: f"{value:.15g}" if isinstance(value, int | float) else value
            for key, value in values.items()
            if key in _ALWAYS_IN_LINK or value != self._defaults[key]
        }
        return urlencode(kept)

    def _parse(self, key: str, raw: object) -> Any:
        if key not in self._owners:
            raise RefusedError("is not a setting here")
        return parse(self.parameter(key), raw, self.limits(key))


def _stage(key: str) -> int:
    return 0 if key == "scenario" else 1 if key in ("beta0", "beta1", "n", "seed", "squared") else 2
