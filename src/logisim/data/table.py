"""Read a CSV file into the arrays that a fit needs."""

import csv
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from logisim.errors import DataError
from logisim.logistic import Bools, Floats

MISSING = {"", "na", "n/a", "nan", "null"}
YES_FOR_PAIR = {("0", "1"): "1", ("no", "yes"): "yes", ("false", "true"): "true"}


@dataclass(frozen=True, eq=False)
class Table:
    """The complete rows of the chosen columns."""

    x: Floats
    y: Bools
    predictors: list[str]
    outcome: str
    event: str
    dropped_rows: int


def read_table(
    path: Path, outcome: str, predictors: Sequence[str] = (), event: str | None = None
) -> Table:
    """With no `predictors`, every column but the outcome is one."""
    header, rows = _read_rows(path)
    names = list(predictors) or [name for name in header if name != outcome]
    columns = [_position(header, name) for name in [outcome, *names]]
    if not names or outcome in names:
        raise DataError(f"A fit needs predictors other than the outcome “{outcome}”.")
    chosen = {line: [row[column] for column in columns] for line, row in rows.items()}
    complete = {
        line: row for line, row in chosen.items() if not any(c.lower() in MISSING for c in row)
    }
    if not complete:
        raise DataError(f"No row has a value in all of the columns {', '.join([outcome, *names])}.")
    x = [
        [_number(cell, name, line) for cell, name in zip(row[1:], names, strict=True)]
        for line, row in complete.items()
    ]
    labels = [_label(row[0]) for row in complete.values()]
    event = _event(outcome, sorted(set(labels)), event)
    y = np.array(labels) == event
    return Table(np.array(x), y, names, outcome, event, len(rows) - len(complete))


def _read_rows(path: Path) -> tuple[list[str], dict[int, list[str]]]:
    """The header, and the other rows by line number."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.reader(file, strict=True)
            rows = dict((reader.line_num, [cell.strip() for cell in row]) for row in reader if row)  # noqa: C402
    except (OSError, UnicodeError, csv.Error) as error:
        raise DataError(f"Cannot read {path} as a UTF-8 CSV file: {error}") from None
    if not rows:
        raise DataError(f"{path} is empty.")
    header = rows.pop(min(rows))
    for line, row in rows.items():
        if len(row) != len(header):
            raise DataError(f"Line {line} has {len(row)} cells, but the header has {len(header)}.")
    return header, rows


def _position(header: list[str], name: str) -> int:
    if name not in header:
        raise DataError(f"There is no column “{name}”. The columns are: {', '.join(header)}.")
    if header.count(name) > 1:
        raise DataError(f"More than one column is called “{name}”.")
    return header.index(name)


def _number(cell: str, name: str, line: int) -> float:
    try:
        if math.isfinite(value := float(cell)):
            return value
    except ValueError:
        pass
    raise DataError(f"The predictor “{name}” holds “{cell}” on line {line}, which is not a number.")


def _label(cell: str) -> str:
    """One spelling for each outcome: 1.0 is 1, and Yes is yes."""
    try:
        return f"{float(cell):.15g}"
    except ValueError:
        return cell.lower()


def _event(outcome: str, labels: list[str], wanted: str | None) -> str:
    listing = ", ".join(f"“{label}”" for label in labels[:6]) + ", …" * (len(labels) > 6)
    if len(labels) == 1:
        raise DataError(
            f"The outcome “{outcome}” is {listing} in every row; a fit needs two values."
        )
    if len(labels) > 2:
        raise DataError(
            f"The outcome “{outcome}” must have two values, not {len(labels)}: {listing}."
        )
    event = YES_FOR_PAIR.get((labels[0], labels[1])) if wanted is None else _label(wanted.strip())
    if event is None or event not in labels:
        raise DataError(f"The outcome “{outcome}” holds {listing}. Name the yes with --event.")
    return event
