"""Training and unseen log loss over a range of degrees or penalties, a few fits at a time."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from logisim.data.sample import Sample
from logisim.results.analysis import Analysis
from logisim.results.polynomials import fit_at, with_degree
from logisim.results.unseen import Unseen, fits_a_chunk, log_loss
from logisim.stats.logistic import Floats
from logisim.stats.model import Model
from logisim.stats.standardised import centres_and_spreads


class Candidate(NamedTuple):
    degree: int
    ridge: float


class Trial(NamedTuple):
    candidate: Candidate
    training_loss: float
    unseen_loss: float | None
    weights: Floats  # the slopes of the standardised terms
    is_stand_in: bool  # no best fit exists, so this is Firth's, or has the least penalty


def standardised_weights(analysis: Analysis) -> Floats:
    sample, fitted = analysis.sample, analysis.fitted
    assert fitted is not None and fitted.fit.coef is not None
    _, spreads = centres_and_spreads(analysis.matrix(sample.x, sample.rows.others), sample.weights)
    return fitted.fit.coef[1:] * spreads


class ValidationCurve:
    """It keeps numbers only, because each fit to a large sample holds megabytes."""

    def __init__(self, sample: Sample, straight: Model, candidates: Sequence[Candidate]) -> None:
        self.inputs = sample, straight, candidates
        self.trials: list[Trial] = []
        self.is_done = sample.has_one_outcome
        # Not a method, which would make a cycle, and so keep the sample alive.
        self._work = _try_each(sample, straight, candidates, self.trials)

    def advance(self) -> None:
        if not self.is_done:
            sample, straight, candidates = self.inputs
            terms = len(with_degree(straight, candidates[-1].degree).names)
            wanted = fits_a_chunk(len(sample.y), terms)
            self.is_done = len(list(islice(self._work, wanted))) < wanted


def _try_each(
    sample: Sample, straight: Model, candidates: Sequence[Candidate], trials: list[Trial]
) -> Iterator[None]:
    """Adds to `trials`, pausing after each fit. A degree that adds no term is left out."""
    seen = set()
    for candidate in candidates:
        analysis = fit_at(Analysis(sample), straight, *candidate)
        if (analysis.model.terms, candidate.ridge) not in seen and (fitted := analysis.fitted):
            seen.add((analysis.model.terms, candidate.ridge))
            unseen = Unseen(analysis)
            yield from unseen.fits()
            is_stand_in = fitted.is_firth or analysis.model.ridge != candidate.ridge
            losses = log_loss(fitted.scored), unseen.loss
            trials.append(Trial(candidate, *losses, standardised_weights(analysis), is_stand_in))
        yield
