"""A column once it is read, and what reading one needs."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logisim.data.tables import numerals
from logisim.data.tables.labels import Cell, key, tidy
from logisim.data.tables.numerals import Mark
from logisim.stats.logistic import Bools, Floats

GLANCE = 500  # rows that are enough to see that a column has many values


class Parsed(Sequence[Cell]):
    """Cells from a reader that can convert them faster than Python."""

    @abstractmethod
    def with_marks(self, most: int) -> list[str]:
        """The first cells that hold a point or a comma."""

    @abstractmethod
    def plain_numbers(self, mark: Mark) -> Floats | None:
        """None unless each cell is a bare number or is missing."""


@dataclass(frozen=True)
class Context:
    """What a column needs to know about its file."""

    lines: Sequence[int]
    separator: str
    evident_mark: Callable[[], Mark | None]
    most_levels: int


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Floats  # each row's number, or its place in `labels`; NaN where it is missing
    labels: tuple[str, ...] | None = None  # None for numbers
    problem: str | None = None  # why it cannot be used
    notes: tuple[str, ...] = ()
    most_levels: int = 0
    is_empty: bool = False

    @property
    def is_number(self) -> bool:
        """Also for a column of numbers with a mistake in it."""
        return self.labels is None

    @cached_property
    def missing(self) -> Bools:
        return np.isnan(self.values)

    @cached_property
    def distinct(self) -> Floats:
        """The value that stands for each level; empty if there are many."""
        for values in (self.values[: self.most_levels + GLANCE], self.values):
            found = np.unique(values[~np.isnan(values)])
            if len(found) > self.most_levels:
                return found[:0]
        return found

    @property
    def levels(self) -> tuple[str, ...]:
        """The distinct labels or numbers in order, if there are few."""
        return tuple(map(self.label, self.distinct))

    def label(self, value: float) -> str:
        return tidy(float(value)) if self.labels is None else self.labels[int(value)]

    def value_of(self, label: str) -> float | None:
        """For a label that the user typed, in any letter case."""
        if self.labels is not None:
            keys = [key(own) for own in self.labels]
            return keys.index(key(label)) if key(label) in keys else None
        numeral = numerals.parse(label, ".") or numerals.parse(label, ",")
        return numeral.value if numeral else None


class MistakeError(Exception):
    """Completes “The column “x” …”."""
