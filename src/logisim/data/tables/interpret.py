"""Decide what a column holds: numbers, categories, or a mistake that someone has to mend."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from logisim.data.tables import numerals
from logisim.data.tables.category_column import read_categories
from logisim.data.tables.cells import Cells
from logisim.data.tables.column import GLANCE, Context, Variable
from logisim.data.tables.labels import DASHES, MISSING, Cell, key, quoted, tidy
from logisim.data.tables.missing_codes import doubtful_label, doubtful_numbers
from logisim.data.tables.number_column import read_numbers
from logisim.data.tables.numerals import Mark
from logisim.stats.logistic import Floats

MAX_CLASSES = 12
_TOP_CLASS = re.compile(r"(\d+) ?(?:\+|plus|(?:or|and) (?:more|over|above))|(?:>=?|≥) ?(\d+)")


def read_variable(cells: Cells, context: Context) -> Variable:
    plain = _plain_numbers(cells, context)
    found = _from_cells(cells.tolist(), context) if plain is None else Variable(context, plain)
    if found.is_number:
        if codes := [code for code in map(numerals.value, context.missing) if code is not None]:
            values = np.where(np.isin(found.values, codes), np.nan, found.values)
            found = replace(found, values=values)
        if context.as_category and not found.mistake:
            found = _numbers_as_categories(found)
        elif context.guess_missing:
            found = replace(found, doubt=doubtful_numbers(found))
    return replace(found, notes=tuple(f"In {quoted(context.name)}, {n}" for n in found.notes))


def _plain_numbers(cells: Cells, context: Context) -> Floats | None:
    """The quick way, for a column of bare numbers and gaps."""
    mark: Mark | None = "."
    if context.separator != "," and (marked := cells.with_marks(GLANCE)):
        mark = numerals.evident_mark(marked)
    if mark is None:
        return None  # 1.234 could also mean 1234
    values = cells.plain_numbers(mark)
    if values is None or np.isinf(values).any():
        return None
    gaps = np.isnan(values)
    return None if gaps.all() or (gaps.any() and not context.guess_missing) else values


def _from_cells(cells: list[Cell], context: Context) -> Variable:
    counts = Counter(cells)
    keys = {cell: key(cell) for cell in counts}
    named = {key(code) for code in context.missing}
    usual = MISSING - DASHES if "+" in keys.values() else MISSING
    present = [
        cell
        for cell in counts
        if tidy(cell)
        and keys[cell] not in named
        and not (context.guess_missing and keys[cell] in usual)
    ]
    if not present:
        return Variable(context, np.full(len(cells), np.nan), (), context.trouble("has no values."))

    # Among numbers “none” is a gap; among categories it is one of them.
    amounts = [cell for cell in present if keys[cell] != "none" or not context.guess_missing]
    numbers = {cell for cell in amounts if numerals.is_number(cell)}
    # One typo must not turn numbers into categories, nor one number categories into numbers.
    mostly_numbers = bool(numbers) and (
        2 * len(numbers) > len(amounts)
        or 2 * sum(counts[cell] for cell in numbers) >= sum(counts[cell] for cell in amounts)
    )
    texts = [keys[cell] for cell in amounts if cell not in numbers]
    has_labels = len(numbers) < len(present) and context.as_category
    if mostly_numbers and not has_labels and not _ends_in_open_class(numbers, texts):
        return read_numbers(cells, amounts, context)
    found = read_categories(cells, {cell: counts[cell] for cell in present}, context)
    if mostly_numbers and not context.as_category:
        note = f"the numbers were read as categories, because of {quoted(texts[0])}."
        found = replace(found, notes=(note, *found.notes))
    if context.guess_missing and not found.doubt:
        gaps = [cell for cell in counts if keys[cell] == "na" and "na" not in named]
        found = replace(found, doubt=doubtful_label(found, gaps, cells))
    return found


def _ends_in_open_class(numbers: set[Cell], texts: list[str]) -> bool:
    """As 0, 1, 2, 3+ does."""
    if len(texts) != 1 or len(numbers) > MAX_CLASSES:
        return False
    top = _TOP_CLASS.fullmatch(texts[0])
    wholes = [tidy(cell) for cell in numbers]
    return bool(top and all(n.isdecimal() and float(n) <= float(top[1] or top[2]) for n in wholes))


def _numbers_as_categories(numbers: Variable) -> Variable:
    context, levels = numbers.context, numbers.distinct
    if not len(levels):
        text = f"has no values, or more than {context.max_levels:,}: the limit for categories."
        return replace(numbers, mistake=context.trouble(text))
    places = np.where(numbers.missing, np.nan, np.searchsorted(levels, numbers.values))
    doubt = doubtful_numbers(numbers) if context.guess_missing else None
    return replace(numbers, values=places, labels=tuple(map(numbers.label, levels)), doubt=doubt)
