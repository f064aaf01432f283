"""Spot values that may or may not mean missing: 999 among ages, or NA among EU and SA."""

import re
from itertools import takewhile

import numpy as np

from logisim.data.tables.column import Variable
from logisim.data.tables.labels import Cell, evident_yes, key, listing, on_lines, tidy
from logisim.data.tables.question import Remedy, Setting, Trouble
from logisim.stats.logistic import Floats

_CODE = re.compile(r"-?(9+[0-9]|9{2,}\.9+|9\.9{2,}|6{3,}|7+|8+|9)|-1|-1{3,}")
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
        if _lies_apart(values[size - 1], int(counts[:size].sum()), rest):
            codes += values[:size].tolist()
            break
    for size in range(high, 0, -1):
        if _lies_apart(values[-size], int(counts[-size:].sum()), values[len(codes) : -size]):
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


def _lies_apart(code: float, rows: int, rest: Floats) -> bool:
    """The shorter the code, the likelier it is a real value, and the more evidence it takes."""
    if len(rest) < 2:
        return False
    span = rest[-1] - rest[0]
    gap = rest[0] - code if code < 0 else code - rest[-1]
    if code == -1:
        return (
            len(rest) > 2
            and rest[0] >= 0
            and rows > 1
            and (gap >= 2 or _repeats_among_decimals(rest, rows))
        )
    if code < 0:
        return bool((rest[0] >= 0 and (rows > 1 or code <= -99)) or (gap > span and code <= -9))
    if code < 10:  # beside the answers to a survey question, such as 1 to 5
        return rows > 1 and gap >= 3 and rest[0] in (0, 1) and bool((np.diff(rest) == 1).all())
    if code < 100:
        return bool(gap > 3 * span or (rows > 1 and gap > span) or (rows > 2 and gap > span / 3))
    return bool(gap > span or (rows > 2 and gap > span / 2))


def _repeats_among_decimals(rest: Floats, rows: int) -> bool:
    """Among measurements with decimals, a real −1 would not come up again and again."""
    return rows > 2 and bool((rest % 1 > 0).mean() > 0.7) and len(rest) > 10


def doubtful_label(column: Variable, gaps: list[Cell], cells: list[Cell]) -> Trouble | None:
    """`gaps` are the column's spellings of NA."""
    labels = column.labels or ()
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
