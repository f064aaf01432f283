"""Everything that a link holds, and the one way to change it."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

import param

from logisim.data.scenarios import SCENARIOS
from logisim.errors import DataError
from logisim.model import Simulation
from logisim.results.analysis import Analysis
from logisim.results.repeated_samples import most_samples
from logisim.state import homework, settings, source
from logisim.state.parsing import RefusedError, parse
from logisim.state.problems import Problem

# Added to links by mail programs, course sites and Bokeh itself.
_NOT_OURS = ("utm_", "fbclid", "gclid", "bokeh-")
_SIMULATION = ("scenario", "beta0", "beta1", "n", "seed", "confounding")
_ALWAYS_IN_LINK = ("scenario", "beta0", "beta1", "n", "seed", "threshold", "view")
# Each stage decides the ranges and defaults of the next. Keys not named here come last.
_STAGES = (("scenario",), source.KEYS, (*_SIMULATION[1:], "squared", "adjusted"))
_STAGE_OF = {key: stage for stage, keys in enumerate(_STAGES) for key in keys}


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
        self.ghost = settings.Ghost()
        self.teaching = settings.Teaching()
        self.place = settings.Place()
        self._owners: dict[str, param.Parameterized] = {
            key: owner for owner in vars(self).values() for key in owner.param if key != "name"
        }
        self._defaults = {key: type(own).param[key].default for key, own in self._owners.items()}
        self.source = source.Source()
        self._scenario: str = sim.scenario
        self._question: object = None  # what is predicted from what
        self._rows: object = None
        self._veiled: tuple[Analysis, Analysis] | None = None
        self.catch_up()

    @property
    def analysis(self) -> Analysis:
        real = self.source.real
        adjusted = real is not None or self.terms.adjusted
        analysis = (real or self.sim).analysis
        if self.teaching.veiled and not real:
            if self._veiled is None or self._veiled[0] is not analysis:
                self._veiled = analysis, homework.without_truth(analysis)
            analysis = self._veiled[1]
        return analysis.variant(self.terms.squared, adjusted)

    def parameter(self, key: str) -> Any:
        return self._owners[key].param[key]

    def values(self) -> dict[str, Any]:
        return {key: getattr(owner, key) for key, owner in self._owners.items()}

    def apply(self, changes: Mapping[str, object]) -> list[Problem]:
        """Set the values that pass their checks, and return the others."""
        stages: dict[int, dict[str, object]] = {}
        for key, value in changes.items():
            stages.setdefault(_STAGE_OF.get(key, len(_STAGES)), {})[key] = value
        problems = []
        for stage, values in sorted(stages.items()):
            is_source = stage == _STAGE_OF["dataset"]
            problems += self._apply_source(values) if is_source else self._apply_settings(values)
            squared = self.terms.squared
            self.catch_up()
            if "squared" in values and squared and not self.terms.squared:
                reason = "x² cannot be fitted to these columns."
                problems.append(Problem("squared", "", str(values["squared"]), reason))
        return problems

    def catch_up(self) -> None:
        """Reset the settings that belonged to another question, or to other rows."""
        sim = self.sim
        if self._scenario != sim.scenario:
            self._scenario, self.source.real = sim.scenario, None
        real = self.source.real
        rows = (real or [getattr(sim, key) for key in _SIMULATION], *self.terms.values)
        if self._rows == rows:
            return
        scenario = SCENARIOS[sim.scenario]
        own = (real or scenario).settings
        self._defaults |= own
        if self._question != (question := real.question if real else sim.scenario):
            if self._question is not None and (real or not isinstance(self._question, str)):
                sim.threshold = 0.5 if real else scenario.defaults["threshold"]
            self._question = question
            for key in (*own, "squared", "adjusted", "guess0", "guess1", "pinned"):
                setattr(self._owners[key], key, self._defaults[key])
        if real and self.terms.squared and not real.can_bend:
            self.terms.squared = False
        if self.repeats.draws or self.guess.newton:
            self.repeats.draws = self.guess.newton = 0
        self._rows = (rows[0], *self.terms.values)

    def limits(self, key: str) -> tuple[float, float] | None:
        """The range of a number, where that depends on the data."""
        real = self.source.real
        low, high = (real.analysis.sample if real else SCENARIOS[self.sim.scenario]).x_range
        span, reach = high - low, max(-low, high)
        return {
            "probe": (low - 100 * span, high + 100 * span),
            "step": (span / 10_000, 10 * span),
            "guess0": (-10_000 * reach / span, 10_000 * reach / span),
            "guess1": (-10_000 / span, 10_000 / span),
            "draws": (0, most_samples(real.table.x.size if real else self.sim.n)),
        }.get(key)

    def open_link(self, query: str) -> list[Problem]:
        """Go to the state that `query` describes; whatever it leaves out takes its default."""
        first = SCENARIOS[self._defaults["scenario"]]
        self.apply(self._defaults | first.defaults | first.settings | {"dataset": source.SIMULATED})
        pairs = parse_qsl(query.lstrip("?").replace("?", "&"), keep_blank_values=True)
        changes = {key: value for key, value in pairs if not key.startswith(_NOT_OURS)}
        if (truth := changes.pop("truth", None)) is None:
            return self.apply(changes)
        try:
            changes |= dict(parse_qsl(homework.unveil(truth), strict_parsing=True), veiled="1")
        except ValueError:
            return [Problem("truth", "truth", truth, "is damaged"), *self.apply(changes)]
        return self.apply(changes)

    def link(self, values: Mapping[str, Any]) -> str:
        """The query for `values`. It spells out the data, so new defaults cannot alter it."""
        unused = _SIMULATION if self.source.real else ()
        kept = {
            key: _as_text(value)
            for key, value in values.items()
            if key not in unused and (key in _ALWAYS_IN_LINK or value != self._defaults[key])
        }
        if kept.pop("veiled", None) and not self.source.real:
            true = {key: kept.pop(key) for key in homework.TRUE_KEYS if key in kept}
            kept["truth"] = homework.veil(urlencode(true))
        return urlencode(self.source.values() | kept, safe=",")

    def _apply_settings(self, changes: Mapping[str, object]) -> list[Problem]:
        """Checks every value before it sets any, so that watchers see them change together."""
        accepted: dict[param.Parameterized, dict[str, Any]] = {}
        problems = []
        for key, raw in changes.items():
            if key not in self._owners:
                problems.append(Problem(key, key, str(raw), "is not a setting here"))
                continue
            try:
                value = parse(self.parameter(key), raw, self.limits(key))
            except RefusedError as refusal:
                problems.append(Problem(key, self.parameter(key).label, str(raw), str(refusal)))
            else:
                accepted.setdefault(self._owners[key], {})[key] = value
        if {"guess0", "guess1"} & accepted.get(self.guess, {}).keys():
            self.guess.newton = 0  # those steps belonged to the old start
        for owner, values in accepted.items():
            owner.param.update(values)
        return problems

    def _apply_source(self, changes: Mapping[str, object]) -> list[Problem]:
        """Together if they work together, and otherwise one by one, to find the culprits."""
        texts = {key: str(changes[key]) for key in source.KEYS if key in changes}
        try:
            self.source.apply(texts)
        except DataError as refusal:
            (key, text), *others = texts.items()
            if not others:
                return [Problem(key, "", text, str(refusal))]
            problems = self._apply_source({key: text})
            if problems and key == "dataset":
                return problems  # the other keys describe its columns
            return problems + [p for key, text in others for p in self._apply_source({key: text})]
        return []


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(value)
    return f"{value:.15g}" if isinstance(value, int | float) else str(value)
