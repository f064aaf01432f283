"""The fit on rows that it has not seen: fresh ones in a simulation, and otherwise held-out ones."""

from collections.abc import Iterator, Sequence

from logisim.data.simulate import SimulatedPopulation
from logisim.errors import DataError
from logisim.results.analysis import Analysis, Scored
from logisim.results.cross_validation import FOLDS, CrossValidation
from logisim.stats.metrics import Ranking, called_yes
from logisim.stats.weights import count, individuals

CELLS_A_CHUNK = 40_000  # rows × terms
MAX_FITS_A_CHUNK = 5


def log_loss(*parts: Scored) -> float:
    """−ℓ/n, over all the parts together."""
    return -sum(part.loglik for part in parts) / sum(individuals(p.y, p.weights) for p in parts)


def accuracy(parts: Sequence[Scored], threshold: float) -> float:
    right = (count(called_yes(p.log_odds, threshold) == p.y, p.weights) for p in parts)
    return sum(right) / sum(individuals(part.y, part.weights) for part in parts)


def fits_a_chunk(rows: int, terms: int) -> int:
    return min(max(CELLS_A_CHUNK // (rows * terms), 1), MAX_FITS_A_CHUNK)


class Unseen:
    """Fresh rows are scored at once. Held-out rows take one round of cross-validation."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, sample = analysis, analysis.sample
        self.parts: list[Scored] = []  # one a fold; empty until done, or if it cannot be done
        self.truth: Scored | None = None  # on the same rows
        self.is_fresh = isinstance(sample.population, SimulatedPopulation)
        self._folds: list[Scored] = []
        self.is_done = (
            self.is_fresh
            or analysis.fitted is None
            or min(sample.events, sample.n - sample.events) < FOLDS
        )
        if isinstance(sample.population, SimulatedPopulation) and analysis.fitted:
            rows, coef = sample.population.fresh(), analysis.fitted.fit.coef
            assert rows.true_log_odds is not None and coef is not None
            self.parts = [Scored(coef[0] + analysis.matrix(rows.x, rows.others) @ coef[1:], rows.y)]
            self.truth = Scored(rows.true_log_odds, rows.y)

    @property
    def loss(self) -> float | None:
        return log_loss(*self.parts) if self.parts else None

    @property
    def rankings(self) -> list[Ranking]:
        """Of the parts that hold both outcomes."""
        return [part.ranking for part in self.parts if part.y.any() and not part.y.all()]

    def advance(self) -> None:
        """Does one chunk of work at most."""
        for _ in range(fits_a_chunk(len(self.analysis.sample.y), len(self.analysis.model.names))):
            if not self.is_done:
                self._hold_out_a_fold()

    def fits(self) -> Iterator[None]:
        """Does all the work, pausing after each fit."""
        while not self.is_done:
            self._hold_out_a_fold()
            yield

    def _hold_out_a_fold(self) -> None:
        validation = CrossValidation(self.analysis)
        try:
            _, scored = validation.fit_without(validation.held_out(0, len(self._folds)))
        except DataError:
            self.is_done = True
            return
        self._folds.append(scored)
        if len(self._folds) == FOLDS:
            self.parts, self.is_done = self._folds, True
