"""Spot values that may or may not mean missing: 999 among ages, or NA among EU and SA."""

import re
from itertools import takewhile

import numpy as np

from logisim.data.tables.column import Variable
from logisim.data.tables.labels import Cell, evident_yes, key, listing, on_lines, tidy
from logisim.data.tables.numerals import is_number
from logisim.data.tables.question import Remedy, Setting, Trouble
from logisim.stats.logistic import Floats

_CODE = re.compile(r"-?(9+[6-9]|99+[0-5]|99+\.9+|9\.99+|666+|7+|8+|9)|-[1-6]|-111+")
_REGIONS = {"eu", "emea", "apac", "latam", "europe", "asia", "row", "sa", "oce"}


def doubtful_numbers(column: Variable) -> Trouble | None:
    if not any(_is_code(float(end.reduce(column.values))) for end in (np.fmin, np.fmax)):
        return None
    values, counts = np.unique(column.values[~column.missing], return_counts=True)
    low = len(list(takewhile(lambda value: value < 0 and _is_code(value), values)))
    high = len(list(takewhile(lambda value: value > 0 and _is_code(value), values[::-1])))
    codes: list[float] = []
    # The innermost candidates may be real, as 98 is in 95, 96, 98, 999.
    for size in range(low, 0, -1):
        rest = values[size : max(len(values) - high, size + 2)]
        if _lie_apart(values[:size][::-1], int(counts[:size].max()), rest):
            codes += values[:size].tolist()
            break
    for size in range(high, 0, -1):
        if _lie_apart(values[-size:], int(counts[-size:].max()), values[len(codes) : -size]):
            codes += values[-size:].tolist()
            break
    if not codes:
        return None
    texts, rest = tuple(map(tidy, codes)), values[~np.isin(values, codes)]
    rows = np.flatnonzero(np.isin(column.values, codes))[:4].tolist()
    where = on_lines([column.context.lines[row] for row in rows])
    return column.context.trouble(
        f"holds {listing(texts)} ({where}), apart from its other numbers, which run from "
        f"{tidy(float(rest[0]))} to {tidy(float(rest[-1]))}. That may be a code for missing.",
        Remedy("If it means missing", Setting.MISSING, texts),
        Remedy("If it is a real value", Setting.NOT_MISSING),
    )


def _is_code(value: float) -> bool:
    return bool(_CODE.fullmatch(tidy(float(value))))


def _lie_apart(codes: Floats, repeats: int, rest: Floats) -> bool:
    """`codes` start with the one nearest the rest. The shorter that is, the likelier it is a real
    value, and the more evidence it takes.
    """
    if len(rest) < 2:
        return False
    code, steps, span = codes[0], np.diff(rest), rest[-1] - rest[0]
    gap = rest[0] - code if code < 0 else code - rest[-1]
    is_varied = len(rest) > 10
    if not is_varied and abs(code) < 100 and gap <= 1.5 * steps.max():
        return False  # the next step of a design, such as 0, 33, 66, 99
    if code <= -99:
        return bool(rest[0] >= 0 or gap > span)
    if code <= -7:
        return bool((rest[0] >= 0 and repeats > 1) or (gap > span and code <= -9))
    if code < 0:
        is_lone = len(codes) == 1 and code == -1 and len(rest) > 2
        has_decimals = (rest % 1 > 0).mean() > 0.7  # among which a real −1 would not recur
        is_apart = (is_lone and gap >= 2) or (is_varied and (gap >= 5 or has_decimals))
        return bool(rest[0] >= 0 and repeats > 1 and is_apart)
    if code < 10:  # beside the answers to a survey question, such as 1 to 5
        is_scale = rest[0] in (0, 1) and (steps == 1).all()
        return bool(is_scale and codes[-1] >= 9 and repeats > 1 and gap >= 3)
    spans_needed = (3, 1, 1 / 3) if code < 100 else (1, 1, 1 / 2)  # if seen once, twice, or more
    return bool(gap > span * spans_needed[min(repeats, 3) - 1])


def doubtful_label(column: Variable, gaps: list[Cell], cells: list[Cell]) -> Trouble | None:
    """`gaps` are the column's spellings of NA."""
    labels = column.labels or ()
    numbers = [label for label in labels if is_number(label)]
    if numbers and all(_CODE.fullmatch(label) and len(label) > 1 for label in numbers):
        return column.context.trouble(
            f"holds {listing(numbers)} among words. That may be a code for missing.",
            Remedy("If it means missing", Setting.MISSING, tuple(numbers)),
            Remedy("If it is a category", Setting.NOT_MISSING),
        )
    if len(labels) == 2 and evident_yes(*labels):
        return None
    for gap in gaps:
        text = tidy(gap)
        alike = [label for label in labels if _shape(label) == _shape(text)]
        among_regions = text == "NA" and not _REGIONS.isdisjoint(map(key, labels))
        if among_regions or (
            alike and 2 * len(alike) >= len(labels) - 1 and "no" not in map(key, alike)
        ):
            return column.context.trouble(
                f"holds {column.context.where(gap, cells)}, which may mean missing, or be a "
                f"category like {listing(alike or labels, most=3)}.",
                Remedy("If it means missing", Setting.MISSING, (text,)),
                Remedy("If it is a category", Setting.NOT_MISSING),
            )
    return None


def _shape(label: str) -> str:
    return re.sub("[a-z]", "a", re.sub("[A-Z]", "A", label))
