"""A model as a value: its terms and its penalty. It builds the matrix that is fitted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import product
from typing import Protocol, Self

import numpy as np

from logisim.stats.logistic import Floats

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

# The data's columns, by number: each is (..., rows). The transpose of a table's `x` will do.
type Columns = Sequence[Floats] | Floats


class Variable(Protocol):
    """What a model needs to know of a predictor, which must be hashable too."""

    @property
    def name(self) -> str: ...

    @property
    def columns(self) -> slice:
        """Of the data: one for a number, or a 0/1 column for each level after the first."""

    @property
    def levels(self) -> tuple[str, ...]:
        """The reference first; empty for a number."""

    @property
    def terms(self) -> tuple[str, ...]:
        """A name for each of its columns."""


@dataclass(frozen=True)
class Term:
    """A product of predictors: x is `Term.of(x)`, x² is `Term.of(x, x)`, a:b is `Term.of(a, b)`."""

    powers: tuple[tuple[Variable, int], ...]

    @classmethod
    def of(cls, *predictors: Variable) -> Self:
        powers = Counter(predictors)
        for predictor, power in powers.items():
            if predictor.levels and power > 1:
                raise ValueError(f"“{predictor.name}” holds categories, so it has no square.")
        return cls(tuple(powers.items()))

    @property
    def name(self) -> str:
        return _product_name([(predictor.name, power) for predictor, power in self.powers])

    @property
    def products(self) -> list[tuple[int, ...]]:
        """For each of its coefficients, the data's columns that are multiplied together."""
        choices = [
            [(column,) * power for column in range(predictor.columns.start, predictor.columns.stop)]
            for predictor, power in self.powers
        ]
        return [tuple(sorted(sum(parts, ()))) for parts in _combinations(choices)]

    @property
    def names(self) -> list[str]:
        """One for each of its coefficients."""
        choices = [[(name, power) for name in predictor.terms] for predictor, power in self.powers]
        return [_product_name(parts) for parts in _combinations(choices)]

    def contains(self, other: Term) -> bool:
        """As in R, a:b contains a, but x² does not contain x."""
        return set(other.powers) < set(self.powers)


@dataclass(frozen=True)
class Model:
    """The intercept is always there, and is no term."""

    terms: tuple[Term, ...]
    ridge: float = 0.0

    @classmethod
    def additive(cls, predictors: Sequence[Variable]) -> Self:
        return cls(tuple(Term.of(predictor) for predictor in predictors))

    def plus(self, *terms: Term) -> Self:
        return replace(self, terms=(*self.terms, *terms))

    def without(self, term: Term) -> Self:
        return replace(self, terms=tuple(own for own in self.terms if own != term))

    @cached_property
    def predictors(self) -> tuple[Variable, ...]:
        return tuple(
            dict.fromkeys(predictor for term in self.terms for predictor, _ in term.powers)
        )

    @cached_property
    def names(self) -> tuple[str, ...]:
        """One for each column of the matrix."""
        return tuple(name for term in self.terms for name in term.names)

    @cached_property
    def products(self) -> tuple[tuple[int, ...], ...]:
        """For each column of the matrix, the data's columns that are multiplied together."""
        return tuple(factors for term in self.terms for factors in term.products)

    def matrix(self, columns: Columns) -> Floats:
        """The design matrix without its column of ones, as (..., rows, len(names))."""
        parts = [reduce(np.multiply, [columns[c] for c in factors]) for factors in self.products]
        return parts[0][..., None] if len(parts) == 1 else np.stack(parts, axis=-1)


def _combinations[T](choices: Sequence[Sequence[T]]) -> list[tuple[T, ...]]:
    """In R's order, in which the first predictor's level changes fastest."""
    return [parts[::-1] for parts in product(*reversed(choices))]


def _product_name(parts: Sequence[tuple[str, int]]) -> str:
    return " × ".join(
        name + (str(power).translate(_SUPERSCRIPTS) if power > 1 else "") for name, power in parts
    )
