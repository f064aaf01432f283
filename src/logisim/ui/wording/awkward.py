"""The samples that have no best fit. Every view explains them in the same words."""

from logisim.data.sample import Sample
from logisim.formatting.text import Caption, counted, strong
from logisim.results.analysis import Analysis
from logisim.stats.separation import Status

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


CASE_CONTROL = (
    "Half the rows are cases by design, so the fit’s chances, risk ratios and precision are not "
    "the population’s."
)
FIRTH_STANDS_IN = "The groups are separated, so no best fit exists and Firth’s stands in."


def separated(analysis: Analysis) -> Caption:
    sample, story = analysis.sample, analysis.sample.story
    assert analysis.fitted is not None
    complete = analysis.fitted.fit.status is Status.COMPLETE
    if len(analysis.fitted.fit.terms) > 2:
        # The culprit may be one category of another predictor, and not the plotted slope.
        which = f"all the {story.rows}" if complete else f"some of the {story.rows}"
        return Caption(
            f"The groups are {strong('separated')}: the model can match {which} perfectly.",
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
