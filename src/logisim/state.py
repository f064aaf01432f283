"""Everything that a link holds, and the one way to change it."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

import param

from logisim.data.scenarios import SCENARIOS
from logisim.model import Simulation
from logisim.parsing import RefusedError, parse
from logisim.settings import Display, Layers

# Added to links by mail programs, course sites and Bokeh itself.
_NOT_OURS = ("utm_", "fbclid", "gclid", "bokeh-")


class Problem(NamedTuple):
    key: str
    label: str
    value: str
    reason: str


class State:
    def __init__(self, sim: Simulation) -> None:
        self.sim = sim
        self.display = Display()
        self.layers = Layers()
        self._owners: dict[str, param.Parameterized] = {
            key: owner for owner in (sim, self.display, self.layers) for key in _keys(type(owner))
        }
        self._defaults = {
            key: type(owner).param[key].default for key, owner in self._owners.items()
        }

    def parameter(self, key: str) -> Any:
        return self._owners[key].param[key]

    def values(self) -> dict[str, Any]:
        return {key: getattr(owner, key) for key, owner in self._owners.items()}

    def apply(self, changes: Mapping[str, object]) -> list[Problem]:
        """Check every value, then set the good ones together. Returns the refused ones."""
        accepted: dict[str, Any] = {}
        problems = []
        # The scenario goes first, because it decides the ranges of the others.
        for key in sorted(changes, key=lambda key: key != "scenario"):
            limits = SCENARIOS[accepted.get("scenario", self.sim.scenario)].limits
            if key not in self._owners:
                problems.append(Problem(key, key, str(changes[key]), "is not a setting here"))
                continue
            try:
                accepted[key] = parse(self.parameter(key), changes[key], limits.get(key))
            except RefusedError as refusal:
                label = self.parameter(key).label
                problems.append(Problem(key, label, str(changes[key]), str(refusal)))

        if "scenario" in accepted:
            self.sim.scenario = accepted.pop("scenario")
        for owner in dict.fromkeys(self._owners[key] for key in accepted):
            owner.param.update({k: v for k, v in accepted.items() if self._owners[k] is owner})
        return problems

    def open_link(self, query: str) -> list[Problem]:
        """Go to the state that `query` describes; whatever it leaves out takes its default."""
        pairs = parse_qsl(query.replace("?", "&"), keep_blank_values=True)
        self.apply(self._defaults | SCENARIOS[self._defaults["scenario"]].defaults)
        return self.apply({key: value for key, value in pairs if not key.startswith(_NOT_OURS)})

    def link(self, values: Mapping[str, Any]) -> str:
        """The query for `values`. It spells out the data, so new defaults cannot alter it."""
        kept = {
            key: f"{value:.15g}" if isinstance(value, int | float) else value
            for key, value in values.items()
            if self._owners[key] is self.sim or key == "view" or value != self._defaults[key]
        }
        return urlencode(kept)


def _keys(kind: type[param.Parameterized]) -> list[str]:
    return [key for key in kind.param if key != "name"]
