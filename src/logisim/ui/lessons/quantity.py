"""A number that a lesson can name: how it is read from the state, shown and typed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from logisim.data.sample import Story
from logisim.formatting import numbers
from logisim.state.parsing import read_number
from logisim.ui.lessons.facts import Facts, UndefinedError, defined

Read = Callable[[Facts], float | None]
Show = Callable[[float], str]


class Quantity(NamedTuple):
    meaning: str
    read: Read
    show: Show = numbers.number
    unit: str = ""
    is_share: bool = False  # from 0 to 1, so that 73% means 0.73

    def value(self, facts: Facts) -> float | None:
        """None where it does not exist, such as the AUC of a sample with one outcome."""
        try:
            return float(defined(self.read(facts)))
        except UndefinedError:
            return None

    def text(self, facts: Facts) -> str:
        return numbers.NONE if (value := self.value(facts)) is None else self.show(value)

    def read_answer(self, text: str, story: Story) -> float:
        """Raises `RefusedError`. A unit may follow, and a ratio may have its ×."""
        unit = "" if self.is_share else self.unit or story.x_unit.strip()
        return read_number(text.strip().removeprefix("×").removesuffix(unit), share=self.is_share)


def count(meaning: str, read: Read) -> Quantity:
    return Quantity(meaning, read, numbers.exact)


def score(meaning: str, read: Read, decimals: int = 3) -> Quantity:
    return Quantity(meaning, read, partial(numbers.share, decimals=decimals), is_share=True)


def setting(key: str) -> Quantity:
    quantity = count("The setting with this key in a link", lambda f: f.settings[key])
    return quantity._replace(is_share=key in ("threshold", "confounding"))
