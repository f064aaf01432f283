"""A model with a second predictor, seen as one curve for each group of rows."""

from typing import NamedTuple

import numpy as np

from logisim.data.curve import Curve, polynomial_curve
from logisim.formatting.numbers import exact, significant
from logisim.formatting.text import shortened
from logisim.results.analysis import Analysis
from logisim.stats.groups import Groups
from logisim.stats.logistic import Bools, Floats, sigmoid
from logisim.stats.weights import mean

FEW_VALUES = 4  # a numeric predictor with no more than this has a group for each value


class Group(NamedTuple):
    name: str  # short: "Adelie", or "low"
    label: str  # for its curve: "Adelie", or "age 31.2"
    rows: Bools
    held: Floats  # the columns after x, along its curve
    fitted: Curve | None
    truth: Curve | None


class Grouping(NamedTuple):
    """By the predictor after x. Any further ones are held where `sample.others` holds them."""

    groups: list[Group]
    focus: Group  # the one that the band, the threshold's dot and the probe follow
    is_exact: bool  # whether a group's rows differ in x alone, so its shares fit its curve


def grouping_of(analysis: Analysis, chosen: int = 0) -> Grouping | None:
    """`chosen` counts groups from 1. By default the focus is the reference, or the middle one."""
    sample, fitted = analysis.sample, analysis.fitted
    if not analysis.adjusted or sample.others is None:
        return None
    groups, by = [], sample.predictors[1]
    for name, label, rows, values in _split(analysis):
        held = sample.others.held.copy()
        held[by.columns.start - 1 : by.columns.stop - 1] = values
        curve = None
        if fitted and fitted.fit.coef is not None:
            curve = polynomial_curve(analysis.curve_coefficients(fitted.fit.coef, held).tolist())
        truth = sample.true_model.curve(held) if sample.true_model else None
        groups.append(Group(name, label, rows, held, curve, truth))
    usual = 0 if by.levels else (len(groups) - 1) // 2
    focus = groups[chosen - 1 if 0 < chosen <= len(groups) else usual]
    return Grouping(groups, focus, is_exact=len(sample.predictors) == 2)


def _split(analysis: Analysis) -> list[tuple[str, str, Bools, Floats | float]]:
    """Each group's name, label and rows, and its values of the predictor's columns."""
    sample = analysis.sample
    by = sample.predictors[1]
    values, title = sample.values_of(by), shortened(by.name, 18)
    if by.levels:
        dummies = np.eye(len(by.levels))[:, 1:]
        names = [shortened(level, 20) for level in by.levels]
        is_code = all(len(name) <= 2 for name in names)
        return [
            (name, f"{title} {name}" if is_code else name, values == place, dummies[place])
            for place, name in enumerate(names)
        ]
    ascending = np.sort(values)
    distinct = ascending[np.append(True, ascending[1:] > ascending[:-1])].tolist()
    if len(distinct) <= FEW_VALUES:
        return [(exact(v), f"{title} {exact(v)}", values == v, v) for v in distinct]
    # Thirds, each with its curve at about its mean. The cuts leave none of them empty.
    low = min(max(ascending[len(values) // 3], distinct[1]), distinct[-2])
    high = min(max(ascending[2 * len(values) // 3], low), distinct[-2])
    thirds = {"low": values < low, "middle": (low <= values) & (values <= high)}
    parts: list[tuple[str, str, Bools, Floats | float]] = []
    for name, rows in (thirds | {"high": values > high}).items():
        centre = mean(values[rows], None if sample.weights is None else sample.weights[rows])
        usual = float(sample.others.held[by.columns.start - 1]) if sample.others else centre
        if name == "middle" and low <= usual <= high:  # so it is the curve that the footer is for
            centre = usual
        parts.append((name, f"{name} {title} ({significant(centre, 3)})", rows, centre))
    return parts


class Cells(NamedTuple):
    """For each level of a categorical x that has rows: what was seen, and what the fit says."""

    places: Floats
    seen: Groups  # whose `means` are the fit's mean chances for the same rows


def cells_of(analysis: Analysis, rows: Bools | None = None) -> Cells:
    sample, fitted = analysis.sample, analysis.fitted
    places = sample.values_of(sample.predictors[0]).astype(np.intp)
    weights = np.ones(len(places)) if sample.weights is None else sample.weights
    weights = weights if rows is None else weights * rows
    chances = sigmoid(fitted.scored.log_odds) if fitted else np.zeros(len(places))
    sizes, yeses, expected = (
        np.bincount(places, weights * each) for each in (1, sample.y, chances)
    )
    used = np.flatnonzero(sizes)
    sizes = sizes[used].astype(np.float64)
    return Cells(
        used.astype(np.float64), Groups(expected[used] / sizes, yeses[used] / sizes, sizes)
    )
