"""Shared links depend on these draws, so they may never change."""

import numpy as np
import pytest
from scipy import stats

from logisim.model import Simulation


def digits(y):
    return "".join(str(int(yes)) for yes in y)


@pytest.mark.parametrize(
    ("scenario", "x", "y"),
    [
        ("ceiling", [0.318891135, 1.26583434], "011001011001000111110010010111"),
        ("ushape", [0.318891135, 1.26583434], "011101111011000010010011110111"),
    ],
)
def test_golden_samples(scenario, x, y):
    sample = Simulation(scenario, seed=7, n=30).sample
    assert sample.x[:2] == pytest.approx(x, abs=1e-9)
    assert digits(sample.y) == y


def test_golden_repeats():
    x, y, *_ = Simulation("study", seed=7, n=30).sample.population.repeats(2, 1, 30)
    assert x[0, :2] == pytest.approx([6.567251442, 2.312523084], abs=1e-9)
    assert digits(y[0]) == "101111110000101101011101111000"


def test_golden_fresh_data():
    x, y, *_ = Simulation("study", seed=7, n=30).sample.population.fresh()
    assert x[:2] == pytest.approx([9.750335537, 8.845672371], abs=1e-9)
    assert digits(y[:30]) == "110111101100001111011001010110"
    assert (len(y), y.sum()) == (2000, 1196)


@pytest.mark.parametrize("scenario", ["ceiling", "ushape"])
def test_each_stream_is_new_rows_from_the_same_truth(scenario):
    sample = Simulation(scenario, n=2000).sample
    (x,), (y,), *_ = sample.population.repeats(0, 1, 2000)
    streams = [(sample.x, sample.y), (x, y), sample.population.fresh()[:2]]
    assert len(np.unique([x for x, _ in streams])) == 6000
    for x, y in streams:
        assert stats.kstest(x, "norm").pvalue > 0.001
        for rows in (x < -1, np.abs(x) < 1, x > 1):
            p = sample.truth.chance(x[rows])
            assert abs(np.sum(y[rows] - p)) < 3.5 * np.sqrt(p @ (1 - p))
