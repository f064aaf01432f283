"""Find the table among the rows of a file: below its titles, above its totals and footnotes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from logisim.data.tables.labels import DASHES, MISSING, Cell, key, quoted, tidy
from logisim.data.tables.limits import Limits
from logisim.data.tables.numerals import is_number
from logisim.errors import DataError

HEAD_ROWS = 100  # the layout is judged from these
FOOT_ROWS = 10
TOTALS = {"total", "totals", "grand total", "sum", "mean", "average"}


class Row(NamedTuple):
    line: int
    cells: Sequence[Cell]

    @property
    def filled(self) -> dict[int, Cell]:
        return {place: cell for place, cell in enumerate(self.cells) if _is_filled(cell)}


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectangle of cells that are not yet interpreted."""

    header: Sequence[Cell]
    columns: Sequence[Sequence[Cell]]
    lines: Sequence[int]  # of each row, in the file
    notes: Sequence[str]
    separator: str  # empty for a workbook


class Top(NamedTuple):
    header: Row
    body: list[Row]  # the first rows of data
    notes: list[str]


def make_grid(rows: Iterable[Row], limits: Limits, separator: str = "") -> Grid:
    rest = without_blanks(rows)
    top = find_top(list(islice(rest, HEAD_ROWS)), limits)
    width = max(len(top.header.cells), len(top.body[0].cells))
    most = min(limits.rows, limits.cells // width)
    body = [*top.body, *islice(rest, most + FOOT_ROWS)]
    footer = find_footer(body[-FOOT_ROWS:], top)
    del body[len(body) - len(footer) :]
    limits.check_shape(len(body), len(top.header.cells))
    fitted = [_fitted(row, top.header) for row in body]
    # `zip(*fitted)` would stop all other threads meanwhile.
    columns = [[cells[place] for cells in fitted] for place in range(len(top.header.cells))]
    lines = [row.line for row in body]
    return Grid(top.header.cells, columns, lines, [*top.notes, *footer], separator)


def without_blanks(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(_is_filled, row.cells)))


def find_top(head: list[Row], limits: Limits) -> Top:
    if not head:
        raise DataError("The file is empty.")
    limits.check_shape(0, max(len(row.cells) for row in head))
    place = _header_place(head)
    header, *body = head[place:]
    if not body:
        raise DataError(f"There are no rows of data below the column names on line {header.line}.")
    if _is_data(header, body[0]):
        raise DataError(
            f"Line {header.line} holds data where column names should be. "
            "Add a first row that names the columns."
        )
    notes = []
    if place:
        notes.append(
            f"Column names were taken from line {header.line}; what is above it was skipped, "
            f"from {quoted(next(iter(head[0].filled.values())))} on."
        )
    if len(body) > 2 and _is_units(body[0], body[1:]):
        notes.append(f"Line {body.pop(0).line} was skipped as a row of units.")
    return Top(header, body, notes)


def find_footer(last: Sequence[Row], top: Top) -> list[str]:
    """A note for each of the last rows that is a total or a footnote."""
    notes: list[str] = []
    for above, row in zip(last[-2::-1], last[::-1], strict=False):
        (place, first), *others = row.filled.items()
        earlier = {key(other.filled.get(place, "")) for other in top.body if other.line < row.line}
        if is_number(first) or key(first) in earlier | MISSING:
            break
        if key(first).removesuffix(":") in TOTALS:
            notes.insert(0, f"Line {row.line}, {quoted(first)}, was skipped as a summary row.")
        elif (
            not others
            and not place
            and (len(row.cells) == 1 or len(above.filled) == 1 or row.line > above.line + 1)
        ):
            notes.insert(0, f"Line {row.line}, {quoted(first)}, was skipped as a footnote.")
        else:
            break
    return notes


def _is_filled(cell: Cell) -> bool:
    return isinstance(cell, float) or bool(cell.strip())


def _header_place(head: list[Row]) -> int:
    """The first row of words over all the columns in use; failing that, over most of them."""
    lower = head[len(head) // 2 :]
    uses = Counter(chain.from_iterable(row.filled for row in lower))
    used = {place for place, count in uses.items() if 2 * count >= len(lower)} or set(uses)
    wide = [
        place
        for place, row in enumerate(head)
        if len(row.filled) > 1 and 2 * len(used & row.filled.keys()) > len(used)
    ]
    for place in wide[:5]:
        filled = head[place].filled
        words = not any(is_number(cell) or key(cell) in MISSING for cell in filled.values())
        # R and pandas leave the column of row numbers without a name.
        if words and used - {0} <= filled.keys() and place + 1 < len(head):
            return place
    if not wide:
        raise DataError(
            f"Only one column was found, starting on line {head[0].line}. A fit needs an outcome "
            "and a predictor, separated by commas, semicolons or tabs."
        )
    return wide[0]


def _is_data(row: Row, below: Row) -> bool:
    """Whether it has numbers just where the next row does. Years can be column names."""
    numbers = {place: tidy(cell) for place, cell in row.filled.items() if is_number(cell)}
    if (
        len(numbers) < len(row.filled)
        and len(numbers) != 1
        and all(len(text) == 4 and text.startswith(("19", "20")) for text in numbers.values())
    ):
        return False
    return numbers.keys() >= {place for place, cell in below.filled.items() if is_number(cell)}


def _is_units(row: Row, below: list[Row]) -> bool:
    """Words or dashes above columns of numbers, and no label above any other column."""
    for place, cell in row.filled.items():
        if key(cell) in DASHES:
            continue
        under = [other.cells[place] for other in below[:10] if place < len(other.cells)]
        present = [other for other in under if key(other) not in MISSING]
        if key(cell) in MISSING or is_number(cell) or not all(map(is_number, present)):
            return False
    return True


def _fitted(row: Row, header: Row) -> Sequence[Cell]:
    """Cut or padded to the header's width, where that cannot move a cell to another column."""
    cells, width = row.cells, len(header.cells)
    if len(cells) == width:
        return cells
    if len(cells) <= max(header.filled) or max(row.filled) >= width:
        advice = (
            "Put quotes round any cell that holds the separator, and name every column."
            if len(cells) > width
            else "Give it a cell for every column, even an empty one."
        )
        raise DataError(
            f"Line {row.line} has {len(cells)} cell{'s' * (len(cells) != 1)}, but the header on "
            f"line {header.line} has {width}. {advice}"
        )
    return [*cells[:width], *[""] * (width - len(cells))]
