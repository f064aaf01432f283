import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from logisim import DataError, fit_logistic

VOTES = sm.datasets.anes96.load_pandas().data
X, Y = VOTES[["age", "selfLR"]], VOTES.vote


@pytest.mark.parametrize("y", [Y, Y == 1, Y.astype("boolean"), Y.astype("Int8"), Y.to_frame()])
def test_column_names_become_terms(y):
    fit = fit_logistic(X.convert_dtypes(), y)
    assert fit.terms == ("intercept", "age", "selfLR")
    np.testing.assert_allclose(fit.coef, sm.Logit(Y, sm.add_constant(X)).fit(disp=0).params)


def test_series_and_unnamed_columns():
    assert fit_logistic(X.age, list(Y)).terms == ("intercept", "age")
    assert fit_logistic(pd.DataFrame(X.to_numpy()), Y).terms == ("intercept", "x1", "x2")


def test_predictions_match_columns_by_name():
    fit = fit_logistic(X, Y)
    expected = fit.predict(X.to_numpy())
    np.testing.assert_equal(fit.predict(VOTES), expected)
    np.testing.assert_equal(fit.predict(VOTES.iloc[0]), expected[:1])
    with pytest.raises(DataError, match="no column “selfLR”"):
        fit.predict(VOTES[["age", "educ"]])


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (X.convert_dtypes().mask(X.age > 90), Y, "“age” of x is missing in 2 of 944 rows"),
        (X, Y.astype("boolean").mask(Y.index == 3), "“vote” of y is missing.*index 3"),
        (X.assign(town="Ayr"), Y, "“town” of x holds text.*get_dummies"),
        (X.assign(day=pd.Timestamp(0)), Y, "“day” of x holds times"),
        (X, Y.map({0: "Clinton", 1: "Dole"}), "y == 'Dole'"),
        (X.sort_values("age"), Y, "different indexes"),
    ],
)
def test_refusals(x, y, message):
    with pytest.raises(DataError, match=message):
        fit_logistic(x, y)


def test_a_fit_prints_as_a_table():
    # A 2 × 2 table: the odds ratio is 9, with a standard error on its log of √(8/3).
    fit = fit_logistic([0] * 4 + [1] * 4, [0, 0, 0, 1, 0, 1, 1, 1], names=["<img src=x>"])
    assert repr(fit).split()[-6:] == ["2.197", "1.633", "-1.003", "to", "5.398", "9.000"]
    assert "&lt;img src=x&gt;" in fit._repr_html_() and "<img" not in fit._repr_html_()
    assert "Complete separation" in repr(fit_logistic([1, 2, 3, 4], [0, 0, 1, 1]))
