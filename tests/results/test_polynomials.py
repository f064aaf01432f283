"""The model that `degree` and `ridge` ask for is scikit-learn's usual pipeline."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from logisim.model import Simulation
from logisim.ui.page_settings import new_state


def analysis_of(**settings):
    state = new_state()
    assert not state.apply(settings)
    return state.analysis


@pytest.mark.parametrize(
    ("scenario", "degree", "ridge"),
    [("plane", 1, 5), ("ring", 2, 0), ("ring", 6, 0.01), ("chequerboard", 4, 1), ("credit", 3, 2)],
)
def test_the_fit_is_the_pipelines(scenario, degree, ridge):
    analysis = analysis_of(scenario=scenario, degree=degree, ridge=ridge)
    own, fresh = analysis.sample.rows, analysis.sample.population.fresh()

    def columns(rows):
        return np.column_stack([rows.x] if rows.others is None else [rows.x, rows.others])

    pipeline = make_pipeline(
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(),
        LogisticRegression(alpha=ridge, solver="newton-cholesky", tol=1e-13),
    ).fit(columns(own), own.y)
    fit, x = analysis.fitted.fit, analysis.matrix(fresh.x, fresh.others)
    expected = pipeline.decision_function(columns(fresh))
    assert fit.log_odds(x) == pytest.approx(expected, abs=1e-6)
    assert fit.coef[0] + x @ fit.coef[1:] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("n", "ridge"), [(16, 0.0001), (60, 0.0001), (200, 0)])
def test_a_bent_model_with_no_best_fit_gets_the_least_penalty(n, ridge):
    analysis = analysis_of(scenario="ring", n=n, degree=6)
    assert (analysis.degree, analysis.model.ridge) == (6, ridge)
    assert not analysis.fitted.is_firth


def test_no_term_is_added_twice():
    model = analysis_of(scenario="ring", squared=1, interaction=1, degree=2).model
    assert sorted(model.products) == [(0,), (0, 0), (0, 1), (1,), (1, 1)]


@pytest.mark.parametrize(
    ("scenario", "y"),
    [
        ("plane", "011001011111000010110010011111"),
        ("ring", "001110011011001000100010011011"),
        ("chequerboard", "001100011001000000000110111011"),
    ],
)
def test_golden_samples(scenario, y):
    sample = Simulation(scenario, seed=7, n=30).sample
    assert sample.x[:2] == pytest.approx([0.7505728, 2.383282806], abs=1e-9)
    assert sample.others.values[:2, 0] == pytest.approx([-1.989312546, -2.292601042], abs=1e-9)
    assert "".join(str(int(yes)) for yes in sample.y) == y
