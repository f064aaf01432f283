"""The ROC view in words: what does the threshold trade?"""

from collections.abc import Callable, Sequence

from logisim.data.sample import Story
from logisim.data.simulate import FRESH_ROWS
from logisim.formatting.numbers import NONE, exact, exact_percent, percent, share, significant
from logisim.formatting.text import Caption, capitalised, counted, joined, strong
from logisim.results import precision_recall as pr
from logisim.results.analysis import Analysis
from logisim.results.costs import CostCurves
from logisim.results.cross_validation import FOLDS
from logisim.results.unseen import Unseen
from logisim.stats.metrics import Confusion, Ranking
from logisim.ui.wording import awkward


def caption(analysis: Analysis, threshold: float, unseen: Unseen | None = None) -> Caption:
    sample, story = analysis.sample, analysis.sample.story
    if (fitted := analysis.fitted) is None:
        return awkward.one_outcome(sample)
    ranking = fitted.scored.ranking
    calls = ranking.confusion(threshold)
    sentence = (
        f"At threshold {strong(exact_percent(threshold), 'threshold')}, the fit spots "
        f"{strong(f'{calls.tp:,}', 'yes')} of {counted(sample.events, story.yes.noun)} "
        "and wrongly says yes to "
        f"{strong(f'{calls.fp:,}', 'no')} of {counted(sample.n - sample.events, story.no.noun)}."
    )
    meaning = (
        f"AUC ignores the threshold: pick one {story.yes.noun.one} and one {story.no.noun.one} "
        f"from this sample, and the fit ranks them rightly {percent(ranking.auc)} of the time"
        f"{', counting a tie as half right' if ranking.has_ties else ''}."
    )
    if unseen:
        meaning = _comparison("AUC", pr.mean_auc, ranking, unseen)
    warnings = _warnings(analysis, "the AUC and these rates are")
    return Caption(sentence, joined(warnings, meaning), awkward=bool(warnings))


def precision_caption(analysis: Analysis, threshold: float, unseen: Unseen | None) -> Caption:
    if (fitted := analysis.fitted) is None:
        return awkward.one_outcome(analysis.sample)
    ranking, story = fitted.scored.ranking, analysis.sample.story
    calls, at = ranking.confusion(threshold), strong(exact_percent(threshold), "threshold")
    if calls.precision is None:
        sentence = (
            f"At threshold {at}, the fit never predicts “{story.yes.call}”: "
            "recall is 0%, and there is no precision."
        )
    else:
        sentence = (
            f"At threshold {at}, precision is {strong(percent(calls.precision))} and recall is "
            f"{strong(percent(calls.sensitivity), 'yes')}, which makes an F1 of "
            f"{strong(share(pr.f1(calls)))}."
        )
    meaning = (
        f"Precision is the share of “{story.yes.call}” calls that are right; "
        "guessing scores the base rate. "
        f"Over all thresholds, the average precision is {share(pr.average_precision([ranking]))}."
    )
    if unseen:
        meaning = _comparison("Average precision", pr.average_precision, ranking, unseen)
    warnings = _warnings(analysis, "precision and recall are")
    return Caption(sentence, joined(warnings, meaning), awkward=bool(warnings))


def unseen_name(unseen: Unseen) -> str:
    return "Fresh" if unseen.is_fresh else "Held-out"


def _comparison(
    name: str, score: Callable[[Sequence[Ranking]], float], own: Ranking, unseen: Unseen
) -> str:
    if not unseen.is_done:
        return "Holding out rows…"
    if not (rankings := unseen.rankings):
        lack = (
            "The fresh rows hold one outcome only" if unseen.parts else "Too few rows to hold out"
        )
        return f"{lack}, so there is no second curve."
    rows = (
        f"{FRESH_ROWS:,} fresh rows"
        if unseen.is_fresh
        else f"held-out rows (mean of {FOLDS} folds)"
    )
    return (
        f"{name} is {share(score([own]))} on the training rows and {share(score(rankings))} on "
        f"{rows}. The dot and the counts are for the training rows."
    )


def _warnings(analysis: Analysis, what: str) -> str:
    sample = analysis.sample
    return joined(
        awkward.stand_in(analysis), awkward.mostly_luck(sample, what), awkward.case_control(sample)
    )


def cost_caption(analysis: Analysis, costs: CostCurves, threshold: float) -> Caption:
    prices, best = costs.prices, costs.prices.best_threshold
    times = float(f"{max(prices) / min(prices):.6g}")
    if times == 1:
        premise = "If both mistakes cost the same"
    else:
        dear, cheap = (
            ("miss", "false alarms")
            if prices.miss > prices.false_alarm
            else ("false alarm", "misses")
        )
        premise = f"If one {dear} costs as much as {strong(exact(times))} {cheap}"
    answer = strong(exact_percent(best), "threshold")
    sentence = f"{premise}, the best threshold in the long run is {answer}."
    now, least, seen = (
        significant(100 * float(cost), 3)
        for cost in (costs.expected(threshold), costs.expected(best), costs.observed(threshold))
    )
    against = "" if threshold == best else f", against {least} at {exact_percent(best)}"
    note = (
        f"That needs honest chances. At your {exact_percent(threshold)}, the fit expects 100 "
        f"{analysis.sample.story.rows} to cost {now}{against}; in this sample they cost {seen}."
    )
    warnings = _warnings(analysis, "these costs are")
    return Caption(sentence, joined(warnings, note), awkward=bool(warnings))


def confusion_slots(story: Story, calls: Confusion | None) -> dict[str, str]:
    """The text of each cell of the table, and of the rates that are read off it."""
    yes, no = story.yes, story.no
    slots = {
        "really_yes": capitalised(yes.label),
        "really_no": capitalised(no.label),
        "called_yes": f"Predicted “{yes.call}”",
        "called_no": f"Predicted “{no.call}”",
    }
    nouns = {"tp": yes.right, "fp": no.wrong, "tn": no.right, "fn": yes.wrong}
    for cell, noun in nouns.items():
        count = getattr(calls, cell) if calls else None
        number = NONE if count is None else f"{count:,}"
        slots[cell] = f"{strong(number)} {noun.for_count(count or 0)}"

    tp, fp, tn, fn = calls or (0, 0, 0, 0)
    rates = {
        "sensitivity": (tp, tp + fn, yes.label),
        "specificity": (tn, tn + fp, no.label),
        "precision": (tp, tp + fp, f"“{yes.call}” calls"),
    }
    for rate, (part, whole, among) in rates.items():
        slots[rate] = percent(getattr(calls, rate) if calls else None)
        # With a fit there are both outcomes, so only precision can lack its rows.
        reason = f"no {among}" if calls else "no fit"
        slots[f"{rate}_note"] = f"{part:,} of {whole:,} {among}" if whole else reason
    slots["accuracy"] = percent(calls.accuracy if calls else None, 0)
    always_no = f"always “{no.call}”: {percent((tn + fp) / sum(calls))}" if calls else "no fit"
    return slots | {"accuracy_note": always_no}


def description(ranking: Ranking | None, threshold: float) -> str:
    if ranking is None:
        return "No ROC curve: the sample has one outcome only."
    calls = ranking.confusion(threshold)
    return (
        f"ROC curve with an AUC of {share(ranking.auc)}. At the threshold, the true positive rate "
        f"is {percent(calls.sensitivity)} and the false positive rate is "
        f"{percent(calls.fp / (calls.fp + calls.tn))}."
    )
