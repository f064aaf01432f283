import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, logit
from ui.oracle import powers, reference_fit
from ui.printed import assert_shows
from ui.screen import Screen


def test_five_hours_of_study():
    screen = Screen("scenario=study&view=odds&probe=2").send("probe", "5")
    assert screen["chance_step"] == "0.731 → 0.881"
    assert screen["odds_step"] == "2.72 → 7.39"
    assert screen["log_odds_step"] == "1.00 → 2.00"
    assert "true model" in screen["sentence"]
    assert_shows(screen["sentence"], 1, 1, 2.718)
    assert_shows(screen["neuron"], 5, 1, -4, 1, 0.731)


def test_debt_of_fifty():
    screen = Screen("scenario=credit&view=odds&probe=2").send("probe", "50")
    assert screen["chance_step"].startswith("0.378")
    assert screen["log_odds_step"].startswith("−0.50")
    assert "a step of 1 point anywhere" in screen["sentence"]
    assert screen["sentence"].endswith("multiplies the odds by 1.051.")


def test_a_slope_of_a_half_is_not_half_as_likely_again():
    screen = Screen("view=odds&beta1=0.5")
    assert screen["chance_step"] == "0.500 → 0.622"
    assert screen["odds_step_note"] == "Odds ratio ×1.65; risk ratio ×1.24"


def check_step(screen, chance, x, step):
    """Everything follows from `chance` alone, the slope by a finite difference."""
    p = chance(np.array([x, x + step]))
    odds = p / (1 - p)
    slope = np.diff(chance(x + np.array([-1e-5, 1e-5])))[0] / 2e-5
    added = np.log(odds[1] / odds[0])
    assert_shows(screen["chance_step_name"], x, x + step)
    assert_shows(screen["chance_step"], *p)
    assert_shows(screen["chance_step_note"].replace("(1 − p)", ""), p[1] - p[0], slope)
    assert_shows(screen["odds_step"], *odds)
    assert_shows(screen["odds_step_note"], odds[1] / odds[0], p[1] / p[0])
    assert_shows(screen["log_odds_step"], *np.log(odds))
    assert_shows(screen["log_odds_step_note"], added)
    assert_shows(screen["sentence"], step, abs(added), odds[1] / odds[0])
    assert ("takes" in screen["sentence"]) == (added < 0)
    tangent = screen.layer("tangent")
    assert_allclose(tangent["y"], p[0] + slope * (tangent["x"] - x), atol=1e-7)


@pytest.mark.parametrize(
    ("query", "chance", "x", "step", "straight"),
    [
        ("beta0=0.5&beta1=-2", lambda x: expit(0.5 - 2 * x), -0.7, 0.25, True),
        ("scenario=screening", lambda x: expit(-5.5 + 0.5 * x), 3, 2, True),
        ("scenario=ceiling", lambda x: 0.7 * expit(3 * x), 0.3, 0.5, False),
        ("scenario=ushape", lambda x: expit(-1.5 + 1.5 * x**2), -1.2, 0.5, False),
    ],
)
def test_a_step_along_the_truth(query, chance, x, step, straight):
    screen = Screen(f"{query}&view=odds&probe={x}&step={step}")
    check_step(screen, chance, x, step)
    assert ("anywhere" in screen["sentence"]) == straight
    for layer, scale in (
        ("true_curve", np.asarray),
        ("odds_true_curve", lambda p: p / (1 - p)),
        ("log_odds_true_curve", logit),
    ):
        drawn = screen.layer(layer)
        expected = scale(chance(drawn["x"]))
        on_plot = np.abs(expected) < 6
        assert_allclose(drawn["y"][on_plot], expected[on_plot], atol=1e-9)


@pytest.mark.parametrize(
    ("scenario", "x", "squared"),
    [("study", 5, 0), ("credit", 50, 0), ("credit", 50, 1), ("ushape", 1, 1), ("ceiling", 0.5, 0)],
)
def test_a_step_along_the_fit(scenario, x, squared):
    screen = Screen(
        f"scenario={scenario}&view=odds&follow=fit&probe={x}&step=0.5&squared={squared}"
    )
    coef = reference_fit(screen.sample.x, screen.sample.y, squared).params
    check_step(screen, lambda at: expit(powers(at, squared) @ coef), x, 0.5)
    assert "fitted model" in screen["sentence"]
    total = np.polyval(coef[::-1], x)
    bend = (x**2, coef[2]) if squared else ()
    assert_shows(screen["neuron"], x, coef[1], *bend, coef[0], total, expit(total))


def test_the_neuron_shows_a_ceiling():
    screen = Screen("scenario=ceiling&view=odds&probe=0.5")
    assert_shows(screen["neuron"], 0.5, 3, 0, 1.5, 0.7, 0.7 * expit(1.5))


def test_a_flat_curve_under_a_ceiling_is_straight():
    screen = Screen("scenario=ceiling&view=odds&beta1=0")
    assert screen["chance_step"] == "0.350 → 0.350"
    assert "The curve is flat" in screen["note"]
    assert "the same at every x" in screen["log_odds_step_note"]


def test_an_x_outside_the_data_widens_the_axis_and_warns():
    screen = Screen("scenario=study&view=odds").send("probe", "25")
    assert screen["note"].startswith("Extrapolation")
    assert_shows(screen["note"], 25, screen.sample.x.min(), screen.sample.x.max())
    assert screen.layer("true_curve")["x"].max() >= 26


def test_dragging_moves_the_probe_and_the_step():
    screen = Screen("scenario=study&view=odds").drag("probe", 0.3, 0.9)
    assert screen.drag("step", 0.55, 0.1)["chance_step_name"].endswith("x = 3 → 5.5")
