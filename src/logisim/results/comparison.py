"""A fitted model in few enough characters for a link, and its comparison with another.

It holds checksums in place of names and values, so it quotes nothing from a private file.
"""

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logisim.data.sample import Sample
from logisim.data.tables.table import Predictor
from logisim.results.analysis import Analysis
from logisim.results.real_data import RealData
from logisim.stats.inference import LikelihoodRatioTest, likelihood_ratio_test

_FACTOR = r"\d{0,4}-[0-9a-f]{8}-[1-9]"
_TERM = rf"{_FACTOR}(\.{_FACTOR}){{0,5}}"
PATTERN = re.compile(
    rf"[0-9a-f]{{8}}_\d{{1,12}}_\d{{1,12}}\.\d{{6}}_\d{{1,3}}_{_TERM}(,{_TERM}){{0,249}}", re.ASCII
)


class Factor(NamedTuple):
    column: str  # its place among the data's columns, if it is one of them
    values: str  # a checksum
    power: str


class PinnedModel(NamedTuple):
    rows: str  # a checksum
    n: int
    deviance: float
    coefficients: int
    terms: tuple[tuple[Factor, ...], ...]

    @classmethod
    def of(cls, analysis: Analysis, real: RealData | None) -> PinnedModel | None:
        """None unless the fit is by maximum likelihood, as only those can be compared."""
        fit, sample = analysis.fitted.fit if analysis.fitted else None, analysis.sample
        if fit is None or fit.likelihood_ratio is None or fit.deviance is None:
            return None
        places = {name: str(place) for place, name in enumerate(column_names(sample, real))}
        sums = {each.name: _values_checksum(sample, each) for each in sample.predictors}
        terms = (
            tuple(
                Factor(places.get(p.name, ""), sums[p.name], str(power)) for p, power in term.powers
            )
            for term in analysis.model.terms
        )
        rows = _checksum(real.table.sheet_rows if real else sample.x, sample.y, sample.weights)
        return cls(rows, fit.n, round(fit.deviance, 6), len(fit.terms), tuple(terms))

    @classmethod
    def read(cls, text: str) -> PinnedModel:
        """`text` matches `PATTERN`."""
        rows, n, deviance, coefficients, terms = text.split("_")
        factors = (
            tuple(Factor(*factor.split("-")) for factor in term.split("."))
            for term in terms.split(",")
        )
        return cls(rows, int(n), float(deviance), int(coefficients), tuple(factors))

    @property
    def text(self) -> str:
        terms = ",".join(".".join(map("-".join, term)) for term in self.terms)
        return f"{self.rows}_{self.n}_{self.deviance:.6f}_{self.coefficients}_{terms}"

    @property
    def aic(self) -> float:
        return self.deviance + 2 * self.coefficients

    def holds(self, other: PinnedModel) -> bool:
        """Whether it has all the other's terms."""
        return other._products <= self._products

    def test_against(self, smaller: PinnedModel) -> LikelihoodRatioTest | None:
        """None unless that model is nested in this one."""
        df = self.coefficients - smaller.coefficients
        if df < 1 or not self.holds(smaller):
            return None
        return likelihood_ratio_test(-self.deviance / 2, -smaller.deviance / 2, df)

    @property
    def _products(self) -> set[frozenset[tuple[str, str]]]:
        return {frozenset((each.values, each.power) for each in term) for term in self.terms}


def column_names(sample: Sample, real: RealData | None) -> Sequence[str]:
    return real.sheet.names if real else [predictor.name for predictor in sample.predictors]


def _checksum(*arrays: ArrayLike | None) -> str:
    """Without the last digits, in which two machines may differ, or the sign of a zero."""
    total = 0
    for values in arrays:
        if values is not None:
            digits, exponents = np.frexp(np.asarray(values, dtype=np.float64) + 0.0)
            total = zlib.crc32(digits.astype("<f4").tobytes() + exponents.tobytes(), total)
    return f"{total:08x}"


def _values_checksum(sample: Sample, predictor: Predictor) -> str:
    values = sample.values_of(predictor)
    if not predictor.levels:
        return _checksum(values)
    # Each row's level goes by the first row that has it, whichever level is the reference.
    _, first, level = np.unique(values, return_index=True, return_inverse=True)
    return _checksum(first[level])
