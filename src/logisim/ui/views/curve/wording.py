"""The Curve view in words: how does the chance depend on x?"""

from logisim.data.curve import Curve
from logisim.data.sample import Others, Sample
from logisim.formatting.numbers import (
    chance_percent,
    exact,
    exact_percent,
    exponential,
    interval,
    number,
    percent,
)
from logisim.formatting.text import Caption, counted, joined, strong
from logisim.results.analysis import Analysis, Evidence, Fitted
from logisim.results.shape import misses_a_bend
from logisim.stats.metrics import called_yes
from logisim.ui.charts.sigmoid import Layers
from logisim.ui.views.curve.adjustment import among_alike
from logisim.ui.wording import awkward, slope
from logisim.ui.wording.sigmoid import x_value


def caption(analysis: Analysis, threshold: float, show: Layers) -> Caption:
    sample, fitted = analysis.sample, analysis.fitted
    line = _straight_line(analysis) if show.show_line else ""
    line = line or _real_data_note(analysis, show)
    truth = _truth(sample.truth, sample.others) if sample.truth and show.show_truth else ""
    if fitted is None:
        return awkward.one_outcome(sample)
    boundary = _missing_boundary(analysis, fitted, threshold) if show.show_threshold else ""
    if not show.show_fit:
        return Caption(_tally(sample), joined(truth, line or boundary))
    if analysis.evidence is Evidence.SEPARATED:
        sentence, note, _ = awkward.separated(analysis)
        return Caption(sentence, joined(note, boundary or line), awkward=True)

    if analysis.evidence is Evidence.CURVED:
        sentence = among_alike(analysis, _bend(sample, fitted))
        return Caption(sentence, joined(_bend_evidence(fitted), truth, line or boundary))

    assert fitted.fit.wald_ci is not None
    story, estimate, step = sample.story, fitted.curve.beta1, sample.story.ratio_step
    if analysis.evidence in (Evidence.UNCLEAR, Evidence.FLAT) and misses_a_bend(analysis):
        sentence = (
            f"This model has the {strong('wrong shape')}: the chance of {story.event} bends with "
            f"{story.x_name}, and one slope cannot follow that."
        )
        advice = "More data would not help; fitting x² too would."
        return Caption(sentence, joined(advice, truth, line or boundary), awkward=True)
    if analysis.evidence in (Evidence.UNCLEAR, Evidence.FLAT):
        sentence = slope.cannot_tell(story.event, story.x_name, sample.levels)
    else:
        sentence = slope.comparison(story.one_more, story.event, estimate * step)
    reliability = slope.reliability(analysis.evidence, estimate, fitted.fit.wald_ci[1], step)
    sentence = among_alike(analysis, sentence)
    return Caption(sentence, joined(reliability, truth, line or boundary))


def _tally(sample: Sample) -> str:
    story = sample.story
    yes = strong(counted(sample.events, story.yes.noun), "yes")
    no = strong(counted(sample.n - sample.events, story.no.noun), "no")
    return f"This sample of {sample.n:,} {story.rows} holds {yes} and {no}."


def _real_data_note(analysis: Analysis, show: Layers) -> str:
    sample, fitted = analysis.sample, analysis.fitted
    if sample.levels:
        return "Only the two marked values of x exist; the curve just joins them."
    if sample.truth or fitted is None or not show.show_fit:
        return ""
    (low, high), unit, x = sample.data_range, sample.story.x_unit, sample.landmark
    if x is None:
        return _whole_unit(sample.story.ratio_step, fitted)
    answer = strong(chance_percent(float(fitted.curve.chance(x))), "yours")
    says, data = (
        f"At {exact(x)}{unit} the fit says {answer}",
        f"{exact(low)} to {exact(high)}{unit}",
    )
    if low <= x <= high:
        return f"{says}."
    return f"{says}, but that is an extrapolation, far outside the data ({data})."


def _whole_unit(step: float, fitted: Fitted) -> str:
    """Other programs print the odds ratio for one unit, so the two must be seen to agree."""
    if step == 1 or not fitted.curve.is_line:
        return ""
    size = "more than the data span" if step < 1 else "a tiny step here"
    return f"For a whole unit of x, {size}, the odds ratio is {exponential(fitted.curve.beta1)}."


def _bend(sample: Sample, fitted: Fitted) -> str:
    curve, story = fitted.curve, sample.story
    opening = f"With x² there is {strong('no single odds ratio')}: the fitted chance"
    left, right = (curve.steepness(x) > 0 for x in sample.x_range)
    if left == right:
        return f"{opening} {'rises' if left else 'falls'} across the plot, on a bent log-odds line."
    turn = strong(x_value(story, -curve.beta1 / (2 * curve.beta2)), "fit")
    return f"{opening} of {story.event} is {'highest' if left else 'lowest'} at {turn}."


def _bend_evidence(fitted: Fitted) -> str:
    assert fitted.fit.wald_ci is not None
    low, high = fitted.fit.wald_ci[2]
    return (
        f"The fitted β₂ is {number(fitted.curve.beta2)}; its 95% Wald interval, "
        f"{interval(low, high)}, {'holds' if low <= 0 <= high else 'leaves out'} 0."
    )


def _truth(truth: Curve, others: Others | None) -> str:
    if others:
        return f"With {others.title} held still, the true odds ratio is {exponential(truth.beta1)}."
    if truth.ceiling < 1 and not truth.is_flat:
        return (
            f"The true chance stops at {exact_percent(truth.ceiling)}, unlike any logistic curve."
        )
    if truth.beta2:
        return f"The true log-odds bend: their β₂ is {exact(truth.beta2)}."
    if truth.beta1 == 0:
        return "The true curve is flat: its odds ratio is 1."
    return f"The true odds ratio is {exponential(truth.beta1)}."


def _missing_boundary(analysis: Analysis, fitted: Fitted, threshold: float) -> str:
    sample = analysis.sample
    low, high = sample.x_range
    crossings = fitted.curve.crossings(threshold)
    if any(low < x < high for x in crossings):
        return ""
    called = sample.count(called_yes(fitted.scored.log_odds, threshold))
    who = {0: "none", sample.n: "all"}.get(called, f"{called:,}")
    calls = f"“{sample.story.yes.call}” is predicted for {who} of the {sample.story.rows}"
    where = " and ".join(x_value(sample.story, x) for x in crossings)
    does = (
        f"meets the threshold off the plot, at {where}" if where else "never crosses the threshold"
    )
    if analysis.adjusted:  # the calls then use more than the curve shows
        return f"This curve {does}; from all predictors, {calls}."
    return f"The fit {does}: {calls}."


def _straight_line(analysis: Analysis) -> str:
    intercept, rise = analysis.straight_line
    low, high = sorted(intercept + rise * x for x in analysis.sample.x_range)
    impossible = [_beyond(value) for value in (low, high) if not 0 <= value <= 1]
    if not impossible:
        return "On this plot the straight line stays between 0% and 100%."
    return f"The straight line reaches {' and '.join(impossible)}, which no chance can."


def _beyond(value: float) -> str:
    """Never rounded back to 0 % or 100 %."""
    if abs(value - round(value)) < 0.006 and round(value) in (0, 1):
        return "just over 100%" if value > 1 else "just under 0%"
    return percent(value)
