"""`State` holds everything that a link holds. `apply` is the one way to change it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from logisim.data.datasets import Dataset
from logisim.data.scenarios import SCENARIOS, Scenario
from logisim.errors import DataError
from logisim.model import Simulation
from logisim.results.analysis import Analysis
from logisim.results.plane import Side, scenario_sides, sides
from logisim.results.real_data import RealData
from logisim.state import source
from logisim.state.homework import without_truth
from logisim.state.models import why_unfittable, with_chosen_model
from logisim.state.parsing import RefusedError
from logisim.state.problems import Problem
from logisim.state.setting import FIT, QUESTION, Setting, as_text, resolved
from logisim.state.settings import (
    MODEL,
    PREDICTORS,
    SAMPLE_KEYS,
    SCENARIO,
    SIMULATION,
    VEILED,
)
from logisim.state.source import Source

Changes = Mapping[str, object]

# Each stage decides the ranges and defaults of the next. Keys not named here come last.
_SOURCE_KEYS = ("source", *source.KEYS)
_STAGES = (("scenario",), _SOURCE_KEYS, (*SAMPLE_KEYS[1:], *(each.key for each in MODEL)))
_STAGE_OF = {key: stage for stage, keys in enumerate(_STAGES) for key in keys}


class State:
    """`state[THRESHOLD]` is the value of that setting."""

    def __init__(
        self, sim: Simulation, settings: Iterable[Setting[Any]], datasets: Mapping[str, Dataset]
    ) -> None:
        self.settings = {setting.key: setting for setting in settings}
        self._sim, self._updating_sim = sim, False
        self._source = Source(datasets)
        self._values = self._sim_values()
        self._reset(self.settings.keys() - self._values.keys())
        self._veiled: tuple[Analysis, Analysis] | None = None
        self._chosen: tuple[object, Analysis] | None = None

    def __getitem__[T](self, setting: Setting[T]) -> T:
        value: T = self._values[setting.key]
        return value

    def values(self) -> dict[str, Any]:
        return {key: self._values[key] for key in self.settings}

    @property
    def source(self) -> Source:
        return self._source

    @property
    def real(self) -> RealData | None:
        return self._source.real

    @property
    def scenario(self) -> Scenario:
        return SCENARIOS[self[SCENARIO]]

    @property
    def x_range(self) -> tuple[float, float]:
        return (self.real.analysis.sample if self.real else self.scenario).x_range

    @property
    def sides(self) -> tuple[Side, Side]:
        """Of the plane that the first two predictors span."""
        return sides(self.real.analysis.sample) if self.real else scenario_sides(self.scenario)

    @property
    def analysis(self) -> Analysis:
        """The one fit that every plot, sentence, dialog and export describes."""
        if self.real or not self[VEILED]:
            return self.unveiled_analysis
        rows = self._rows
        if self._veiled is None or self._veiled[0] is not rows:
            self._veiled = rows, without_truth(rows)
        return self._with_chosen_model(self._veiled[1])

    @property
    def unveiled_analysis(self) -> Analysis:
        return self._with_chosen_model(self._rows)

    def _with_chosen_model(self, rows: Analysis) -> Analysis:
        inputs = rows, [self[setting] for setting in MODEL]
        if self._chosen is None or self._chosen[0] != inputs:
            self._chosen = inputs, with_chosen_model(rows, self)
        return self._chosen[1]

    @property
    def _rows(self) -> Analysis:
        return (self.real or self._sim).analysis

    def apply(self, changes: Changes, *, afresh: bool = False) -> list[Problem]:
        """Set the values that pass their checks, and return the others.

        With `afresh`, whatever is left out takes its default. The key "source" takes a `Source`.
        """
        before = {setting.key: self[setting] for setting in SIMULATION}
        if afresh:
            self._source = self._source._replace(real=None)
            self._reset(self.settings)
        try:
            return self._apply_in_stages(changes)
        finally:  # also if a host interrupts a fit halfway
            self._update_sim(before)
            if "source" in changes or afresh:
                self._chosen = None  # it may hold a file that the visitor has closed

    def follow_python(self, on_change: Callable[[], None]) -> Callable[[], None]:
        """Take in what Python does to the simulation, until the returned function is called."""

        def follow(*_: object) -> None:
            if not self._updating_sim:
                self._apply_in_stages(self._sim_values())
                on_change()

        # Last among the watchers, so that a new scenario has loaded its values by then.
        watcher = self._sim.param.watch(follow, list(self._sim_values()), precedence=1)
        return partial(self._sim.param.unwatch, watcher)

    def _apply_in_stages(self, changes: Changes) -> list[Problem]:
        stages: dict[int, dict[str, object]] = {}
        for key, value in changes.items():
            stages.setdefault(_STAGE_OF.get(key, len(_STAGES)), {})[key] = value
        problems = []
        for stage, values in sorted(stages.items()):
            before = self._snapshot()
            is_source = stage == _STAGE_OF["source"]
            problems += self._set_source(values) if is_source else self._set_values(values)
            if self[SCENARIO] != before["scenario"]:
                self._source = self._source._replace(real=None)
            while stage < len(_STAGES) and (trouble := why_unfittable(self)):
                key, reason = trouble
                self._reset([key])
                problems += [Problem(key, "", str(values[key]), reason)] if key in values else []
            changed = {key for key, value in self._snapshot().items() if value != before[key]}
            self._reset(
                {k for k, each in self.settings.items() if not changed.isdisjoint(each.reset_by)}
                - (values.keys() - {problem.key for problem in problems})
            )
        return problems

    def _snapshot(self) -> dict[str, Any]:
        rows = self.real or [self._values[key] for key in SAMPLE_KEYS]
        return self._values | {
            QUESTION: self.real.question if self.real else self[SCENARIO],
            PREDICTORS: self.real or self[SCENARIO],
            FIT: (rows, [self[setting] for setting in MODEL]),
        }

    def _reset(self, keys: Iterable[str]) -> None:
        """In the order of the settings, because a default may depend on an earlier one."""
        wanted = set(keys)
        for key, setting in self.settings.items():
            if key in wanted:
                self._values[key] = resolved(setting.default, self)

    def _set_values(self, changes: Changes) -> list[Problem]:
        problems = []
        for key, raw in changes.items():
            text = as_text(raw).strip()
            if (setting := self.settings.get(key)) is None:
                problems.append(Problem(key, key, text, "is not a setting here"))
                continue
            try:
                self._values[key] = setting.parse(text, self)
            except RefusedError as refusal:
                problems.append(Problem(key, setting.label, text, str(refusal)))
        return problems

    def _set_source(self, changes: Changes) -> list[Problem]:
        """Together if they work together, and otherwise one by one, to find the culprits."""
        if isinstance(given := changes.get("source"), Source):
            self._source = given
        elif "source" in changes:
            return self._set_values({"source": given}) + self._set_source(
                {key: value for key, value in changes.items() if key != "source"}
            )
        texts = {key: str(changes[key]) for key in source.KEYS if key in changes}
        try:
            self._source = self._source.changed(texts)
        except DataError as refusal:
            (key, text), *others = texts.items()
            if not others:
                return [Problem(key, "", text, str(refusal))]
            problems = self._set_source({key: text})
            if problems and key == "dataset":
                return problems  # the other keys describe its columns
            return problems + [p for key, text in others for p in self._set_source({key: text})]
        return []

    def _sim_values(self) -> dict[str, Any]:
        return {setting.key: getattr(self._sim, setting.key) for setting in SIMULATION}

    def _update_sim(self, before: Mapping[str, Any]) -> None:
        """In one step, so that its watchers never see half a change."""
        now = {key: self._values[key] for key in before}
        if now["scenario"] == before["scenario"]:
            now = {key: value for key, value in now.items() if value != before[key]}
        if not now:
            return
        self._updating_sim = True
        try:
            self._sim.param.update(now)
        finally:
            self._updating_sim = False
        # A watcher of the simulation may have answered with changes of its own.
        if any(self._values[key] != value for key, value in self._sim_values().items()):
            self._apply_in_stages(self._sim_values())
