import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from scipy.special import expit
from sklearn import metrics as sklearn
from stats.oracles import draw, pair_wins

from logisim import fit_logistic
from logisim.stats.metrics import brier, rank

scores = st.lists(st.integers(-6, 6), min_size=2, max_size=20)


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(scores, scores, st.sampled_from([0, 0.2, 0.5, 0.9, 1]))
def test_agrees_with_scikit_learn_and_counted_pairs(yes, no, threshold):
    eta, y = np.array(yes + no) / 2, np.arange(len(yes + no)) < len(yes)
    ranking, wins = rank(eta, y), pair_wins(eta, y)
    false, true, _ = sklearn.roc_curve(y, eta, drop_intermediate=False)
    assert_allclose([ranking.false_positive_rate, ranking.true_positive_rate], [false, true])
    (tn, fp), (fn, tp) = sklearn.confusion_matrix(y, expit(eta) >= threshold)
    assert ranking.confusion(threshold) == (tp, fp, tn, fn)
    assert_allclose(brier(expit(eta), y), sklearn.brier_score_loss(y, expit(eta)))
    assert_allclose(ranking.auc, wins.mean())
    se = np.hypot(stats.sem(wins.mean(axis=0)), stats.sem(wins.mean(axis=1)))
    if se < 1e-12:
        assert ranking.auc_ci is None
    else:
        assert_allclose(ranking.auc_ci, np.clip(stats.norm.interval(0.95, wins.mean(), se), 0, 1))


def test_one_event_has_no_interval():
    ranking = rank(np.arange(5.0), np.arange(5) == 1)
    assert (ranking.auc, ranking.auc_ci) == (0.25, None)
    assert ranking.confusion(1).precision is None


def test_chances_that_round_to_one_keep_their_order():
    assert rank(np.array([50.0, 60.0]), np.array([False, True])).auc == 1


@pytest.mark.parametrize("shift", [0, 0.3, 2000, 1e6])
def test_a_slope_of_exactly_zero_ties_every_row(shift):
    x = (np.array([1, 2, 9, 0, 3, 4, 5, 5, 6, 5]) / 100 + shift).round(2)
    y = np.arange(10) < 3
    ranking = rank(fit_logistic(x, y).log_odds(x), y)
    assert ranking.auc == 0.5
    assert ranking.confusion(0.3) == (3, 7, 0, 0)


@pytest.mark.parametrize("shift", [0, 0.3, 2000, 1e6, 1.7e9])
@pytest.mark.parametrize("step", [0.01, -0.01])
def test_a_chance_exactly_at_the_threshold_is_a_yes(shift, step):
    x = (np.repeat([-step, 0, step], 4) + shift + 0.07).round(2)
    y = np.array([1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0]) == 1
    assert rank(fit_logistic(x, y).log_odds(x), y).confusion(0.5) == (5, 3, 3, 1)


def test_rows_squeezed_together_by_a_far_outlier_are_not_tied():
    x, y = draw(0)
    x[0], y[0] = -1e12, True
    fit = fit_logistic(x, y)
    assert fit.coef[1] < 0
    assert_allclose(rank(fit.log_odds(x), y).auc, pair_wins(-x[:, 0], y).mean())
