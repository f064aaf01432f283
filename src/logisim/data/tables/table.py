"""The arrays that a fit needs, and the words for them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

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
