"""Whether a slope near 0 is the model's fault, and not the sample's."""

from logisim.errors import DataError
from logisim.results.analysis import Analysis

PLAIN_DROP = 10.83  # in deviance; luck gives a useless term this much once in 1,000 samples


def misses_a_bend(analysis: Analysis) -> bool:
    """For a model without x²: the truth is known to bend, or x² plainly improves the fit."""
    sample, straight = analysis.sample, analysis.fitted
    if sample.truth:
        return bool(sample.truth.beta2)
    if sample.levels or straight is None:
        return False
    try:
        bent = analysis.variant(squared=True, adjusted=analysis.adjusted).fitted
    except DataError:  # x² can be a mix of the other terms
        return False
    return bent is not None and 2 * (bent.scored.loglik - straight.scored.loglik) > PLAIN_DROP
