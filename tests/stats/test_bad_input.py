import numpy as np
import pytest
from stats.oracles import draw

from logisim import DataError, fit_logistic

X, Y = [1, 2, 3, 4], [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([], [], "hold data"),
        (np.ones((4, 2, 2)), Y, "shape"),
        (X, Y[:3], "each of the 4 rows"),
        (X, [0, 1, 2, 1], r"y\[2\] is 2"),
        (X, [0, np.nan, 0, 1], r"y\[1\] is nan"),
        (X, ["no", "yes", "no", "yes"], "y must hold numbers"),
        (list("abcd"), Y, "x must hold numbers"),
        ([[1, 2], [3], [4], [5]], Y, "x must hold numbers"),
        (X, [1, 1, 1, 1], "1 in every row"),
        ([1, np.nan, 3, 4], Y, "missing or infinite"),
        ([1, -np.inf, 3, 4], Y, "missing or infinite"),
        ([0.1] * 4, Y, "“x” is constant"),
        (np.eye(4), Y, "too few"),
    ],
)
def test_refusals_name_the_cause(x, y, message):
    with pytest.raises(DataError, match=message):
        fit_logistic(x, y)


@pytest.mark.parametrize("shift", [0, 20, 1e6])
def test_a_combination_that_is_exact_in_decimal_only(shift):
    x, y = draw(0, 50, 2)
    x = (x + shift).round(2)
    x = np.column_stack([x, (1.8 * x[:, 0] + 32).round(3)])
    with pytest.raises(DataError, match="“fahrenheit” is an exact combination of “celsius”, so"):
        fit_logistic(x, y, names=["celsius", "wind", "fahrenheit"])


def test_a_dummy_for_every_level():
    with pytest.raises(DataError, match="“x3” is an exact combination of “x1”, “x2”"):
        fit_logistic(np.eye(3)[np.arange(30) % 3], np.arange(30) % 2)


def test_bad_options():
    with pytest.raises(ValueError, match="'ridge'"):
        fit_logistic(X, Y, "ridge")
    with pytest.raises(DataError, match="2 names"):
        fit_logistic(X, Y, names=["a", "b"])


def test_predicting_from_the_wrong_columns():
    with pytest.raises(DataError, match=r"\(rows, 2\)"):
        fit_logistic(*draw(0, 50, 2)).predict(np.ones((5, 3)))


def test_the_input_is_left_as_it_was():
    x, y = draw(0)
    x += 2000
    before = x.copy()
    fit_logistic(x, y).predict(x)
    assert (x == before).all()
