"""The arrays that a fit needs, and the words for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logisim.stats.logistic import Bools, Floats


@dataclass(frozen=True)
class Predictor:
    name: str
    columns: slice  # of `Table.x`: one for a number, or one for each level after the first
    levels: tuple[str, ...] = ()  # the reference first; empty for a number

    @property
    def terms(self) -> tuple[str, ...]:
        return tuple(f"{self.name}: {level}" for level in self.levels[1:]) or (self.name,)


@dataclass(frozen=True, eq=False)
class Table:
    """The rows with a value in every chosen column.

    A row of counts becomes a yes row and then a no row, each with a weight above zero.
    """

    x: Floats  # (rows, terms), without the column of ones
    y: Bools
    predictors: tuple[Predictor, ...]
    outcome: str
    event: str
    non_event: str
    trials: str | None = None  # if the outcome counts yeses: the column that they are out of,
    failures: str | None = None  # or the column of noes beside them
    count: str | None = None  # the column that says how many individuals a row stands for
    sheet_rows: NDArray[np.intp] | None = None  # the row of the sheet that each row came from
    weights: Floats | None = None  # how many individuals each row stands for, if not one
    dropped_rows: int = 0  # of the file
    left_out: tuple[str, ...] = ()  # why, in sentences
    notes: tuple[str, ...] = ()  # on how the chosen columns were read

    @property
    def terms(self) -> tuple[str, ...]:
        """The names of the columns of `x`."""
        return tuple(term for predictor in self.predictors for term in predictor.terms)

    @classmethod
    def from_arrays(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        names: str | Sequence[str],
        outcome: str = "outcome",
        event: str = "yes",
        non_event: str = "no",
    ) -> Self:
        """For numeric predictors: `x` is (rows,) with one name, or (rows, len(names))."""
        names = [names] if isinstance(names, str) else names
        outcomes = np.asarray(y, dtype=bool)
        rows = np.asarray(x, dtype=np.float64).reshape(len(outcomes), len(names))
        predictors = (Predictor(name, slice(at, at + 1)) for at, name in enumerate(names))
        return cls(rows, outcomes, tuple(predictors), outcome, event, non_event)
