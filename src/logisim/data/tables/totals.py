"""Keep rows of sums and means out of the data. A label alone proves nothing: “Total” may be a
category, so the row's numbers are checked against the columns above them.
"""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from logisim.data.tables import numerals
from logisim.data.tables.cells import Cells, Row
from logisim.data.tables.column import Variable
from logisim.data.tables.grid import FOOT_ROWS, Grid
from logisim.data.tables.header import HEAD_ROWS
from logisim.data.tables.labels import Cell, key, on_lines, quoted, tidy
from logisim.errors import DataError
from logisim.stats.logistic import Floats

Read = Callable[[Cells], Variable]
MAX_ROWS_WITH_SUBTOTALS = 1000
_SUM = r"(grand |sub-? ?)?totals?|sums?|all|overall|gesamt|summe|somme|totale|totaal|suma"
_SUBTOTAL = re.compile(rf"(.* )?({_SUM}):?")
_SUMMARY = re.compile(
    rf"({_SUM}|means?|average|avg|median|sd|std|st\.? ?dev|min|max|count|n)( .*|:)?"
)


def without_totals(grid: Grid, read: Read) -> Grid:
    rows = len(grid.lines)
    labelled: list[Row] = []
    while len(labelled) < min(FOOT_ROWS, rows - 2):
        if not _label_places(row := grid.row(rows - len(labelled) - 1)):
            break
        labelled.insert(0, row)
    # The first of those rows may be data, as in Poor, Average, Total.
    tails = [labelled[at:] for at in range(len(labelled))]
    skipped = next((tail for tail in tails if _are_summaries(tail, grid, read)), [])
    if not skipped and rows > 2 and _holds_sums(grid.row(rows - 1), grid.first(rows - 1), read):
        skipped = [grid.row(rows - 1)]
    if skipped:
        notes = (
            f"Line {row.line}, {quoted(next(iter(row.filled.values())))}, "
            "was skipped as a summary row."
            for row in skipped
        )
        grid = replace(grid.first(rows - len(skipped)), notes=(*grid.notes, *notes))
    if rows <= MAX_ROWS_WITH_SUBTOTALS:
        _refuse_subtotals(grid, read)
    return grid


def _label_places(row: Row) -> list[int]:
    """Where a summary's label stands, before any number."""
    places = []
    for place, cell in row.filled.items():
        if numerals.is_number(cell):
            break
        if _SUMMARY.fullmatch(key(cell)):
            places.append(place)
    return places


def _are_summaries(tail: list[Row], grid: Grid, read: Read) -> bool:
    above = grid.first(len(grid.lines) - len(tail))
    first = tail[0]
    place = _label_places(first)[0]
    column = read(above.columns[place])
    if column.is_number or column.is_empty:
        return True
    if column.value_of(tidy(first.cells[place])) is not None:
        return False
    is_mean = key(first.cells[place]).startswith(("mean", "av"))
    matches = []
    for at, cell in first.filled.items():
        if numerals.is_number(cell) and len(values := _numbers(read(above.columns[at]))):
            matches.append(_shows(cell, values.mean()) if is_mean else _is_sum(cell, values))
    # One number can match by chance, and in groups of one size every count equals its mean.
    return bool(matches) and (all(matches) or (not is_mean and sum(matches) > 1))


def _holds_sums(last: Row, above: Grid, read: Read) -> bool:
    """For a last row with no label that is known."""
    numbers = {at: cell for at, cell in last.filled.items() if numerals.is_number(cell)}
    # Looking at the first rows spares reading every column of an ordinary file.
    large = [at for at, cell in numbers.items() if _exceeds(cell, above.columns[at])]
    needed = min(len(last.filled), 2)

    def is_sum(at: int) -> bool:
        return _is_sum(numbers[at], _numbers(read(above.columns[at])))

    if len(large) < needed or not any(map(is_sum, large)):
        return False
    if len(sums := list(filter(is_sum, numbers))) < needed:
        return False
    if len(sums) == len(numbers) and (len(above.lines) > 2 or len(last.filled) < len(last.cells)):
        return True
    raise DataError(
        f"The last row, line {last.line}, holds the sums of {quoted(above.names[sums[0]])} and "
        f"{quoted(above.names[sums[-1]])}. Delete it if it is a row of totals; if it is data, "
        "move it further up."
    )


def _refuse_subtotals(grid: Grid, read: Read) -> None:
    """Rows called “Total” anywhere else, if together they add up to the other rows."""
    for cells in grid.columns:
        listed = cells.tolist()
        labels = {cell for cell in set(listed) if _is_subtotal_label(cell)}
        marked = np.array([cell in labels for cell in listed])
        if not labels or 2 * marked.sum() > (~marked).sum():
            continue
        for name, column in zip(grid.names, map(read, grid.columns), strict=True):
            values = np.nan_to_num(column.values)
            sums, parts = values[marked], values[~marked]
            if column.holds_counts and sums.sum() == parts.sum() and sums.max() > parts.max():
                lines = [grid.lines[row] for row in np.flatnonzero(marked).tolist()]
                raise DataError(
                    f"In {quoted(name)}, the rows called {quoted(listed[marked.argmax()])} "
                    f"({on_lines(lines)}) add up the other rows, which would be counted twice. "
                    "Delete them; if they are data, give that category another name."
                )


def _is_subtotal_label(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_SUBTOTAL.fullmatch(cell[:60].strip().casefold()))


def _numbers(column: Variable) -> Floats:
    return column.values[~column.missing] if column.is_number else np.empty(0)


def _is_sum(cell: Cell, values: Floats) -> bool:
    return bool(np.count_nonzero(values) > 1) and _shows(cell, values.sum())


def _readings(cell: Cell) -> list[float]:
    return [value for mark in numerals.MARKS if (value := numerals.value(cell, mark)) is not None]


def _exceeds(cell: Cell, cells: Cells) -> bool:
    size = max(map(abs, _readings(cell)))
    others = (numerals.value(other) for other in cells.between(0, HEAD_ROWS))
    return all(abs(other) < size for other in others if other is not None)


def _shows(cell: Cell, number: float) -> bool:
    """Whether the cell is the number, rounded to as many decimals as the cell has."""
    for value in _readings(cell):
        decimals = len(tidy(value).partition(".")[2])
        if abs(value - number) <= max(0.5 * 10.0**-decimals if decimals else 0, 1e-9 * abs(value)):
            return True
    return False
