"""Read a column of labels, taking different spellings of one label together."""

import math
import re

import numpy as np

from logisim.data.tables import numerals
from logisim.data.tables.column import Context, Variable
from logisim.data.tables.labels import YES_AND_NO, Cell, key, natural_order, quoted, tidy
from logisim.data.tables.question import Remedy, Setting, Trouble

_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}\b|\d\d?:\d\d|\d\d?[ -][a-z]{3,9}[ -]\d{2,4}$")
_GENOTYPE = re.compile(r"(?:([a-z])\1 ?){1,4}|(\w+)/\2")  # Aa, AaBb, Wt/wt
_SAME_IN_ANY_CASE = {"m", "f", "w", *(word for pair in YES_AND_NO for word in pair)}


def read_categories(cells: list[Cell], counts: dict[Cell, int], context: Context) -> Variable:
    """`counts` has the cells that are not missing."""
    keys = {cell: key(cell) for cell in counts}
    spellings: dict[str, list[Cell]] = {}
    for cell in sorted(counts, key=lambda cell: -counts[cell]):
        match_case = context.match_case
        if match_case is None:
            match_case = bool(_GENOTYPE.fullmatch(keys[cell]))
        spellings.setdefault(tidy(cell) if match_case else keys[cell], []).append(cell)
    groups = list(spellings.values())

    example = context.where(next(iter(counts)), cells)
    mistake = None
    if len(groups) > 2 and all(map(_DATE.match, keys.values())) and not context.as_category:
        mistake = context.trouble(
            f"holds dates or times, such as {example}. "
            "Turn them into numbers, such as days since the first."
        )
    elif len(groups) > context.max_levels:
        mistake = context.trouble(
            f"holds {len(groups):,} different labels, such as {example}. "
            f"The limit is {context.max_levels:,} categories."
        )
    else:
        groups.sort(key=lambda group: _order(tidy(group[0])))
    respelled = [
        (usual, cell) for usual, *others in groups for cell in others if tidy(cell) != tidy(usual)
    ]
    places = {cell: float(place) for place, group in enumerate(groups) for cell in group}
    return Variable(
        context,
        np.array([places.get(cell, math.nan) for cell in cells]),
        tuple(tidy(group[0]) for group in groups),
        mistake,
        _doubtful_case(respelled, counts, context) if context.match_case is None else None,
        tuple(f"{quoted(cell)} was read as {quoted(usual)}." for usual, cell in respelled[:3]),
    )


def _order(label: str) -> tuple[bool, float, list[str], str]:
    """Numbers go by size and come first, so that 0 and not “>2” is the reference."""
    number = numerals.value(label)
    if number is None and (leading := re.match(r"\d+", label)):
        number = float(leading[0])
    return number is None, number or 0, natural_order(label), label


def _doubtful_case(
    respelled: list[tuple[Cell, Cell]], counts: dict[Cell, int], context: Context
) -> Trouble | None:
    """In a word, letter case is a slip. In a short code that is often so written, it may not be."""
    for usual, cell in respelled:
        is_code = len(key(cell)) <= 2
        is_common = counts[cell] >= max(3, counts[usual] / 5)
        in_case_alone = tidy(cell).casefold() == tidy(usual).casefold()
        if is_code and is_common and in_case_alone and key(cell) not in _SAME_IN_ANY_CASE:
            return context.trouble(
                f"holds both {quoted(usual)} and {quoted(cell)}, which differ only in letter case.",
                Remedy("If they are different categories", Setting.MATCH_CASE),
                Remedy("If they are the same", Setting.IGNORE_CASE),
            )
    return None
