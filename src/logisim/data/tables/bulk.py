"""Arrow reads a large file many times faster than `csv`, provided that each line is one row."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute, csv

from logisim.data.tables.cells import Cells, Row
from logisim.data.tables.grid import FOOT_ROWS, Grid, find_footnotes
from logisim.data.tables.header import Top
from logisim.data.tables.labels import USUAL_MISSING, Cell
from logisim.data.tables.numerals import Mark
from logisim.stats.logistic import Floats

_MISSING = f"^({'|'.join(map(re.escape, USUAL_MISSING))})$"
_LINE_END = re.compile(rb"\r\n?|\n")


class ArrowCells(Cells):
    def __init__(self, held: Any, rows: int) -> None:
        """`held` is an array of strings, or one that `_compressed` made smaller."""
        self._held, self._rows = held, rows

    @property
    def _texts(self) -> Any:
        is_compressed = isinstance(self._held, bytes)
        texts = pa.ipc.open_stream(self._held).read_all()[0] if is_compressed else self._held
        return texts[: self._rows]

    def __len__(self) -> int:
        return self._rows

    def between(self, start: int, stop: int) -> list[Cell]:
        texts: list[Cell] = self._texts[start:stop].to_pylist()
        return texts

    def first(self, rows: int) -> Cells:
        return ArrowCells(self._held, rows)

    def with_marks(self, most: int) -> list[str]:
        marked: list[str] = []
        for chunk in self._texts.chunks:
            found = chunk.filter(compute.match_substring_regex(chunk, r"[.,].|.[.,]"))
            marked += found[: most - len(marked)].to_pylist()
            if len(marked) == most:
                break
        return marked

    def plain_numbers(self, mark: Mark) -> Floats | None:
        texts = self._texts
        if mark == ",":
            if _holds(texts, r"\d\.|\.\d"):
                return None
            texts = compute.replace_substring(texts, ",", ".")
        with suppress(pa.ArrowInvalid):
            return _as_floats(texts)
        with suppress(pa.ArrowInvalid):
            trimmed = compute.ascii_trim_whitespace(texts)
            return _as_floats(compute.replace_substring_regex(trimmed, _MISSING, "nan"))
        return None


def read_regular(text: str, separator: str, top: Top, compress: bool) -> Grid | None:
    """None unless each line is one full row. `csv` reads the other files, and counts lines."""
    content, first_line, width = text.encode(), top.body[0].line, len(top.names)
    start, end = 0, len(content)
    for _, line_end in zip(range(first_line - 1), _LINE_END.finditer(content), strict=False):
        start = line_end.end()
    while content[end - 1] in b"\r\n":
        end -= 1
    names = [str(place) for place in range(width)]
    try:
        table = csv.read_csv(
            pa.BufferReader(pa.py_buffer(content)[start:end]),
            csv.ReadOptions(column_names=names),
            csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    if _has_blank_rows(table) or (content.find(b'"', start) >= 0 and not _quotes_are_plain(table)):
        return None

    pa.default_memory_pool().release_unused()  # or the parser's buffers stay with the process
    last = [
        Row(first_line + row, [column[row].as_py() for column in table.columns])
        for row in range(len(table))[-FOOT_ROWS:]
    ]
    footnotes = find_footnotes(last, top)
    rows = len(table) - len(footnotes)
    columns = [ArrowCells(_compressed(each) if compress else each, rows) for each in table.columns]
    lines = range(first_line, first_line + rows)
    return Grid(top.names, top.line, columns, lines, (*top.notes, *footnotes), separator)


def _compressed(texts: Any) -> bytes:
    """Arrow spends four bytes on each cell besides its text, which may be one digit."""
    table, sink = pa.table([texts], names=[""]), pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())


def _quotes_are_plain(table: Any) -> bool:
    """No quote swallowed a line end, and none follows a space, where Arrow would keep it."""
    return not any(_holds(column, r'[\r\n]|^ +"') for column in table.columns)


def _holds(texts: Any, pattern: str) -> bool:
    return bool(compute.any(compute.match_substring_regex(texts, pattern)).as_py())


def _has_blank_rows(table: Any) -> bool:
    for name in table.column_names:
        table = table.filter(compute.match_substring_regex(table[name], r"^[\s\pZ]*$"))
    return bool(len(table))


def _as_floats(texts: Any) -> Floats:
    # Arrow's own `to_numpy` imports pandas, which takes longer than the whole reading.
    return np.concatenate([np.from_dlpack(chunk) for chunk in texts.cast(pa.float64()).chunks])
