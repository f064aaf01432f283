"""A refusal that a setting can lift. Each host words the settings in its own terms."""

from enum import StrEnum, auto
from typing import NamedTuple

from logisim.errors import DataError


class Setting(StrEnum):
    """A field of `Reading` or `Choice`, or a particular value of one."""

    HEADER = auto()
    WORKSHEET = auto()
    CATEGORY = auto()
    MISSING = auto()
    NOT_MISSING = auto()  # `guess_missing=False`
    MATCH_CASE = auto()
    IGNORE_CASE = auto()
    PREDICTOR = auto()
    EVENT = auto()
    AGAINST = auto()
    TRIALS = auto()
    FAILURES = auto()
    COUNT = auto()
    NO_COUNT = auto()  # `count=NO_COUNT`


class Remedy(NamedTuple):
    when: str  # opens a sentence that the host ends: “If it means missing”
    setting: Setting
    values: tuple[str, ...] = ()  # empty if the user has to pick one
    options: tuple[str, ...] = ()  # the likely ones to pick from


class Trouble(NamedTuple):
    """A `Question` that waits until its column is used."""

    text: str
    remedies: tuple[Remedy, ...] = ()


class Question(DataError):  # noqa: N818
    """The message names the cause and the column, and no option or control."""

    def __init__(self, text: str, *remedies: Remedy, column: str | None = None) -> None:
        super().__init__(text)
        self.remedies = remedies
        self.column = column
