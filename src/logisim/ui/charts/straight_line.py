"""The least-squares line, with the part that promises impossible chances marked."""

import math

import numpy as np

from logisim.results.analysis import Analysis
from logisim.stats.logistic import Floats
from logisim.ui.charts.axes import Axis, percent_ticks
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.outcomes import strip_height
from logisim.ui.charts.painter import Painter


def _straight_line(analysis: Analysis) -> tuple[Floats, Floats]:
    intercept, slope = analysis.straight_line
    x = np.linspace(*analysis.sample.x_range, 41)
    return x, intercept + slope * x


def _impossible_parts(analysis: Analysis) -> list[tuple[float, float, float, float]]:
    """Each runs from where the line leaves 0 to 100 % out to the edge of the plot."""
    intercept, slope = analysis.straight_line
    parts = []
    for end in analysis.sample.x_range:
        if not 0 <= (height := intercept + slope * end) <= 1:
            limit = float(height > 1)
            parts.append(((limit - intercept) / slope, limit, end, height))
    return parts


def widened_axis(analysis: Analysis, pixels: float) -> tuple[Axis, float]:
    """As `chance_axis`, widened in whole steps where the straight line would be cut off."""
    _, heights = _straight_line(analysis)
    span = max(1, heights.max()) - min(0, heights.min())
    step = 0.25 if span < 1.7 else 0.5 if span < 3.5 else math.ceil(span / 8)
    low = min(math.floor(heights.min() * 4) / 4, 0.0)
    high = max(math.ceil(heights.max() * 4) / 4, 1.0)
    strip = strip_height(low, high, pixels)
    ticks = percent_ticks(math.ceil(low / step) * step, math.floor(high / step) * step, step)
    title = f"Chance of {analysis.sample.story.event}"
    return Axis(low - strip / 4, high + strip / 4, title, ticks), min(0.75 * strip, 0.16)


def paint_straight_line(painter: Painter, analysis: Analysis) -> None:
    x, y = _straight_line(analysis)
    painter.avoid_line(x, y)
    ends = list(analysis.sample.x_range)
    parts = _impossible_parts(analysis)
    for leaves, _, end, _ in parts:
        ends[ends.index(end)] = leaves
    painter.draw("straight_line", x=ends, y=np.interp(ends, x, y))
    x0, y0, x1, y1 = np.array(parts).reshape(-1, 4).T
    painter.draw("impossible", x0=x0, y0=y0, x1=x1, y1=y1)


def label_straight_line(painter: Painter, analysis: Analysis) -> None:
    x, y = _straight_line(analysis)
    shares = (0.35, 0.3, 0.4, 0.65, 0.7, 0.25, 0.5, 0.15, 0.8)
    painter.label_line("Straight-line fit", "muted", x, y, shares, up=-1)
    for leaves, limit, end, height in _impossible_parts(analysis):
        inward, outward = (1 if end < leaves else -1), (1 if limit else -1)
        spots = [
            Spot(leaves + (end - leaves) * share, limit + (height - limit) * share, inward, outward)
            for share in (0.7, 0.5, 0.3, 0.1, 0)
        ] + [Spot(end, limit - outward * drop, inward, -outward) for drop in (0.16, 0.24, 0.32)]
        text = "impossible: over 100%" if limit else "impossible: under 0%"
        painter.label(text, "impossible", spots, bold=True)
