"""The Calibration view in words: are the chances honest?"""

from logisim.formatting.numbers import NONE, chance, chance_percent, number, percent
from logisim.formatting.text import Caption, joined, strong
from logisim.results.analysis import Analysis
from logisim.results.calibration import Check, Scores
from logisim.results.cross_validation import FOLDS, CrossValidation
from logisim.stats.groups import Groups
from logisim.ui.wording import awkward


def caption(
    analysis: Analysis, check: Check, fresh: bool, validation: CrossValidation | None
) -> Caption:
    story, groups = analysis.sample.story, check.groups
    if validation and groups is None and analysis.fitted:
        if not validation.possible:
            note = f"It needs at least {FOLDS} of each outcome, one for each part held out."
            sentence = f"Only {awkward.rarer(analysis.sample)}: too few to cross-validate."
            return Caption(sentence, note, awkward=True)
        return Caption(f"{why_empty(validation)}.", _method(validation))
    if analysis.fitted is None or groups is None:
        return awkward.one_outcome(analysis.sample)
    worst = groups.furthest_off
    where = f"On {check.n:,} fresh {story.rows}" if fresh else "On its own sample"
    where = f"On held-out {story.rows}" if validation else where
    sentence = (
        f"{where}, the fit is furthest off where it says "
        f"{strong(chance_percent(groups.means[worst]), 'fit')}: the share of "
        f"{story.yes.noun.many} there is {strong(percent(groups.shares[worst]))}."
    )
    # Fitted to 200 rows, the right model misses about one fresh group in four.
    luck = "Luck puts even the right model somewhat off; a wrong shape stays off as n grows."
    if analysis.model.ridge:
        luck = "Luck puts even the right model somewhat off; a strong penalty makes it too timid."
    flattery = "A fit flatters the sample that it was made from."
    caveat = flattery if not fresh else "" if validation else luck
    yardstick = "; for honest chances it would miss about 1 in 20."
    warnings = joined(
        awkward.stand_in(analysis),
        awkward.few_events(analysis, "this check")
        or awkward.mostly_luck(analysis.sample, "the fit and its scores are"),
        awkward.case_control(analysis.sample),
    )
    # A warning takes the room of the finer points, but the marks still need their key.
    rest = (warnings, f"{_misses(groups)}.") if warnings else (_misses(groups) + yardstick, caveat)
    note = joined(_method(validation) if validation else "", *rest)
    return Caption(sentence, note, awkward=bool(warnings))


def why_empty(validation: CrossValidation | None) -> str:
    if validation is None:
        return "No fit to check"
    if validation.tried < validation.total:
        return f"Cross-validating: fit {validation.tried} of {validation.total}"
    return "No part of the data could be fitted" if validation.possible else "Too few to check"


def _method(validation: CrossValidation) -> str:
    notes = {
        f"Firth’s fit in {validation.used_firth}": validation.used_firth,
        f"the least penalty in {validation.used_least_ridge}": validation.used_least_ridge,
        f"{validation.failed} could not be fitted": validation.failed,
    }
    method = f"Stratified {FOLDS}-fold cross-validation, {validation.repeats} times over"
    return "; ".join([method, *(note for note, folds in notes.items() if folds)]) + "."


def score_slots(fresh: Check, own: Check) -> dict[str, str]:
    columns = {
        "fresh_fit": fresh.fit,
        "fresh_truth": fresh.truth,
        "own_fit": own.fit,
        "own_truth": own.truth,
    }
    return {
        f"{column}_{measure}": _score(getattr(scores, measure)) if scores else NONE
        for column, scores in columns.items()
        for measure in Scores._fields
    }


def description(groups: Groups) -> str:
    pairs = ", ".join(
        f"{chance_percent(said)} against {percent(seen)}"
        for said, seen in zip(groups.means, groups.shares, strict=True)
    )
    return f"The chance given against the share observed, by group: {pairs}."


def _score(value: float | None) -> str:
    """A Brier score can be 1e-20, and McFadden’s R² on fresh data −1,000: too long for a cell."""
    if value is None:
        return NONE
    if -0.001 < value < 0:
        return "≈ 0"
    return chance(value) if 0 < value < 1 else number(value, 3)


def _misses(groups: Groups) -> str:
    off = int(groups.means_outside_limits.sum())
    marked = " (triangles)" if off else ""
    return (
        f"Bars are 95% intervals. The diagonal misses {off or 'none'} of "
        f"the {len(groups.sizes)}{marked}"
    )
