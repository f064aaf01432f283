"""The Sampling view in words: how far can one sample be trusted?"""

from functools import partial

import numpy as np

from logisim.pile import Pile, most_samples
from logisim.refits import Fate
from logisim.sample import Noun
from logisim.wording.numbers import NONE, number, percent
from logisim.wording.text import Caption, counted, joined, strong

SAMPLE = Noun("sample", "samples")
ENOUGH_FOR_A_RANGE = 40
_FATES = {
    Fate.SEPARATED: "separated",
    Fate.ONE_OUTCOME: "with one outcome only",
    Fate.TOO_ALIKE: "with too little variety in a predictor",
}


def term_name(pile: Pile) -> str:
    return "β₂" if pile.term == 2 else "β₁"


def target_name(pile: Pile) -> str:
    return "truth" if pile.target.is_truth else "population"


def caption(pile: Pile, intervals: bool) -> Caption:
    sample, term = pile.analysis.sample, term_name(pile)
    shown = partial(number, decimals=sample.story.slope_decimals)
    aim = shown(pile.target.coef[pile.term])
    whose = f"the true {term}" if pile.target.is_truth else f"the population’s {term}"
    estimates = pile.estimates
    if not len(pile):
        sentence = f"{_own_estimate(pile)} What would other samples of {sample.n:,} give?"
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
        sentence = f"Another sample gave a fitted {term} of {only}; {whose} is {aim}."
    else:
        many = len(estimates) >= ENOUGH_FOR_A_RANGE
        low, high = np.quantile(estimates, [0.025, 0.975] if many else [0, 1])
        which = f"The middle 95% of {len(estimates):,}" if many else f"The {len(estimates)}"
        sentence = (
            f"{which} estimates of {term} run from {strong(shown(low), 'fit')} "
            f"to {strong(shown(high), 'fit')}; {whose} is {aim}."
        )

    left_out = _left_out(pile)
    mismatch = (
        ""
        if pile.target.is_truth
        else f"This model cannot match the truth, "
        f"so the mark is the {term} that it would fit to the whole population."
    )
    full = "That is the most samples that can be piled up." * (len(pile) >= most_samples(sample.n))
    usual = f"Each sample is {sample.n:,} new {sample.story.rows} from the same true curve."
    return Caption(sentence, joined(left_out or usual, mismatch, full), awkward=bool(left_out))


def pile_slots(pile: Pile, wanted: int, beyond: int) -> dict[str, str]:
    """`beyond` is how many estimates lie off the axis."""
    estimates, shown = (
        pile.estimates,
        partial(number, decimals=pile.analysis.sample.story.slope_decimals),
    )
    fitted, caught = len(estimates), int(pile.caught.sum())
    without = [
        f"{pile.count(Fate.SEPARATED):,} separated",
        f"{pile.count(Fate.ONE_OUTCOME):,} one outcome",
    ]
    return {
        "drawn": f"{len(pile):,}",
        "drawn_note": f"drawing {wanted:,}…"
        if len(pile) < wanted
        else f"{fitted:,} with a best fit",
        "unfitted": f"{len(pile) - fitted:,}",
        "unfitted_note": ", ".join(without),
        "median": shown(float(np.median(estimates))) if fitted else NONE,
        "median_note": f"mean {shown(estimates.mean())}; {beyond:,} off the axis" if fitted else "",
        "coverage": percent(caught / fitted, 1) if fitted else NONE,
        "coverage_note": f"{caught:,} of {fitted:,} Wald intervals" if fitted else "",
    }


def curves_key(shown: int, total: int) -> str:
    if shown < total:
        return f"Thin: the last {shown} of {total:,} fits"
    return f"Thin: {counted(total, Noun('other fit', 'other fits'))}" if total else ""


def estimates_description(pile: Pile) -> str:
    estimates = pile.estimates
    if not len(estimates):
        return "An empty plot, waiting for estimates."
    return (
        f"{len(estimates):,} estimates of {term_name(pile)}, from {number(estimates.min())} to "
        f"{number(estimates.max())}, with a median of {number(float(np.median(estimates)))}."
    )


def _own_estimate(pile: Pile) -> str:
    fitted, story = pile.analysis.fitted, pile.analysis.sample.story
    if fitted is None:
        return "This sample has one outcome only, and no fit."
    if fitted.is_firth:
        return "This sample is separated, and has no best fit."
    assert fitted.fit.coef is not None
    estimate = strong(number(fitted.fit.coef[pile.term], story.slope_decimals), "fit")
    return f"This sample gave a fitted {term_name(pile)} of {estimate}."


def _left_out(pile: Pile) -> str:
    parts = [f"{pile.count(fate):,} {why}" for fate, why in _FATES.items() if pile.count(fate)]
    if not parts:
        return ""
    return (
        f"Of {counted(len(pile), SAMPLE)}, those without a best fit are left out of the plots "
        f"and figures: {', '.join(parts)}."
    )
