"""The samples that have no best fit. Every view explains them in the same words."""

from dataclasses import replace

from logisim.data.sample import Sample
from logisim.formatting.numbers import exact
from logisim.formatting.text import Caption, counted, listed, shortened, strong
from logisim.results.analysis import Analysis
from logisim.results.group_curves import cells_of
from logisim.stats.separation import Status
from logisim.stats.standardised import LEAST_RIDGE

HANDFUL = 10


def few_events(analysis: Analysis, for_what: str) -> str:
    """Empty unless these are real data with too few of one outcome."""
    sample = analysis.sample
    if sample.truth or not analysis.too_few_events:
        return ""
    needed = f"this model needs about {analysis.events_needed:,}"
    return f"Only {rarer(sample)}: too few to trust {for_what}; {needed}."


def is_mostly_luck(sample: Sample) -> bool:
    """With a handful of either outcome the AUC and the rates are, in a simulation too."""
    return min(sample.events, sample.n - sample.events) < HANDFUL


def mostly_luck(sample: Sample, what: str) -> str:
    return f"With only {rarer(sample)}, {what} mostly luck." if is_mostly_luck(sample) else ""


def rarer(sample: Sample) -> str:
    """The count of the rarer outcome, with its noun."""
    rare = sample.story.yes if 2 * sample.events <= sample.n else sample.story.no
    return counted(min(sample.events, sample.n - sample.events), rare.noun)


def one_outcome(sample: Sample) -> Caption:
    yes, no = sample.story.yes.noun, sample.story.no.noun
    seen, unseen = (yes, no) if sample.events else (no, yes)
    count = strong(counted(sample.n, seen), "yes" if sample.events else "no")
    return Caption(
        f"This sample holds {count} and no {unseen.many}, so no curve can be fitted.",
        "A fit needs both outcomes. Raise n"
        + (", or move the true curve nearer to 50%." if sample.truth else "."),
        awkward=True,
    )


def case_control(sample: Sample) -> str:
    if not sample.is_case_control:
        return ""
    return (
        "Half the rows are cases by design, so the fit’s chances, risk ratios and precision are "
        "not the population’s."
    )


def stand_in(analysis: Analysis) -> str:
    """Empty unless the model has no best fit, so that another fit is shown in its place."""
    model, fitted = analysis.model, analysis.fitted
    if fitted and fitted.is_firth:
        return "The groups are separated, so no best fit exists and Firth’s stands in."
    if fitted is None or analysis.degree == 1 or model.ridge != LEAST_RIDGE:
        return ""
    if fitted.fit.status is not Status.OK:
        why = "The groups are separated"
    elif not analysis.with_model(replace(model, ridge=0.0)).has_best_fit:
        why = "These rows cannot settle so many terms"
    else:
        return ""
    return f"{why}, so no best fit exists and the least penalty, {exact(LEAST_RIDGE)}, stands in."


def separated(analysis: Analysis) -> Caption:
    sample, story = analysis.sample, analysis.sample.story
    assert analysis.fitted is not None
    complete = analysis.fitted.fit.status is Status.COMPLETE
    if len(analysis.fitted.fit.terms) > 2 or sample.levels:
        # The culprit may be one category of another predictor, and not the plotted slope.
        which = f"all the {story.rows}" if complete else f"some of the {story.rows}"
        how = _one_sided_levels(analysis) or f"the model can match {which} perfectly"
        return Caption(
            f"The groups are {strong('separated')}: {how}.",
            "Larger coefficients always fit better, so no best fit exists, nor its Wald "
            "intervals. Firth’s estimate, which holds them back, stands in for it.",
            awkward=True,
        )
    yes_is_higher = sample.mean_x(sample.y) > sample.mean_x(~sample.y)
    upper, lower = (story.yes, story.no) if yes_is_higher else (story.no, story.yes)
    where = "to" if complete else "level with or to"
    return Caption(
        f"The groups are {strong('separated')}: "
        f"every {upper.noun.one} lies {where} the right of every {lower.noun.one}.",
        "A steeper curve always fits better, so no best fit exists, nor its Wald intervals. "
        "Firth’s estimate, which holds the slope back, stands in for it.",
        awkward=True,
    )


def _one_sided_levels(analysis: Analysis) -> str:
    """Names the categories of x that hold one outcome only, unless there are too many."""
    sample, story = analysis.sample, analysis.sample.story
    if not sample.levels:
        return ""
    places, seen = cells_of(analysis)
    found = [
        f"“{shortened(sample.levels[int(place)], 20)}” has only "
        + (story.yes if share else story.no).noun.many
        for place, share in zip(places, seen.shares, strict=True)
        if share in (0, 1)
    ]
    return listed(found) if len(found) <= 2 else ""
