"""Powers and products, which let a boundary bend."""

from itertools import combinations_with_replacement

from logisim.stats.model import Model, Term, Variable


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
