import hashlib

import numpy as np
import pytest
from scipy.special import expit
from ui.screen import Screen

from logisim import Simulation
from logisim.data.scenarios import SCENARIOS
from logisim.results import analysis

# Published links depend on these. If one fails, mend the code and not the numbers.
# For seed 1 and n = 1,000: the first x, the sum of x, the yeses, and a hash of the outcomes.
GOLDEN = {
    "standard": (0.0296367566659, 18.13304841388, 500, "e538d86c0efc"),
    "study": (5.118216247003, 5028.04645587, 599, "ad0907202a5d"),
    "credit": (43.66919635361, 45336.44777989, 358, "feb0c7ff3f86"),
    "screening": (3.750658432764, 4031.787147501, 63, "dfa285dda2c3"),
    "spam": (13.48628919914, 14790.76614932, 434, "7b8f2fbf5b80"),
}
JITTER = [0.4484151433323, 0.4308819875443]


@pytest.mark.parametrize("scenario", GOLDEN)
def test_a_seed_gives_the_same_rows_in_every_release(scenario):
    first, total, events, digest = GOLDEN[scenario]
    sample = Simulation(scenario, n=1000, seed=1).sample
    assert [sample.x[0], sample.x.sum()] == pytest.approx([first, total], rel=1e-10)
    assert sample.events == events
    assert hashlib.sha256(sample.y.tobytes()).hexdigest()[:12] == digest
    assert sample.jitter[:2] == pytest.approx(JITTER, rel=1e-10)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_raising_n_keeps_the_earlier_rows(scenario):
    few, many = (Simulation(scenario, n=n, seed=5).sample for n in (37, 5000))
    for column in ("x", "y", "jitter"):
        assert np.array_equal(getattr(few, column), getattr(many, column)[:37])


@pytest.mark.parametrize("scenario", GOLDEN)
def test_outcomes_follow_the_true_curve(scenario):
    sim = Simulation(scenario, n=100_000)
    x, y = sim.sample.x, sim.sample.y
    chances = expit(sim.beta0 + sim.beta1 * x)
    for rows in np.array_split(np.argsort(x), 10):
        spread = np.sqrt((chances[rows] * (1 - chances[rows])).sum())
        assert abs(y[rows].sum() - chances[rows].sum()) < 4 * spread


def test_screening_has_five_per_cent_events():
    assert Simulation("screening", n=100_000).sample.y.mean() == pytest.approx(0.05, abs=0.005)


def test_a_nudge_to_the_slope_flips_only_a_few_dots():
    before, after = (Simulation(beta1=beta1).sample for beta1 in (1.5, 1.8))
    assert np.array_equal(before.x, after.x)
    assert 0 < (before.y != after.y).sum() < 15


@pytest.mark.parametrize("view", ["curve", "roc"])
def test_the_threshold_refits_nothing(monkeypatch, view):
    screen, fits, fit = Screen(f"view={view}"), [], analysis.standardised_fit
    monkeypatch.setattr(
        analysis, "standardised_fit", lambda *data, **how: fits.append(data) or fit(*data, **how)
    )
    screen.send("threshold", 0.3).drag("sigmoid_dot", 0.6, 0.7).send("show_band", False)
    assert screen.sim.threshold not in (0.3, 0.5)
    assert len(fits) == 0
    screen.send("beta1", 2)
    assert len(fits) == 1


def test_the_constructor_takes_every_value():
    values = {"beta0": -4, "beta1": 1, "n": 150, "threshold": 0.4, "seed": 3}
    sim = Simulation(**values)
    assert {key: getattr(sim, key) for key in values} == values
    assert (sim.scenario, sim.sample.n) == ("standard", 150)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("beta0", 10.5),
        ("beta1", float("nan")),
        ("beta1", float("inf")),
        ("beta1", "steep"),
        ("n", 9),
        ("n", 100_001),
        ("n", 20.5),
        ("threshold", -0.1),
        ("seed", -1),
        ("scenario", "weather"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_changes_nothing(key, value):
    with pytest.raises(ValueError, match=key):
        Simulation(**{key: value})
    sim = Simulation()
    before = sim.param.values()
    with pytest.raises(ValueError, match=key):
        setattr(sim, key, value)
    assert sim.param.values() == before


def test_a_misspelt_name_is_refused():
    with pytest.raises((TypeError, ValueError), match="beta2"):
        Simulation(beta2=1)


def test_a_scenario_loads_its_values_and_ranges_and_keeps_the_rest():
    sim, other = Simulation(beta1=9, n=50, seed=4), Simulation()
    sim.scenario = "spam"
    assert (sim.beta0, sim.beta1, sim.threshold, sim.n, sim.seed) == (-4, 0.25, 0.9, 50, 4)
    with pytest.raises(ValueError, match="beta1"):
        sim.beta1 = 9
    other.beta1 = 9
    assert other.sample.truth.beta1 == 9


def test_values_given_with_a_scenario_win_over_its_own():
    sim = Simulation()
    sim.param.update(scenario="credit", beta1=0.1)
    for made in (sim, Simulation("credit", beta1=0.1)):
        assert (made.beta0, made.beta1) == (-3, 0.1)


def test_a_scenario_and_a_slope_that_only_it_allows_can_be_set_together():
    sim = Simulation("credit")
    sim.param.update(scenario="standard", beta1=5)
    assert (sim.scenario, sim.beta1) == ("standard", 5)


def test_new_sample_works_from_the_last_seed_too():
    sim = Simulation(seed=2**32 - 1)
    before = sim.sample.x
    sim.new_sample()
    assert sim.seed == 0
    assert not np.isin(sim.sample.x, before).any()


def test_a_slope_that_the_new_scenario_refuses_leaves_its_own_values():
    sim = Simulation()
    with pytest.raises(ValueError, match="beta1"):
        sim.param.update(scenario="credit", beta1=5)
    assert (sim.scenario, sim.beta0, sim.beta1) == ("credit", -3, 0.05)
