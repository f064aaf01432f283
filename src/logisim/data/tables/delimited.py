"""Read CSV, TSV, columns separated by spaces, and pasted cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from itertools import islice, pairwise
from typing import NamedTuple

import chardet

from logisim.data.tables.cells import Row
from logisim.data.tables.grid import Grid, head_of, make_grid, without_blanks
from logisim.data.tables.header import HEAD_ROWS, find_top
from logisim.data.tables.limits import MB, PAGE_LIMITS, Limits
from logisim.data.tables.numerals import is_number
from logisim.errors import DataError

# Given every encoding to choose from, chardet can take a file of digits with one “°” for Thai.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
SEPARATORS = "\t;|,"  # the comma loses a tie, because it may be a decimal mark
BULK_FROM = MB  # characters; below this, loading Arrow takes longer than it saves
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def decode(content: bytes) -> str:
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)
    if found["encoding"] is None:
        raise DataError("The file is not plain text or a workbook. Save it as CSV or xlsx.")
    try:
        return content.decode(found["encoding"])
    except UnicodeError:
        raise DataError("The file’s encoding is not known. Save it as “CSV UTF-8”.") from None


def read_text(text: str, header: int | None, limits: Limits) -> Grid:
    text = text.removeprefix("\ufeff")
    start = text[:MB]  # enough to judge the layout from
    separator = _separator(start)
    if len(text) > BULK_FROM and separator != " " and find_spec("pyarrow"):
        from logisim.data.tables.bulk import read_regular

        head = head_of(without_blanks(_rows(text, separator)), limits)
        top = find_top(head, header, separator)
        # Arrow builds the whole table at once, so one that may be too large is left to `csv`.
        lines = text.count("\n") or text.count("\r")
        fits = lines <= 2 * limits.rows and lines * len(top.names) <= 2 * limits.cells
        is_kept = limits == PAGE_LIMITS  # for as long as the page is open
        if fits and (grid := read_regular(text, separator, top, compress=is_kept)):
            return grid
    return make_grid(_rows(text, separator), header, limits, separator)


def _lines(text: str) -> Iterator[str]:
    """`io.StringIO` would copy the text, at four bytes a character."""
    return (line[0] for line in _LINE.finditer(text))


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    lines = _lines(text)
    if separator == " ":
        # NumPy's `savetxt` writes “# ” before the names.
        lines = (line.replace("\t", " ").strip().removeprefix("# ") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cells):  # a spreadsheet can save a million empty rows
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f"The row that starts on line {line} cannot be split into cells ({error}). "
            'Look there for a quotation mark (") without its partner.'
        ) from None


class _Split(NamedTuple):
    """How the first rows come apart at one separator."""

    regular_rows: int  # that have the commonest number of cells, two or more
    width: int
    last_widths: set[int]
    last_cells: list[str]


def _split(text: str, separator: str) -> _Split:
    head: list[Row] = []
    with suppress(DataError):  # the full reading reports it, if this is the right separator
        head.extend(islice(without_blanks(_rows(text, separator, strict=False)), HEAD_ROWS))
    lengths = [len(row.cells) for row in head]
    # Lines of prose split too, but seldom twice running into as many cells.
    widths = Counter(width for width, following in pairwise(lengths) if width == following > 1)
    widths.update({width for width in lengths if width > 1})
    if not widths:
        return _Split(0, 1, {1}, [])
    width, rows = widths.most_common(1)[0]
    last_cells = [str(cell) for row in head[1:][-10:] for cell in row.cells[:50]]
    return _Split(rows, width, set(lengths[-4:]), last_cells)


def _separator(text: str) -> str:
    splits = {separator: _split(text, separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=lambda separator: splits[separator].regular_rows)
    usual, spaces = splits[best], _split(text, " ")
    # Labels hold spaces too, so spaces have to do clearly better.
    if usual.regular_rows < 0.6 * spaces.regular_rows:
        return " "
    if usual.last_widths == {1} and spaces.last_widths == {spaces.width} != {1}:
        return " "  # the commas were in prose above the table
    if best == "," and spaces.regular_rows >= usual.regular_rows:
        # The commas may all be inside numbers. With no header to show it, no label may be left.
        has_header = spaces.regular_rows > usual.regular_rows
        cells = [cell for cell in spaces.last_cells if "," in cell or not has_header]
        return " " if all(is_number(cell) and cell.strip(",") == cell for cell in cells) else best
    if best == "\t" and spaces.regular_rows > usual.regular_rows:  # tabs and spaces may be mixed
        return " " if spaces.width <= usual.width else best
    return best
