"""Read a number as it was typed, linked or sent. Whatever the page writes can be read back."""

import re

from logisim.formatting.numbers import exact

ANY_SIZE = (-1e15, 1e15)

_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, ])\d{3}(\1\d{3})*(\.\d*)?", re.ASCII)
# The page never writes 10.000 or 2.500, which in much of the world are thousands.
_DOUBTFUL_POINT = re.compile(r"[+-]?[1-9]\d{0,2}\.\d00", re.ASCII)
_PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹\u00a0\u202f\u2009", "--0123456789   ")
_POWER_OF_TEN = re.compile("(?<=\\d)×10(?=[⁻⁰¹²³⁴-⁹]+$)")


class RefusedError(ValueError):
    """Says what the value should have been, as in "must be …"."""


def read_number(
    text: str, limits: tuple[float, float] = ANY_SIZE, *, whole: bool = False, share: bool = False
) -> float:
    """A `share`, such as a chance, may also be given as a percentage."""
    low, high = limits
    text, scale = text.strip(), 1
    if share and text.endswith("%"):
        text, scale = text[:-1].rstrip(), 100
    text = _POWER_OF_TEN.sub("e", text)
    if not re.search("(?<![e⁻⁰¹²³⁴-⁹])[⁻⁰¹²³⁴-⁹]", text):  # 10² must not become 102
        text = text.translate(_PLAIN)
    text = re.sub("[, ]", "", text) if _THOUSANDS.fullmatch(text) else text.replace(",", ".")
    if _DECIMAL.fullmatch(text) and low <= (value := float(text) / scale) <= high:
        if _DOUBTFUL_POINT.fullmatch(text) and scale == 1 and low <= 1000 * value <= high:
            raise RefusedError(f"could mean {value:g} or {1000 * value:g}")
        if not whole:
            # As a link would write it; no −0, and nothing too small to print.
            return float(f"{value:.15g}") if abs(value) > 1e-16 * min(high, 100) else max(0.0, low)
        if value.is_integer():
            return int(value)
    kind = "a whole number" if whole else "a number"
    within = "" if limits == ANY_SIZE else f" from {exact(low)} to {exact(high)}"
    raise RefusedError(f"must be {kind}{within}")
