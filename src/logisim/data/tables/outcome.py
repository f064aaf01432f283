"""Read an outcome as yes and no: from two labels, or from successes out of trials."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logisim.data.tables.choice import evident_yes
from logisim.data.tables.column import Column
from logisim.data.tables.labels import listing, quoted
from logisim.data.tables.limits import Limits
from logisim.errors import DataError
from logisim.stats.logistic import Bools

Rows = NDArray[np.intp]


class Outcomes(NamedTuple):
    rows: Rows  # of the sheet, for each individual
    y: Bools
    event: str
    non_event: str


def from_labels(column: Column, rows: Rows, event: str | None, lines: Sequence[int]) -> Outcomes:
    values, name = column.values[rows], quoted(column.name)
    distinct, counts = np.unique(values, return_counts=True)
    labels = [column.label(value) for value in distinct[:7]]
    if len(distinct) == 1:
        raise DataError(
            f"The outcome {name} is {listing(labels)} in every row used; a fit needs two values."
        )
    if len(distinct) > 2:
        rarest = distinct[np.argmin(counts)]
        raise DataError(
            f"The outcome {name} must have two values, not {len(distinct):,}: {listing(labels)}. "
            f"The rarest is {quoted(column.label(rarest))}, on line "
            f"{lines[rows[np.argmax(values == rarest)]]}."
            + " If it counts successes, name the column of trials too."
            * column.is_number
        )
    if event is None and (event := evident_yes(*labels)) is None:
        raise DataError(f"The outcome {name} holds {listing(labels)}. Name the yes with --event.")
    if (yes := column.value_of(event)) not in distinct.tolist():
        raise DataError(f"The outcome {name} holds {listing(labels)}, but not {quoted(event)}.")
    place = distinct.tolist().index(yes)
    return Outcomes(rows, values == yes, labels[place], labels[1 - place])


def from_counts(
    successes: Column, trials: Column, rows: Rows, lines: Sequence[int], limits: Limits
) -> Outcomes:
    for column in (successes, trials):
        values = column.values[rows]
        wrong = (values < 0) | (values % 1 != 0) | (not column.is_number)
        if wrong.any():
            row = rows[np.argmax(wrong)]
            raise DataError(
                f"The column {quoted(column.name)} must hold counts (0, 1, 2, …), but holds "
                f"{quoted(column.label(column.values[row]))} on line {lines[row]}."
            )
    if (excess := successes.values[rows] > trials.values[rows]).any():
        row = rows[np.argmax(excess)]
        raise DataError(
            f"On line {lines[row]}, {quoted(successes.name)} is {successes.values[row]:,.0f}, "
            f"which is more than the {trials.values[row]:,.0f} trials in {quoted(trials.name)}."
        )
    if np.minimum(trials.values[rows], limits.rows + 1).sum() > limits.rows:
        raise DataError(
            f"The trials in {quoted(trials.name)} add up to more than the limit of "
            f"{limits.rows:,} rows."
        )
    yes, total = successes.values[rows].astype(np.intp), trials.values[rows].astype(np.intp)
    if yes.sum() in (0, total.sum()):
        raise DataError(
            f"The outcome {quoted(successes.name)} counts {'every' if yes.any() else 'no'} trial "
            "as a success; a fit needs both successes and failures."
        )
    y = np.repeat(np.tile([True, False], len(rows)), np.column_stack([yes, total - yes]).ravel())
    return Outcomes(np.repeat(rows, total), y, successes.name, f"not {successes.name}")
