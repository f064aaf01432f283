"""The three scales: probability, odds and log-odds."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

# Log-odds closer than this differ by rounding error alone, and count as equal.
TIE = 1e-12


@np.errstate(over="ignore")
def sigmoid(log_odds: ArrayLike) -> Floats:
    """The chance that goes with these log-odds."""
    return 1 / (1 + np.exp(-np.asarray(log_odds, dtype=np.float64)))


def log_sigmoid(log_odds: ArrayLike) -> Floats:
    """The logarithm of that chance, even where the chance itself would round to 0 or 1."""
    z = np.asarray(log_odds, dtype=np.float64)
    log_chance: Floats = np.minimum(z, 0) - np.log1p(np.exp(-np.abs(z)))
    return log_chance


@np.errstate(divide="ignore", invalid="ignore")
def logit(chance: ArrayLike) -> Floats:
    """The log-odds of a chance, infinite at 0 and 1."""
    p = np.asarray(chance, dtype=np.float64)
    return np.log(p / (1 - p))


def odds(chance: ArrayLike) -> Floats:
    """How many times a yes is as likely as a no: p / (1 − p)."""
    return np.exp(logit(chance))
