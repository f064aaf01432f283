"""Models of products and categories, against statsmodels' formulas."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import stats
from stats.oracles import draw

from logisim import fit_logistic
from logisim.data.tables.table import Predictor
from logisim.stats.model import Model, Term
from logisim.stats.term_tests import term_tests

A, B = Predictor("a", slice(0, 1)), Predictor("b", slice(1, 2))
G, H = Predictor("g", slice(2, 4), ("p", "q", "r")), Predictor("h", slice(4, 6), ("s", "t", "u"))
MODEL = Model.additive([A, B, G, H]).plus(Term.of(A, A), Term.of(A, A, B), Term.of(G, H))
FORMULAS = ["a", "b", "g", "h", "I(a**2)", "I(a**2):b", "g:h"]


@pytest.fixture(scope="module")
def data():
    (x, y), rng = draw(0, 400, 2), np.random.default_rng(1)
    g, h = rng.choice(G.levels, 400), rng.choice(H.levels, 400)
    frame = pd.DataFrame({"a": x[:, 0], "b": x[:, 1], "g": g, "h": h, "y": y.astype(int)})
    return np.column_stack([x, g == "q", g == "r", h == "t", h == "u"]).T, y, frame


def test_a_model_is_a_value():
    again = Model.additive([A]).plus(Term.of(A, Predictor("a", slice(0, 1))))
    assert {Model((Term.of(A), Term.of(A, A))): "found"}[again] == "found"
    assert again != Model(again.terms, ridge=1)
    assert MODEL.names[6:10] == ("a²", "a² × b", "g: q × h: t", "g: r × h: t")
    with pytest.raises(ValueError, match="no square"):
        Term.of(G, G)


def test_the_table_of_coefficients(data):
    columns, y, frame = data
    fit = fit_logistic(MODEL.matrix(columns), y)
    theirs = smf.logit(f"y ~ {' + '.join(FORMULAS)}", frame).fit(disp=False)
    main = ["Intercept", "a", "b", "g[T.q]", "g[T.r]", "h[T.t]", "h[T.u]", "I(a ** 2)"]
    names = [*main, "I(a ** 2):b", *(f"g[T.{g}]:h[T.{h}]" for h in "tu" for g in "qr")]
    expected = [part[names] for part in (theirs.params, theirs.tvalues, theirs.pvalues)]
    assert_allclose([fit.coef, fit.z, fit.p], expected, rtol=1e-6)
    assert fit.df_residual == theirs.df_resid


def test_each_term_that_no_other_contains_is_tested(data):
    columns, y, frame = data
    fit = fit_logistic(MODEL.matrix(columns), y)
    tests = term_tests(fit, MODEL, columns, y)
    assert [term.name for term in tests] == ["a", "a² × b", "g × h"]
    for test, dropped, df in zip(tests.values(), ["a", "I(a**2):b", "g:h"], [1, 1, 4], strict=True):
        rest = " + ".join(term for term in FORMULAS if term != dropped)
        statistic = 2 * (fit.loglik - smf.logit(f"y ~ {rest}", frame).fit(disp=False).llf)
        assert_allclose(test, [statistic, df, stats.chi2.sf(statistic, df)], rtol=1e-6)
    assert term_tests(fit_logistic(MODEL.matrix(columns), y, "firth"), MODEL, columns, y) is None
