"""Reads printed numbers back, to compare them with values down to their last digit."""

import re
from decimal import Decimal

NUMBER = (
    r"(?:(?:[<>] |over |under |just over |just under )?[−-]?\d+(?:,\d{3})*(?:\.\d+)?"
    r"(?:×10)?[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*%?)"
)
SLACK = Decimal("1e-6")  # for the oracle's own error


def span(text):
    """The least and the greatest value that a printed number can stand for."""
    assert re.fullmatch(NUMBER, text), text
    bound, _, digits = text.rpartition(" ")
    digits = re.sub("^10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "1×10", digits).replace("×10", "e")
    digits = digits.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",%"))
    value = Decimal(digits).scaleb(-2 if text.endswith("%") else 0)
    if bound:
        reach = Decimal("0.01" if "just" in bound else "Infinity")
        return (value, value + reach) if bound.endswith((">", "over")) else (value - reach, value)
    half = Decimal("0.5").scaleb(value.as_tuple().exponent)
    return value - half, value + half


def agrees(text, value):
    (low, high), value = span(text), Decimal(float(value))
    slack = SLACK * abs(value) if value.is_finite() else 0
    return low - slack <= value <= high + slack


def agrees_with_exp(text, power):
    """Compared as logarithms, because e to the power may be beyond any float."""
    low, high = (float(max(end, Decimal(0)).ln()) for end in span(text))
    slack = float(SLACK) * abs(power) + 1e-12
    return low - slack <= power <= high + slack


def all_agree(texts, values, compare=agrees):
    return all(compare(text, value) for text, value in zip(texts, values, strict=True))


def numbers(text):
    return re.findall(NUMBER, text)


def assert_shows(text, *values):
    """The numbers in `text` are `values`, in order, each right to its last digit.

    A percentage stands for its share, and `...` skips a number.
    """
    found = numbers(text)
    assert len(found) == len(values), (text, values)
    for shown, value in zip(found, values, strict=True):
        assert value is ... or agrees(shown, value), (text, value)
