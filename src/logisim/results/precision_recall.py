"""Precision against recall, and the ROC or precision curves of several folds averaged."""

from collections.abc import Sequence

import numpy as np

from logisim.stats.logistic import Floats
from logisim.stats.metrics import Confusion, Ranking

SHARES = np.linspace(0, 1, 241)


def f1(calls: Confusion) -> float:
    """The harmonic mean of precision and recall; 0 if no yes is caught."""
    return 2 * calls.tp / (2 * calls.tp + calls.fp + calls.fn)


def precisions(ranking: Ranking) -> Floats:
    """At each of its cuts."""
    return ranking.tp[1:] / (ranking.tp[1:] + ranking.fp[1:])


def average_precision(rankings: Sequence[Ranking]) -> float:
    """Each precision weighted by the recall that it gains, as in scikit-learn; then their mean."""
    return float(
        np.mean([np.diff(each.true_positive_rate) @ precisions(each) for each in rankings])
    )


def base_rate(rankings: Sequence[Ranking]) -> float:
    yeses, noes = np.sum([(each.tp[-1], each.fp[-1]) for each in rankings], axis=0)
    return float(yeses / (yeses + noes))


def mean_precisions(rankings: Sequence[Ranking]) -> Floats:
    """At each recall in SHARES: the precision at the highest threshold that reaches it."""
    wanted = np.maximum(SHARES, 1e-9) - 1e-12
    curves = [precisions(r)[np.searchsorted(r.true_positive_rate[1:], wanted)] for r in rankings]
    mean: Floats = np.mean(curves, axis=0)
    return mean


def mean_true_positive_rates(rankings: Sequence[Ranking]) -> Floats:
    """At each false positive rate in SHARES. Pooling the folds' rows would bias the AUC down."""
    curves = [np.interp(SHARES, r.false_positive_rate, r.true_positive_rate) for r in rankings]
    mean: Floats = np.mean(curves, axis=0)
    return mean


def mean_auc(rankings: Sequence[Ranking]) -> float:
    return float(np.mean([each.auc for each in rankings]))
