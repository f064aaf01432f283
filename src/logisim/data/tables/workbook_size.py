"""Refuse a workbook that would take too much memory, before it is loaded.

A small file can hold a huge table. A worksheet is loaded as a full rectangle, out to its farthest
cell, and a text that the file stores once is copied into every cell that shows it.
"""

import io
import re
import zipfile
from collections import Counter
from xml.parsers import expat

from logisim.data.tables.limits import MB, Limits
from logisim.errors import DataError

_ADDRESS = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')  # not of a cell with only a format
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")
_SHARED_TEXT_USE = re.compile(rb"""\st=["']s["'](?:[^<>]*>\s*<(?:\w+:)?v>(\d{1,9})<)?""")
_TAG = re.compile(rb"<[^<>]*>")
_XLS_TEXT_USE = re.compile(rb"\xfd\x00\x0a\x00.{6}(.{4})", re.DOTALL)  # a LabelSst record
_XLS_LONG_TEXT = re.compile(rb"[\t-\xfe]{64,}|(?:[\t-\xfe][\x00-\x08]){64,}")
_XLS_RECORD_BYTES, _XLS_LONGEST_TEXT = 8000, 32_767


def check_workbook(content: bytes, limits: Limits) -> None:
    if not content.startswith(b"PK"):
        _check_xls(content, limits)
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.unpacked_bytes:
            raise DataError(
                "Unpacked, the workbook is larger than the limit of "
                f"{limits.unpacked_bytes / MB:,g} MB. Save the one worksheet as CSV."
            )
        names = {name.lower(): name for name in archive.namelist()}
        if "xl/workbook.xml" in names:
            _check_xlsx(archive, limits)
        elif "content.xml" in names:
            _check_ods(_unpacked(archive, archive.getinfo(names["content.xml"])), limits)
        else:
            raise DataError(
                "The file is an archive, but not an xlsx or ods workbook. "
                "Unpack it, or save the table as CSV or xlsx."
            )


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    with archive.open(part) as file:  # fails if the part is larger than it claims
        return file.read(part.file_size + 1)


def _check_xlsx(archive: zipfile.ZipFile, limits: Limits) -> None:
    lengths: list[int] = []
    uses: Counter[bytes | None] = Counter()
    for part in archive.infolist():
        xml = _unpacked(archive, part)
        if "sharedstrings" in part.filename.lower():
            lengths += (len(_TAG.sub(b"", text)) for text in _SHARED_TEXT.split(xml)[1:])
        uses.update(use[1] for use in _SHARED_TEXT_USE.finditer(xml))
        rows, letters = 0, {b""}
        for address in _ADDRESS.finditer(xml):
            letters.add(address[1])
            rows = max(rows, int(address[2]))
        last = max(letters, key=lambda column: (len(column), column))
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
        _check_reach(rows, columns, limits)
    longest = max(lengths, default=0)
    size = sum(
        count * (lengths[int(index)] if index and int(index) < len(lengths) else longest)
        for index, count in uses.items()
    )
    _check_text(size, limits)


def _check_ods(xml: bytes, limits: Limits) -> None:
    """Rows, cells and spaces each say how often they are repeated."""
    row = column = rows = columns = size = 0
    down = across = 1

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, rows, columns, down, across

        def times(name: str) -> int:
            text = attributes.get(name, "")
            return int(text[:18]) if text.isdecimal() else 1

        if tag == "table:table":
            row = 0  # the others go on, because all worksheets are loaded together
        elif tag == "table:table-row":
            down = times("table:number-rows-repeated")
            row, column = row + down, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            across = times("table:number-columns-repeated")
            column += across
            if any(name.startswith("office:") for name in attributes):
                rows, columns = max(rows, row), max(columns, column)
                add(len(attributes.get("office:string-value", "")))
        elif tag == "text:s":
            add(times("text:c"))

    def add(length: int) -> None:
        nonlocal size
        size += length * down * across

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.CharacterDataHandler = lambda text: add(len(text))
    parser.Parse(xml, True)
    _check_reach(rows, columns, limits)
    _check_text(size, limits)


def _check_xls(content: bytes, limits: Limits) -> None:
    """An estimate: the longest text in the file, in as many cells as the commonest one fills."""
    uses = Counter(_XLS_TEXT_USE.findall(content))
    longest = max((len(text[0]) for text in _XLS_LONG_TEXT.finditer(content)), default=0)
    if longest > _XLS_RECORD_BYTES:  # the text goes on in further records
        longest = _XLS_LONGEST_TEXT
    _check_text(max(uses.values(), default=0) * longest, limits)


def _check_reach(rows: int, columns: int, limits: Limits) -> None:
    if rows * columns > limits.cells:
        raise DataError(
            f"A worksheet reaches column {columns:,} and row {rows:,}, which is more than "
            f"the limit of {limits.cells:,} cells. Delete whatever lies outside the table."
        )


def _check_text(size: int, limits: Limits) -> None:
    if size > limits.text_bytes:
        raise DataError(
            f"The workbook’s cells hold more than the limit of {limits.text_bytes / MB:,g} MB of "
            "text. Delete the columns of long text, or save the ones that you need as CSV."
        )
