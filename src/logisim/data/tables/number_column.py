"""Read a column of numbers with one decimal mark and one unit, or say what is in the way."""

import math
import re
from collections.abc import Callable

from logisim.data.tables import numerals
from logisim.data.tables.column import Context, MistakeError
from logisim.data.tables.labels import Cell, quoted, tidy
from logisim.data.tables.numerals import MARKS, Mark


def read_numbers(
    present: list[Cell], context: Context, where: Callable[[Cell], str]
) -> tuple[dict[Cell, float], list[str]]:
    texts = [cell for cell in present if isinstance(cell, str)]
    readings = {mark: [numerals.parse(text, mark) for text in texts] for mark in MARKS}
    mark = min(MARKS, key=lambda mark: readings[mark].count(None))
    notes = []
    if None in readings[mark]:
        odd = texts[readings[mark].index(None)]
        if numerals.is_number(odd):
            raise MistakeError(
                f"mixes decimal points and commas: see {where(odd)}. Use one of them throughout."
            )
        raise MistakeError(
            f"holds numbers, but {where(odd)} is not one. Correct it or empty the cell; "
            "if the column holds categories, give them names."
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
            raise MistakeError(f"holds {where(text)}, which is too large a number.")
        if numeral.unit != unit or (unit == "%" and len(texts) < len(present)):
            other = text if numeral.unit != unit else next(c for c in present if c not in read)
            raise MistakeError(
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
    if "," in doubtful and context.separator == ";":
        return ","  # semicolons are what spreadsheets write where the comma is taken
    # Thousands would show as 950 beside 1.234.
    if "." in doubtful and context.separator != ";" and all("." in tidy(c) for c in present):
        return "."
    whole = re.sub("[.,]", "", doubtful)
    raise MistakeError(
        f"holds {where(doubtful)}, which could mean {tidy(doubtful).replace(',', '.')} or "
        f"{tidy(whole)}. Save it without thousands separators, or with four decimals."
    )
