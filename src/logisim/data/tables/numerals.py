"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, −3, (3), $3 and 3%."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple

from logisim.data.tables.labels import Cell

Mark = Literal[".", ","]  # the decimal mark
MARKS: tuple[Mark, ...] = (".", ",")
LONGEST = 400  # characters; longer cells are not worth matching


def _grammar(mark: str, thousands: str) -> re.Pattern[str]:
    # Groups of two before the last are how India writes 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}([{thousands} '’]\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}}(?!,)"
    whole = grouped if mark == "." else grouped.partition("|")[0]
    return re.compile(rf"(({whole}|\d+)([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?", re.ASCII)


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_PLAIN = {
    ".": str.maketrans("", "", ", '’"),
    ",": str.maketrans(",", ".", ". '’"),
}
_CURRENCY = r"(?:US|[ACR]|AU|CA|NZ|HK)?\$|[€£¥₹₩₽₺₪₦₱]|USD|EUR|GBP|CHF|CAD|AUD|INR|JPY|Rs\.?|kr|zł"
_WITH_UNIT = re.compile(rf"([+-]?) *({_CURRENCY}|) *([+-]?)([\d.,].*?) *({_CURRENCY}|%|)")
# Spreadsheets' accounting format puts a negative amount in brackets, and a dash for zero.
_BRACKETED = re.compile(rf"({_CURRENCY}|) *\((.*)\)")
_DASH_FOR_ZERO = re.compile(rf"({_CURRENCY}) *-|- *({_CURRENCY})")


class Numeral(NamedTuple):
    value: float
    unit: str  # a currency sign or %, if it had one


def parse(text: str, mark: Mark) -> Numeral | None:
    if len(text) > LONGEST:
        return None
    text = text.strip()
    if not text.isascii():
        if any(unicodedata.category(character) == "No" for character in text):
            return None  # folding would make 10² into 102
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    if zero := _DASH_FOR_ZERO.fullmatch(text):
        return Numeral(0.0, zero[1] or zero[2])
    if negative := _BRACKETED.fullmatch(text):
        text = f"-{negative[1]}{negative[2]}"
    if not (parts := _WITH_UNIT.fullmatch(text)):
        return None
    sign, before, inner_sign, digits, after = parts.groups()
    if (sign and inner_sign) or not _GRAMMARS[mark].fullmatch(digits):
        return None
    return Numeral(float(sign + inner_sign + digits.translate(_PLAIN[mark])), before + after)


def is_number(cell: Cell) -> bool:
    return value(cell) is not None


def value(cell: Cell, mark: Mark = ".") -> float | None:
    """For a lone cell: read with `mark` if it can be, or else with the other one."""
    if isinstance(cell, float):
        return cell
    numeral = parse(cell, mark) or parse(cell, "," if mark == "." else ".")
    return numeral.value if numeral else None


def evident_mark(cells: Iterable[Cell]) -> Mark | None:
    """The mark shown by cells that read one way only, such as 2,5, if they all agree."""
    shown: set[Mark] = set()
    for cell in cells:
        if isinstance(cell, str) and ("," in cell or "." in cell):
            possible = [mark for mark in MARKS if parse(cell, mark)]
            shown.update(possible if len(possible) == 1 else ())
    return shown.pop() if len(shown) == 1 else None
