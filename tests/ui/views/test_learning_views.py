"""Gradient descent, curves for unseen rows, and Sampling under a product or a penalty."""

import math

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, f1_score, precision_recall_curve, roc_auc_score
from sklearn.preprocessing import StandardScaler
from ui.export.test_code import needs_r, run_python, run_r
from ui.screen import Screen

from logisim.results.cross_validation import CrossValidation
from logisim.ui.export.downloads import download
from logisim.ui.export.table import FILE_NAME


def plain_descent(xs, ys, rate, steps):
    bias = weight = 0.0
    losses, n = [], len(xs)
    for _ in range(steps):
        rows = [(x, y, 1 / (1 + math.exp(-bias - weight * x))) for x, y in zip(xs, ys, strict=True)]
        losses.append(-sum(math.log(p if y else 1 - p) for _, y, p in rows) / n)
        bias -= rate * sum(p - y for _, y, p in rows) / n
        weight -= rate * sum((p - y) * x for x, y, p in rows) / n
    return losses


@pytest.mark.parametrize(("rate", "standardise"), [(0.1, 0), (0.5, 0), (3, 1)])
def test_descent_is_the_plain_loop(rate, standardise):
    query = f"view=fitting&scenario=study&n=60&method=descent&rate={rate}"
    screen = Screen(f"{query}&standardise={standardise}").finish()
    x, y = screen.sample.x, screen.sample.y
    x = (x - x.mean()) / x.std() if standardise else x
    losses = plain_descent(x.tolist(), y.tolist(), rate, 501)
    drawn = screen.layer("losses_ahead")["y"]
    assert drawn == pytest.approx(losses[: len(drawn)], abs=1e-6)
    lowest = -screen.analysis.fitted.fit.loglik / 60
    steps = next((k for k, loss in enumerate(losses) if loss < lowest + 1e-4), None)
    assert (f"in {steps} steps" if steps else "not arrived after 500") in screen["sentence"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("rate=1", "moves steadily"),
        ("rate=0.05", "crawls"),
        ("scenario=study&rate=0.5", "zigzags"),
        ("rate=50", "overshoots"),
        ("n=10&beta1=10", "never arrives"),
        ("show_best=0", "log loss of 0.693 after 0 steps"),
    ],
)
def test_the_sentence_names_the_gait(query, words):
    assert words in Screen(f"view=fitting&method=descent&{query}").finish()["sentence"]


def test_playing_a_descent_ends_at_the_top():
    screen = Screen("view=fitting&method=descent&rate=0.2").do("act", "play").finish()
    assert screen["your_score_note"] == screen["best_score_note"]
    assert screen.send("rate", 1).setting("descent") == 0


def test_fitting_declines_more_than_two_categories():
    screen = Screen("view=fitting&dataset=berkeley&predictor=Department").do("act", "play")
    assert "a number, or has two categories" in screen["sentence"]


def test_the_curves_of_fresh_rows():
    screen = Screen("view=roc&scenario=ring&degree=4&ridge=0.1&n=80&unseen=1&threshold=0.4")
    analysis, fresh = screen.analysis, screen.sample.population.fresh()
    own, y = analysis.fitted.scored.log_odds, screen.sample.y
    scores = analysis.fitted.fit.log_odds(analysis.matrix(fresh.x, fresh.others))
    auc, curve = roc_auc_score(fresh.y, scores), screen.layer("roc_curve")
    assert f"is {roc_auc_score(y, own):.2f} on the training rows and {auc:.2f}" in screen["note"]
    assert np.trapezoid(curve["y"], curve["x"]) == pytest.approx(auc, abs=0.003)

    screen.send("roc_plot", "precision")
    assert f"F1 of {f1_score(y, own >= math.log(0.4 / 0.6)):.2f}" in screen["sentence"]
    assert f"and {average_precision_score(fresh.y, scores):.2f} on 2,000" in screen["note"]
    assert f"fresh base rate {fresh.y.mean():.0%}" in screen.labels()
    precision, recall, _ = precision_recall_curve(y, own)
    curve = screen.layer("training_curve")
    expected = [precision[recall >= max(x, 1e-6) - 1e-9][-1] for x in curve["x"]]
    assert curve["y"] == pytest.approx(expected)


def test_the_held_out_auc_is_the_mean_of_the_folds():
    screen = Screen("view=roc&dataset=election&adjust=Age&unseen=1").finish()
    x, y = np.column_stack([screen.sample.x, screen.sample.others.values]), screen.sample.y
    folds, aucs = CrossValidation(screen.analysis).folds(0), []
    for test in (folds == fold for fold in range(5)):
        model = LogisticRegression(alpha=0, solver="newton-cholesky").fit(x[~test], y[~test])
        aucs.append(roc_auc_score(y[test], model.decision_function(x[test])))
    assert f"Held-out AUC {np.mean(aucs):.2f}" in screen.labels()


def test_sampling_follows_the_interaction():
    screen = Screen("view=sampling&scenario=groups&interaction=1&beta3=0.4&draws=300").finish()
    assert "the true interaction is 0.40" in screen["sentence"]
    assert float(screen["median"]) == pytest.approx(0.4, abs=0.08)
    assert 92 < float(screen["coverage"].rstrip("%")) < 99


def test_a_line_fitted_to_a_ring_aims_at_no_true_slope():
    screen = Screen("view=sampling&scenario=ring&beta1=1&draws=100").finish()
    assert "the population’s β₁" in screen["sentence"]


def test_repeated_samples_keep_the_penalty():
    screen = Screen("view=sampling&scenario=credit&ridge=30&draws=9&pile_plot=intervals").finish()
    rows, slopes = screen.sample.population.repeats(0, 9, 200), []
    for x, y in zip(rows.x[..., None], rows.y, strict=True):
        model = LogisticRegression(alpha=30, tol=1e-10).fit(StandardScaler().fit_transform(x), y)
        slopes.append(model.coef_[0, 0] / x.std())
    assert screen["median"] == f"{np.median(slopes):.3f}"
    assert screen["coverage"] == "—"
    assert "Wald" not in screen["sentence"]


@pytest.mark.parametrize(
    ("kind", "query"),
    [
        ("sklearn", "scenario=groups&interaction=1"),
        ("python", "scenario=ring&degree=6&n=60"),
        ("python", "scenario=credit&degree=4"),
        pytest.param("r", "scenario=ring&degree=6&n=60", marks=needs_r),
        pytest.param("r", "scenario=ring&degree=3", marks=needs_r),
    ],
)
def test_exported_code_finds_the_pages_fit(tmp_path, kind, query):
    analysis = Screen(query).analysis
    (tmp_path / FILE_NAME).write_text(download("data", analysis, None)["text"], encoding="utf-8")
    found = (run_r if kind == "r" else run_python)(tmp_path, download(kind, analysis, None)["text"])
    assert np.sort(found) == pytest.approx(np.sort(analysis.fitted.fit.coef), rel=1e-4)
