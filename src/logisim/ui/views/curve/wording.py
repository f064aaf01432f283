"""The Curve view in words: how does the chance depend on x?"""

from dataclasses import replace

import numpy as np

from logisim.data.sample import Sample
from logisim.data.simulate import SimulatedPopulation
from logisim.formatting.numbers import (
    chance_percent,
    exact,
    exact_percent,
    exponential,
    interval,
    number,
    percent,
    signed,
)
from logisim.formatting.rounding import round_step, snapped
from logisim.formatting.text import Caption, as_plain, counted, joined, shortened, strong
from logisim.results.analysis import Analysis, Evidence, Fitted
from logisim.results.group_curves import Grouping, grouping_of
from logisim.results.shape import misses_a_bend
from logisim.stats.logistic import logit
from logisim.stats.metrics import called_yes
from logisim.ui.charts.sigmoid import Layers
from logisim.ui.views.curve.adjustment import among_alike
from logisim.ui.views.curve.groups_wording import (
    group_in_focus,
    interaction_caption,
    levels_caption,
)
from logisim.ui.wording import awkward, slope
from logisim.ui.wording.sigmoid import x_value

_PENALISED = "The penalty shrinks the coefficients, so ordinary intervals and tests do not hold."
_NO_SHARES = "No shares are drawn, because a group’s rows differ in the other predictors."
_POLYNOMIAL = "With powers of x there is no single odds ratio."


def caption(analysis: Analysis, threshold: float, show: Layers, group: int) -> Caption:
    sample, fitted, evidence = analysis.sample, analysis.fitted, analysis.evidence
    if fitted is None:
        return awkward.one_outcome(sample)
    grouping = grouping_of(analysis, group)
    if grouping and grouping.focus.fitted:
        fitted = replace(fitted, curve=grouping.focus.fitted)
    truth = _truth(sample) if show.show_truth else ""
    line = _straight_line(analysis) if show.show_line and not sample.levels else ""
    line = line or _real_data_note(analysis, fitted, grouping, show)
    if show.show_groups and grouping and not grouping.is_exact and not sample.levels:
        line = joined(_NO_SHARES, line)
    boundary = ""
    if show.show_threshold and not sample.levels:
        boundary = _missing_boundary(analysis, fitted, threshold)
    if not show.show_fit:
        return Caption(_tally(sample), joined(truth, line or boundary))
    design = awkward.case_control(sample)
    if evidence is Evidence.SEPARATED:
        sentence, note, _ = awkward.separated(analysis)
        return Caption(sentence, joined(note, design, boundary or line), awkward=True)
    if evidence is Evidence.PENALISED:
        sentence = _tally(sample) if sample.levels else _in_chances(sample, fitted, grouping)
        stand_in = awkward.stand_in(analysis)
        note = joined(stand_in or _PENALISED, design, truth, line or boundary)
        return Caption(sentence, note, awkward=bool(stand_in))
    if _is_polynomial(analysis):
        note = joined(_POLYNOMIAL, design, line or boundary)
        return Caption(_in_chances(sample, fitted, grouping), note)
    if grouping and analysis.interaction:
        return interaction_caption(analysis, grouping)
    if len(sample.levels) > 2:
        return levels_caption(analysis, grouping)
    if evidence is Evidence.CURVED:
        sentence = among_alike(analysis, _bend(sample, fitted))
        return Caption(sentence, joined(_bend_evidence(analysis), design, truth, line or boundary))
    return _slope_caption(analysis, fitted, grouping, joined(truth, line or boundary))


def _slope_caption(
    analysis: Analysis, fitted: Fitted, grouping: Grouping | None, more: str
) -> Caption:
    assert fitted.fit.wald_ci is not None
    sample, story, evidence = analysis.sample, analysis.sample.story, analysis.evidence
    estimate, step = fitted.curve.beta1, story.ratio_step
    reliability = slope.reliability(evidence, estimate, fitted.fit.wald_ci[1], step)
    if sample.is_case_control:
        more = joined(more, _shifted_intercept(sample))
    if evidence in (Evidence.UNCLEAR, Evidence.FLAT):
        if wrong := _wrong_shape(analysis, grouping):
            return wrong._replace(note=joined(wrong.note, more))
        sentence = slope.cannot_tell(story.event, story.x_name, sample.levels, "the chance")
        return Caption(among_alike(analysis, sentence), joined(reliability, more))
    in_odds = among_alike(analysis, slope.comparison(story.one_more, story.event, estimate * step))
    # In these three, the odds ratio is what holds for all rows, and no pair of chances does.
    if grouping or sample.levels or sample.is_case_control:
        return Caption(in_odds, joined(reliability, more))
    note = joined(as_plain(in_odds), reliability)
    if evidence is Evidence.CLEAR:
        limits = slope.ratio_limits(fitted.fit.wald_ci[1] * step)
        note = f"{as_plain(in_odds).removesuffix('.')} (95% interval {limits})."
    return Caption(_in_chances(sample, fitted, None), joined(note, more))


def _wrong_shape(analysis: Analysis, grouping: Grouping | None) -> Caption | None:
    """For a slope near 0 that is the model's fault, and not the sample's."""
    sample, story = analysis.sample, analysis.sample.story
    true_slopes = [g.truth.beta1 for g in grouping.groups if g.truth] if grouping else []
    cure = "a higher degree, under Boundary," if true_slopes else "fitting x² too"
    if misses_a_bend(analysis):
        shape = f"the chance of {story.event} bends with {story.x_name}"
    elif true_slopes and min(true_slopes) < 0 < max(true_slopes):
        by = sample.predictors[1]
        shape = f"the true slope changes sign with {shortened(by.name)}"
        cure = "giving the groups their own slopes" if by.levels else cure
    else:
        return None
    return Caption(
        f"This model has the {strong('wrong shape')}: {shape}, and one slope cannot follow that.",
        f"More data would not help; {cure} would.",
        awkward=True,
    )


def _in_chances(sample: Sample, fitted: Fitted, grouping: Grouping | None) -> str:
    """Between two round values of x that stay put while the sliders move."""
    story, (low, high) = sample.story, sample.x_range
    tick = round_step(high - low, 10)
    places = [snapped(low + share * (high - low), tick) for share in (3 / 8, 5 / 8)]
    before, after = map(chance_percent, fitted.curve.chance(places).tolist())
    move = f"goes from {strong(before, 'fit')} to {strong(after, 'fit')}"
    if before == after:
        move = f"is {strong(before, 'fit')} at both"
    # The two ends alone would hide a dip or a hump.
    between = fitted.curve.chance(np.linspace(places[0], places[1], 41))
    beyond = np.abs(between - np.clip(between, *sorted(between[[0, -1]])))
    if beyond.max() > 0.02:
        move += f", by way of {strong(chance_percent(between[beyond.argmax()]), 'fit')}"
    start, end = (f"{exact(x)}{story.x_unit}" for x in places)
    opening = f"For {grouping.focus.label}, as" if grouping else "As"
    return (
        f"{opening} {story.x_name} rises from {start} to {end}, "
        f"the fitted chance of {story.event} {move}."
    )


def _is_polynomial(analysis: Analysis) -> bool:
    """Whether x has powers, and there are terms besides x² and one interaction."""
    extra = len(analysis.model.terms) - len(analysis.model.predictors)
    return analysis.squared and extra > 1 + (analysis.interaction is not None)


def _shifted_intercept(sample: Sample) -> str:
    opening = "Sampling by outcome leaves the odds ratio alone, but"
    if not isinstance(population := sample.population, SimulatedPopulation):
        return f"{opening} shifts β₀, so these are not the population’s chances."
    share = sample.events / sample.n
    shift = signed(float(logit(share) - logit(population.prevalence)))
    return (
        f"{opening} shifts β₀ by {shift}: {percent(share)} of these {sample.story.rows} are "
        f"{sample.story.yes.label}, against {chance_percent(population.prevalence)} of all."
    )


def _tally(sample: Sample) -> str:
    story = sample.story
    yes = strong(counted(sample.events, story.yes.noun), "yes")
    no = strong(counted(sample.n - sample.events, story.no.noun), "no")
    return f"This sample of {sample.n:,} {story.rows} holds {yes} and {no}."


def _real_data_note(
    analysis: Analysis, fitted: Fitted, grouping: Grouping | None, show: Layers
) -> str:
    sample = analysis.sample
    if sample.truth or not show.show_fit:
        return ""
    if sample.levels:
        return group_in_focus(analysis, grouping) if grouping else ""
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


def _bend_evidence(analysis: Analysis) -> str:
    fitted = analysis.fitted
    assert fitted is not None and fitted.fit.wald_ci is not None
    low, high = fitted.fit.wald_ci[1 + analysis.model.products.index((0, 0))]
    verdict = "holds" if low <= 0 <= high else "leaves out"
    return (
        f"The fitted {slope.square_name(analysis)} is {number(fitted.curve.beta2)}; "
        f"its 95% interval, {interval(low, high)}, {verdict} 0."
    )


def _truth(sample: Sample) -> str:
    truth, others = sample.truth, sample.others
    if truth is None or sample.true_model is None:
        return ""
    if others:
        if any(coef for factors, coef in sample.true_model.terms.items() if len(factors) > 1):
            return "In truth the slope is not the same everywhere, so no one odds ratio is true."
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
