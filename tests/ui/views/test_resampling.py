"""Without a known truth: the bootstrap, and repeated stratified cross-validation."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from statsmodels.stats.proportion import proportion_confint
from ui.oracle import powers
from ui.printed import assert_shows
from ui.screen import Screen

from logisim.results.cross_validation import CrossValidation

QUERIES = [
    "dataset=beetles",
    "dataset=penguins&adjust=Species",
    "dataset=election&adjust=Age&squared=1",
    "scenario=confounder&adjusted=1&veiled=1",
]


def columns(screen, x, others):
    own = powers(x, screen.setting("squared"))
    return own if others is None else np.column_stack([own, others])


def held_out(screen):
    """(outcomes, chances) for each of the page's own folds, by a plain loop."""
    x, y, others, *_ = screen.sample.rows
    rows, validation = columns(screen, x, others), CrossValidation(screen.analysis)
    tests = (validation.folds(repeat) == fold for repeat in range(10) for fold in range(5))
    return [(y[t], sm.Logit(y[~t], rows[~t]).fit(disp=0).predict(rows[t])) for t in tests]


@pytest.mark.parametrize("query", QUERIES)
def test_the_bootstrap_against_a_statsmodels_loop(query):
    screen = Screen(f"{query}&view=sampling&draws=50&pile_plot=intervals").finish()
    sample, term = screen.sample, 1 + screen.setting("squared")
    x, y, others, *_ = sample.population.repeats(0, 50, sample.n)
    own = columns(screen, sample.x, sample.rows.others)
    individuals = {*map(tuple, np.column_stack([own, sample.y]))}
    estimates = []
    for k in range(50):
        rows = columns(screen, x[k], None if others is None else others[k])
        assert {*map(tuple, np.column_stack([rows, y[k]]))} <= individuals
        estimates.append(sm.Logit(y[k], rows).fit(disp=0).params[term])
    aim = sm.Logit(sample.y, own).fit(disp=0).params[term]
    assert_shows(screen["sentence"], 0.95, 50, *np.percentile(estimates, [2.5, 97.5]), aim)
    assert_shows(screen["median"], np.median(estimates))
    assert screen["coverage_name"] == "Bootstrap standard error"
    assert_shows(screen["coverage"], np.std(estimates, ddof=1))
    assert screen["note"].startswith("Bootstrap")


def test_the_bootstrap_redraws_individuals_and_not_rows_of_counts():
    screen = Screen("dataset=berkeley&view=sampling&draws=600").finish()
    woolf = np.sqrt(np.sum(1 / np.array([1198, 1493, 557, 1278])))
    assert float(screen["coverage"]) == pytest.approx(woolf, rel=0.1)


def test_bootstrap_samples_without_a_fit_are_counted():
    screen = Screen("dataset=challenger&view=sampling&draws=300").finish()
    x, y, *_ = screen.sample.population.repeats(0, 300, 23)
    alike = y.all(axis=1) | ~y.any(axis=1)
    separated = sum(
        at[yes].max() <= at[~yes].min() or at[~yes].max() <= at[yes].min()
        for at, yes in zip(x[~alike], y[~alike], strict=True)
    )
    assert_shows(screen["unfitted_note"], separated, alike.sum())
    assert f"{separated} separated" in screen["note"]


def test_folds_are_stratified_and_dealt_afresh_each_time():
    analysis = Screen("dataset=challenger").analysis
    deals, y = [CrossValidation(analysis).folds(repeat) for repeat in range(10)], analysis.sample.y
    assert len({tuple(deal) for deal in deals}) == 10
    for deal in deals:
        for rows in (deal, deal[y], deal[~y]):
            assert np.ptp(np.bincount(rows, minlength=5)) <= 1


@pytest.mark.parametrize("query", QUERIES)
def test_cross_validated_scores_against_a_plain_loop(query):
    screen = Screen(f"{query}&view=calibration").finish()
    folds = held_out(screen)
    y, p = map(np.concatenate, zip(*folds, strict=True))
    auc = np.mean([metrics.roc_auc_score(yes, chances.round(12)) for yes, chances in folds])
    null = metrics.log_loss(y, np.full(len(y), y.mean()))
    assert_shows(screen["fresh_fit_auc"], auc)
    assert_shows(screen["fresh_fit_brier"], metrics.brier_score_loss(y, p))
    assert_shows(screen["fresh_fit_mcfadden"], 1 - metrics.log_loss(y, p) / null)
    assert screen["note"].startswith("Stratified 5-fold cross-validation, 10 times over.")


def test_repeats_do_not_narrow_the_bars():
    screen = Screen("veiled=1&view=calibration").finish()
    y, p = map(np.concatenate, zip(*held_out(screen), strict=True))
    tenths = np.argsort(p).reshape(10, -1)
    low, high = proportion_confint(20 * y[tenths].mean(axis=1), 20, method="wilson")
    bars = screen.layer("limits")
    assert_allclose([bars["x0"], bars["y0"], bars["y1"]], [p[tenths].mean(1), low, high], atol=1e-7)


def test_scikit_learn_s_own_folds_give_much_the_same():
    screen = Screen("dataset=penguins&view=calibration").finish()
    x, y = screen.sample.x[:, None], screen.sample.y
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=4, random_state=0)
    for slot, scoring, slack in (("auc", "roc_auc", 0.01), ("brier", "neg_brier_score", 0.002)):
        theirs = cross_val_score(LogisticRegression(alpha=0), x, y, cv=folds, scoring=scoring)
        assert float(screen[f"fresh_fit_{slot}"]) == pytest.approx(abs(theirs.mean()), abs=slack)


def test_the_luck_of_the_folds_does_not_split_a_category():
    screen = Screen("dataset=berkeley&view=calibration").finish()
    groups = screen.layer("on_target")
    assert_allclose(groups["y"], [557 / 1835, 1198 / 2691])
    assert_allclose(groups["x"], groups["y"], atol=0.001)


@pytest.mark.parametrize("view", ["sampling", "calibration"])
def test_too_few_events_are_named(view):
    note = Screen(f"dataset=challenger&view={view}").finish()["note"]
    assert "Only 7 damaged flights: too few to trust" in note
    assert "needs about 10." in note
    assert "needs about 20." in Screen(f"dataset=challenger&view={view}&squared=1").finish()["note"]
    assert "too few" not in Screen(f"dataset=beetles&view={view}").finish()["note"]


@pytest.mark.parametrize(("beta0", "noun"), [(-2, "passes"), (2, "fail")])
def test_under_five_of_either_outcome_cannot_be_cross_validated(beta0, noun):
    screen = Screen(f"veiled=1&view=calibration&n=20&beta1=0&beta0={beta0}&seed=4").finish()
    fewer = min(screen.sample.events, 20 - screen.sample.events)
    assert screen["sentence"] == f"Only {fewer} {noun}: too few to cross-validate."
    assert screen["fresh_fit_auc"] == "—"
    assert screen["own_fit_auc"] != "—"
