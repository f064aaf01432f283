"""Repeated stratified cross-validation (Kohavi 1995): a check for a sample with no fresh rows."""

from contextlib import suppress

import numpy as np

from logisim.data.simulate import Stream, generator, uniforms
from logisim.errors import DataError
from logisim.results.analysis import Analysis, Scored
from logisim.results.calibration import Check, scores
from logisim.stats.groups import MAX_GROUPS, equal_groups
from logisim.stats.logistic import Bools, Floats, sigmoid
from logisim.stats.model import Model
from logisim.stats.regression import Fit, fit_logistic
from logisim.stats.standardised import LEAST_RIDGE, standardised_fit

FOLDS = 5  # and so the fewest of each outcome that can be checked
CELLS_A_CHUNK = 60_000
MAX_FOLDS_A_CHUNK = 10


class CrossValidation:
    """Each row is predicted by a fit that never saw it. Done a few folds at a time."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, sample = analysis, analysis.sample
        self._x, self._y = analysis.matrix(sample.x, sample.rows.others), sample.y
        self.repeats = 10 if sample.n <= 5000 else 2  # the split matters less as n grows
        self.possible = min(sample.events, sample.n - sample.events) >= FOLDS
        self.tried = self.used_firth = self.used_least_ridge = 0
        self._held_out: list[Scored] = []
        self._rows: list[np.ndarray] = []  # the sample's rows in each of those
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
            self._try_fold(self.held_out(repeat, fold))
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

    def held_out(self, repeat: int, fold: int) -> Floats:
        """How many individuals of each row are in this fold."""
        weights = self.analysis.sample.weights
        if weights is None:
            return np.asarray(self.folds(repeat) == fold, dtype=np.float64)
        rng, left = generator(Stream.FOLDS, repeat), weights.astype(np.int64)
        taken = np.zeros_like(left)
        for folds_left in range(FOLDS, FOLDS - fold - 1, -1):
            left -= taken
            for rows in (~self._y, self._y):
                share = int(left[rows].sum()) // folds_left
                taken[rows] = rng.multivariate_hypergeometric(left[rows], share)
        return taken.astype(np.float64)

    def fit_without(self, held_out: Floats) -> tuple[Fit, Scored]:
        """The fit to the other individuals, and its log-odds for these."""
        weights, y = self.analysis.sample.weights, self._y
        left = (1.0 if weights is None else weights) - held_out
        train, test = left > 0, held_out > 0
        # A rare category may be missing from the rows left, and then counts as the reference.
        x: Floats = self._x[:, np.ptp(self._x[train], axis=0) > 0]
        counts = (None, None) if weights is None else (left[train], held_out[test])
        fit = _fit_again(self.analysis.model, x[train], y[train], counts[0])
        return fit, Scored(fit.log_odds(x[test]), y[test], counts[1])

    def _try_fold(self, held_out: Floats) -> None:
        try:
            fit, scored = self.fit_without(held_out)
        except DataError:
            return
        self.used_firth += fit.method == "firth"
        self.used_least_ridge += fit.ridge != self.analysis.model.ridge
        self._held_out.append(scored)
        self._rows.append(np.flatnonzero(held_out))

    def _summary(self) -> Check:
        n, folds = self.analysis.sample.n, self._held_out
        counts = [fold.weights for fold in folds if fold.weights is not None]
        pooled = Scored(
            np.concatenate([fold.log_odds for fold in folds]),
            np.concatenate([fold.y for fold in folds]),
            np.concatenate(counts) if counts else None,
        )
        # Ranking rows across folds would compare different fits, which biases the AUC downward.
        auc = float(np.mean([fold.ranking.auc for fold in folds]))
        groups = equal_groups(self._evened(pooled), pooled.y, pooled.weights, distinct=n)
        return Check(n, groups, scores(pooled)._replace(auc=auc), None)

    def _evened(self, pooled: Scored) -> Floats:
        """With only a few kinds of row, each kind's mean chance, so that a kind stays one group.

        Within a kind, the folds with the most yeses get the lowest chances, having left the
        fewest to fit to. Splitting it by chance would show that as bad calibration.
        """
        assert self.analysis.fitted is not None
        kinds, kind = np.unique(self.analysis.fitted.scored.log_odds, return_inverse=True)
        chances = sigmoid(pooled.log_odds)
        if len(kinds) > MAX_GROUPS:
            return chances
        kind = kind[np.concatenate(self._rows)]
        sums = np.bincount(kind, chances if pooled.weights is None else chances * pooled.weights)
        means: Floats = sums[kind] / np.bincount(kind, pooled.weights)[kind]
        return means


def _fit_again(model: Model, x: Floats, y: Bools, weights: Floats | None) -> Fit:
    """Where no best fit exists, Firth's stands in, or the least penalty if many terms bend it."""
    if not x.shape[1]:
        raise DataError("No predictor varies in these rows.")
    with suppress(DataError):
        fit = standardised_fit(x, y, weights=weights, ridge=model.ridge)
        if fit.coef is not None:
            return fit
    if len(model.terms) > len(model.predictors) + 1:
        return standardised_fit(x, y, weights=weights, ridge=LEAST_RIDGE)
    return fit_logistic(x, y, "firth", weights=weights)
