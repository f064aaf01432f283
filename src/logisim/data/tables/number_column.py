"""Read a column of numbers with one decimal mark and one unit, or say what is in the way."""

import math
import re
from collections.abc import Callable

import numpy as np

from logisim.data.tables import numerals
from logisim.data.tables.column import Context, Variable
from logisim.data.tables.labels import Cell, quoted, tidy
from logisim.data.tables.numerals import MARKS, Mark
from logisim.data.tables.question import Question, Remedy, Setting


def read_numbers(cells: list[Cell], present: list[Cell], context: Context) -> Variable:
    """`present` has each cell that is not missing, once."""
    mistake = None
    try:
        found, notes = _numbers(present, context, lambda cell: context.where(cell, cells))
    except Question as question:
        mistake, notes = context.trouble(str(question), *question.remedies), []
        # The other cells still show what the column is for, such as an outcome of 0 and 1.
        found = {cell: value for cell in present if (value := numerals.value(cell)) is not None}
    values = np.array([found.get(cell, math.nan) for cell in cells])
    values[np.isinf(values)] = math.nan
    return Variable(context, values, mistake=mistake, notes=tuple(notes))


def _numbers(
    present: list[Cell], context: Context, where: Callable[[Cell], str]
) -> tuple[dict[Cell, float], list[str]]:
    """A refusal's message completes “The column “x” …”."""
    texts = [cell for cell in present if isinstance(cell, str)]
    readings = {mark: [numerals.parse(text, mark) for text in texts] for mark in MARKS}
    mark = min(MARKS, key=lambda mark: readings[mark].count(None))
    notes = []
    if None in readings[mark]:
        odd = texts[readings[mark].index(None)]
        if numerals.is_number(odd):
            raise Question(
                f"mixes decimal points and commas: see {where(odd)}. Use one of them throughout."
            )
        raise Question(
            f"holds numbers, but {where(odd)} is not one. Correct it or empty the cell.",
            Remedy("If it means missing", Setting.MISSING, (tidy(odd),)),
            Remedy("If the column holds categories", Setting.CATEGORY, (context.name,)),
        )
    if None not in readings[","] and readings["."] != readings[","]:
        pairs = zip(texts, readings["."], readings[","], strict=True)
        doubtful = next(text for text, one, other in pairs if one != other)
        mark = _settled_mark(doubtful, present, context, where)
        role = "the decimal mark" if mark in doubtful else "a thousands separator"
        if mark == "," or "," in doubtful:
            notes.append(f"the mark in {quoted(doubtful)} was read as {role}.")

    read = {text: numeral for text, numeral in zip(texts, readings[mark], strict=True) if numeral}
    unit = read[texts[0]].unit if texts else ""
    for text, numeral in read.items():
        if math.isinf(numeral.value):
            raise Question(f"holds {where(text)}, which is too large a number.")
        if numeral.unit != unit or (unit == "%" and len(texts) < len(present)):
            other = text if numeral.unit != unit else next(c for c in present if c not in read)
            raise Question(
                f"mixes units: {where(texts[0])} and {where(other)}. Write them all alike."
            )
    if unit:
        notes.append(f"numbers were read without their {unit} sign.")
    return {cell: cell if isinstance(cell, float) else read[cell].value for cell in present}, notes


def _settled_mark(
    doubtful: str, present: list[Cell], context: Context, where: Callable[[Cell], str]
) -> Mark:
    """For a column in which every 1.234 or 1,234 could be read both ways."""
    if "." in doubtful and context.separator == ",":
        return "."
    if mark := context.evident_mark():
        return mark
    if "," in doubtful and re.match(r"[-(\s]*[^-(\s\d]", doubtful):
        return "."  # where the currency comes first, as in $39,898, commas part the thousands
    if "," in doubtful and context.separator == ";":
        return ","  # spreadsheets separate by semicolons where the comma is the decimal mark
    # If the points parted thousands, some smaller number would probably have none.
    if "." in doubtful and context.separator != ";" and all("." in tidy(c) for c in present):
        return "."
    whole = re.sub("[.,]", "", doubtful)
    raise Question(
        f"holds {where(doubtful)}, which could mean {tidy(doubtful).replace(',', '.')} or "
        f"{tidy(whole)}. Save it without thousands separators, or with four decimals."
    )
