"""What every view reads: the rows, the words for them, and the truth where it is known."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from logisim.curve import Curve
from logisim.logistic import Bools, Floats

MOST_DOTS = 600  # more would merge on a plot, so larger samples are drawn as bars


class Noun(NamedTuple):
    one: str
    many: str

    def for_count(self, count: float) -> str:
        return self.one if count == 1 else self.many


class Outcome(NamedTuple):
    """The words for yes, or for no."""

    label: str  # 63 "passed"
    call: str  # predict "pass"
    noun: Noun  # 58 of 63 "passes"
    right: Noun  # those with this outcome that were predicted rightly
    wrong: Noun  # and wrongly


@dataclass(frozen=True)
class Story:
    """The nouns and units that sentences are made of."""

    rows: str  # "students"
    x_name: str  # "study time"
    x_axis: str  # "Hours studied"
    x_unit: str  # follows a value of x: " h"
    one_more: str  # "Students who studied an hour more"
    event: str  # the chance of "passing"
    yes: Outcome
    no: Outcome
    slope_decimals: int = 2


class Population(Protocol):
    """Where a sample came from, and more rows can come from."""

    def repeats(self, first: int, count: int, n: int) -> tuple[Floats, Bools]:
        """x and y, as (count, n), of the further samples numbered from `first`."""

    def fresh(self) -> tuple[Floats, Bools]:
        """x and y of rows that no fit has seen."""

    def spread(self) -> Floats:
        """Values of x that each stand for an equal share of the population."""


@dataclass(frozen=True, eq=False)
class Sample:
    x: Floats
    y: Bools
    jitter: Floats  # in (0, 1), for each of the first MOST_DOTS rows
    x_range: tuple[float, float]
    story: Story
    truth: Curve | None
    population: Population

    @property
    def n(self) -> int:
        return len(self.y)

    @cached_property
    def data_range(self) -> tuple[float, float]:
        return float(self.x.min()), float(self.x.max())

    @cached_property
    def events(self) -> int:
        return int(np.count_nonzero(self.y))
