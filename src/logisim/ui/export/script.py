"""What the R and Python scripts have in common: the fit to repeat, and how to know its data.

In both, the user's words appear only inside escaped string literals, never in a comment or a
formula.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logisim.data.tables.table import Table
from logisim.stats.logistic import Floats
from logisim.stats.model import Model, Variable
from logisim.stats.regression import Fit
from logisim.ui.export.table import FILE_NAME, cell_numbers, header

WRONG_DATA = (
    f"{FILE_NAME} does not hold the data that this script was written for, and may be an older "
    "download. Export the data from logisim again, and save them here under exactly that name."
)
TOLERANCE = 1e-10  # of a sum, as a share of the sizes added up


@dataclass(frozen=True, eq=False)
class Script:
    table: Table  # all that the exported file holds, which may be more than the model uses
    model: Model
    fit: Fit
    stand_in: str = ""  # why this is not the best fit, in our own words

    @property
    def remark(self) -> str:
        return f"# {self.stand_in.replace('’', "'")}\n" if self.stand_in else ""

    @cached_property
    def headings(self) -> dict[Variable, str]:
        """The file's column for each of the model's predictors."""
        names = zip(self.table.predictors, header(self.table), strict=False)
        return {predictor: name for predictor, name in names if predictor in self.model.predictors}

    @property
    def outcome_heading(self) -> str:
        return header(self.table)[len(self.table.predictors)]

    @property
    def count_heading(self) -> str | None:
        return None if self.table.weights is None else header(self.table)[-2]

    @property
    def needed_headings(self) -> list[str]:
        counts = [self.count_heading] if self.count_heading else []
        return [*self.headings.values(), self.outcome_heading, *counts]

    @property
    def sums(self) -> tuple[Floats, Floats]:
        """Of each predictor and then the outcome: over all individuals, and over the yeses.

        A category counts as its level's number, from 1. Sorting the file changes no sum.
        """
        table = self.table
        columns = [cell_numbers(table, predictor) for predictor in self.headings]
        numbers = np.array([*columns, table.y]) * (1 if table.weights is None else table.weights)
        return numbers.sum(axis=1), (numbers * table.y).sum(axis=1)


def number_list(values: Floats) -> str:
    """With every digit, in a form that both languages read."""
    return ", ".join(repr(value).removesuffix(".0") for value in values.tolist())
