"""A pinned model, compared with the one on show."""

from collections.abc import Sequence
from typing import NamedTuple

from logisim.data.tables.table import Predictor
from logisim.formatting.numbers import fixed, number, p_value
from logisim.formatting.text import shortened
from logisim.results.comparison import PATTERN, PinnedModel, column_names
from logisim.results.summary import Summary
from logisim.state.parsing import RefusedError
from logisim.state.setting import Setting
from logisim.state.state import State
from logisim.stats.model import Term
from logisim.ui.wording.regression_table import Rows


def _parse(text: str, _: State) -> str:
    if text and not PATTERN.fullmatch(text):
        raise RefusedError("is not in the form that this page writes")
    return text


PINNED_MODEL = Setting("pinned_model", "Pinned model", "", _parse)


class Comparison(NamedTuple):
    sentence: str
    rows: Rows
    pin: str  # the setting's value that pins the model on show, if that can be done
    can_unpin: bool


def comparison(state: State, summary: Summary | None) -> Comparison:
    own, text = PinnedModel.of(state.analysis, state.real), state[PINNED_MODEL]
    if own is None or summary is None:
        return Comparison("Only a maximum-likelihood fit can be compared.", [], "", bool(text))
    if not text:
        advice = "Pin this model, change its terms, and come back to compare the two."
        return Comparison(advice, [], own.text, False)
    pinned = PinnedModel.read(text)
    if pinned.rows != own.rows:
        sizes = "" if pinned.n == own.n else f" ({pinned.n:,}, against {own.n:,} here)"
        sentence = (
            f"The pinned model was fitted to other rows or outcomes{sizes}, so neither its "
            "deviance nor its AIC can be compared with this one’s."
        )
        return Comparison(sentence, [], own.text, True)
    if own.holds(pinned) and pinned.holds(own):
        advice = "This model is pinned. Change its terms, and come back to compare the two."
        return Comparison(advice, [], "", True)
    # For grouped data, on the same scale as the deviances above.
    given, each = summary.deviances, summary.of_individuals
    assert given.aic is not None and each.aic is not None
    names = column_names(state.analysis.sample, state.real)
    rows = [
        [
            f"{label}: {_formula(model, names)}",
            fixed(model.deviance + given.residual - each.residual),
            fixed(model.aic + given.aic - each.aic),
        ]
        for label, model in (("Pinned", pinned), ("This", own))
    ]
    return Comparison(_verdict(own, pinned), [["Model", "Deviance", "AIC"], *rows], own.text, True)


def _verdict(own: PinnedModel, pinned: PinnedModel) -> str:
    for which, test in (
        ("This", own.test_against(pinned)),
        ("The pinned", pinned.test_against(own)),
    ):
        if test is not None:
            verdict = (
                "more than luck easily explains"
                if test.p_value < 0.05
                else "luck could explain that"
            )
            return (
                f"{which} model has all the other’s terms. Its extra ones lower the deviance by "
                f"χ² = {number(test.statistic)} on {test.degrees_of_freedom} df, "
                f"{p_value(test.p_value)}: {verdict}."
            )
    gap = own.aic - pinned.aic
    lower = f"{'this' if gap < 0 else 'the pinned'} model’s is lower by {number(abs(gap))}"
    close = ", too little to choose between them" if abs(gap) < 2 else ""
    return (
        "Neither model has all the other’s terms, so compare their AICs: "
        f"{'they are the same' if abs(gap) < 1e-5 else lower + close}."
    )


def _formula(model: PinnedModel, names: Sequence[str]) -> str:
    known = {str(place): shortened(name) for place, name in enumerate(names)}
    terms = [
        Term(
            tuple(
                (Predictor(known.get(column, "a recoded column"), slice(0)), int(power))
                for column, _, power in factors
            )
        ).name
        for factors in model.terms
    ]
    return " + ".join(terms if len(terms) <= 6 else [*terms[:4], f"{len(terms) - 4} more terms"])
