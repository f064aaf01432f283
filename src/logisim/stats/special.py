"""The normal and χ² distributions, without SciPy, which a browser's Python does not have."""

import math
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from logisim.stats.logistic import Floats

SMALLEST_TAIL = 2.0**-53  # no chance below 1 is closer to it than this
_BLOCK = 8192  # a block's scratch arrays stay in the processor's cache
_DROPPED_BITS = 44  # of a double's 52, which leaves 256 nodes between one power of 2 and the next
_FIRST_NODE, _LAST_NODE = (np.array([SMALLEST_TAIL, 0.5]).view(np.int64) >> _DROPPED_BITS).tolist()


def normal_quantile(chance: ArrayLike) -> Floats:
    """The z with this chance of a standard normal falling below it.

    The standard library's quantile takes one number at a time, so it is tabulated once, and a
    Taylor series goes the last 0.2 % of the way from the nearest node.
    """
    chance = np.asarray(chance, dtype=np.float64)
    tail = np.minimum(chance, 1 - chance).ravel()
    if not (tail >= SMALLEST_TAIL).all():
        raise ValueError("A normal quantile needs a chance that is at least 2⁻⁵³ from 0 and 1.")
    quantile = np.empty(tail.size)
    for start in range(0, tail.size, _BLOCK):
        quantile[start : start + _BLOCK] = _lower_quantile(tail[start : start + _BLOCK])
    signed: Floats = np.copysign(quantile.reshape(chance.shape), chance - 0.5)
    return signed


def chi_squared_tail(statistic: float, df: int) -> float:
    """The chance of a χ² above `statistic`. For whole degrees of freedom it is a finite sum."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    powers = (df / 2 - 1 - k for k in range(df // 2))
    total = math.fsum(math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
    return min(total + (math.erfc(math.sqrt(half)) if df % 2 else 0.0), 1.0)


def _lower_quantile(tail: Floats) -> Floats:
    """Rounding off the last bits of a chance gives the nearest node, and its place in the table."""
    node = (tail.view(np.int64) + (1 << (_DROPPED_BITS - 1))) >> _DROPPED_BITS
    gap = tail - (node << _DROPPED_BITS).view(np.float64)
    place = (node - _FIRST_NODE).astype(np.intp)
    z = np.zeros(len(tail))
    for coefficients in reversed(_taylor_coefficients()):
        z *= gap
        z += coefficients[place]
    return z


@cache
def _taylor_coefficients() -> tuple[Floats, ...]:
    """From differentiating dz/dp = 1 / φ(z) again and again."""
    nodes = (np.arange(_FIRST_NODE, _LAST_NODE + 1, dtype=np.int64) << _DROPPED_BITS).view(float)
    z = np.array(list(map(NormalDist().inv_cdf, nodes.tolist())))
    slope, square = math.sqrt(2 * math.pi) * np.exp(z * z / 2), z * z
    return (
        z,
        slope,
        slope**2 * z / 2,
        slope**3 * (1 + 2 * square) / 6,
        slope**4 * z * (7 + 6 * square) / 24,
        slope**5 * (7 + square * (46 + 24 * square)) / 120,
    )
