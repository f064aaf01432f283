import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.proportion import proportion_confint
from ui.oracle import powers, reference_fit
from ui.printed import assert_shows
from ui.screen import Screen

from logisim.results.cross_validation import CrossValidation
from logisim.stats.groups import equal_groups

TRUTHS = {
    "scenario=standard": lambda x: expit(1.5 * x),
    "scenario=screening&n=300": lambda x: expit(-5.5 + 0.5 * x),
    "scenario=ceiling": lambda x: 0.7 * expit(3 * x),
    "scenario=ushape": lambda x: expit(-1.5 + 1.5 * x**2),
    "scenario=ushape&squared=1": lambda x: expit(-1.5 + 1.5 * x**2),
}


def tried_on(screen, rows):
    """x, y and the fit's chances."""
    sample, squared = screen.sample, screen.setting("squared")
    x, y = sample.population.fresh()[:2] if rows == "fresh" else (sample.x, sample.y)
    return x, y, reference_fit(sample.x, sample.y, squared).predict(powers(x, squared))


@pytest.mark.parametrize("rows", ["fresh", "own"])
@pytest.mark.parametrize("query", TRUTHS)
def test_the_scores_against_scikit_learn(query, rows):
    screen = Screen(f"{query}&view=calibration")
    x, y, fitted = tried_on(screen, rows)
    null = log_loss(y, np.full(len(y), y.mean()))
    for model, p in (("fit", fitted), ("truth", TRUTHS[query](x))):
        assert_shows(screen[f"{rows}_{model}_auc"], roc_auc_score(y, p))
        assert_shows(screen[f"{rows}_{model}_brier"], brier_score_loss(y, p))
        assert_shows(screen[f"{rows}_{model}_mcfadden"], 1 - log_loss(y, p) / null)


@pytest.mark.parametrize("rows", ["fresh", "own"])
@pytest.mark.parametrize("query", TRUTHS)
def test_the_diagram_against_sorted_tenths(query, rows):
    screen = Screen(f"{query}&view=calibration&check_on={rows}")
    _, y, p = tried_on(screen, rows)
    tenths = np.argsort(p).reshape(10, -1)
    said, seen = p[tenths].mean(axis=1), y[tenths].mean(axis=1)
    low, high = proportion_confint(y[tenths].sum(axis=1), len(y) // 10, method="wilson")
    bars = screen.layer("limits")
    assert_allclose([bars["x0"], bars["y0"], bars["y1"]], [said, low, high], atol=1e-8)
    off = (said < low) | (said > high)
    assert_allclose(screen.layer("off_target")["y"], seen[off])
    assert_allclose(screen.layer("on_target")["y"], seen[~off])
    assert f"misses {off.sum() or 'none'} of the 10" in screen["note"]
    assert ("flatters" in screen["note"]) == (rows == "own")
    worst = np.argmax(np.abs(seen - said))
    assert_shows(screen["sentence"], *[len(y)] * (rows == "fresh"), said[worst], seen[worst])


def test_equal_chances_stay_in_one_group():
    groups = equal_groups(np.repeat([0.2, 0.6], [70, 30]), np.arange(100) >= 85)
    assert_allclose(groups, [[0.2, 0.6], [0, 0.5], [70, 30]])


def test_a_ceiling_ranks_as_well_as_the_truth_but_its_chances_are_wrong():
    # With this many rows the misses are the model's, not the sample's.
    screen = Screen("scenario=ceiling&view=calibration&n=20000")
    assert screen["fresh_fit_auc"] == screen["fresh_truth_auc"]
    assert float(screen["fresh_fit_brier"]) > float(screen["fresh_truth_brier"])
    assert len(screen.layer("off_target")["x"]) >= 5
    assert len(screen.send("scenario", "standard").layer("off_target")["x"]) <= 2


def test_a_score_just_below_zero_stays_short():
    assert Screen("view=calibration&beta1=0&seed=37")["own_truth_mcfadden"] == "≈ 0"


def test_nearly_perfect_scores_stay_short():
    screen = Screen("scenario=study&view=calibration&beta0=10&beta1=3")
    assert screen["own_truth_brier"] == "< 0.001"
    assert screen["own_truth_auc"] == screen["own_fit_brier"] == "—"


def test_cross_validation_puts_the_ridge_on_standardised_terms():
    screen = Screen("dataset=penguins&adjust=Body mass (g)&ridge=100&view=calibration").finish()
    x, y = screen.analysis.matrix(screen.sample.x, screen.sample.rows.others), screen.sample.y
    model = make_pipeline(StandardScaler(), LogisticRegression(alpha=100, tol=1e-8))
    folds = map(CrossValidation(screen.analysis).folds, range(10))
    chances = [
        cross_val_predict(model, x, y, cv=PredefinedSplit(each), method="predict_proba")[:, 1]
        for each in folds
    ]
    assert_shows(screen["fresh_fit_brier"], np.mean(np.square(np.array(chances) - y)))
