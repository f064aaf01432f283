"""Draws the true and fitted curves, and labels them where they run."""

from typing import NamedTuple

import numpy as np

from logisim.data.curve import Curve
from logisim.stats.logistic import Floats
from logisim.ui.charts.painter import Painter

_EVENLY = np.linspace(0, 1, 121)
_THROUGH_THE_RISE = np.linspace(-8, 8, 49)  # log-odds

_LABEL_AT = (0.64, 0.7, 0.58, 0.78, 0.85, 0.4, 0.33, 0.26, 0.5, 0.18, 0.1, 0.95)


class Trace(NamedTuple):
    x: Floats
    y: Floats


def trace_curve(painter: Painter, layer: str, curve: Curve) -> Trace:
    x = grid_for(curve, painter.x.low, painter.x.high)
    trace = Trace(x, curve.chance(x))
    painter.trace(layer, *trace)
    return trace


def label_curve(
    painter: Painter, text: str, role: str, trace: Trace, up: int, rival: Trace | None = None
) -> None:
    """Towards its upper end, where there is most room, and not where it could name a `rival`."""
    shares = _LABEL_AT if trace.y[-1] >= trace.y[0] else [1 - share for share in _LABEL_AT]
    painter.label_line(text, role, *trace, shares, up, rival and np.interp(trace.x, *rival))


def grid_for(curve: Curve, low: float, high: float) -> Floats:
    """Evenly spaced, and closer where a steep curve would otherwise show corners."""
    x = low + (high - low) * _EVENLY
    for middle in curve.crossings(curve.ceiling / 2):
        steepness = abs(curve.steepness(middle))
        if steepness * (high - low) > 40:
            rise = middle + _THROUGH_THE_RISE / steepness
            x = np.union1d(x, rise[(rise > low) & (rise < high)])
    return x
