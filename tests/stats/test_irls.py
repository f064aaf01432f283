import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from stats.oracles import draw, with_ones

from logisim.fit import BLOCK_ROWS, Likelihood, irls, irls_steps


def glm(x, y, **options):
    return sm.GLM(y * 1.0, with_ones(x), sm.families.Binomial(), **options).fit(tol=1e-13)


@pytest.mark.parametrize("n", [40, 2 * BLOCK_ROWS + 5])
def test_height_slope_and_curvature(n):
    x, y = draw(0, n, 2)
    coef, model = np.array([0.2, -0.5, 1.5]), sm.Logit(y * 1.0, with_ones(x))
    point = Likelihood(with_ones(x).T, y)(coef)
    assert_allclose(point.loglik, model.loglike(coef))
    assert_allclose(point.score, model.score(coef))
    assert_allclose(point.information, -model.hessian(coef))


@pytest.mark.parametrize("n", [60, BLOCK_ROWS + 5])
def test_weights(n):
    x, y = draw(1, n)
    weights = np.arange(n) % 4 + 1.0
    top = irls(Likelihood(with_ones(x).T, y, weights), np.zeros(2))
    want = glm(x, y, freq_weights=weights)
    assert_allclose(top.estimate, want.params)
    assert_allclose(top.point.loglik, want.llf)


def test_a_batch_of_samples():
    samples = [draw(seed) for seed in range(6)]
    columns = np.array([with_ones(x).T for x, _ in samples])
    top = irls(Likelihood(columns, np.array([y for _, y in samples])), np.zeros((6, 2)))
    assert top.settled.all()
    assert_allclose(top.estimate, [glm(x, y).params for x, y in samples])


def test_a_separated_sample_does_not_spoil_its_batch():
    x, y = draw(2)
    top = irls(Likelihood(with_ones(x).T, np.array([y, x[:, 0] > 0])), np.zeros((2, 2)))
    assert top.settled.tolist() == [True, False]
    assert_allclose(top.estimate[0], glm(x, y).params)


def test_every_start_reaches_the_same_maximum():
    x, y = draw(3)
    starts = np.array([[0, 0], [30, -30], [-500, 2], [0, 1e4]], dtype=float)
    top = irls(Likelihood(with_ones(x).T, y), starts)
    assert_allclose(top.estimate, [glm(x, y).params] * 4)


def test_the_steps_begin_at_the_start_and_climb():
    x, y = draw(4)
    points = [step.point for step in irls_steps(Likelihood(with_ones(x).T, y), np.array([5.0, -5]))]
    assert points[0].coef.tolist() == [5, -5]
    assert np.diff([point.loglik for point in points]).min() > -1e-9
