"""The Curve view in words, where x is a category or each group has its own slope."""

import numpy as np

from logisim.formatting.numbers import chance_percent, exponential, number, p_value, percent
from logisim.formatting.text import Caption, joined, listed, shortened, strong
from logisim.results.analysis import Analysis
from logisim.results.group_curves import Grouping, cells_of
from logisim.stats.inference import LikelihoodRatioTest
from logisim.ui.views.curve.adjustment import among_alike
from logisim.ui.wording.slope import per_step

LEVEL = 0.05  # of the tests
MAX_LISTED = 4


def interaction_caption(analysis: Analysis, grouping: Grouping) -> Caption:
    assert analysis.interaction is not None
    sample, test = analysis.sample, analysis.test_of(analysis.interaction)
    assert test is not None
    by, x_name = shortened(sample.predictors[1].name), sample.story.x_name
    link = f"the link between {x_name} and {sample.story.event}"
    if test.p_value < LEVEL:
        sentence = f"The data {strong('support')} an interaction: {link} differs with {by}."
    else:
        sentence = f"This sample {strong('cannot tell')} whether {link} differs with {by}."
    detail = group_in_focus(analysis, grouping) if sample.levels else _ratios(analysis, grouping)
    return Caption(sentence, joined(_test(test), detail))


def levels_caption(analysis: Analysis, grouping: Grouping | None) -> Caption:
    """For more than two levels, which have no one odds ratio."""
    sample, test = analysis.sample, analysis.test_of(analysis.model.terms[0])
    assert test is not None
    story, (places, seen) = sample.story, cells_of(analysis)
    low, high = (
        f"{strong(percent(seen.shares[at]))} for {shortened(sample.levels[int(places[at])], 20)}"
        for at in (np.argmin(seen.shares), np.argmax(seen.shares))
    )
    differ = f"the chance of {story.event} differs by {story.x_name}"
    verdict = f"The data show that {differ}."
    if test.p_value >= LEVEL:
        verdict = f"This sample cannot tell whether {differ}."
    sentence = f"The share of {story.yes.noun.many} runs from {low} to {high}."
    if grouping:  # the overall shares are then not on the plot
        return Caption(
            among_alike(analysis, verdict), joined(_test(test), group_in_focus(analysis, grouping))
        )
    return Caption(sentence, joined(verdict, _test(test)))


def group_in_focus(analysis: Analysis, grouping: Grouping) -> str:
    """Its shares and fitted chances at each level of a categorical x."""
    places, seen = cells_of(analysis, grouping.focus.rows)
    if len(places) > MAX_LISTED:
        return ""
    levels = (shortened(analysis.sample.levels[int(place)], 16) for place in places)
    shares = [f"{percent(s)} ({level})" for s, level in zip(seen.shares, levels, strict=True)]
    said = listed([chance_percent(mean) for mean in seen.means])
    return f"For {grouping.focus.label}, the data show {listed(shares)}; the fit says {said}."


def _ratios(analysis: Analysis, grouping: Grouping) -> str:
    if analysis.squared:
        return ""
    step = analysis.sample.story.ratio_step
    groups = grouping.groups if len(grouping.groups) <= MAX_LISTED else [grouping.focus]
    fitted = [f"{exponential(g.fitted.beta1 * step)} for {g.label}" for g in groups if g.fitted]
    true = [exponential(group.truth.beta1 * step) for group in groups if group.truth]
    truth = f"; the true ones are {listed(true)}" if true else ""
    return f"The fitted odds ratio{per_step(step)} is {listed(fitted)}{truth}."


def _test(test: LikelihoodRatioTest) -> str:
    degrees = test.degrees_of_freedom
    return (
        f"Likelihood-ratio test: χ² = {number(test.statistic)} on {degrees} "
        f"{'degree' if degrees == 1 else 'degrees'} of freedom, {p_value(test.p_value)}."
    )
