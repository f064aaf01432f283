"""Powers and products, which let a boundary bend."""

from dataclasses import replace
from itertools import combinations_with_replacement

from logisim.results.analysis import Analysis
from logisim.stats.model import Model, Term, Variable
from logisim.stats.standardised import LEAST_RIDGE


def bendable(model: Model) -> list[Variable]:
    """The numbers among its first two predictors."""
    return [predictor for predictor in model.predictors[:2] if not predictor.levels]


def with_degree(model: Model, degree: int) -> Model:
    """With every product of up to `degree` of its `bendable` predictors, the lower ones first."""
    numbers = bendable(model)
    terms = (
        Term.of(*factors)
        for size in range(2, degree + 1)
        for factors in combinations_with_replacement(numbers, size)
    )
    return model.plus(*(term for term in terms if term not in model.terms))


def fit_at(analysis: Analysis, straight: Model, degree: int, ridge: float) -> Analysis:
    """A bent model that has no best fit gets the least penalty, or failing that a lower degree.

    Firth's fit would take a second with so many terms, and would hide how wild they are.
    """
    plain = analysis.with_model(replace(straight, ridge=ridge))
    for tried in range(degree, 1, -1):
        model = with_degree(plain.model, tried)
        for penalty in (ridge, max(ridge, LEAST_RIDGE)):
            bent = analysis.with_model(replace(model, ridge=penalty))
            if bent is plain or analysis.sample.has_one_outcome or bent.has_best_fit:
                return bent
    return plain
