"""The fitted chance for one case, typed in with all its predictors."""

from typing import NamedTuple

import numpy as np

from logisim.data.sample import Sample
from logisim.data.tables.table import Predictor
from logisim.formatting.numbers import chance_percent, exact, interval
from logisim.formatting.rounding import round_step, snapped
from logisim.formatting.text import as_html, joined, listed, shortened, strong
from logisim.state.parsing import read_number
from logisim.state.setting import FIT, Setting, as_text
from logisim.state.state import State
from logisim.stats.weights import median
from logisim.ui.frame import Frame
from logisim.ui.wording.regression_table import has_wald

MAX_FIELDS = 12


def _parse(text: str, _: State) -> str:
    return text and as_text(read_number(text))


# One for each predictor in turn: a number, or a level's place, so that a link holds no name.
# Empty stands for the median, or the reference level.
VALUES = tuple(
    Setting(f"case{place}", "The case’s value", "", _parse, reset_by=[FIT])
    for place in range(1, MAX_FIELDS + 1)
)


class Field(NamedTuple):
    key: str
    label: str
    levels: list[str]


class Case(NamedTuple):
    fields: list[Field]
    sentence: str  # as HTML
    note: str


def typed_case(frame: Frame, state: State) -> Case | None:
    """Also puts the case's values in their inputs."""
    analysis, sample = state.analysis, state.analysis.sample
    if analysis.fitted is None:
        return None
    used = [each for each in sample.predictors if each in analysis.model.predictors]
    settings = dict(zip(used, VALUES, strict=False))
    columns = np.zeros((sample.predictors[-1].columns.stop, 1))
    fields, outside = [], []
    for predictor in used:
        setting, seen = settings.get(predictor), sample.values_of(predictor)
        value = _value(sample, predictor, state[setting] if setting else "")
        places = np.arange(1, len(predictor.levels))
        columns[predictor.columns, 0] = places == value if predictor.levels else value
        label = shortened(predictor.name)
        if not seen.min() <= value <= seen.max():
            outside.append(label)
        if setting:
            fields.append(Field(setting.key, label, list(map(shortened, predictor.levels))))
            frame.inputs[setting.key] = as_text(value), exact(value)

    fit, row = analysis.fitted.fit, analysis.model.matrix(columns)
    chance = strong(chance_percent(fit.predict(row)[0]), "fit")
    whose = "Firth’s" if analysis.fitted.is_firth else "The fitted"
    band = ""
    if has_wald(fit):
        band = f" (95% Wald interval: {_between(*fit.band(row)[0])})"
    note = joined(
        f"No row has {listed(outside)} this far out, so it is an extrapolation." if outside else "",
        "The other predictors are at their medians or references." if used[MAX_FIELDS:] else "",
        "It holds for this sample, not the population." if sample.is_case_control else "",
    )
    return Case(fields, as_html(f"{whose} chance of {sample.story.event} is {chance}{band}."), note)


def _value(sample: Sample, predictor: Predictor, text: str) -> float:
    if predictor.levels:
        return float(text) if text in map(str, range(len(predictor.levels))) else 0.0
    if text:
        return float(text)
    values = sample.values_of(predictor)
    low, high = float(values.min()), float(values.max())
    middle = snapped(median(values, sample.weights), round_step(high - low or 1.0, 100))
    return min(max(middle, low), high)


def _between(low: float, high: float) -> str:
    if low < 0.001 or high > 0.999:
        ends = chance_percent(low), chance_percent(high)
        return ends[0] if ends[0] == ends[1] else " to ".join(ends)
    return f"{interval(100 * low, 100 * high, 1)}%".replace(" to", "% to")
