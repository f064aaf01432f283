"""Whether chances are calibrated: among rows given about 70 %, were about 70 % yeses?"""

from typing import NamedTuple

from logisim.data.sample import Rows
from logisim.results.analysis import Analysis, Scored
from logisim.stats import metrics
from logisim.stats.groups import Groups, equal_groups
from logisim.stats.inference import null_loglik
from logisim.stats.logistic import sigmoid
from logisim.stats.weights import count, individuals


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
    n, events = individuals(scored.y, scored.weights), count(scored.y, scored.weights)
    if events in (0, n):
        return Scores(None, scored.brier, None)
    mcfadden = metrics.mcfadden(scored.loglik, null_loglik(n, events))
    return Scores(scored.ranking.auc, scored.brier, mcfadden)


def on_own_sample(analysis: Analysis) -> Check:
    return _check(analysis.sample.rows, analysis.fitted.scored if analysis.fitted else None)


def on_fresh_rows(analysis: Analysis, rows: Rows) -> Check:
    if analysis.fitted is None:
        return _check(rows, None)
    log_odds = analysis.fitted.fit.log_odds(analysis.matrix(rows.x, rows.others))
    return _check(rows, Scored(log_odds, rows.y))


def _check(rows: Rows, fit: Scored | None) -> Check:
    truth = None if rows.true_log_odds is None else Scored(rows.true_log_odds, rows.y)
    groups = equal_groups(sigmoid(fit.log_odds), fit.y, fit.weights) if fit else None
    return Check(
        individuals(rows.y, rows.weights),
        groups,
        scores(fit) if fit else None,
        scores(truth) if truth else None,
    )
