"""Put the predictors on a common scale, and refuse those that carry no information.

The fit runs on this scale, so nanometres and Unix milliseconds give the same answer.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logisim.errors import DataError
from logisim.fit import blocks
from logisim.stats.logistic import Floats

ROUNDING = 2e-14  # how far off a number may be, as a share of its size, once saved with 15 digits
ENTANGLED = 1e-5  # below this eigenvalue of their correlations, columns are made orthogonal
CENTRING_ROWS = 1000
FAR_FROM_ZERO = 32  # in widths of the column; beyond it, centring magnifies rounding error


@dataclass(frozen=True)
class Design:
    """The columns that are fitted, and the way back to the user's units."""

    columns: Floats  # (terms, rows), each within [−1, 1]
    products: Floats  # of each column with each
    centre: Floats  # (predictors,)
    decimals: dict[int, int]  # the places that centred values are rounded to, by predictor
    units: Floats  # (terms,)
    mixing: Floats  # columns = mixingᵀ · [1, (x − centre) / units]
    ones: Floats  # the coefficients that give every row log-odds of 1

    @cached_property
    def contrasts(self) -> Floats:
        """Row j, times the fitted coefficients, is the user's coefficient j times `units[j]`."""
        contrasts = self.mixing.copy()
        contrasts[0] -= (self.centre / self.units[1:]) @ self.mixing[1:]
        return contrasts

    @property
    def to_user(self) -> Floats:
        """This, times the fitted coefficients, is the user's coefficients."""
        return self.contrasts / self.units[:, None]

    def user_coef(self, coef: Floats) -> Floats:
        user_coef: Floats = coef @ self.contrasts.T / self.units
        return user_coef

    def fitted_coef(self, user_coef: Floats) -> Floats:
        return np.linalg.solve(self.contrasts, user_coef * self.units).astype(np.float64)

    def columns_at(self, x: Floats) -> Floats:
        """The fitted columns for new rows `x`, which is (rows, predictors)."""
        scaled = _centred(x, self.centre, self.decimals) / self.units[1:, None]
        columns: Floats = self.mixing[:1].T + self.mixing[1:].T @ scaled
        return columns

    def log_odds(self, coef: Floats, x: Floats) -> Floats:
        """Summed column by column, so that equal rows get exactly equal log-odds."""
        intercept, *slopes = self.mixing @ coef / self.units
        total = np.full(len(x), intercept)
        for column, slope in zip(_centred(x, self.centre, self.decimals), slopes, strict=True):
            total += slope * column
        return total


def make_design(x: Floats, names: Sequence[str], penalised: bool = False) -> Design:
    """`x` is (rows, predictors), without the column of ones.

    A ridge penalty settles on one answer even where predictors are combinations of each other, so
    a `penalised` design may hold such predictors, and more of them than rows.
    """
    rows, predictors = x.shape
    if rows <= predictors and not penalised:
        raise DataError(
            f"{rows} rows are too few to fit an intercept and {predictors} predictors "
            f"({', '.join(names)})."
        )
    columns = np.empty((predictors + 1, rows))
    columns[0], values = 1.0, columns[1:]
    for block in blocks(predictors, rows):
        values[:, block] = x[block].T
    low, high = values.min(axis=1), values.max(axis=1)
    size = np.maximum(-low, high)
    for name, lowest, highest, largest in zip(names, low, high, size, strict=True):
        if not largest < 1e300:
            raise DataError(f"The predictor “{name}” holds a missing or infinite value.")
        if highest - lowest <= 1e-15 * largest:
            raise DataError(
                f"The predictor “{name}” is constant ({lowest:g} in every row used), "
                "so its effect cannot be told from the intercept. Leave it out."
            )

    # One far outlier would drag a mean far from the other rows, and subtracting it would cost them
    # their last digits. A median stays among them.
    some = np.sort(values[:, :: rows // CENTRING_ROWS + 1], axis=1)
    centre = some[:, some.shape[1] // 2]
    units = np.ones(predictors + 1)
    units[1:] = np.maximum(high - centre, centre - low)
    decimals = {
        predictor: places
        for predictor in range(predictors)
        if size[predictor] > FAR_FROM_ZERO * units[predictor + 1]
        and (places := _decimal_places(values[predictor], size[predictor]))
    }
    _centred(values.T, centre, decimals, out=values)
    values /= units[1:, None]

    products, identity = columns @ columns.T, np.eye(predictors + 1)
    if penalised or predictors == 1 or smallest_correlation_eigenvalue(products) > ENTANGLED:
        return Design(columns, products, centre, decimals, units, identity, identity[0])
    mixing = _untangle(columns, np.append(0.0, ROUNDING * size / units[1:]), names)
    columns = mixing.T @ columns
    reach = np.abs(columns).max(axis=1)
    columns, mixing = columns / reach[:, None], mixing / reach
    ones = np.linalg.inv(mixing)[:, 0]
    return Design(columns, columns @ columns.T, centre, decimals, units, mixing, ones)


def smallest_correlation_eigenvalue(products: Floats) -> float:
    """1 for unrelated columns and 0 for dependent ones, whatever their scales."""
    lengths = np.sqrt(products.diagonal())
    if not lengths.min() > 1e-100:
        return 0.0
    return float(np.linalg.eigvalsh(products / lengths / lengths[:, None])[0])


def _decimal_places(column: Floats, size: float) -> int | None:
    """How many places 15 digits reach, if the column was written with no more than that."""
    places = 14 - math.floor(math.log10(size))
    return places if 0 < places <= 22 and (column.round(places) == column).all() else None


def _centred(
    x: Floats, centre: Floats, decimals: dict[int, int], out: Floats | None = None
) -> Floats:
    """As (predictors, rows). In binary, 2000.01 − 2000 is 0.00999999999999, which breaks ties."""
    values: Floats = np.subtract(x.T, centre[:, None], out=out)
    for predictor, places in decimals.items():
        values[predictor] = values[predictor].round(places)
    return values


def _untangle(columns: Floats, rounding: Floats, names: Sequence[str]) -> Floats:
    """The mixing that makes the columns orthogonal, unless they differ by rounding alone."""
    # The ones go last, so that the predictors keep their medians as centres.
    triangle = np.linalg.qr(np.roll(columns, -1, axis=0).T, mode="r")
    lengths = np.linalg.norm(triangle, axis=0)
    _, leftovers, combinations = np.linalg.svd(triangle / lengths)
    weakest = np.abs(combinations[-1])
    noise = weakest @ (np.roll(rounding, -1) * np.sqrt(columns.shape[1]) / lengths)
    if leftovers[-1] <= max(noise, 1e-13):
        involved = weakest[:-1] > 1e-6 * weakest.max()
        *others, last = (f"“{name}”" for name, used in zip(names, involved, strict=True) if used)
        raise DataError(
            f"The predictor {last} is an exact combination of "
            f"{', '.join(others) or 'a constant'}, so their effects cannot be told apart. "
            "Leave one of them out."
        )
    return np.roll(np.linalg.inv(triangle), 1, axis=0).astype(np.float64)
