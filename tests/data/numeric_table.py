"""A `Table` of numeric predictors, without a file to read it from."""

import numpy as np

from logisim.data.tables.table import Predictor, Table


def numeric_table(x, y, names, outcome="outcome", event="yes"):
    """`x` is (rows,) with one name, or (rows, len(names))."""
    names = [names] if isinstance(names, str) else names
    rows = np.asarray(x, dtype=float).reshape(len(y), len(names))
    predictors = tuple(Predictor(name, slice(at, at + 1)) for at, name in enumerate(names))
    return Table(rows, np.asarray(y, dtype=bool), predictors, outcome, event, "no")
