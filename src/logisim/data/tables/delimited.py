"""Read CSV, TSV and pasted cells."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import chardet

from logisim.data.tables.grid import HEAD_ROWS, Grid, Row, find_top, make_grid, without_blanks
from logisim.data.tables.limits import MB, Limits
from logisim.errors import DataError

# Among all encodings, one “°” in a file of digits is as likely to be Thai.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
SEPARATORS = "\t;|,"  # the comma loses a tie, because it may be a decimal mark
BULK_FROM = MB  # characters; below this, loading Arrow takes longer than it saves


def decode(content: bytes) -> str:
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)
    if found["encoding"] is None:
        raise DataError("The file is not plain text or an xlsx workbook. Save it as CSV or xlsx.")
    try:
        return content.decode(found["encoding"])
    except UnicodeError:
        raise DataError("The file’s encoding is not known. Save it as “CSV UTF-8”.") from None


def read_text(text: str, limits: Limits) -> Grid:
    text = text.removeprefix("\ufeff")
    start = text[:MB]  # enough to judge the layout from
    separator = max(SEPARATORS, key=lambda candidate: _regularity(start, candidate))
    if len(text) > BULK_FROM and len(head := _head(start, separator)) == HEAD_ROWS:
        from logisim.data.tables.bulk import read_regular

        # The last of these rows may have been cut short.
        if grid := read_regular(text, separator, find_top(head[:-1], limits), limits):
            return grid
    return make_grid(_rows(text, separator), limits, separator)


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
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


def _head(text: str, separator: str) -> list[Row]:
    head: list[Row] = []
    with suppress(DataError):  # the full reading reports it, if this is the right separator
        head.extend(islice(without_blanks(_rows(text, separator, strict=False)), HEAD_ROWS))
    return head


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows split into the same number of cells, two or more."""
    widths = Counter(len(row.cells) for row in _head(text, separator) if len(row.cells) > 1)
    return max(widths.values(), default=0)
