"""Read an xlsx workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from logisim.data.tables.grid import HEAD_ROWS, Grid, Row, make_grid
from logisim.data.tables.labels import Cell, listing, quoted
from logisim.data.tables.limits import MB, Limits
from logisim.data.tables.numerals import is_number
from logisim.errors import DataError

# The address of a cell that has content, not just a format.
_ADDRESS = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, CalamineError)


def read_workbook(content: bytes, limits: Limits) -> Grid:
    """Reads the first visible worksheet that is a table with numbers, or else the first table."""
    try:
        _check_unpacked(content, limits)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        if not names:
            raise DataError("The workbook has no visible worksheet.")
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        sheet = max(sheets, key=_promise)
    except _BROKEN as error:
        raise DataError(f"The workbook cannot be opened ({error}). Save it again.") from None
    limits.check_shape(0, sheet.width)
    grid = make_grid(_rows(sheet), limits)
    if others := [other for other in names if other != sheet.name]:
        note = f"The worksheet {quoted(sheet.name)} was read, and not {listing(others)}."
        return replace(grid, notes=[note, *grid.notes])
    return grid


def _check_unpacked(content: bytes, limits: Limits) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > limits.unpacked_bytes:
            raise DataError(
                "Unpacked, the workbook is larger than the limit of "
                f"{limits.unpacked_bytes / MB:,g} MB. Save the one worksheet as CSV."
            )
        if not any(part.filename.lower() == "xl/workbook.xml" for part in parts):
            raise DataError("The file is an archive, but not an xlsx workbook. Save it as xlsx.")
        for part in parts:
            with archive.open(part) as file:  # fails if the part is larger than it claims
                _check_reach(file.read(part.file_size + 1), limits)


def _check_reach(xml: bytes, limits: Limits) -> None:
    """A worksheet is loaded as a full rectangle, so one far cell could take gigabytes."""
    rows, letters = 0, {b""}
    for address in _ADDRESS.finditer(xml):
        letters.add(address[1])
        rows = max(rows, int(address[2]))
    last = max(letters, key=lambda column: (len(column), column))
    columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
    if rows * columns > limits.cells:
        raise DataError(
            f"A worksheet reaches column {last.decode()} and row {rows:,}, which is more than "
            f"the limit of {limits.cells:,} cells. Delete whatever lies outside the table."
        )


def _promise(sheet: CalamineSheet) -> tuple[bool, bool]:
    """Whether it is shaped like a table, and whether that is more than a page of notes."""
    is_table = sheet.width > 1 and sheet.height > 2
    top = islice(_rows(sheet), HEAD_ROWS) if is_table else ()
    return is_table, sum(any(map(is_number, row.cells)) for row in top) > 4


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is not None:
        for line, values in enumerate(sheet.iter_rows(), start=1):
            yield Row(line, [_cell(value) for value in values])


def _cell(value: object) -> Cell:
    if isinstance(value, float | str):
        return value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return float(value) if isinstance(value, int) else str(value)
