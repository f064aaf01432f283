"""What every view reads: the rows, the words for them, and the truth where it is known."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from logisim.data.curve import Curve
from logisim.data.tables.table import Predictor
from logisim.data.truth import Truth
from logisim.formatting.text import Noun
from logisim.stats.logistic import Bools, Floats
from logisim.stats.weights import count, individuals, mean

MAX_DOTS = 600  # more would merge on a plot, so larger samples are drawn as bars
X = Predictor("x", slice(0, 1))  # of a simulation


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
    ratio_step: float = 1.0  # the step in x that `one_more` and the headline odds ratio are for
    slope_decimals: int = 2
    x_decimals: int | None = None  # for an x so far from 0 that its first digits never change


class Rows(NamedTuple):
    """Any part may have leading axes, for many samples at once."""

    x: Floats
    y: Bools
    others: Floats | None = None  # (..., rows, terms)
    true_log_odds: Floats | None = None
    weights: Floats | None = None


class Others(NamedTuple):
    """Further predictors, which a fit may adjust for."""

    values: Floats  # (rows, terms)
    held: Floats  # their values wherever a curve is drawn
    terms: tuple[str, ...]
    title: str  # "department"
    held_at: str  # "department at A (the reference)"


class Population(Protocol):
    """Where more samples can come from."""

    def repeats(self, first: int, count: int, n: int) -> Rows:
        """The further samples numbered from `first`, as (count, n)."""


@dataclass(frozen=True, eq=False)
class Sample:
    x: Floats
    y: Bools
    jitter: Floats  # in (0, 1), for each of the first MAX_DOTS rows
    x_range: tuple[float, float]
    story: Story
    true_model: Truth | None
    population: Population
    others: Others | None = None
    predictors: tuple[Predictor, ...] = (X,)  # x is column 0, and the others follow it
    landmark: float | None = None  # an x that the story is about
    # The individuals that each row stands for. Only a sample of more than MAX_DOTS has them.
    weights: Floats | None = None
    is_case_control: bool = False  # half the rows are yeses by design

    @cached_property
    def truth(self) -> Curve | None:
        """The true curve, with any other predictor held at 0."""
        return self.true_model.curve() if self.true_model else None

    @property
    def levels(self) -> tuple[str, ...]:
        """Of a category: x is 1 for the second, and the columns of any more lead `others`."""
        return self.predictors[0].levels

    @property
    def rows(self) -> Rows:
        others = self.others.values if self.others else None
        log_odds = self.true_model.log_odds(self.x, others) if self.true_model else None
        return Rows(self.x, self.y, others, log_odds, self.weights)

    @cached_property
    def n(self) -> int:
        """Individuals, of whom a row may hold many."""
        return individuals(self.y, self.weights)

    @cached_property
    def data_range(self) -> tuple[float, float]:
        return float(self.x.min()), float(self.x.max())

    @cached_property
    def events(self) -> int:
        return self.count(self.y)

    @property
    def has_one_outcome(self) -> bool:
        return self.events in (0, self.n)

    def values_of(self, predictor: Predictor) -> Floats:
        """Each row's number, or its place among the levels."""
        columns = [self.x, *(self.others.values.T if self.others else ())][predictor.columns]
        if not predictor.levels:
            return columns[0]
        places: Floats = np.arange(1.0, len(predictor.levels)) @ np.array(columns)
        return places

    def count(self, rows: Bools) -> int:
        """The individuals in the rows marked True."""
        return count(rows, self.weights)

    def mean_x(self, rows: Bools) -> float:
        """Over the individuals in the rows marked True."""
        return mean(self.x[rows], None if self.weights is None else self.weights[rows])
