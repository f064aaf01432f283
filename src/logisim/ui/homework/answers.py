"""What a typed answer to a marked question means."""

import re
from contextlib import suppress

from logisim.data.sample import Story
from logisim.state.parsing import RefusedError
from logisim.ui.lessons.lesson import Step, letter

_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d.,])([1-9]\d{0,2})[.,](\d{3})(?![\d.,])")


def numbers_meant(step: Step, text: str, story: Story) -> set[float]:
    """Empty if it is no number. “2,197” may be about two or two thousand, so it gives both."""
    assert step.number is not None
    text = re.sub(r"^[–—‑]\s*|^[-−]\s+", "-", text.strip()).removesuffix(".")
    spellings = [text, _THOUSANDS_OR_DECIMALS.sub(r"\1.\g<2>0", text)]
    if text.endswith("00"):
        spellings.append(_THOUSANDS_OR_DECIMALS.sub(r"\1\2", text))
    meant = set()
    for spelling in spellings:
        with suppress(RefusedError):
            meant.add(step.number.quantity.read_answer(spelling, story))
    return meant


def choice_meant(step: Step, text: str) -> int | None:
    """Its place among the choices. “b”, “(B)” and “B.” are all the second."""
    letters = {letter(place): place for place in range(len(step.options))}
    return letters.get(text.strip("(). ").upper())
