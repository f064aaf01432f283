"""The Boundary view's pictures, numbers and sentences, against scikit-learn."""

import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from ui.screen import Screen

from logisim.results.cross_validation import CrossValidation
from logisim.results.plane import Surface
from logisim.ui.views.boundary.contours import Contours
from logisim.ui.views.boundary.loss_chart import PENALTIES


def boundary(query):
    return Screen(f"view=boundary&{query}").finish()


def columns(rows):
    return np.column_stack([rows.x] if rows.others is None else [rows.x, rows.others])


def pipeline(x, y, degree=1, ridge=0):
    return make_pipeline(
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(),
        LogisticRegression(alpha=ridge, solver="newton-cholesky", tol=1e-12),
    ).fit(x, y)


def points(layer):
    both = np.column_stack([layer["x"], layer["y"]])
    return both[~np.isnan(both[:, 0])]


@pytest.mark.parametrize(
    ("scenario", "degree", "ridge", "threshold"),
    [("plane", 1, 0, 0.3), ("ring", 2, 0, 0.5), ("chequerboard", 6, 1, 0.7)],
)
def test_the_plane_and_its_figures(scenario, degree, ridge, threshold):
    screen = boundary(f"scenario={scenario}&degree={degree}&ridge={ridge}&threshold={threshold}")
    sample, fresh = screen.sample, screen.sample.population.fresh()
    x = columns(sample.rows)
    model = pipeline(x, sample.y, degree, ridge)

    def chance(rows):
        return model.predict_proba(rows)[:, 1]

    assert chance(points(screen.layer("boundary"))) == pytest.approx(threshold, abs=0.01)
    true = points(screen.layer("true_boundary"))
    log_odds = sample.true_model.log_odds(true[:, 0], true[:, 1:])
    assert log_odds == pytest.approx(np.log(threshold / (1 - threshold)), abs=0.01)

    wrong = (chance(x) >= threshold) != sample.y
    yeses = screen.dots("circle")
    assert points(yeses)[yeses["hollow"]].tolist() == x[wrong & sample.y].tolist()
    assert f"gets {200 - wrong.sum()} of 200" in screen["sentence"]
    assert screen["training_loss"] == f"{log_loss(sample.y, chance(x)):.3f}"
    assert screen["unseen_loss"] == f"{log_loss(fresh.y, chance(columns(fresh))):.3f}"
    assert screen["true_loss"] == f"{log_loss(fresh.y, 1 / (1 + np.exp(-fresh.true_log_odds))):.3f}"

    screen.drag("point", 0.75, 0.25)
    assert (screen.setting("point_x"), screen.setting("point_y")) == (1.6, -1.6)
    assert screen["point_chance"] == f"{chance([[1.6, -1.6]])[0]:.3f}"


def test_a_region_may_have_several_holes():
    grid, heights = np.arange(7.0), np.ones((7, 7))
    heights[2, 2] = heights[4, 4] = -1  # each cuts out a diamond of area ½
    [outline] = Contours(Surface((grid, grid), heights)).regions(0, np.inf)
    x, y = outline.T
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == pytest.approx(36 - 1)


def test_the_shading_leaves_a_hole_for_the_ring():
    """The palest no-shade covers the plot but for where the chance of a no is under 55%."""
    screen = boundary("scenario=ring&degree=2")
    shade, sample = screen.layer("shades"), screen.sample
    assert shade["kind"][0] == 0
    x, y = shade["xs"][0], shade["ys"][0]
    area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    grid = np.stack(np.meshgrid(*[np.linspace(-3.2, 3.2, 200)] * 2), axis=-1).reshape(-1, 2)
    noes = pipeline(columns(sample.rows), sample.y, 2).predict_proba(grid)[:, 0]
    assert area / 6.4**2 == pytest.approx(np.mean(noes > 0.55), abs=0.01)


@pytest.mark.parametrize(
    ("plot", "candidates"),
    [("degree", [(d, 0.1) for d in range(1, 7)]), ("penalty", [(3, r) for r in PENALTIES])],
)
def test_the_loss_curves(plot, candidates):
    screen = boundary(f"scenario=ring&degree=3&ridge=0.1&loss_plot={plot}")
    own, fresh = screen.sample.rows, screen.sample.population.fresh()
    models = [pipeline(columns(own), own.y, *candidate) for candidate in candidates]
    for layer, rows in (("training_loss", own), ("unseen_loss", fresh)):
        expected = [log_loss(rows.y, model.predict_proba(columns(rows))) for model in models]
        assert screen.layer(layer)["y"] == pytest.approx(expected, abs=1e-6)


def test_the_weights_are_those_of_the_standardised_terms():
    screen = boundary("scenario=ring&degree=3&ridge=3&loss_plot=weights")
    weights = pipeline(columns(screen.sample.rows), screen.sample.y, 3, 3)[-1].coef_[0]
    assert np.sinh(screen.layer("weights_now")["y"]) == pytest.approx(weights, abs=1e-6)
    paths = screen.layer("weights")
    assert np.sinh(paths["y"][paths["x"] == np.log10(3)]) == pytest.approx(weights, abs=1e-6)


def test_real_data_are_scored_on_held_out_rows():
    screen = boundary("dataset=election&adjust=Age&degree=2&ridge=2")
    x, y = columns(screen.sample.rows), screen.sample.y
    folds, chances = CrossValidation(screen.analysis).folds(0), np.zeros(len(y))
    for fold in range(5):
        model = pipeline(x[folds != fold], y[folds != fold], 2, 2)
        chances[folds == fold] = model.predict_proba(x[folds == fold])[:, 1]
    assert screen["unseen_loss"] == f"{log_loss(y, chances):.3f}"
    assert screen["true_loss"] == "—"


def test_a_drag_leaves_the_loss_curve_for_later_and_never_shows_the_old_one():
    screen = boundary("scenario=plane")
    assert len(screen.send("threshold", 0.4).layer("unseen_loss")["y"]) == 6
    assert len(screen.send("degree", 3).layer("unseen_loss")["y"]) == 6
    assert len(screen.send("beta1", 2).layer("unseen_loss")["y"]) == 0
    assert screen.reply["again"] > 0


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("scenario=plane&beta1=0&beta2=-2", "below a straight line"),
        ("scenario=plane&beta1=-2&beta2=0", "to the left of a straight line"),
        ("scenario=plane&threshold=0", "all over this plot"),
        ("scenario=plane&threshold=1", "nowhere on this plot"),
        ("scenario=plane&ridge=300", "the penalty holds the weights back"),
        ("scenario=plane&n=12&beta1=5", "Firth’s fit stands in"),
        ("scenario=ring", "cannot take the truth’s shape"),
        ("scenario=ring&degree=2", "inside a closed curve"),
        ("scenario=ring&degree=6&n=60", "0.0001, stands in. Overfitting"),
        ("scenario=ring&beta0=-10", "no curve can be fitted"),
        ("scenario=study", "to the right of one cut"),
        ("scenario=ushape&degree=2", "on alternate sides of 2 cuts"),
        ("scenario=confounder", "The fit ignores sunshine."),
        ("scenario=groups", "group by group"),
        ("dataset=berkeley&degree=3", "Categories have no powers"),
    ],
)
def test_sentences(query, words):
    screen = boundary(query)
    assert words in f"{screen['sentence']} {screen['note']}"


@pytest.mark.parametrize(
    ("query", "predictors"), [("scenario=study", 2), ("scenario=confounder", 2)]
)
def test_a_second_predictor_is_offered(query, predictors):
    screen = boundary(query).do("act", "add_predictor")
    assert len(screen.analysis.model.predictors) == predictors


def test_the_veil_hides_the_true_boundary_and_loss():
    screen = boundary("scenario=ring&veiled=1")
    assert not len(screen.layer("true_boundary")["x"])
    assert not re.search("[Tt]ruth", " ".join([*screen.labels(), screen["note"]]))
