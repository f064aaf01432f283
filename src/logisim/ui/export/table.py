"""The rows that were fitted, as a CSV file."""

import csv
import io
import re
from collections.abc import Iterable

import numpy as np

from logisim.data.tables.table import Table
from logisim.stats.logistic import Floats
from logisim.stats.model import Variable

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
    names = [predictor.name for predictor in table.predictors]
    names.append(f"{table.outcome} (1 = {table.event})")
    if table.weights is not None:
        names.append("count")
    return distinct(map(as_text, [*names, "fitted chance"]))


def distinct(wanted: Iterable[str]) -> list[str]:
    names: list[str] = []
    for name in wanted:
        while name in names:
            name += "′"
        names.append(name)
    return names


def as_text(label: str) -> str:
    """On one line, and behind an apostrophe if a spreadsheet would run it as a formula."""
    label = " ".join(label.split())
    is_negative_number = re.fullmatch(r"-[0-9]+(\.[0-9]+)?", label)
    return f"'{label}" if label.startswith(_NEEDS_GUARD) and not is_negative_number else label


def cell_numbers(table: Table, predictor: Variable) -> Floats:
    """Each row's value, or for a category the number of its level, from 1."""
    x = table.x[:, predictor.columns]
    numbers: Floats = 1 + x @ np.arange(1, len(predictor.levels)) if predictor.levels else x[:, 0]
    return numbers


def _cells(table: Table, predictor: Variable) -> list[str] | list[float]:
    values: list[float] = cell_numbers(table, predictor).tolist()
    if predictor.levels:
        labels = [as_text(level) for level in predictor.levels]
        return [labels[int(value) - 1] for value in values]
    return [int(value) if value.is_integer() and abs(value) < 1e15 else value for value in values]
