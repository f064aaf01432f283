"""Whether a model needs each of its terms: the likelihood-ratio tests of R's `drop1`."""

from logisim.stats.inference import LikelihoodRatioTest, likelihood_ratio_test, loglik_without
from logisim.stats.logistic import Bools, Floats
from logisim.stats.model import Columns, Model, Term
from logisim.stats.regression import Fit, fit_logistic


def term_tests(
    fit: Fit, model: Model, columns: Columns, y: Bools, weights: Floats | None = None
) -> dict[Term, LikelihoodRatioTest] | None:
    """For each term that no other contains. None unless `fit` is by maximum likelihood."""
    if fit.likelihood_ratio is None:
        return None
    return {
        term: term_test(term, fit, model, columns, y, weights)
        for term in model.terms
        if not any(other.contains(term) for other in model.terms)
    }


def term_test(
    term: Term, fit: Fit, model: Model, columns: Columns, y: Bools, weights: Floats | None = None
) -> LikelihoodRatioTest:
    """`fit` is the maximum-likelihood fit of `model` to these data."""
    rest = model.without(term)
    without = _from_whole_fit(term, fit, model) if rest.terms else fit.null_loglik
    if without is None:
        without = fit_logistic(rest.matrix(columns), y, weights=weights).loglik
    # What is not separated by all the terms is not separated by fewer.
    assert fit.loglik is not None and without is not None
    return likelihood_ratio_test(fit.loglik, without, len(term.products))


def _from_whole_fit(term: Term, fit: Fit, model: Model) -> float | None:
    """The log-likelihood without the term, at a fraction of the cost of a fit from scratch."""
    found = fit.estimate
    assert found is not None
    rows = [1 + model.products.index(factors) for factors in term.products]
    return loglik_without(found.objective, found.top, found.design.contrasts[rows])
