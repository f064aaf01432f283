"""Gather a file's rows into columns, from below its header to above its footnotes."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from logisim.data.tables.cells import BLOCK_ROWS, Cells, PackedCells, Row, is_filled, pack
from logisim.data.tables.header import HEAD_ROWS, Top, find_top
from logisim.data.tables.labels import MISSING, Cell, key, quoted
from logisim.data.tables.limits import Limits
from logisim.data.tables.numerals import is_number
from logisim.data.tables.question import Question, Remedy, Setting
from logisim.stats.interruption import checkpoint

FOOT_ROWS = 10


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectangle of cells that are not yet interpreted."""

    names: Sequence[Cell]
    header: int  # the line of the names, or `NO_HEADER`
    columns: Sequence[Cells]
    lines: Sequence[int]  # of each row, in the file
    notes: tuple[str, ...]
    separator: str  # empty for a workbook
    worksheet: str | None = None
    worksheets: tuple[str, ...] = ()

    def row(self, at: int) -> Row:
        return Row(self.lines[at], [cells.between(at, at + 1)[0] for cells in self.columns])

    def first(self, rows: int) -> Grid:
        columns = [cells.first(rows) for cells in self.columns]
        return replace(self, columns=columns, lines=self.lines[:rows])


def make_grid(rows: Iterable[Row], header: int | None, limits: Limits, separator: str = "") -> Grid:
    rest = without_blanks(rows)
    top = find_top(head_of(rest, limits), header, separator)
    rest = chain(top.body, rest)
    blocks: list[list[bytes]] = [[] for _ in top.names]
    lines = array("I")

    def keep(block: list[Row]) -> None:
        limits.check_shape(len(lines) + len(block) - FOOT_ROWS, len(top.names))
        checkpoint()
        fitted = [_fitted(row, top) for row in block]
        for place, packed in enumerate(blocks):
            packed.append(pack([cells[place] for cells in fitted]))
        lines.extend(row.line for row in block)

    # The last rows wait, because they may be footnotes.
    waiting = list(islice(rest, BLOCK_ROWS + FOOT_ROWS))
    while len(waiting) == BLOCK_ROWS + FOOT_ROWS:
        keep(waiting[:BLOCK_ROWS])
        waiting = [*waiting[BLOCK_ROWS:], *islice(rest, BLOCK_ROWS)]
    footnotes = find_footnotes(waiting[-FOOT_ROWS:], top)
    del waiting[len(waiting) - len(footnotes) :]
    for start in range(0, len(waiting), BLOCK_ROWS):
        keep(waiting[start : start + BLOCK_ROWS])
    columns = [PackedCells(packed, len(lines)) for packed in blocks]
    return Grid(top.names, top.line, columns, lines, (*top.notes, *footnotes), separator)


def without_blanks(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(is_filled, row.cells)))


def head_of(rows: Iterator[Row], limits: Limits) -> list[Row]:
    head = []
    for row in islice(rows, HEAD_ROWS):
        limits.check_shape(0, len(row.cells))
        head.append(row)
    return head


def find_footnotes(last: Sequence[Row], top: Top) -> list[str]:
    """A note for each of the last rows that is text, and not a row of the table."""
    notes: list[str] = []
    for above, row in zip(last[-2::-1], last[::-1], strict=False):
        (place, first), *others = row.filled.items()
        earlier = {key(other.filled.get(place, "")) for other in top.body if other.line < row.line}
        if place or is_number(first) or key(first) in earlier | MISSING:
            break
        is_apart = len(above.filled) == 1 or row.line > above.line + 1
        is_misshapen = len(row.cells) != len(top.names)
        if not ((is_apart and is_misshapen) if others else (is_apart or is_misshapen)):
            break
        notes.insert(0, f"Line {row.line}, {quoted(first)}, was skipped as a footnote.")
    return notes


def _fitted(row: Row, top: Top) -> Sequence[Cell]:
    """Cut or padded to the header's width, where that cannot move a cell to another column."""
    cells, width = row.cells, len(top.names)
    if len(cells) == width:
        return cells
    if len(cells) <= max(Row(top.line, top.names).filled) or max(row.filled) >= width:
        advice = (
            "Put quotes round any cell that holds the separator, and name every column."
            if len(cells) > width
            else "Give it a cell for every column, even an empty one."
        )
        model = f"the header on line {top.line}" if top.line else f"line {top.body[0].line}"
        lines = tuple(str(other.line) for other in top.body[:3] if other.line <= row.line)
        elsewhere = Remedy("If the column names are on another line", Setting.HEADER, (), lines)
        raise Question(
            f"Line {row.line} has {len(cells)} {'cell' if len(cells) == 1 else 'cells'}, "
            f"but {model} has {width}. {advice}",
            *([elsewhere] if row in top.body[:2] else []),
        )
    return [*cells[:width], *[""] * (width - len(cells))]
