"""The ROC view in words: what does the threshold trade?"""

from logisim.analysis import Analysis
from logisim.metrics import Confusion, Ranking
from logisim.sample import Story
from logisim.wording import awkward
from logisim.wording.numbers import NONE, exact_percent, percent, share
from logisim.wording.text import Caption, capitalised, counted, joined, strong


def caption(analysis: Analysis, threshold: float) -> Caption:
    sample, story = analysis.sample, analysis.sample.story
    if (fitted := analysis.fitted) is None:
        return awkward.one_outcome(sample)
    ranking = fitted.scored.ranking
    calls = ranking.confusion(threshold)
    sentence = (
        f"At a threshold of {strong(exact_percent(threshold), 'threshold')} the fit spots "
        f"{strong(f'{calls.tp:,}', 'yes')} of {counted(sample.events, story.yes.noun)}, "
        f"and wrongly predicts “{story.yes.call}” for "
        f"{strong(f'{calls.fp:,}', 'no')} of {counted(sample.n - sample.events, story.no.noun)}."
    )
    meaning = (
        f"AUC ignores the threshold: pick one {story.yes.noun.one} and one {story.no.noun.one} "
        f"from this sample, and the fit ranks them rightly {percent(ranking.auc)} of the time."
    )
    if fitted.is_firth:
        stand_in = "The groups are separated, so no best fit exists and Firth’s stands in."
        return Caption(sentence, joined(stand_in, meaning), awkward=True)
    return Caption(sentence, meaning)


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
        "precision": (tp, tp + fp, "flagged"),
    }
    for rate, (part, whole, among) in rates.items():
        slots[rate] = percent(getattr(calls, rate) if calls else None)
        reason = f"none {among}" if calls else "no fit"
        slots[f"{rate}_note"] = f"{part:,} of {whole:,} {among}" if whole else reason
    return slots


def description(ranking: Ranking | None, threshold: float) -> str:
    if ranking is None:
        return "No ROC curve: the sample has one outcome only."
    calls = ranking.confusion(threshold)
    return (
        f"ROC curve with an AUC of {share(ranking.auc)}. At the threshold, the true positive rate "
        f"is {percent(calls.sensitivity)} and the false positive rate is "
        f"{percent(calls.fp / (calls.fp + calls.tn))}."
    )
