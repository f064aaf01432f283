"""The table of coefficients, beside the truth where that is known."""

from dataclasses import replace
from typing import NamedTuple

from logisim.formatting.numbers import NONE, exponential, significant
from logisim.formatting.text import shortened
from logisim.results.analysis import Analysis
from logisim.state.setting import choice
from logisim.state.state import State
from logisim.ui.wording import regression_table as words
from logisim.ui.wording.sigmoid import x_value

# In rows × coefficients³. Each profile limit is another climb, and Firth's are much the slower.
MAX_PROFILE_WORK = {"ml": 30_000_000, "firth": 3_000_000}

INTERVALS = choice("intervals", "Intervals", ["profile", "wald"])


class Row(NamedTuple):
    cells: words.Coefficient
    true: str
    reading: str


class Estimates(NamedTuple):
    rows: list[Row]
    has_truth: bool
    kind: str  # of the intervals
    can_choose: bool  # between the two kinds
    is_ridge: bool
    halfway: Row | None


def estimates(state: State) -> Estimates:
    analysis = state.analysis
    model, fit = analysis.model, analysis.fitted.fit if analysis.fitted else None
    work = len(analysis.sample.y) * (len(model.names) + 1) ** 3
    can_profile = fit is not None and work <= MAX_PROFILE_WORK[fit.method]
    has_wald = fit is not None and words.has_wald(fit)
    kind: words.IntervalKind = "profile"
    if has_wald and (state[INTERVALS] == "wald" or not can_profile):
        kind = "Wald"
    limits = words.limits_of(fit, kind) if fit and (has_wald or can_profile) else None
    rows = [
        Row(cells, NONE if true is None else significant(true), _reading(cells, compared, true))
        for cells, compared, true in zip(
            words.coefficients(model, fit, limits),
            _comparisons(analysis),
            _true_coef(analysis),
            strict=True,
        )
    ]
    has_truth = analysis.sample.truth is not None
    return Estimates(
        rows, has_truth, kind, has_wald and can_profile, model.ridge > 0, _halfway(analysis)
    )


def _true_coef(analysis: Analysis) -> list[float | None]:
    """Sampling by outcome shifts the intercept, and leaves the other coefficients alone."""
    sample = analysis.sample
    true = Analysis(replace(sample, is_case_control=False), analysis.model).true_coef
    if true is None:
        return [None] * (len(analysis.model.names) + 1)
    return [None if sample.is_case_control else true[0], *true[1:]]


def _comparisons(analysis: Analysis) -> list[str]:
    """What each coefficient compares."""
    predictors = analysis.model.predictors
    zero = ["every number is 0"] if not all(each.levels for each in predictors) else []
    zero += (
        ["every category is at its reference"] if any(each.levels for each in predictors) else []
    )
    where = words.at_zero(predictors[0]) if len(predictors) == 1 else " and ".join(zero)
    readings = [f"log-odds where {where}"]
    for term in analysis.model.terms:
        (predictor, _), *others = term.powers
        if others or words.bends(term, analysis.model):
            compared = ""
        elif predictor.levels:
            compared = f"against {shortened(predictor.levels[0])}"
        else:
            compared = "for 1 more"
        readings += [compared] * len(term.products)
    return readings


def _reading(cells: words.Coefficient, compared: str, true: float | None) -> str:
    reading = ", ".join(filter(None, [compared, cells.caveat]))
    if true is None or not compared or not cells.ratio:
        return reading
    return f"{reading}; truly {exponential(true)}"


def _halfway(analysis: Analysis) -> Row | None:
    sample, fitted = analysis.sample, analysis.fitted
    if sample.levels:
        return None
    true, estimate = (
        " and ".join(x_value(sample.story, x) for x in curve.crossings(0.5)) if curve else ""
        for curve in (sample.truth, fitted.curve if fitted else None)
    )
    held = f", with {sample.others.held_at}" if sample.others and analysis.adjusted else ""
    if len(analysis.model.predictors) > 2:
        held = ", with other numbers at their means and categories at their references"
    cells = words.Coefficient("50% point", estimate or NONE)
    return Row(
        cells,
        true or NONE,
        f"the {shortened(sample.predictors[0].name)} at which the odds are 1{held}",
    )
