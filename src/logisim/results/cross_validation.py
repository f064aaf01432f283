"""Repeated stratified cross-validation: fresh data for a sample that has no population to hand."""

import numpy as np

from logisim.data.simulate import Stream, uniforms
from logisim.errors import DataError
from logisim.results.analysis import Analysis, Scored
from logisim.results.calibration import Check, scores
from logisim.stats.groups import MAX_GROUPS, equal_groups
from logisim.stats.logistic import Floats, sigmoid
from logisim.stats.regression import fit_logistic

FOLDS = 5  # and so the fewest of each outcome that can be checked
CELLS_A_CHUNK = 60_000
MAX_FOLDS_A_CHUNK = 10


class CrossValidation:
    """Each row is predicted by a fit that never saw it. Done a few folds at a time."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, sample = analysis, analysis.sample
        self._x, self._y = analysis.predictors(sample.x, sample.rows.others), sample.y
        self.repeats = 10 if sample.n <= 5000 else 2  # the luck of the split fades with n
        self.possible = min(sample.events, sample.n - sample.events) >= FOLDS
        self.tried = self.used_firth = 0
        self._held_out: list[Scored] = []
        self._rows: list[np.ndarray] = []  # that each of those holds
        self.check = Check(sample.n, None, None, None)

    @property
    def total(self) -> int:
        return FOLDS * self.repeats if self.possible else 0

    @property
    def failed(self) -> int:
        return self.tried - len(self._held_out)

    def advance(self) -> None:
        if self.tried == self.total:
            return
        count = min(max(CELLS_A_CHUNK // self._x.size, 1), MAX_FOLDS_A_CHUNK)
        for _ in range(min(count, self.total - self.tried)):
            repeat, fold = divmod(self.tried, FOLDS)
            self._try_fold(self.folds(repeat) == fold)
            self.tried += 1
        if self.tried == self.total and self._held_out:
            self.check = self._summary()

    def folds(self, repeat: int) -> np.ndarray:
        """Each row's fold. Dealing the shuffled noes, then the yeses, shares both out evenly."""
        n = len(self._y)
        folds = np.empty(n, dtype=np.intp)
        folds[np.argsort(uniforms(0, Stream.FOLDS, n, skip=repeat * n) + self._y)] = (
            np.arange(n) % FOLDS
        )
        return folds

    def _try_fold(self, held_out: np.ndarray) -> None:
        # A rare category may be missing from the rows left, and then counts as the reference.
        x: Floats = self._x[:, np.ptp(self._x[~held_out], axis=0) > 0]
        try:
            fit = fit_logistic(x[~held_out], self._y[~held_out])
            if fit.coef is None:
                fit = fit_logistic(x[~held_out], self._y[~held_out], "firth")
                self.used_firth += 1
        except DataError:
            return
        self._held_out.append(Scored(fit.log_odds(x[held_out]), self._y[held_out]))
        self._rows.append(np.flatnonzero(held_out))

    def _summary(self) -> Check:
        log_odds = np.concatenate([fold.log_odds for fold in self._held_out])
        pooled = Scored(log_odds, np.concatenate([fold.y for fold in self._held_out]))
        # Ranking rows across folds would compare different fits, which biases the AUC downward.
        auc = float(np.mean([fold.ranking.auc for fold in self._held_out]))
        groups = equal_groups(self._evened(sigmoid(log_odds)), pooled.y, rows=len(self._y))
        return Check(len(self._y), groups, scores(pooled)._replace(auc=auc), None)

    def _evened(self, chances: Floats) -> Floats:
        """With only a few kinds of row, each kind's mean chance, so that a kind stays one group.

        Within a kind, the folds with the most yeses get the lowest chances, having left the
        fewest to fit to. Splitting it by chance would show that as bad calibration.
        """
        assert self.analysis.fitted is not None
        kinds, kind = np.unique(self.analysis.fitted.scored.log_odds, return_inverse=True)
        if len(kinds) > MAX_GROUPS:
            return chances
        kind = kind[np.concatenate(self._rows)]
        means: Floats = np.bincount(kind, chances)[kind] / np.bincount(kind)[kind]
        return means
