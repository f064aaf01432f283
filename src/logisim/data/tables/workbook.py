"""Read an xlsx, xls or ods workbook."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from logisim.data.tables.cells import Row
from logisim.data.tables.grid import Grid, make_grid
from logisim.data.tables.header import HEAD_ROWS
from logisim.data.tables.labels import Cell, key, listing, quoted
from logisim.data.tables.limits import Limits
from logisim.data.tables.numerals import is_number
from logisim.data.tables.question import Question, Remedy, Setting
from logisim.data.tables.reading import Reading
from logisim.data.tables.workbook_size import check_workbook
from logisim.errors import DataError

BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError)
BROKEN_WORKBOOK = (*BROKEN_ZIP, ExpatError, CalamineError)


def open_workbook(content: bytes, limits: Limits) -> CalamineWorkbook:
    """Its size is checked first, because a small file can unpack to fill the memory."""
    check_workbook(content, limits)
    return CalamineWorkbook.from_filelike(io.BytesIO(content))


def read_workbook(content: bytes, reading: Reading, limits: Limits) -> Grid:
    try:
        book = open_workbook(content, limits)
        names = tuple(
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )
        wanted = _wanted(names, reading.worksheet)
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
        sheet = max(sheets, key=_likeness_to_data)
    except BROKEN_WORKBOOK as error:
        raise DataError(
            f"The workbook cannot be opened ({error}). Save it again, without a password."
        ) from None
    others = [other for other in names if other != sheet.name]
    try:
        limits.check_shape(0, sheet.width)
        grid = make_grid(_rows(sheet), reading.header, limits)
    except DataError as refusal:
        if not others:
            raise
        raise Question(
            f"{refusal} That is in the worksheet {quoted(sheet.name)}, "
            f"which was read in place of {listing(others)}.",
            *(refusal.remedies if isinstance(refusal, Question) else ()),
            Remedy("To read another", Setting.WORKSHEET, options=tuple(others)),
        ) from None
    notes = grid.notes
    if others:
        notes = (f"The worksheet {quoted(sheet.name)} was read, and not {listing(others)}.", *notes)
    return replace(grid, notes=notes, worksheet=sheet.name, worksheets=names)


def _wanted(names: tuple[str, ...], name: str | None) -> tuple[str, ...]:
    if not names:
        raise DataError("The workbook has no visible worksheet.")
    if name is None:
        return names
    if alike := (name,) if name in names else tuple(n for n in names if key(n) == key(name)):
        return alike
    raise Question(
        f"There is no worksheet {quoted(name)}. The worksheets are {listing(names, most=30)}.",
        Remedy("To read one of them", Setting.WORKSHEET),
    )


def _likeness_to_data(sheet: CalamineSheet) -> tuple[bool, bool]:
    """Whether it is shaped like a table, and whether it has rows of numbers, as notes do not."""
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
