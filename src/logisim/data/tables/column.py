"""A column once it is read, and what reading one needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from logisim.data.tables import numerals
from logisim.data.tables.labels import Cell, key, quoted, tidy
from logisim.data.tables.numerals import Mark
from logisim.data.tables.question import Question, Remedy, Trouble
from logisim.stats.logistic import Bools, Floats

GLANCE = 500  # rows that are enough to see that a column has many values


@dataclass(frozen=True)
class Context:
    """What reading a column needs to know of its file, and of what the user said."""

    name: str
    lines: Sequence[int]
    separator: str
    evident_mark: Callable[[], Mark | None]
    max_levels: int
    as_category: bool = False
    missing: tuple[str, ...] = ()
    guess_missing: bool = True
    match_case: bool | None = None

    def where(self, cell: Cell, cells: list[Cell]) -> str:
        return f"{quoted(cell)} on line {self.lines[cells.index(cell)]}"

    def trouble(self, predicate: str, *remedies: Remedy) -> Trouble:
        return Trouble(f"The column {quoted(self.name)} {predicate}", remedies)


@dataclass(frozen=True)
class Column:
    """How a column was read. It holds nothing for each row, so it is cheap to keep."""

    name: str
    is_number: bool  # also for a column of numbers with a mistake in it
    levels: tuple[str, ...]  # the distinct labels or numbers in order, if there are few
    level_rows: tuple[int, ...]  # how many rows hold each
    is_identifier: bool
    mistake: Trouble | None  # why it cannot be used
    doubt: Trouble | None  # what has to be settled before it is used
    notes: tuple[str, ...]

    @property
    def problem(self) -> str | None:
        return self.mistake.text if self.mistake else None


@dataclass(frozen=True, eq=False)
class Variable:
    """A column with its values."""

    context: Context = field(repr=False)
    values: Floats  # each row's number, or its place in `labels`; NaN if missing or unreadable
    labels: tuple[str, ...] | None = None  # None for numbers
    mistake: Trouble | None = None
    doubt: Trouble | None = None
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.context.name

    @property
    def is_number(self) -> bool:
        return self.labels is None

    @property
    def is_empty(self) -> bool:
        return self.labels == ()

    @cached_property
    def missing(self) -> Bools:
        return np.isnan(self.values)

    @cached_property
    def holds_counts(self) -> bool:
        def are_counts(values: Floats) -> bool:
            return not ((values < 0) | (values % 1 > 0)).any()

        return self.is_number and are_counts(self.values[:GLANCE]) and are_counts(self.values)

    @cached_property
    def distinct(self) -> Floats:
        """The value that stands for each level; empty if there are many."""
        most = self.context.max_levels
        for values in (self.values[: most + GLANCE], self.values):
            found = np.unique(values[~np.isnan(values)])
            if len(found) > most:
                return found[:0]
        return found

    def label(self, value: float) -> str:
        return tidy(float(value)) if self.labels is None else self.labels[int(value)]

    def value_of(self, label: str) -> float | None:
        """For a label that the user typed. Letter case matters only if it tells two apart."""
        if self.labels is None:
            return numerals.value(label)
        if tidy(label) in self.labels:
            return self.labels.index(tidy(label))
        alike = [place for place, own in enumerate(self.labels) if key(own) == key(label)]
        return alike[0] if len(alike) == 1 else None

    def question(self, trouble: Trouble) -> Question:
        return Question(trouble.text, *trouble.remedies, column=self.name)
