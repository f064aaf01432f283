"""Decide what a column holds: numbers, categories, or a mistake that someone has to mend."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from logisim.data.tables import numerals
from logisim.data.tables.column import GLANCE, Column, Context, MistakeError, Parsed
from logisim.data.tables.labels import (
    DASHES,
    MISSING,
    USUAL_MISSING,
    Cell,
    key,
    natural_order,
    quoted,
    tidy,
)
from logisim.data.tables.number_column import read_numbers
from logisim.data.tables.numerals import Mark
from logisim.stats.logistic import Floats

_NO_NUMBER = MISSING | {"none"}  # among categories, “none” is one of them
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}\b|\d\d?:\d\d|\d\d?[ -][a-z]{3,9}[ -]\d{2,4}$")


def read_column(name: str, cells: Sequence[Cell], context: Context) -> Column:
    def column(
        values: Floats, labels: tuple[str, ...] | None = None, notes: Sequence[str] = ()
    ) -> Column:
        said = tuple(f"In {quoted(name)}, {note}" for note in notes)
        return Column(name, values, labels, None, said, context.most_levels)

    if (plain := _plain_numbers(cells, context)) is not None:
        return column(plain)
    cells = list(cells)
    counts = Counter(cells)
    keys = {cell: key(cell) for cell in counts}
    unusable = np.full(len(cells), np.nan)
    if MISSING.issuperset(keys.values()):
        problem = f"The column {quoted(name)} has no values."
        return Column(name, unusable, (), problem, is_empty=True)
    numbers = [cell for cell in counts if numerals.is_number(cell)]
    present = [cell for cell in counts if keys[cell] not in _NO_NUMBER]
    # One typo must not turn numbers into categories, nor one number categories into numbers.
    is_number = bool(numbers) and (
        2 * len(numbers) > len(present)
        or 2 * sum(counts[cell] for cell in numbers) >= sum(counts[cell] for cell in present)
    )

    def where(cell: Cell) -> str:
        return f"{quoted(cell)} on line {context.lines[cells.index(cell)]}"

    try:
        if is_number:
            labels, (found, notes) = None, read_numbers(present, context, where)
        else:
            labels, found, notes = _categories(counts, keys, context, where)
    except MistakeError as mistake:
        problem = f"The column {quoted(name)} {mistake}"
        return Column(name, unusable, None if is_number else (), problem)
    return column(np.array([found.get(cell, math.nan) for cell in cells]), labels, notes)


def _plain_numbers(cells: Sequence[Cell], context: Context) -> Floats | None:
    """The quick way, for a column with nothing in it to think about."""
    mark: Mark | None = "."
    if context.separator != "," and (marked := _with_marks(cells)):
        mark = numerals.evident_mark(marked)
    if mark is None:
        return None  # 1.234 may be a thousand and more
    values = cells.plain_numbers(mark) if isinstance(cells, Parsed) else _floats(cells, mark)
    if values is None or np.isinf(values).any() or np.isnan(values).all():
        return None
    return values


def _with_marks(cells: Sequence[Cell]) -> list[str]:
    if isinstance(cells, Parsed):
        return cells.with_marks(GLANCE)
    texts = (cell for cell in cells if isinstance(cell, str) and ("." in cell or "," in cell))
    return list(islice((text for text in texts if text != "."), GLANCE))


def _floats(cells: Sequence[Cell], mark: Mark) -> Floats | None:
    def number(text: str) -> float:
        if text in USUAL_MISSING:
            return math.nan
        if "_" in text or other_mark in text:  # Python reads 1_2 as 12
            raise ValueError(text)
        return float(text.replace(",", "."))

    other_mark = "," if mark == "." else "."
    try:
        return np.array([cell if isinstance(cell, float) else number(cell) for cell in cells])
    except ValueError:
        return None


def _categories(
    counts: Counter[Cell], keys: dict[Cell, str], context: Context, where: Callable[[Cell], str]
) -> tuple[tuple[str, ...], dict[Cell, float], list[str]]:
    missing = MISSING - DASHES if "+" in keys.values() else MISSING
    spellings: dict[str, list[Cell]] = {}
    for cell, _ in counts.most_common():
        if keys[cell] not in missing:
            spellings.setdefault(keys[cell], []).append(cell)
    example = next(cell for cell in counts if keys[cell] in spellings)
    if len(spellings) > 2 and all(map(_DATE.match, spellings)):
        raise MistakeError(
            f"holds dates or times, such as {where(example)}. "
            "Turn them into numbers, such as days since the first."
        )
    if len(spellings) > context.most_levels:
        raise MistakeError(
            f"holds {len(spellings):,} different labels, such as {where(example)}. "
            f"The limit is {context.most_levels:,} categories."
        )
    groups = sorted(spellings.values(), key=lambda group: natural_order(tidy(group[0])))
    notes = [
        f"{quoted(cell)} was read as {quoted(usual)}."
        for usual, *others in groups
        for cell in others
        if tidy(cell) != tidy(usual)
    ]
    found = {cell: float(place) for place, group in enumerate(groups) for cell in group}
    return tuple(tidy(group[0]) for group in groups), found, notes[:3]
