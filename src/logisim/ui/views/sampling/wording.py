"""The Sampling view in words: how far can one sample be trusted?"""

import math
from functools import partial

import numpy as np

from logisim.formatting.numbers import NONE, number, percent, significant
from logisim.formatting.text import Caption, Noun, counted, joined, strong
from logisim.results.repeated_samples import RepeatedSamples
from logisim.stats.logistic import Floats
from logisim.stats.refits import RefitStatus
from logisim.ui.wording.awkward import few_events

SAMPLE = Noun("sample", "samples")
ENOUGH_FOR_A_RANGE = 40
_WHOSE = {"truth": "the true", "population": "the population’s", "sample": "the data’s own"}
_FATES = {
    RefitStatus.SEPARATED: "separated",
    RefitStatus.ONE_OUTCOME: "with one outcome only",
    RefitStatus.TOO_ALIKE: "with too little variety in a predictor",
}


def term_name(pile: RepeatedSamples) -> str:
    return "β₂" if pile.term == 2 else "β₁"


def _decimals(pile: RepeatedSamples) -> int:
    """β₂ multiplies x², so on a wide axis its digits lie much further out than β₁'s."""
    sample = pile.analysis.sample
    if pile.term == 1:
        return sample.story.slope_decimals
    low, high = sample.x_range
    return max(2, math.ceil(2 * math.log10(high - low)))


def caption(pile: RepeatedSamples, intervals: bool, full: bool) -> Caption:
    sample, term = pile.analysis.sample, term_name(pile)
    shown = partial(number, decimals=_decimals(pile))
    aim = shown(pile.target.aim)
    whose = f"{_WHOSE[pile.target.kind]} {term}"
    bootstrap = pile.target.kind == "sample"
    estimates = pile.estimates
    if not len(pile):
        sentence = f"{_own_estimate(pile)} How much would it vary from sample to sample?"
    elif not len(estimates):
        sentence = f"After {counted(len(pile), SAMPLE)}, {strong('none')} has a best fit."
    elif intervals:
        caught = int(pile.caught.sum())
        sentence = (
            f"{strong(f'{caught:,} of {len(estimates):,}', 'fit')} Wald intervals "
            f"({percent(caught / len(estimates), 1)}) caught {whose}, {aim}. They aim for 95%."
        )
    elif len(estimates) == 1:
        only = strong(shown(estimates[0]), "fit")
        sentence = f"One more sample gave a fitted {term} of {only}; {whose} is {aim}."
    else:
        many = len(estimates) >= ENOUGH_FOR_A_RANGE
        low, high = np.quantile(estimates, [0.025, 0.975] if many else [0, 1])
        which = f"The middle 95% of {len(estimates):,}" if many else f"The {len(estimates)}"
        sentence = (
            f"{which} estimates of {term} run from {strong(shown(low), 'fit')} "
            f"to {strong(shown(high), 'fit')}; {whose} is {aim}."
        )

    warnings = joined(_left_out(pile), few_events(pile.analysis, "the bootstrap"))
    if bootstrap:
        method = f"Bootstrap: each sample redraws the {sample.story.rows} here, with replacement."
    else:
        method = f"Each sample is {sample.n:,} new {sample.story.rows} from the same truth."
    if pile.target.kind == "population":
        method = (
            "This model cannot match the truth, "
            f"so the mark is the {term} that it would fit to the whole population."
        )
    elif sample.truth and sample.others and pile.analysis.true_coef is None:
        centre = shown(pile.target.coef[pile.term])
        method = f"Without adjusting for {sample.others.title}, estimates centre near {centre}."
    note = joined(method, warnings, "The pile is full." * full)
    return Caption(sentence, note, awkward=bool(warnings))


def pile_slots(pile: RepeatedSamples, wanted: int, beyond: int) -> dict[str, str]:
    """`beyond` is how many estimates lie off the axis."""
    estimates, shown = (
        pile.estimates,
        partial(number, decimals=_decimals(pile)),
    )
    fitted, caught = len(estimates), int(pile.caught.sum())
    without = [
        f"{pile.count(RefitStatus.SEPARATED):,} separated",
        f"{pile.count(RefitStatus.ONE_OUTCOME):,} one outcome",
    ]
    if alike := pile.count(RefitStatus.TOO_ALIKE):
        without.append(f"{alike:,} too alike")
    coverage = {
        "coverage_name": "Coverage",
        "coverage": percent(caught / fitted, 1) if fitted else NONE,
        "coverage_note": f"{caught:,} of {fitted:,} Wald intervals" if fitted else "",
    }
    return {
        "drawn": f"{len(pile):,}",
        "drawn_note": f"drawing {wanted:,}…"
        if len(pile) < wanted
        else f"{fitted:,} with a best fit",
        "unfitted": f"{len(pile) - fitted:,}",
        "unfitted_note": ", ".join(without),
        "median": shown(float(np.median(estimates))) if fitted else NONE,
        "median_note": f"mean {shown(estimates.mean())}; {beyond:,} off the axis" if fitted else "",
        **(_bootstrap_slots(estimates) if pile.target.kind == "sample" else coverage),
    }


def _bootstrap_slots(estimates: Floats) -> dict[str, str]:
    """Coverage needs a known truth, so the bootstrap's own result takes its place."""
    spread = significant(float(estimates.std(ddof=1)), 2) if len(estimates) > 1 else NONE
    return {
        "coverage_name": "Bootstrap standard error",
        "coverage": spread,
        "coverage_note": "no known truth, so no coverage",
    }


def curves_key(shown: int, total: int) -> str:
    if shown < total:
        return f"Thin: the last {shown} of {total:,} fits"
    return f"Thin: {counted(total, Noun('other fit', 'other fits'))}" if total else ""


def estimates_description(pile: RepeatedSamples) -> str:
    estimates = pile.estimates
    if not len(estimates):
        return "An empty plot, waiting for estimates."
    return (
        f"{len(estimates):,} estimates of {term_name(pile)}, from {number(estimates.min())} to "
        f"{number(estimates.max())}, with a median of {number(float(np.median(estimates)))}."
    )


def _own_estimate(pile: RepeatedSamples) -> str:
    fitted = pile.analysis.fitted
    if fitted is None:
        return "This sample has one outcome only, and no fit."
    if fitted.is_firth:
        return "This sample is separated, and has no best fit."
    assert fitted.fit.coef is not None
    estimate = strong(number(fitted.fit.coef[pile.term], _decimals(pile)), "fit")
    return f"This sample gave a fitted {term_name(pile)} of {estimate}."


def _left_out(pile: RepeatedSamples) -> str:
    parts = [f"{pile.count(fate):,} {why}" for fate, why in _FATES.items() if pile.count(fate)]
    if not parts:
        return ""
    return f"Left out of the plots and figures, having no best fit: {', '.join(parts)}."
