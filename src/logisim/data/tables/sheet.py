"""`read_sheet`: the one way from a user's file to named columns. It works in memory alone."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain

from logisim.data.tables.column import Column, Context
from logisim.data.tables.grid import HEAD_ROWS, Grid
from logisim.data.tables.interpret import read_column
from logisim.data.tables.labels import Cell, key, listing, quoted, tidy
from logisim.data.tables.limits import Limits
from logisim.data.tables.numerals import evident_mark
from logisim.errors import DataError

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Sheet:
    """Named columns, each interpreted when it is first asked for."""

    def __init__(self, grid: Grid, limits: Limits) -> None:
        self._cells, notes = _named(grid)
        self._columns: dict[str, Column] = {}
        top = [cells[:HEAD_ROWS] for cells in self._cells.values()]
        mark = cache(lambda: evident_mark(chain.from_iterable(top)))
        self._context = Context(grid.lines, grid.separator, mark, limits.levels)
        self.names = tuple(self._cells)
        self.rows = len(grid.lines)
        self.lines = grid.lines
        self.notes = (*grid.notes, *notes)

    def preview(self, rows: int) -> list[list[str]]:
        """The first rows as they were written, without the header."""
        columns = (map(tidy, cells[:rows]) for cells in self._cells.values())
        return [list(row) for row in zip(*columns, strict=True)]

    def column(self, name: str) -> Column:
        """Letter case and stray spaces matter only if they tell two columns apart."""
        if name not in self._cells:
            alike = [own for own in self.names if key(own) == key(name)]
            if len(alike) != 1:
                raise DataError(
                    f"There is no column {quoted(name)}. "
                    f"The columns are {listing(self.names, most=30)}."
                )
            name = alike[0]
        if name not in self._columns:
            self._columns[name] = read_column(name, self._cells[name], self._context)
        return self._columns[name]


def read_sheet(content: bytes | str, limits: Limits) -> Sheet:
    """Read a CSV, TSV or xlsx file, or cells pasted as text. Raises `DataError` if it cannot."""
    limits.check_size(len(content))
    # Each reader is imported here, so that only a file of its kind waits for its library.
    if isinstance(content, bytes) and content.startswith(ZIP):
        from logisim.data.tables.workbook import read_workbook

        return Sheet(read_workbook(content, limits), limits)
    if isinstance(content, bytes) and content.startswith(OLD_OFFICE):
        raise DataError(
            "The file is an old .xls workbook, or has a password. "
            "Save it as xlsx without a password, or as CSV."
        )
    from logisim.data.tables.delimited import decode, read_text

    if isinstance(content, str):
        content = content.encode(errors="replace")  # a paste can hold half a character
        limits.check_size(len(content))
        return Sheet(read_text(content.decode(), limits), limits)
    return Sheet(read_text(decode(content), limits), limits)


def _named(grid: Grid) -> tuple[dict[str, Sequence[Cell]], list[str]]:
    """A different name for every column that holds data, and notes on what that took."""
    names = [tidy(cell) for cell in grid.header]
    repeated = [name for name, count in Counter(names).items() if name and count > 1]
    notes = [f"Columns that share the name {quoted(name)} were numbered." for name in repeated]
    columns: dict[str, Sequence[Cell]] = {}
    for place, (name, cells) in enumerate(zip(names, grid.columns, strict=True)):
        if not name and not any(map(tidy, set(cells))):
            continue
        if not name and not place and _counts_rows(cells[:HEAD_ROWS]):
            notes.append("The first column has no name and was skipped as row numbers.")
            continue
        if name in repeated:
            name = f"{name} ({names[: place + 1].count(name)})"
        name = name or f"column {place + 1}"
        while name in columns:
            name += "′"
        columns[name] = cells
    return columns, notes


def _counts_rows(cells: Sequence[Cell]) -> bool:
    """As R and pandas write them: whole numbers, all different."""
    return len(set(cells)) == len(cells) and all(tidy(cell).isdecimal() for cell in cells)
