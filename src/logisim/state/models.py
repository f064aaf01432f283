"""The model that the settings ask for."""

from dataclasses import replace
from typing import TYPE_CHECKING

from logisim.errors import DataError
from logisim.results.analysis import Analysis
from logisim.results.polynomials import with_degree
from logisim.state.settings import ADJUSTED, DEGREE, INTERACTION, RIDGE, SQUARED
from logisim.stats.model import Model, Term
from logisim.stats.standardised import LEAST_RIDGE

if TYPE_CHECKING:
    from logisim.state.state import State


def with_chosen_model(analysis: Analysis, state: State) -> Analysis:
    """A bent model that has no best fit gets the least penalty, or failing that a lower degree.

    Firth's fit would take a second with so many terms, and would hide how wild they are.
    """
    plain = analysis.with_model(replace(straight_model(analysis, state), ridge=state[RIDGE]))
    for degree in range(state[DEGREE], 1, -1):
        model = with_degree(plain.model, degree)
        for ridge in (model.ridge, max(model.ridge, LEAST_RIDGE)):
            bent = analysis.with_model(replace(model, ridge=ridge))
            if bent is plain or analysis.sample.has_one_outcome or bent.has_best_fit:
                return bent
    return plain


def straight_model(analysis: Analysis, state: State) -> Model:
    """The chosen model at degree 1, and with no penalty."""
    adjusted = bool(state.real or state.scenario.second) or state[ADJUSTED]
    chosen = analysis.variant(state[SQUARED], adjusted)
    if not (state[INTERACTION] and chosen.adjusted):
        return chosen.model
    return chosen.model.plus(Term.of(*chosen.model.predictors[:2]))


def why_unfittable(state: State) -> tuple[str, str] | None:
    """The key of a setting that these real data cannot take, and the reason."""
    if state.real is None:
        return None
    if state[SQUARED] and not state.real.can_bend:
        return "squared", "x² cannot be fitted to these columns."
    if state[INTERACTION]:
        try:
            _ = state.unveiled_analysis.fitted
        except DataError as refusal:
            return "interaction", f"The groups cannot each have their own slope. {refusal}"
    return None
