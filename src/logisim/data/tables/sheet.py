"""`read_sheet`: the one way from a user's file to named columns. It works in memory alone."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np

from logisim.data.tables.cells import Cells, is_filled
from logisim.data.tables.column import Column, Context, Variable
from logisim.data.tables.grid import Grid
from logisim.data.tables.header import HEAD_ROWS
from logisim.data.tables.identifiers import is_identifier
from logisim.data.tables.interpret import read_variable
from logisim.data.tables.labels import key, listing, quoted, tidy
from logisim.data.tables.limits import Limits
from logisim.data.tables.numerals import evident_mark
from logisim.data.tables.question import Question, Remedy, Setting
from logisim.data.tables.reading import BY_LOOKS, NO_HEADER, Reading
from logisim.data.tables.totals import without_totals
from logisim.errors import DataError
from logisim.stats.interruption import checkpoint

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx and ods files start, and xls files
_FROM_R = 'In R, load it and run write.csv(data, "data.csv", row.names = FALSE).'
# How other programs' files start, what they are, and how to get a CSV file from one.
OTHER_FORMATS = {
    (b"$FL2", b"$FL3"): "an SPSS file (.sav). In SPSS, choose File, Export, CSV Data.",
    (b"<stata_dta>", *(bytes([v, order, 1, 0]) for v in range(104, 116) for order in (1, 2))): (
        "a Stata file (.dta). In Stata, run: export delimited using data.csv"
    ),
    (b"X\n\0\0", b"RDX2\n", b"RDX3\n"): f"an R file (.rds or .RData). {_FROM_R}",
    (b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ"): (
        f"compressed, as R’s .rds and .RData files are. {_FROM_R} If it is an archive, unpack it."
    ),
    (bytes(12) + b"\xc2\xea\x81\x60", b"HEADER RECORD*****"): (
        "a SAS file. In SAS, run PROC EXPORT with DBMS=CSV."
    ),
}

type Content = bytes | str | Callable[[], bytes]  # a function lets the file be held compressed


class Sheet:
    """Named columns, and how they were found. Values are worked out when needed, and not kept."""

    def __init__(self, content: Content, grid: Grid, reading: Reading, limits: Limits) -> None:
        self._content, self._grid, self._limits = content, grid, limits
        self._cells, notes = _named(grid)
        self._columns: dict[str, Column] = {}
        self._context = _context(grid, limits)
        self.reading = reading
        self.names = tuple(self._cells)
        self.rows = len(grid.lines)
        self.lines = grid.lines
        self.header = grid.header  # the line of the names, or `NO_HEADER`
        self.separator = grid.separator  # empty for a workbook
        self.worksheet, self.worksheets = grid.worksheet, grid.worksheets
        self.notes = (*grid.notes, *notes)
        self._categories = set(map(self.own_name, reading.categories))
        self._missing = [
            (code.text, code.column and self.own_name(code.column)) for code in reading.missing
        ]

    def reread(self, reading: Reading) -> Sheet:
        """The same file, read another way."""
        if (reading.worksheet, reading.header) == (self.reading.worksheet, self.reading.header):
            return Sheet(self._content, self._grid, reading, self._limits)
        return read_sheet(self._content, self._limits, reading)

    def preview(self, rows: int) -> list[list[str]]:
        """The first rows as they were written, without the header."""
        columns = (map(tidy, cells.between(0, rows)) for cells in self._cells.values())
        return [list(row) for row in zip(*columns, strict=True)]

    def own_name(self, name: str) -> str:
        """Letter case and stray spaces matter only if they tell two columns apart."""
        if name in self._cells:
            return name
        if len(alike := [own for own in self.names if key(own) == key(name)]) == 1:
            return alike[0]
        remedies = []
        if self.header != 1 or key(name).removeprefix("v").isdecimal():
            when = "If the names are on another line" if self.header else "If a line has names"
            remedies.append(Remedy(when, Setting.HEADER))
        if self.header != NO_HEADER and key(name).removeprefix("v").isdecimal():
            remedies.append(Remedy("If no line has names", Setting.HEADER, (str(NO_HEADER),)))
        if len(self.worksheets) > 1:
            when = f"If it is not in {quoted(self.worksheet or '')}"
            remedies.append(Remedy(when, Setting.WORKSHEET))
        raise Question(
            f"There is no column {quoted(name)}. The columns are {listing(self.names, most=30)}.",
            *remedies,
        )

    def variable(self, name: str) -> Variable:
        checkpoint()
        name = self.own_name(name)
        context = replace(
            self._context,
            name=name,
            as_category=name in self._categories,
            missing=tuple(text for text, column in self._missing if column in (None, name)),
            guess_missing=self.reading.guess_missing and name not in self.reading.as_written,
            match_case=self.reading.match_case,
        )
        return read_variable(self._cells[name], context)

    def column(self, name: str) -> Column:
        name = self.own_name(name)
        if name not in self._columns:
            found = self.variable(name)
            self._columns[name] = Column(
                name,
                found.is_number,
                tuple(map(found.label, found.distinct)),
                tuple(int(np.count_nonzero(found.values == level)) for level in found.distinct),
                is_identifier(found),
                found.mistake,
                found.doubt,
                found.notes,
            )
        return self._columns[name]


def read_sheet(content: Content, limits: Limits, reading: Reading = BY_LOOKS) -> Sheet:
    """Read a file's bytes, or cells pasted as text. Raises `DataError` if it cannot."""
    grid = _read_grid(content() if callable(content) else content, reading, limits)
    context = _context(grid, limits)
    grid = without_totals(grid, lambda cells: read_variable(cells, context))
    limits.check_shape(len(grid.lines), len(grid.names))
    return Sheet(content, grid, reading, limits)


def _read_grid(content: bytes | str, reading: Reading, limits: Limits) -> Grid:
    limits.check_size(len(content))
    # Each reader is imported here, so that only a file of its kind waits for its library.
    if isinstance(content, bytes) and content.startswith(WORKBOOKS):
        from logisim.data.tables.workbook import read_workbook

        return read_workbook(content, reading, limits)
    from logisim.data.tables.delimited import decode, read_text

    if reading.worksheet is not None:
        raise DataError("The file is not a workbook, so it has no worksheets.")
    if isinstance(content, str):
        content = content.encode(errors="replace")  # a paste can hold half a character
        limits.check_size(len(content))
        return read_text(content.decode(), reading.header, limits)
    for starts, advice in OTHER_FORMATS.items():
        if content.startswith(starts):
            raise DataError(f"The file has to be saved as CSV first. It is {advice}")
    return read_text(decode(content), reading.header, limits)


def _context(grid: Grid, limits: Limits) -> Context:
    mark = cache(
        lambda: evident_mark(chain.from_iterable(c.between(0, HEAD_ROWS) for c in grid.columns))
    )
    return Context("", grid.lines, grid.separator, mark, limits.levels)


def _named(grid: Grid) -> tuple[dict[str, Cells], list[str]]:
    """A different name for every column that holds data, and notes on what that took."""
    names = [tidy(cell) for cell in grid.names]
    repeated = [name for name, count in Counter(names).items() if name and count > 1]
    notes = [f"Columns that share the name {quoted(name)} were numbered." for name in repeated]
    columns: dict[str, Cells] = {}
    for place, (name, cells) in enumerate(zip(names, grid.columns, strict=True)):
        if (not name or grid.header == NO_HEADER) and _is_blank(cells):
            continue
        if not name and not place and _numbers_rows(cells):
            notes.append("The first column has no name and was skipped as row numbers.")
            continue
        if name in repeated:
            name = f"{name} ({names[: place + 1].count(name)})"
        name = name or f"column {place + 1}"
        while name in columns:
            name += "′"
        columns[name] = cells
    return columns, notes


def _numbers_rows(cells: Cells) -> bool:
    """As R and pandas write them: whole numbers, all different."""
    first = cells.between(0, HEAD_ROWS)
    return len(set(first)) == len(first) and all(tidy(cell).isdecimal() for cell in first)


def _is_blank(cells: Cells) -> bool:
    return not any(map(is_filled, cells.between(0, 1))) and not any(map(is_filled, cells.tolist()))
