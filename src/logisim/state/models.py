"""The model that the settings ask for."""

from typing import TYPE_CHECKING

from logisim.data.tables.limits import PAGE_LIMITS
from logisim.errors import DataError
from logisim.results.analysis import Analysis
from logisim.results.polynomials import fit_at
from logisim.state.settings import ADJUSTED, DEGREE, INTERACTION, RIDGE, SQUARED
from logisim.stats.model import Model, Term

if TYPE_CHECKING:
    from logisim.state.state import State


def with_chosen_model(analysis: Analysis, state: State) -> Analysis:
    return fit_at(analysis, straight_model(analysis, state), state[DEGREE], state[RIDGE])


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
            model = straight_model(state.real.analysis, state)
            PAGE_LIMITS.check_model(len(state.real.table.y), len(model.products))
            _ = state.unveiled_analysis.fitted
        except DataError as refusal:
            return "interaction", f"The groups cannot each have their own slope. {refusal}"
    return None
