"""The page's results from rows of counts, against those from a row for each individual."""

from dataclasses import replace

import numpy as np
import pytest
from data.numeric_table import numeric_table

from logisim.data.curve import Curve
from logisim.data.tables.choice import Choice
from logisim.results import calibration, real_data
from logisim.results.cross_validation import FOLDS, CrossValidation
from logisim.results.newton_path import LikelihoodSurface, newton_path
from logisim.results.repeated_samples import RepeatedSamples

X = np.repeat([[0, 1], [1, 5], [2, 2], [4, 3], [9, 9]], 2, axis=0)
Y = np.array([True, False] * 5)
COUNTS = np.array([300, 5000, 900, 2500, 1200, 1100, 700, 90, 0, 0])


@pytest.fixture
def opened(monkeypatch):
    def open_(x, y, counts=None):
        weights = None if counts is None else np.array(counts, dtype=float)
        table = replace(numeric_table(x, y, ["a", "b"][: x.shape[1]]), weights=weights)
        monkeypatch.setattr(real_data, "prepare", lambda *_: table)
        return real_data.open_real_data(None, Choice("y", ("a", "b")), None)

    return open_


def numbers(real):
    analysis, sample = real.analysis, real.analysis.sample
    own = calibration.on_own_sample(analysis)
    return np.concatenate(
        [
            [sample.n, sample.events, *sample.x_range, *sample.others.held, own.n, *own.fit],
            [real.settings["probe"], sample.mean_x(sample.y), sample.count(sample.x > 1)],
            [analysis.fitted.curve.beta0, analysis.evidence.value, *analysis.straight_line],
            [step.loglik for step in newton_path(sample, Curve(0, 0))],
            LikelihoodSurface(sample.x, 1, (-2, 2), (-1, 1)).loglik(sample).ravel(),
            *analysis.group_shares,
            *own.groups,
        ]
    )


def test_results_are_those_of_the_individuals(opened):
    short, full = opened(X, Y, COUNTS), opened(X.repeat(COUNTS, axis=0), Y.repeat(COUNTS))
    assert len(short.analysis.sample.y) == 8
    assert numbers(short) == pytest.approx(numbers(full), rel=1e-8)


def test_small_counts_become_rows(opened):
    sample = opened(X, Y, COUNTS // 50).analysis.sample
    assert sample.weights is None
    assert sample.y.tolist() == Y.repeat(COUNTS // 50).tolist()


def test_the_bootstrap_draws_individuals(opened):
    analysis = opened(X, Y, COUNTS * 100).analysis
    repeats = RepeatedSamples(analysis)
    while len(repeats) < 400:
        repeats.move_towards(400)
    assert repeats.estimates.std() == pytest.approx(analysis.fitted.fit.se[1], rel=0.12)


def test_a_bootstrap_sample_that_misses_the_one_odd_individual_is_separated(opened):
    analysis = opened(X[:4, :1], Y[:4], [1, 9000, 5000, 5000]).analysis
    repeats = RepeatedSamples(analysis)
    repeats.move_towards(40)
    drawn = analysis.sample.population.repeats(0, 40, 19_001).weights[:, 0] > 0
    assert 0 < drawn.sum() < 40
    assert np.isfinite(repeats.refits.coef[:, 1]).tolist() == drawn.tolist()


def test_folds_share_out_the_individuals(opened):
    short, full = (
        CrossValidation(real.analysis)
        for real in (opened(X, Y, COUNTS), opened(X.repeat(COUNTS, axis=0), Y.repeat(COUNTS)))
    )
    folds = np.array([short.held_out(0, fold) for fold in range(FOLDS)])
    assert folds.sum(axis=0).tolist() == COUNTS[:8].tolist()
    assert (folds @ Y[:8]).tolist() == [620] * FOLDS
    for validation in (short, full):
        while validation.tried < validation.total:
            validation.advance()
    assert short.check.fit == pytest.approx(full.check.fit, abs=1e-3)
    assert np.array(short.check.groups) == pytest.approx(np.array(full.check.groups), abs=1e-3)
