"""The Sampling view in words: how far can one sample be trusted?"""

import math
from functools import partial

import numpy as np

from logisim.formatting.numbers import NONE, exact, number, percent, significant
from logisim.formatting.text import Caption, Noun, counted, joined, shortened, strong
from logisim.results.repeated_samples import RepeatedSamples
from logisim.stats.logistic import Floats
from logisim.stats.refits import RefitStatus
from logisim.ui.wording.awkward import few_events, stand_in
from logisim.ui.wording.sigmoid import whose
from logisim.ui.wording.slope import square_name

SAMPLE = Noun("sample", "samples")
ENOUGH_FOR_A_RANGE = 40
_WHOSE = {"truth": "the true", "population": "the population’s", "sample": "the data’s own"}
_FATES = {
    RefitStatus.SEPARATED: "separated",
    RefitStatus.ONE_OUTCOME: "with one outcome only",
    RefitStatus.TOO_ALIKE: "with too little variety in a predictor",
}


def term_name(repeated: RepeatedSamples) -> str:
    if repeated.term == 1:
        return "β₁"
    if repeated.power == 1:
        return "interaction"
    return square_name(repeated.analysis)


def _scope(repeated: RepeatedSamples) -> str:
    """What the coefficient on show is, and is not."""
    analysis, sample, notes = repeated.analysis, repeated.analysis.sample, []
    if len(sample.levels) > 2 and repeated.term == 1:
        first, second = map(shortened, sample.levels[:2])
        notes.append(f"β₁ compares {second} with {first}; the other categories are not shown.")
    if repeated.term > 1 and repeated.power == 1:
        name = shortened(analysis.model.names[repeated.term - 1], 50)
        notes.append(f"With {name} in the fit, x has no one slope, so this follows that product.")
    if sample.is_case_control:
        notes.append(
            "Half of each are cases by design, which moves β₀, and so the curves, but not β₁."
        )
    if analysis.model.ridge:
        why = stand_in(analysis)
        penalty = "that penalty" if why else f"a penalty of {exact(analysis.model.ridge)}"
        notes += [why, f"Each fit has {penalty}, which shrinks the estimates."]
    return joined(*notes)


def _decimals(repeated: RepeatedSamples) -> int:
    """β₂ multiplies x², so on a wide axis its digits lie much further out than β₁'s."""
    sample = repeated.analysis.sample
    if repeated.power == 1:
        return sample.story.slope_decimals
    low, high = sample.x_range
    return max(2, math.ceil(2 * math.log10(high - low)))


def caption(repeated: RepeatedSamples, intervals: bool, full: bool) -> Caption:
    analysis, sample, term = repeated.analysis, repeated.analysis.sample, term_name(repeated)
    shown = partial(number, decimals=_decimals(repeated))
    aim = shown(repeated.target.aim)
    mark = f"{_WHOSE[repeated.target.kind]} {term}"
    bootstrap = repeated.target.kind == "sample"
    estimates, named = repeated.estimates, term if term.startswith("β") else f"the {term}"
    if not len(repeated):
        sentence = _opening(repeated)
    elif not len(estimates):
        sentence = f"After {counted(len(repeated), SAMPLE)}, {strong('none')} has a best fit."
    elif intervals:
        caught = int(repeated.caught.sum())
        sentence = (
            f"{strong(f'{caught:,} of {len(estimates):,}', 'fit')} Wald intervals "
            f"({percent(caught / len(estimates), 1)}) caught {mark}, {aim}. They aim for 95%."
        )
    elif len(estimates) == 1:
        only = strong(shown(estimates[0]), "fit")
        sentence = f"One more sample gave a fitted {term} of {only}; {mark} is {aim}."
    else:
        many = len(estimates) >= ENOUGH_FOR_A_RANGE
        low, high = np.quantile(estimates, [0.025, 0.975] if many else [0, 1])
        which = f"The middle 95% of {len(estimates):,}" if many else f"The {len(estimates)}"
        sentence = (
            f"{which} estimates of {named} run from {strong(shown(low), 'fit')} "
            f"to {strong(shown(high), 'fit')}; {mark} is {aim}."
        )

    warnings = joined(_left_out(repeated), few_events(repeated.analysis, "the bootstrap"))
    if bootstrap:
        method = f"Bootstrap: each sample redraws the {sample.story.rows} here, with replacement."
    else:
        method = f"Each sample is {sample.n:,} new {sample.story.rows} from the same truth."
    if repeated.target.kind == "population":
        method = (
            "This model cannot match the truth, "
            f"so the mark is the {term} that it would fit to the whole population."
        )
    elif sample.truth and sample.others and not analysis.adjusted and analysis.true_coef is None:
        centre = shown(repeated.target.coef[repeated.term])
        method = f"Without adjusting for {sample.others.title}, estimates centre near {centre}."
    note = joined(method, _scope(repeated), warnings, "No more can be drawn." if full else "")
    return Caption(sentence, note, awkward=bool(warnings))


def figure_slots(repeated: RepeatedSamples, wanted: int, beyond: int) -> dict[str, str]:
    """`beyond` is how many estimates lie off the axis."""
    estimates, shown = (
        repeated.estimates,
        partial(number, decimals=_decimals(repeated)),
    )
    fitted, caught = len(estimates), int(repeated.caught.sum())
    is_penalised = bool(repeated.analysis.model.ridge)
    # A penalty fits separated samples too, so they are not counted.
    without = [] if is_penalised else [f"{repeated.count(RefitStatus.SEPARATED):,} separated"]
    without.append(f"{repeated.count(RefitStatus.ONE_OUTCOME):,} one outcome")
    if alike := repeated.count(RefitStatus.TOO_ALIKE):
        without.append(f"{alike:,} too alike")
    coverage = {
        "coverage_name": "Coverage",
        "coverage": percent(caught / fitted, 1) if fitted else NONE,
        "coverage_note": f"{caught:,} of {fitted:,} Wald intervals" if fitted else "",
    }
    if is_penalised:
        coverage |= {"coverage": NONE, "coverage_note": "a penalised fit has no Wald intervals"}
    return {
        "drawn": f"{len(repeated):,}",
        "drawn_note": f"drawing {wanted:,}…"
        if len(repeated) < wanted
        else f"{fitted:,} with a {'penalised' if is_penalised else 'best'} fit",
        "unfitted": f"{len(repeated) - fitted:,}",
        "unfitted_note": ", ".join(without),
        "median": shown(float(np.median(estimates))) if fitted else NONE,
        "median_note": f"mean {shown(estimates.mean())}; {beyond:,} off the axis" if fitted else "",
        **(_bootstrap_slots(estimates) if repeated.target.kind == "sample" else coverage),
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


def estimates_description(repeated: RepeatedSamples) -> str:
    estimates = repeated.estimates
    if not len(estimates):
        return "An empty plot, waiting for estimates."
    return (
        f"{len(estimates):,} estimates of {term_name(repeated)}, from {number(estimates.min())} to "
        f"{number(estimates.max())}, with a median of {number(float(np.median(estimates)))}."
    )


def _opening(repeated: RepeatedSamples) -> str:
    fitted = repeated.analysis.fitted
    if fitted is None:
        return "This sample has one outcome only, and no fit. Would other samples have one?"
    if fitted.is_firth:
        return "This sample is separated, and has no best fit. Would other samples have one?"
    assert fitted.fit.coef is not None
    estimate = strong(number(fitted.fit.coef[repeated.term], _decimals(repeated)), "fit")
    return (
        f"This sample gave a {whose(fitted).lower()} {term_name(repeated)} of {estimate}. "
        "How much would it vary from sample to sample?"
    )


def _left_out(repeated: RepeatedSamples) -> str:
    parts = [
        f"{repeated.count(fate):,} {why}" for fate, why in _FATES.items() if repeated.count(fate)
    ]
    if not parts:
        return ""
    return f"Left out of the plots and figures, having no best fit: {', '.join(parts)}."
