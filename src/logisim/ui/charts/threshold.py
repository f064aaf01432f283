"""The threshold on the plot of chance against x: its line, its boundaries and its dot."""

from itertools import pairwise

import numpy as np

from logisim.data.curve import Curve
from logisim.data.sample import Sample
from logisim.stats.metrics import called_yes
from logisim.ui.charts.axes import Axis
from logisim.ui.charts.curves import grid_for
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.painter import Painter
from logisim.ui.wording import sigmoid as words

HANDLE = "sigmoid_dot"


def paint_level(painter: Painter, threshold: float) -> None:
    """For a category, which has no boundary."""
    painter.rule(painter.x.low, threshold, painter.x.high, threshold, "threshold")
    painter.handle(HANDLE, painter.x.value(0.97), threshold, "threshold")


def paint_threshold(painter: Painter, curve: Curve, threshold: float, alone: bool) -> None:
    """The region that is called yes is shaded only if the curve is `alone`, and speaks for all."""
    low, high = painter.x[:2]
    boundaries = _boundaries(painter, curve, threshold)
    for left, right in pairwise([low, *boundaries, high]):
        if alone and called_yes(curve.log_odds((left + right) / 2), threshold):
            painter.shade(left, right, "yes")
    end = boundaries[-1] if boundaries and alone else high
    painter.rule(low, threshold, end, threshold, "threshold")
    for x in boundaries:
        painter.rule(x, painter.y.low, x, painter.y.high, "threshold")
    # Without a boundary, the dot is at the end where the curve comes nearest the threshold.
    nearest_end = min((high, low), key=lambda x: abs(float(curve.chance(x)) - threshold))
    painter.handle(HANDLE, boundaries[-1] if boundaries else nearest_end, threshold, "threshold")


def label_threshold(
    painter: Painter, sample: Sample, curve: Curve | None, threshold: float, group: str = ""
) -> list[str]:
    """Returns the labels, for the plot's text alternative."""
    texts = [words.threshold_label(threshold)]
    starts = [painter.x.value(share) for share in (0, 0.04, 0.2, 0.4, 0.6)]
    spots = (Spot(x, threshold, 1, up, 7) for x in starts for up in (1, -1))
    painter.label(texts[0], "threshold", spots)
    if curve is None:
        return texts
    for x in _boundaries(painter, curve, threshold)[-2:]:
        way = 1 if curve.steepness(x) > 0 else -1
        heights = (0.0, 0.07, 0.14, 0.22, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9)
        spots = (Spot(x, y, across, 1, 7) for across in (way, -way) for y in heights)
        texts.append(words.boundary_label(sample.story, x, way, group))
        painter.label(texts[-1], "threshold", spots, optional=True)
    return texts


def threshold_at(
    curve: Curve | None,
    axes: tuple[Axis, Axis],
    size: tuple[float, float],
    across: float,
    up: float,
) -> float:
    """The threshold that brings the dot nearest the pointer, keeping it on any curve."""
    along, y_axis = axes
    pointed = y_axis.value(up)
    if curve:
        x = np.union1d(grid_for(curve, *along[:2]), np.linspace(*along[:2], 1000))
        chances = curve.chance(x)
        if chances.min() < pointed < chances.max():
            away = np.hypot(
                (along.share(x) - across) * size[0], (y_axis.share(chances) - up) * size[1]
            )
            nearest = int(np.argmin(away))
            # Where the curve is a cliff, its points are too far apart to snap to.
            steep = np.ptp(chances[max(nearest - 1, 0) : nearest + 2]) > 0.02
            pointed = pointed if steep else chances[nearest]
    return round(float(np.clip(pointed, 0, 1)), 2)


def _boundaries(painter: Painter, curve: Curve, threshold: float) -> list[float]:
    return [x for x in curve.crossings(threshold) if painter.x.low < x < painter.x.high]
