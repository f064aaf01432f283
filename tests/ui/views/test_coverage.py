"""Each 95 % interval, tried on many samples. The bounds leave about three standard errors."""

import numpy as np
import pytest
from scipy.special import expit
from ui.screen import Screen

from logisim.model import Simulation
from logisim.stats.groups import equal_groups


@pytest.mark.parametrize("query", ["scenario=standard", "scenario=credit", "squared=1&n=400"])
def test_wald_intervals_in_the_pile(query):
    screen = Screen(f"{query}&view=sampling&draws=3000").finish()
    assert 93.7 < float(screen["coverage"].rstrip("%")) < 96.3


def test_profile_intervals_and_the_band():
    sim, x = Simulation("study", n=150), np.array([1.0, 4.0, 8.0])
    profile, band = [], []
    for seed in range(600):
        sim.seed = seed
        low, high = sim.analysis.fitted.fit.profile_ci.T
        profile.append((low < [-4, 1]) & (high > [-4, 1]))
        low, high = sim.analysis.band(x).T
        band.append((low < expit(x - 4)) & (high > expit(x - 4)))
    assert np.mean(profile, axis=0) == pytest.approx([0.95] * 2, abs=0.027)
    assert np.mean(band, axis=0) == pytest.approx([0.95] * 3, abs=0.027)


@pytest.mark.parametrize("n", [200, 2000])
def test_honest_chances_miss_one_wilson_interval_in_twenty(n):
    rng, missed = np.random.default_rng(0), []
    for _ in range(500):
        p = expit(1.5 * rng.normal(size=n))
        missed.append(equal_groups(p, rng.random(n) < p).means_outside_limits)
    assert np.mean(missed) == pytest.approx(0.05, abs=0.012)
