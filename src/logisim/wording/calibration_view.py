"""The Calibration view in words: are the chances honest?"""

import numpy as np

from logisim.analysis import Analysis
from logisim.calibration import Check, Scores
from logisim.groups import Groups
from logisim.wording import awkward
from logisim.wording.numbers import NONE, chance_percent, percent, share
from logisim.wording.text import Caption, joined, strong


def caption(analysis: Analysis, check: Check, fresh: bool) -> Caption:
    story, groups = analysis.sample.story, check.groups
    if analysis.fitted is None or groups is None:
        return awkward.one_outcome(analysis.sample)
    worst = int(np.argmax(np.abs(groups.shares - groups.means)))
    where = f"On {check.n:,} fresh {story.rows}" if fresh else "On its own sample"
    sentence = (
        f"{where}, the fit is furthest off where it says "
        f"{strong(chance_percent(groups.means[worst]), 'fit')}: the share of "
        f"{story.yes.noun.many} there is {strong(percent(groups.shares[worst]))}."
    )
    flattery = "" if fresh else "A fit flatters the sample that it was made from."
    is_firth = analysis.fitted.is_firth
    return Caption(
        sentence, joined(awkward.FIRTH_STANDS_IN * is_firth, _misses(groups), flattery), is_firth
    )


def score_slots(fresh: Check, own: Check) -> dict[str, str]:
    columns = {
        "fresh_fit": fresh.fit,
        "fresh_truth": fresh.truth,
        "own_fit": own.fit,
        "own_truth": own.truth,
    }
    return {
        f"{column}_{measure}": share(getattr(scores, measure), 3) if scores else NONE
        for column, scores in columns.items()
        for measure in Scores._fields
    }


def description(groups: Groups) -> str:
    pairs = ", ".join(
        f"{chance_percent(said)} against {percent(seen)}"
        for said, seen in zip(groups.means, groups.shares, strict=True)
    )
    return f"The chance given against the share observed, by group: {pairs}."


def _misses(groups: Groups) -> str:
    off = int(groups.means_outside_limits.sum())
    marked = " (triangles)" * bool(off)
    return (
        f"Each bar is a 95% interval for one group’s share. The diagonal misses {off or 'none'} of "
        f"the {len(groups.sizes)}{marked}; for honest chances it would miss about 1 in 20."
    )
