"""Lists, arrays and pandas objects as plain arrays. pandas is recognised, never imported."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logisim.errors import DataError
from logisim.stats.logistic import Bools, Floats


def is_pandas(values: object) -> bool:
    return hasattr(type(values), "iloc")


def names_of(x: Any) -> list[str] | None:
    """The column names of a DataFrame, or the name of a Series."""
    if not is_pandas(x):
        return None
    labels = list(x.columns) if x.ndim == 2 else [x.name]
    # Unnamed, or merely numbered.
    if labels in ([None], list(range(len(labels)))):
        return None
    return [str(label) for label in labels]


def in_order_of(names: Sequence[str], x: Any) -> Any:
    """A DataFrame's columns are matched by name, so that their order cannot matter."""
    if not is_pandas(x):
        return x
    own = [str(label) for label in x.axes[-1]]
    # A Series is one row of a DataFrame only if its index holds the names.
    is_named = names_of(x) is not None if x.ndim == 2 else not set(names).isdisjoint(own)
    if not is_named or own == list(names):
        return x
    if absent := [name for name in names if name not in own]:
        raise DataError(f"x has no column “{absent[0]}”, which the model was fitted with.")
    return x.take([own.index(name) for name in names], axis=x.ndim - 1)


def check_aligned(x: Any, y: Any, name: str = "y") -> None:
    if is_pandas(x) and is_pandas(y) and len(x) == len(y) and not x.index.equals(y.index):
        raise DataError(
            f"x and {name} have different indexes, so their rows may not belong together. Take "
            f"both from one DataFrame, or pass {name}.to_numpy() to pair them by position."
        )


def as_data(x: Any, y: Any) -> tuple[Floats, Bools]:
    """As (rows, predictors) and (rows,)."""
    check_aligned(x, y)
    rows = as_numbers(x, "x")
    outcomes = np.asarray(as_numbers(y, "y") if is_pandas(y) else y)
    if outcomes.shape[1:] == (1,):  # a table of one column
        outcomes = outcomes[:, 0]
    if rows.ndim == 1:
        rows = rows[:, None]
    if rows.ndim != 2 or not rows.size:
        raise DataError(f"x must have the shape (n,) or (n, p) and hold data, not {np.shape(x)}.")
    if outcomes.shape != (len(rows),):
        raise DataError(f"y must hold one value for each of the {len(rows)} rows of x.")
    if outcomes.dtype == bool:
        return rows, outcomes
    values = as_numbers(outcomes, "y")
    yes = values == 1
    if (other := values != yes).any():
        row = int(np.argmax(other))
        raise DataError(f"y must hold only 0 and 1, but y[{row}] is {values[row]:g}.")
    return rows, yes


def as_weights(values: Any, rows: int) -> Floats:
    weights = as_numbers(values, "weights")
    if weights.shape != (rows,):
        raise DataError(f"weights must hold one value for each of the {rows} rows of x.")
    is_count = (weights >= 0) & (weights < 1e15) & (weights == np.floor(weights))
    if not is_count.all():
        row = int(np.argmin(is_count))
        raise DataError(
            "weights count individuals, so they must be whole numbers from 0 up to 10¹⁵, but "
            f"weights[{row}] is {weights[row]:g}."
        )
    if not weights.any():
        raise DataError("weights are 0 in every row, so there is nobody to fit.")
    return weights


def as_numbers(values: Any, name: str) -> Floats:
    if is_pandas(values):
        if values.ndim == 1:
            return _series(values, name)
        if values.shape[1]:
            return np.array([_series(column, name) for _, column in values.items()]).T
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise DataError(f"{name} must hold numbers only: {error}.") from None


def _series(series: Any, name: str) -> Floats:
    called = name if series.name is None else f"The column “{series.name}” of {name}"
    if (missing := series.isna().to_numpy()).any():
        raise DataError(
            f"{called} is missing in {missing.sum():,} of {len(series):,} rows, first at index "
            f"{series.index[missing.argmax()]}. Drop those rows from x and y, as with dropna()."
        )
    if series.dtype.kind in "mM":
        raise DataError(f"{called} holds times. Turn them into numbers, such as days.")
    try:
        return np.asarray(series.to_numpy(), dtype=np.float64)
    except TypeError, ValueError:
        advice = (
            f"Say which value is the yes, as in y == {series.iloc[0]!r}."
            if name == "y"
            else "Turn categories into 0/1 columns with pandas.get_dummies(x, drop_first=True)."
        )
        raise DataError(f"{called} holds text, and must hold numbers. {advice}") from None
