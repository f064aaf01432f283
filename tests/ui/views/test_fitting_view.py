import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from ui.oracle import is_separated, loglik, powers, reference_fit
from ui.printed import assert_shows
from ui.screen import Screen

from logisim.model import Simulation
from logisim.results.newton_path import LikelihoodSurface


def textbook_newton(x, y, start, steps):
    rows, path = powers(x), [np.array(start, dtype=float)]
    for _ in range(steps):
        p = expit(rows @ path[-1])
        path.append(path[-1] + np.linalg.solve((rows.T * p * (1 - p)) @ rows, rows.T @ (y - p)))
    return np.array(path)


def drawn_path(screen):
    return np.column_stack([screen.layer("steps")["x"], screen.layer("steps")["y"]])


@pytest.mark.parametrize(
    ("query", "start"),
    [
        ("scenario=standard", (0.5, 0.5)),
        ("scenario=study", (0, 0)),
        ("scenario=credit", (-1, 0.02)),
        ("scenario=ceiling", (0, 0)),
        ("scenario=ushape&squared=1", (1, 0.5)),  # this view leaves x² out
    ],
)
def test_each_step_is_textbook_newton(query, start):
    screen = Screen(f"{query}&view=fitting&guess0={start[0]}&guess1={start[1]}")
    x, y = screen.sample.x, screen.sample.y
    best, last = reference_fit(x, y), len(drawn_path(screen)) - 1
    path = textbook_newton(x, y, start, last)
    deviances = [-2 * loglik(x, y, *coef) for coef in path]
    assert_allclose(drawn_path(screen), path, atol=1e-9)
    assert_allclose(path[-1], best.params, atol=1e-4)
    assert_shows(screen["sentence"], -deviances[0] / 2, best.llf)
    assert_shows(screen["best_score"], best.llf)
    assert_shows(screen["best_score_note"], -2 * best.llf)
    assert_shows(screen["beta1"], reference_fit(x, y, "squared" in query).params[1])
    assert ("β₀ and β₁ alone" in screen["note"]) == ("squared" in query)
    for k in range(1, last + 1):
        screen.do("act", "step")
        before = [deviances[k - 1]] * ("falls" in screen["sentence"])
        assert_shows(screen["sentence"], k, last, *before, deviances[k])
        assert_shows(screen["your_beta"], *path[k])
        assert_shows(screen["your_score"], -deviances[k] / 2)
        assert_shows(screen["trail"], *deviances[: k + 1][-5:])
    assert "top of the hill" in screen["note"]


def test_a_wild_step_is_cut_short_but_keeps_its_direction():
    screen = Screen("view=fitting&guess0=3&guess1=-5")
    x, y, path = screen.sample.x, screen.sample.y, drawn_path(screen)
    full = textbook_newton(x, y, path[0], 1)[1]
    assert loglik(x, y, *full) < loglik(x, y, *path[0]) < loglik(x, y, *path[1])
    shares = (path[1] - path[0]) / (full - path[0])
    assert 0 < shares[0] == pytest.approx(shares[1])
    assert "top of the hill" in screen.do("act", "play").finish()["note"]


def test_under_separation_the_climb_never_arrives():
    screen = Screen("view=fitting&beta1=10&n=20&seed=6")
    x, y = screen.sample.x, screen.sample.y
    assert is_separated(x, y)
    for coef in textbook_newton(x, y, (0, 0), 12)[1:]:
        assert_shows(screen.do("act", "step")["your_beta"], *coef)
    screen.do("act", "play").finish()
    assert screen["sentence"].startswith("Newton step 30:")
    assert screen["best_score"] == "—"
    assert "the hill has no top" in screen["note"]


# A large sample pools its values of x, which is good enough for a picture.
@pytest.mark.parametrize(("n", "tolerance"), [(200, 1e-12), (5000, 1e-3)])
def test_the_surface_is_the_log_likelihood(n, tolerance):
    sample = Simulation("study", n=n).sample
    land = LikelihoodSurface(sample.x, 5.0, (-3, 4), (-1, 3))
    direct = [
        [loglik(sample.x, sample.y, height - 5 * slope, slope) for height in land.heights[::4]]
        for slope in land.slopes[::4]
    ]
    assert_allclose(land.loglik(sample)[::4, ::4], direct, rtol=tolerance)


def test_the_rings_are_level_and_follow_the_sliders():
    screen = Screen("view=fitting").send("beta1", 1.2)
    x, y, hill = screen.sample.x, screen.sample.y, screen.layer("hill")
    best = reference_fit(x, y)
    drops = best.llf - np.array(
        [loglik(x, y, *coef) for coef in zip(hill["xs"][0], hill["ys"][0], strict=True)]
    )
    assert np.ptp(drops) < 0.1 * drops.mean()
    assert_allclose([*screen.layer("top")["x"], *screen.layer("top")["y"]], best.params)
    assert screen.layer("truth") == {"x": [0], "y": [1.2]}


def test_a_mark_has_the_area_of_its_share_of_the_log_likelihood():
    screen = Screen("view=fitting&guess0=0.2&guess1=0.6")
    dots = screen.dots("circle")
    ratios = dots["size"] ** 2 / -np.log(expit(0.2 + 0.6 * dots["x"]))
    assert_allclose(ratios, ratios[0], rtol=1e-6)  # sizes have seven digits
