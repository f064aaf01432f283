"""The binned residuals in words, with Hosmer and Lemeshow's test."""

import numpy as np

from logisim.data.sample import Sample
from logisim.data.tables.table import Predictor
from logisim.formatting.numbers import number, p_value, signed, significant
from logisim.formatting.text import Caption, joined, shortened, strong
from logisim.results.analysis import Analysis
from logisim.results.residuals import BinnedResiduals
from logisim.stats.goodness_of_fit import hosmer_lemeshow
from logisim.stats.groups import Groups
from logisim.ui.wording import awkward


def caption(analysis: Analysis, binned: BinnedResiduals | None, groups: Groups | None) -> Caption:
    """`groups` are of the fit's chances, on its own sample."""
    if analysis.fitted is None or binned is None or groups is None:
        return awkward.one_outcome(analysis.sample)
    name = name_of(analysis.sample, binned.predictor)
    off, bins = int(binned.beyond_luck.sum()), len(binned.places)
    if binned.are_zero:
        sentence = f"The fit matches its own sample at each value of {name}, so this plot is flat."
    else:
        sentence = (
            f"Along {name}, the fit misses its own sample by more than luck easily explains in "
            f"{strong(f'{off or "none"} of {bins} bins')}."
        )
    if stand_in := awkward.stand_in(analysis):
        return Caption(sentence, stand_in, awkward=True)
    yardstick = "" if binned.are_zero else "Luck gives about 1 in 20, but seldom an arc or a trend."
    return Caption(sentence, joined(yardstick, _test(analysis, groups)))


def name_of(sample: Sample, predictor: Predictor) -> str:
    return sample.story.x_name if predictor == sample.predictors[0] else shortened(predictor.name)


def description(binned: BinnedResiduals) -> str:
    levels = binned.predictor.levels
    pairs = ", ".join(
        f"{signed(100 * residual, 1)} at "
        + (shortened(levels[round(place)]) if levels else significant(place, 3))
        for place, residual in zip(binned.places, binned.residuals, strict=True)
    )
    return f"The share observed less the chance given, in percentage points, by bin: {pairs}."


def _test(analysis: Analysis, groups: Groups) -> str:
    if analysis.model.ridge:
        return "The Hosmer–Lemeshow test does not hold for a ridge fit."
    test = hosmer_lemeshow(groups)
    if test is None or np.abs(groups.shares - groups.means).max() < 1e-9:
        return "There are too few groups of chances for the Hosmer–Lemeshow test."
    cells = 2 * len(groups.sizes)
    rough = f", rough with {test.small_counts} of {cells} expected counts under 5"
    return (
        f"Hosmer–Lemeshow on {len(groups.sizes)} groups of chances: χ² = {number(test.statistic)} "
        f"on {test.df} df, {p_value(test.p)}{rough if test.small_counts > cells / 5 else ''}. "
        "It changes with the grouping, misses much when n is small, and flags trifles when n is "
        "large."
    )
