"""Finds the hand-ins in files, folders, zips and a form's table. Nothing is unpacked to disk."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from pathlib import Path, PurePosixPath

from logisim.data.tables.delimited import decode
from logisim.data.tables.limits import MB, PAGE_LIMITS
from logisim.data.tables.workbook import BROKEN_WORKBOOK, BROKEN_ZIP, open_workbook
from logisim.errors import DataError
from logisim.ui.homework.hand_in import HandIn, read_hand_ins

MAX_FILE_BYTES = 10 * MB
MAX_UNPACKED_BYTES = 200 * MB  # of all the entries of one zip
MAX_ENTRIES = 20_000
WORKBOOKS = (".xlsx", ".xls", ".ods")
_NOT_TEXT = (".pdf", ".doc", ".docx", ".odt", ".pages", ".rtf", ".zip", ".png", ".jpg", ".jpeg")
_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")
_LINE_BREAKS = {"br", "p", "div", "li", "tr", "pre", "h1", "h2", "h3", "h4"}


def collect(paths: Iterable[Path]) -> Iterator[HandIn]:
    """Whatever cannot be read is there too, with its `problem`."""
    for path in paths:
        if path.is_dir():
            inside = (each for each in sorted(path.rglob("*")) if each.is_file())
            yield from collect(p for p in inside if not _is_system_file(p.relative_to(path).parts))
        elif path.suffix.lower() == ".zip":
            yield from _in_zip(path)
        else:
            with path.open("rb") as file:
                yield from _in_file(str(path), file.read(MAX_FILE_BYTES + 1))


def table_rows(name: str, content: bytes) -> list[list[str]]:
    """Of a workbook or a CSV file, with each cell's own line breaks. Raises `DataError`."""
    try:
        if name.lower().endswith(WORKBOOKS):
            book = open_workbook(content, PAGE_LIMITS)
            sheet = book.get_sheet_by_index(0, load_merged_cells=False)
            return [[_cell_text(cell) for cell in row] for row in sheet.to_python()]
        text = decode(content).removeprefix("\ufeff")
        readings = (csv.reader(io.StringIO(text, newline=None), delimiter=d) for d in ",;\t")
        return max(map(list, readings), key=_neatness)
    except (csv.Error, *BROKEN_WORKBOOK) as error:
        raise DataError(f"It cannot be read as a table: {error}") from None


def _neatness(rows: list[list[str]]) -> tuple[bool, int]:
    """The right separator leaves no quotes in the cells' first places, and splits the most rows."""
    is_quoted = any(cell.rstrip().endswith('"') for row in rows for cell in row)
    return not is_quoted, sum(len(row) > 1 for row in rows)


def _cell_text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _is_system_file(parts: Iterable[str]) -> bool:
    return any(
        part in _SYSTEM_FILES or (part.startswith(".") and part.strip(".")) for part in parts
    )


def _in_zip(path: Path) -> Iterator[HandIn]:
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile, NotImplementedError:
        yield HandIn(str(path), problem="the zip is damaged")
        return
    with archive:
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
        sizes = (entry.file_size for entry in entries if _is_worth_reading(entry))
        if len(entries) > MAX_ENTRIES or sum(sizes) > MAX_UNPACKED_BYTES:
            most = f"{MAX_ENTRIES:,} files or {MAX_UNPACKED_BYTES // MB} MB of text"
            raise DataError(f"{path} holds more than the limit of {most}.")
        for entry in entries:
            if not entry.is_dir() and not _is_system_file(PurePosixPath(entry.filename).parts):
                yield from _in_entry(archive, entry)


def _is_worth_reading(entry: zipfile.ZipInfo) -> bool:
    return entry.file_size <= MAX_FILE_BYTES and not entry.filename.lower().endswith(_NOT_TEXT)


def _in_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> list[HandIn]:
    # Python unpacks the other methods without a limit, whatever size the entry claims.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return [HandIn(entry.filename, problem="it is packed in an unusual way; unzip it first")]
    if not _is_worth_reading(entry):
        return [HandIn(entry.filename, problem=_why_not_read(entry.filename, entry.file_size))]
    try:
        with archive.open(entry) as file:
            return _in_file(entry.filename, file.read(MAX_FILE_BYTES + 1))
    except BROKEN_ZIP:
        return [HandIn(entry.filename, problem="it is damaged, or needs a password")]


def _why_not_read(name: str, size: int) -> str:
    if name.lower().endswith(_NOT_TEXT):
        return "it is not plain text; paste its lines into a .txt file"
    return f"it is over the limit of {MAX_FILE_BYTES // MB} MB" if size > MAX_FILE_BYTES else ""


def _in_file(name: str, content: bytes) -> list[HandIn]:
    if problem := _why_not_read(name, len(content)):
        return [HandIn(name, problem=problem)]
    try:
        if name.lower().endswith((".csv", ".tsv", *WORKBOOKS)) and (
            found := _in_form(name, table_rows(name, content))
        ):
            return found
        return _in_text(name, decode(content) if content else "")
    except DataError as refusal:
        return [HandIn(name, problem=str(refusal))]


def _in_form(name: str, rows: list[list[str]]) -> list[HandIn]:
    """Empty unless some cell holds a whole hand-in. Every later row then counts as one."""
    found: list[HandIn] = []
    columns = {at for row in rows for at, cell in enumerate(row) if _is_whole(cell)}
    if not columns:
        return []
    header = next((at for at, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    for number, row in enumerate(rows, start=1):
        cells = [row[at] for at in sorted(columns) if at < len(row)]
        if any(map(_is_whole, cells)) or (number > header + 1 and any(map(str.strip, row))):
            found += _in_text(f"{name}, row {number}", "\n\n".join(cells))
    return found


def _is_whole(cell: str) -> bool:
    return any(each.student and each.answers for each in _in_text("", cell))


def _in_text(source: str, text: str) -> list[HandIn]:
    if source.lower().endswith((".html", ".htm")) or text.lstrip().startswith("<"):
        page = _PageText()
        page.feed(text)
        page.close()
        text = "".join(page.parts)
    nothing = "it has no “homework:” or “student:” line" if text.strip() else "it is empty"
    return read_hand_ins(text, source) or [HandIn(source, problem=nothing)]


class _PageText(HTMLParser):
    """Canvas and Moodle hand over what was pasted into a box as HTML."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _LINE_BREAKS and self.parts[-1:] != ["\n"]:
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        self.parts.append(data)
