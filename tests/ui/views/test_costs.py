import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics
from ui.oracle import reference_fit
from ui.printed import assert_shows
from ui.screen import Screen

CASES = [
    ("scenario=screening", 1, 4),
    ("scenario=spam", 9, 1),
    ("scenario=credit&cost_fp=2&cost_fn=7", 2, 7),
    ("scenario=ceiling&cost_fn=3", 1, 3),
    ("scenario=ushape&squared=1&cost_fp=2.5", 2.5, 1),
]


def fitted_chances(screen):
    return reference_fit(screen.sample.x, screen.sample.y, screen.setting("squared")).predict()


def cost_for_100(chances, outcomes, threshold, alarm, miss):
    """`outcomes` are what happened, or the chances themselves for the expected cost."""
    rows = zip(chances, outcomes.astype(float), strict=True)
    return 100 * np.mean([alarm * (1 - y) if p >= threshold else miss * y for p, y in rows])


@pytest.mark.parametrize(("query", "alarm", "miss"), CASES)
def test_costs_against_a_plain_loop(query, alarm, miss):
    screen = Screen(f"{query}&view=roc&roc_plot=cost&threshold=0.45")
    p, y, best = fitted_chances(screen), screen.sample.y, alarm / (alarm + miss)
    now, least, seen = (
        cost_for_100(p, outcomes, threshold, alarm, miss)
        for outcomes, threshold in ((p, 0.45), (p, best), (y, 0.45))
    )
    assert_shows(screen["note"], 0.45, 100, now, least, best, seen)
    assert_shows(screen["sentence"], max(alarm / miss, miss / alarm), best)
    assert screen["sentence"].startswith("If one miss" if miss > alarm else "If one false alarm")

    expected, stairs = screen.layer("expected_cost"), screen.layer("observed_cost")
    assert_allclose(expected["y"], [cost_for_100(p, p, t, alarm, miss) for t in expected["x"]])
    observed = [cost_for_100(p, y, t, alarm, miss) for t in stairs["x"][::2]]
    assert_allclose(stairs["y"][::2], observed)


@pytest.mark.parametrize(("query", "alarm", "miss"), CASES)
def test_the_button_finds_the_lowest_expected_cost(query, alarm, miss):
    screen = Screen(f"{query}&view=roc&threshold=0.6").do("act", "best_threshold")
    p = fitted_chances(screen)
    lowest = min(cost_for_100(p, p, t, alarm, miss) for t in [*p, 1])
    assert cost_for_100(p, p, screen.setting("threshold"), alarm, miss) == pytest.approx(lowest)
    assert_shows(screen["best_threshold"], alarm / (alarm + miss))


@pytest.mark.parametrize("query", [query for query, _, _ in CASES])
def test_the_table_and_rates_against_scikit_learn(query):
    screen = Screen(f"{query}&view=roc&threshold=0.3")
    p, y = fitted_chances(screen), screen.sample.y
    counts = metrics.confusion_matrix(y, p >= 0.3).ravel()
    for slot, count in zip(("tn", "fp", "fn", "tp"), counts, strict=True):
        assert_shows(screen[slot], count)
    assert_shows(screen["sentence"], 0.3, counts[3], y.sum(), counts[1], (~y).sum())
    assert_shows(screen["note"], metrics.roc_auc_score(y, p))
    assert_shows(screen["sensitivity"], metrics.recall_score(y, p >= 0.3))
    assert_shows(screen["specificity"], metrics.recall_score(~y, p < 0.3))
    assert_shows(screen["precision"], metrics.precision_score(y, p >= 0.3))
    assert_shows(screen["accuracy"], metrics.accuracy_score(y, p >= 0.3))
    assert_shows(screen["accuracy_note"], metrics.accuracy_score(y, np.zeros_like(y)))


def test_flagging_nobody_scores_as_well_as_always_saying_no():
    screen = Screen("scenario=screening&view=roc&n=5000&threshold=0.9&seed=1")
    assert screen["precision_note"] == "no “ill” calls"
    assert screen["accuracy"] == "95%"
    assert screen["accuracy_note"] == "always “healthy”: 95%"
