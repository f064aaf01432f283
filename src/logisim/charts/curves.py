"""The points that a curve is drawn through."""

import numpy as np

from logisim.curve import Curve
from logisim.logistic import Floats

_EVENLY = np.linspace(0, 1, 121)
_THROUGH_THE_RISE = np.linspace(-8, 8, 49)  # log-odds


def grid_for(curve: Curve, low: float, high: float) -> Floats:
    """Evenly spaced, and closer where a steep curve would otherwise show corners."""
    x = low + (high - low) * _EVENLY
    for middle in curve.crossings(0.5):
        steepness = abs(curve.beta1)
        if steepness * (high - low) > 40:
            rise = middle + _THROUGH_THE_RISE / steepness
            x = np.union1d(x, rise[(rise > low) & (rise < high)])
    return x
