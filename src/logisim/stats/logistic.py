"""The three scales: probability, odds and log-odds."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

# Log-odds closer than this differ by rounding error alone, and count as equal.
TIE = 1e-12


def sigmoid(log_odds: ArrayLike) -> Floats:
    """The chance that goes with these log-odds: 1 / (1 + e^−z)."""
    return special.expit(np.asarray(log_odds, dtype=np.float64))


def logit(chance: ArrayLike) -> Floats:
    """The log-odds of a chance: log(p / (1 − p)), infinite at 0 and 1."""
    return special.logit(np.asarray(chance, dtype=np.float64))


def odds(chance: ArrayLike) -> Floats:
    """How many times a yes is as likely as a no: p / (1 − p)."""
    return np.exp(logit(chance))
