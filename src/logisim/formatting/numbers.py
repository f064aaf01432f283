"""Number formats. Rounding never turns "nearly" into "exactly": not 0, not 100 %, not ×1."""

import math
from functools import lru_cache

NONE = "—"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def fixed(value: float, decimals: int = 2) -> str:
    """With a real minus sign, and none before a zero."""
    return f"{value:z,.{decimals}f}".replace("-", "−")


def number(value: float, decimals: int = 2) -> str:
    """So many decimals: fewer for a large value, more if it would otherwise look like 0."""
    size = abs(value)
    if size >= 1e6 or 1e-12 < size < 1e-5:
        return _scientific(value)
    if size >= 100:
        return fixed(value, 0 if size >= 1000 else min(decimals, 1))
    while size > 1e-12 and round(size, decimals) == 0:
        decimals += 1
    return fixed(value, decimals)


def significant(value: float, digits: int = 4) -> str:
    """For numbers on any scale."""
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e6:
        return _scientific(value, digits - 1)
    return fixed(value, max(digits - 1 - math.floor(math.log10(abs(value))), 0))


def interval(low: float, high: float, decimals: int = 2) -> str:
    """Both limits to the same decimals, and neither rounded to 0 or onto the other."""
    size = max(abs(low), abs(high))
    if size >= 1e6 or 1e-12 < size < 1e-5:
        return f"{number(low)} to {number(high)}"
    decimals = 0 if size >= 1000 else min(decimals, 1) if size >= 100 else decimals
    return _between(low, high, decimals, null=0)


def ratio_interval(low: float, high: float) -> str:
    """From the limits of its logarithm. The lower limit keeps at least two digits."""
    if low < -9 or high > 13.8 or any(1e-12 < abs(end) < 1e-9 for end in (low, high)):
        return f"{exponential(low)} to {exponential(high)}"
    if low < math.log(10) and high > math.log(1000):  # one's decimals would be absurd on the other
        return f"{exponential(low)} to {_scientific(math.exp(high))}"
    digits = 3 if max(abs(low), abs(high)) < 0.1 else max(1 - math.floor(low / math.log(10)), 0)
    decimals = max(digits, 2 if high < math.log(10) else 1 if high < math.log(100) else 0)
    return _between(math.exp(low), math.exp(high), decimals, null=1)


def _between(low: float, high: float, decimals: int, null: float) -> str:
    while decimals < 12 and (
        any(abs(end - null) > 1e-12 and round(end, decimals) == null for end in (low, high))
        or (low != high and round(low, decimals) == round(high, decimals))
    ):
        decimals += 1
    return f"{fixed(low, decimals)} to {fixed(high, decimals)}"


def share_interval(low: float, high: float, decimals: int = 2) -> str:
    """As `share`, with the same decimals for both limits."""
    ends = share(low, decimals), share(high, decimals)
    if any(end.startswith(("<", ">")) for end in ends):
        return " to ".join(ends)
    decimals = max(map(len, ends)) - 2
    return f"{fixed(low, decimals)} to {fixed(high, decimals)}"


def signed(value: float, decimals: int = 2) -> str:
    return ("+" if value > 1e-12 else "") + number(value, decimals)


@lru_cache(maxsize=256, typed=True)  # every setting is written out at each redraw
def exact(value: float, decimals: int = 0) -> str:
    """Every digit of a value that someone chose, and at least `decimals` decimals."""
    while decimals < 17 and round(value, decimals) != value:
        decimals += 1
    return fixed(value, decimals)


def bare(value: float, decimals: int = 2) -> str:
    """As `number`, in a form that programs can parse."""
    while abs(value) > 1e-12 and round(value, decimals) == 0:
        decimals += 1
    return f"{value:z.{decimals if abs(value) < 100 else 1}f}"


def exponential(power: float, finest: float = 1e-9) -> str:
    """e to this power, however large: odds from log-odds, or an odds ratio from a slope.

    Within `finest` of 1, words stand in for a row of noughts or nines.
    """
    if abs(power) > 2000:
        return "over 10⁸⁰⁰" if power > 0 else "under 10⁻⁸⁰⁰"
    if not -9 < power < 13.8:
        tens = power / math.log(10)
        return _times_ten(10 ** (tens % 1), math.floor(tens), 1)
    value = math.exp(power)
    if abs(power) < 1e-12:
        return "1"
    if abs(power) < finest:
        return "just over 1" if power > 0 else "just under 1"
    if abs(value - 1) < 0.1:
        return fixed(value, max(3, math.ceil(-math.log10(abs(value - 1)))))
    return significant(value, 3 if value > 1 else 2)


def multiplier(power: float) -> str:
    """As `exponential`, for a figure that is read at a glance: ×2.72, or just under ×1."""
    words, space, digits = exponential(power, finest=1e-5).rpartition(" ")
    return f"{words}{space}×{digits}"


def share(value: float | None, decimals: int = 2) -> str:
    """A number between 0 and 1, such as an AUC, that shows an end only when it is there."""
    if value is None:
        return NONE
    if 0 < min(value, 1 - value) < 1e-6:
        return "< 0.000001" if value < 0.5 else "> 0.999999"
    while 0 < value < 1 and round(value, decimals) in (0, 1):
        decimals += 1
    return fixed(value, decimals)


def percent(value: float | None, decimals: int = 0) -> str:
    """A counted share, which can be exactly 0 % or 100 %."""
    if value is None:
        return NONE
    while 0 < value < 1 and round(100 * value, decimals) in (0, 100) and decimals < 12:
        decimals += 1
    return f"{fixed(100 * value, decimals)}%"


def exact_percent(value: float) -> str:
    scaled = 100 * value
    return f"{exact(float(f'{scaled:.14g}'))}%"


def chance(value: float) -> str:
    """A logistic curve's p, which is never 0 or 1 even where floating point says so."""
    return "< 0.001" if value < 0.001 else "> 0.999" if value > 0.999 else fixed(value, 3)


def fine_chance(value: float) -> str:
    """As `chance`, with up to two more digits near the ends, so that a step there can be seen."""
    gap = min(value, 1 - value)
    if gap < 1e-5:
        return "< 0.00001" if value < 0.5 else "> 0.99999"
    return fixed(value, 3 if gap >= 1e-3 else 5)


def chance_percent(value: float) -> str:
    """As `chance`, for sentences."""
    if not 0.001 <= value <= 0.999:
        return "under 0.1%" if value < 0.5 else "over 99.9%"
    return percent(value, 0 if 0.1 <= value <= 0.9 else 1)


def p_value(value: float) -> str:
    return "p\u00a0<\u00a00.001" if value < 0.001 else f"p\u00a0=\u00a0{fixed(value, 3)}"


def _scientific(value: float, decimals: int = 1) -> str:
    mantissa, tens = f"{value:.{decimals}e}".split("e")
    return _times_ten(float(mantissa), int(tens), decimals)


def _times_ten(mantissa: float, tens: int, decimals: int) -> str:
    if round(abs(mantissa), decimals) == 10:
        mantissa, tens = mantissa / 10, tens + 1
    return f"{fixed(mantissa, decimals)}×10{str(tens).translate(_SUPERSCRIPTS)}"
