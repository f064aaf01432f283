"""The rows that were fitted, as a CSV file."""

import csv
import io
import re

import numpy as np

from logisim.data.tables.table import Predictor, Table
from logisim.stats.logistic import Floats

FILE_NAME = "logisim-data.csv"
_NEEDS_GUARD = ("=", "+", "-", "@", "＝", "＋", "－", "＠", "'")


def as_csv(table: Table, fitted: Floats | None = None) -> str:
    """The predictors, the outcome as 0 or 1, any counts, and any `fitted` chances."""
    columns = [_cells(table, predictor) for predictor in table.predictors]
    columns.append(table.y.astype(int).tolist())
    if table.weights is not None:
        columns.append(table.weights.astype(np.int64).tolist())
    if fitted is not None:
        columns.append(fitted.tolist())
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(header(table)[: len(columns)])
    for row in zip(*columns, strict=True):  # `writerows` would stop all other threads meanwhile
        writer.writerow(row)
    return text.getvalue()


def header(table: Table) -> list[str]:
    """A different name for each predictor, the outcome, any counts and the fitted chance."""
    names: list[str] = []
    for wanted in (
        *(predictor.name for predictor in table.predictors),
        f"{table.outcome} (1 = {table.event})",
        *([] if table.weights is None else ["count"]),
        "fitted chance",
    ):
        name = as_text(wanted)
        while name in names:
            name += "′"
        names.append(name)
    return names


def as_text(label: str) -> str:
    """On one line, and behind an apostrophe if a spreadsheet would run it as a formula."""
    label = " ".join(label.split())
    is_negative_number = re.fullmatch(r"-[0-9]+(\.[0-9]+)?", label)
    return f"'{label}" if label.startswith(_NEEDS_GUARD) and not is_negative_number else label


def _cells(table: Table, predictor: Predictor) -> list[str] | list[float]:
    x = table.x[:, predictor.columns]
    if predictor.levels:
        labels = [as_text(level) for level in predictor.levels]
        places = x.astype(np.intp) @ np.arange(1, len(labels))
        return [labels[place] for place in places]
    values: list[float] = x[:, 0].tolist()
    return [int(value) if value.is_integer() and abs(value) < 1e15 else value for value in values]
