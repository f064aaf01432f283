"""Turn what was typed, linked or sent into a value that a parameter accepts."""

import re
from typing import Any

import param

from logisim.formatting.numbers import exact

_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_THOUSANDS = re.compile(r"\d{1,3}([, ]\d{3})+", re.ASCII)
_TRUTH = {"1": True, "true": True, "0": False, "false": False}


class RefusedError(ValueError):
    """Says what the value should have been, as in "must be …"."""


def parse(parameter: object, raw: object, limits: tuple[float, float] | None) -> Any:
    """`limits` stand in for the parameter's own bounds."""
    text = str(raw).strip()
    if isinstance(parameter, param.Boolean):
        if text.lower() not in _TRUTH:
            raise RefusedError("must be 1 or 0")
        return _TRUTH[text.lower()]
    if isinstance(parameter, param.String):
        if len(text) > 200 or not text.isprintable() or not re.match(parameter.regex or "", text):
            raise RefusedError("is not in the form that this page writes")
        return text
    if isinstance(parameter, param.ListSelector):
        names = raw if isinstance(raw, list) else [name for name in text.split(",") if name]
        if not all(name in parameter.objects for name in names):
            raise RefusedError(f"must be some of {', '.join(parameter.objects)}")
        return list(dict.fromkeys(names))
    if isinstance(parameter, param.Selector):
        choices = {str(choice): choice for choice in parameter.objects}
        if text.lower() not in choices:
            raise RefusedError(f"must be one of {', '.join(choices)}")
        return choices[text.lower()]
    assert isinstance(parameter, param.Number)
    return _number(text, limits or parameter.bounds, whole=isinstance(parameter, param.Integer))


def any_number(text: str) -> float:
    try:
        return _number(text.strip(), (-1e15, 1e15), whole=False)
    except RefusedError:
        raise RefusedError("must be a number") from None


def _number(text: str, limits: Any, *, whole: bool) -> float:
    low, high = limits
    if whole and _THOUSANDS.fullmatch(text):
        text = re.sub("[, ]", "", text)
    text = text.replace("−", "-").replace(",", ".")
    if _DECIMAL.fullmatch(text) and low <= (value := float(text)) <= high:
        if not whole:
            # As a link would write it; no −0, and nothing too small to print.
            return float(f"{value:.15g}") if abs(value) > 1e-16 * min(high, 100) else max(0.0, low)
        if value.is_integer():
            return int(value)
    kind = "a whole number" if whole else "a number"
    raise RefusedError(f"must be {kind} from {exact(low)} to {exact(high)}")
