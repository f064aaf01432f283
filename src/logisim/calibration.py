"""Whether chances are honest: among rows given about 70 %, were about 70 % yeses?"""

from typing import NamedTuple

import numpy as np

from logisim import metrics
from logisim.analysis import Analysis, Scored
from logisim.groups import Groups, equal_groups
from logisim.inference import null_loglik
from logisim.logistic import sigmoid


class Scores(NamedTuple):
    """AUC and McFadden's R² are None for rows with one outcome only."""

    auc: float | None
    brier: float
    mcfadden: float | None


class Check(NamedTuple):
    """The fit, and the truth, tried on one set of rows."""

    n: int
    groups: Groups | None  # of the fit's chances
    fit: Scores | None
    truth: Scores | None


def scores(scored: Scored) -> Scores:
    n, events = len(scored.y), int(np.count_nonzero(scored.y))
    if events in (0, n):
        return Scores(None, scored.brier, None)
    mcfadden = metrics.mcfadden(scored.loglik, null_loglik(n, events))
    return Scores(scored.ranking.auc, scored.brier, mcfadden)


def on_own_sample(analysis: Analysis) -> Check:
    sample, fitted = analysis.sample, analysis.fitted
    truth = Scored(sample.truth.log_odds(sample.x), sample.y) if sample.truth else None
    return _check(sample.n, fitted.scored if fitted else None, truth)


def on_fresh_data(analysis: Analysis) -> Check:
    truth, fitted = analysis.sample.truth, analysis.fitted
    assert truth is not None
    x, y = analysis.sample.population.fresh()
    fit = Scored(fitted.curve.log_odds(x), y) if fitted else None
    return _check(len(y), fit, Scored(truth.log_odds(x), y))


def _check(n: int, fit: Scored | None, truth: Scored | None) -> Check:
    groups = equal_groups(sigmoid(fit.log_odds), fit.y) if fit else None
    return Check(n, groups, scores(fit) if fit else None, scores(truth) if truth else None)
