"""Find the column names, and the first row of data, among a file's first rows.

Each row is compared with the columns below it. Data are numbers above numbers, and labels that
come again further down. Names, titles and a survey's questions are neither.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from logisim.data.tables.cells import Row
from logisim.data.tables.labels import MISSING, Cell, key, on_lines, quoted, tidy
from logisim.data.tables.numerals import is_number
from logisim.data.tables.question import Question, Remedy, Setting
from logisim.data.tables.reading import NO_HEADER
from logisim.errors import DataError

HEAD_ROWS = 200  # the layout is judged from these
MAX_SUBHEADINGS = 3
_YEAR = re.compile(r"(19|20)\d\d")
_MISTYPED_NUMBER = re.compile(r"[<>≤≥~=\s+-]*\d(?!.*[^\W\d]{3})")
_RULE = re.compile(r":?[-=–—_+]+:?")
_SURVEY_MARK = re.compile(r'\{"?importid|(open-ended )?response$')  # Qualtrics, SurveyMonkey


class Top(NamedTuple):
    names: Sequence[Cell]
    line: int  # of the names, or `NO_HEADER`
    body: list[Row]  # the first rows of data
    notes: list[str]


class _Columns:
    """What each column holds, going by the lower half of the rows of the usual width."""

    def __init__(self, head: list[Row]) -> None:
        wide = [row for row in head if len(row.filled) > 1] or head
        self.width = Counter(len(row.cells) for row in reversed(wide)).most_common(1)[0][0]
        table = [row for row in wide if len(row.cells) == self.width]
        lower = [row.filled for row in table[len(table) // 2 :]]
        uses = Counter(chain.from_iterable(lower))
        self.used = {place for place, count in uses.items() if 2 * count >= len(lower)} or set(uses)
        self.numbers: set[int] = set()
        self._thousands: set[int] = set()  # where 2019 is more likely a value than a name
        self._labels: dict[int, Counter[str]] = {}
        for place in uses:
            below = [row[place] for row in lower if place in row and key(row[place]) not in MISSING]
            if 2 * sum(map(is_number, below)) > len(below):
                self.numbers.add(place)
                if any(len(tidy(cell).partition(".")[0]) >= 4 for cell in below):
                    self._thousands.add(place)
            elif below:
                cells = (row.cells[place] for row in head if place < len(row.cells))
                self._labels[place] = Counter(map(key, cells))

    def spans(self, row: Row) -> bool:
        filled = row.filled
        return len(filled) > 1 and 2 * len(self.used & filled.keys()) >= len(self.used)

    def votes(self, row: Row) -> list[int]:
        """One for each cell: above zero if it looks like data, below if it looks like a name."""
        return [self._vote(place, cell) for place, cell in row.filled.items()]

    def is_data(self, row: Row) -> bool:
        votes = self.votes(row)
        return sum(votes) > 0 or (sum(votes) == 0 and (2 in votes or not any(votes)))

    def _vote(self, place: int, cell: Cell) -> int:
        """A number's column counts double, because a name is often one of its column's labels."""
        text = key(cell)
        if text in MISSING:
            return 0
        if place in self.numbers:
            if is_number(cell):
                return -1 if _YEAR.fullmatch(text) and place not in self._thousands else 2
            return 0 if _MISTYPED_NUMBER.match(text) else -2
        return 1 if self._labels.get(place, Counter())[text] > 1 else -1


def find_top(head: list[Row], line: int | None, separator: str) -> Top:
    """`line` is where the user says that the names are."""
    if not head:
        raise DataError("The file is empty.")
    columns = _Columns(head)
    if not any(map(columns.spans, head)):
        raise DataError(
            f"Only one column was found, starting on line {head[0].line}. A fit needs an outcome "
            "and a predictor, separated by commas, semicolons, tabs or spaces."
        )
    if line is None:
        header = _likely_header(head, columns, separator)
    else:
        header = next((row for row in head if row.line == line), None)
        if header is None and line != NO_HEADER:
            raise Question(
                f"Line {line} is empty, or too far down to hold the column names.",
                Remedy("To name another line", Setting.HEADER),
            )
    if header is None:
        return _without_header(head, columns)

    place = head.index(header)
    notes = []
    if place:
        notes.append(f"Column names were taken from line {header.line}; {_above_skipped(head)}")
    body = head[place + 1 :]
    if not body:
        raise DataError(f"There are no rows of data below the column names on line {header.line}.")
    candidates = body[: min(MAX_SUBHEADINGS, len(body) - 2)] if len(body) > 2 else []
    if skipped := [row.line for row in _subheadings(candidates, columns)]:
        notes.append(f"Units or questions below the names were skipped ({on_lines(skipped)}).")
        del body[: len(skipped)]
    names = ["", *header.cells] if _has_row_names(header, body, separator) else header.cells
    return Top(names, header.line, body, notes)


def _without_header(head: list[Row], columns: _Columns) -> Top:
    start = next((at for at, row in enumerate(head) if not _is_title(row, columns)), 0)
    note = f"Line {head[start].line} holds data, so the columns are called V1, V2, …"
    names = [f"V{place + 1}" for place in range(len(head[start].cells))]
    notes = [f"{note}; {_above_skipped(head)}" if start else note]
    return Top(names, NO_HEADER, head[start:], notes)


def _above_skipped(head: list[Row]) -> str:
    return f"what is above it was skipped, from {quoted(next(iter(head[0].filled.values())))} on."


def _is_title(row: Row, columns: _Columns) -> bool:
    is_table_row = len(row.cells) == columns.width and columns.spans(row)
    return not is_table_row and not (columns.is_data(row) and any(columns.votes(row)))


def _likely_header(head: list[Row], columns: _Columns, separator: str) -> Row | None:
    def is_full_data(row: Row) -> bool:
        return columns.is_data(row) and columns.spans(row) and len(row.cells) >= columns.width

    numbered = [tidy(cell) for cell in head[0].filled.values()]
    if len(numbered) > 2 and numbered == list(map(str, range(len(numbered)))):
        return head[0]  # pandas numbers the columns that have no names
    pairs = enumerate(pairwise(head))
    start = next((at for at, pair in pairs if all(map(is_full_data, pair))), len(head) - 1)
    above = head[: start if len(head) > 1 else 1]
    candidates = [row for row in above if columns.spans(row) and not columns.is_data(row)]
    if not candidates:
        return None

    def merit(row: Row) -> tuple[bool, ...]:
        below = head[head.index(row) : start + 1]
        texts = [key(cell) for cell in row.filled.values()]
        return (
            not any(map(_SURVEY_MARK.match, texts)) and not all(map(_RULE.fullmatch, texts)),
            abs(len(row.cells) - columns.width) <= 1,
            all(columns.spans(other) or _is_subheading(other, columns) for other in below),
            below[-1].line - row.line < len(below),  # no empty line parts it from the data
            not (texts[0].startswith("# ") or texts[-1].endswith(":")),
            # R and pandas leave the column of row numbers without a name.
            len(row.filled) >= len(columns.used - {0}) and not _has_gap(row, columns),
        )

    if separator == " ":
        # Any line of prose with the right number of words would pass for names.
        candidates = [row for row in reversed(candidates) if not _is_bracketed(row)] or candidates
    return max(candidates, key=merit)


def _has_gap(row: Row, columns: _Columns) -> bool:
    return bool({at for at in columns.used - {0} if at < len(row.cells)} - row.filled.keys())


def _is_bracketed(row: Row) -> bool:
    return all(tidy(cell).startswith(("(", "[", "-")) for cell in row.filled.values())


def _subheadings(rows: list[Row], columns: _Columns) -> list[Row]:
    for place, row in enumerate(rows):
        if any(key(cell).startswith('{"importid') for cell in row.cells):
            return rows[: place + 1]  # Qualtrics ends its header with such a row
    return list(takewhile(lambda row: _is_subheading(row, columns), rows))


def _is_subheading(row: Row, columns: _Columns) -> bool:
    """Units, a survey's questions or a ruled line. One cell that looks like data rules it out."""
    texts, votes = [key(cell) for cell in row.filled.values()], columns.votes(row)
    if all(map(_RULE.fullmatch, texts)):
        return True
    if sum(vote > 0 for vote in votes) > (1 if votes.count(-2) > 2 else 0):
        return False
    return -2 in votes or any(
        _SURVEY_MARK.match(text) or (text.endswith("?") and " " in text) for text in texts
    )


def _has_row_names(header: Row, body: list[Row], separator: str) -> bool:
    """R's `write.table` starts each row with a different name, and gives that column none."""
    width = len(header.cells) + 1
    full = [row for row in body if len(row.cells) == width]
    firsts = {row.cells[0] for row in full}
    # In a few rows, decimal commas between commas can look the same.
    may_be_decimals = separator == "," and len(body) < 12 and all(map(is_number, firsts))
    return (
        len(full) >= 0.9 * len(body)
        and len(firsts) == len(full)
        and any(width - 1 in row.filled for row in full)
        and all(tidy(first).isdecimal() or not is_number(first) for first in firsts)
        and not may_be_decimals
    )
