"""The main picture: outcomes, the true and fitted curves, and where the threshold cuts."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from logisim.data.curve import Curve
from logisim.data.sample import Sample
from logisim.results.analysis import Analysis
from logisim.stats.metrics import called_yes
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis, percent_ticks, reading_places, x_axis
from logisim.ui.charts.canvas import Canvas, area, curve_layers, line, marks, segments
from logisim.ui.charts.curves import grid_for, label_curve, trace_curve
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.outcomes import (
    chance_axis,
    label_outcomes,
    outcome_layers,
    paint_outcomes,
    strip_height,
)
from logisim.ui.charts.painter import Painter
from logisim.ui.charts.straight_line import label_straight_line, paint_straight_line
from logisim.ui.frame import Frame
from logisim.ui.wording import sigmoid as words


class Layers(NamedTuple):
    """What is drawn, in the order that a lecture might add it."""

    show_truth: bool = True
    show_fit: bool = True
    show_band: bool = True
    show_threshold: bool = True
    show_wrong: bool = True
    show_groups: bool = False
    show_line: bool = False


class SigmoidChart:
    def __init__(self) -> None:
        self.canvas = Canvas(
            "sigmoid",
            {
                "band": area(palette.FITTED, 0.13),
                "straight_line": line(palette.STRAIGHT_LINE, 2.5),
                "impossible": segments(palette.IMPOSSIBLE, 4, (7, 4)),
                "pinned": line(palette.MUTED, 6, alpha=0.3),
                **curve_layers(),
                **outcome_layers(),
                "groups": marks("diamond", palette.PAPER, 16, line_color=palette.INK, line_width=2),
            },
        )

    def paint(
        self,
        frame: Frame,
        analysis: Analysis,
        threshold: float,
        show: Layers,
        hovered: bool,
        pinned: Curve | None = None,
    ) -> None:
        # The band, the boundary and the wrong calls would each give a hidden fit away.
        sample, fitted = analysis.sample, analysis.fitted if show.show_fit else None
        y_axis, strip = self._chance_axis(analysis, show.show_line)
        painter = Painter(self.canvas, frame, x_axis(sample), y_axis)
        truth = sample.truth if show.show_truth else None
        fit = fitted.curve if fitted else None

        wrong = None
        if fitted and show.show_wrong:
            wrong = called_yes(fitted.scored.log_odds, threshold) != sample.y
        # Beyond 0 and 100 % is then marked impossible, so the dots lie just inside instead.
        paint_outcomes(painter, sample, -strip if show.show_line else strip, wrong)
        for level in range(len(sample.levels or ())):
            painter.rule(level, 0, level, 1, "faint")
        if sample.landmark is not None:
            _paint_landmark(painter, sample, sample.landmark)
        pinned_trace = trace_curve(painter, "pinned", pinned) if pinned else None
        true_trace = trace_curve(painter, "true_curve", truth) if truth else None
        fitted_trace = trace_curve(painter, "fitted_curve", fit) if fit else None
        banded = fitted is not None and show.show_band and not fitted.is_firth
        if fitted and banded:
            x = grid_for(fitted.curve, *sample.x_range)
            low, high = analysis.band(x).T
            painter.draw("band", x=x, y1=low, y2=high)
        if show.show_groups:
            _paint_groups(painter, analysis)
        if show.show_line:
            paint_straight_line(painter, analysis)
        if fitted and show.show_threshold:
            _paint_threshold(painter, sample, fitted.curve, threshold)

        # Labels come last, the most important first, so that they can dodge everything above.
        leading = fit or truth
        rising = leading is None or leading.beta1 >= 0
        label_outcomes(painter, sample, rising)
        decision = []
        if fitted and show.show_threshold:
            decision = _label_threshold(painter, sample, fitted.curve, threshold)
        if fitted and fitted_trace:
            name = words.fitted_label(fitted, banded and painter.width > 520)
            label_curve(painter, name, "fit", fitted_trace, up=-1, rival=true_trace)
        if true_trace:
            label_curve(painter, "True curve", "plain", true_trace, up=1, rival=fitted_trace)
        if pinned_trace:
            label_curve(painter, "Pinned", "muted", pinned_trace, up=1)
        if show.show_line:
            label_straight_line(painter, analysis)
        keys = ["◇ " + words.group_key(analysis)] if show.show_groups else []
        if painter.width > 520:
            keys += words.outcome_key(analysis, wrong is not None and bool(wrong.any()))
        keys += words.held_key(analysis)
        for key in keys:
            corners = "se nw sw ne" if rising else "sw ne se nw"
            painter.label(key, "muted", painter.corners(0, 1, corners))

        described = words.description(sample, truth, fitted)
        painter.describe(" ".join([described, *(f"{part}." for part in decision)]))
        if hovered and leading:
            x = reading_places(sample)
            tips = words.readings(sample.story, x, truth, fitted)
            painter.readings(x, leading.chance(x), tips)

    def drag(self, analysis: Analysis, show: Layers, across: float, up: float) -> dict[str, float]:
        """The threshold that brings the dot nearest the pointer, keeping it on the curve."""
        if (fitted := analysis.fitted) is None:
            return {}
        along, (y_axis, _) = x_axis(analysis.sample), self._chance_axis(analysis, show.show_line)
        x = np.union1d(grid_for(fitted.curve, *along[:2]), np.linspace(*along[:2], 1000))
        chances, pointed = fitted.curve.chance(x), y_axis.value(up)
        if chances.min() < pointed < chances.max():
            width, height = self.canvas.size
            away = np.hypot(
                (along.share(x) - across) * width, (y_axis.share(chances) - up) * height
            )
            nearest = int(np.argmin(away))
            # Where the curve is a cliff, its points are too far apart to snap to.
            steep = np.ptp(chances[max(nearest - 1, 0) : nearest + 2]) > 0.02
            pointed = pointed if steep else chances[nearest]
        return {"threshold": round(float(np.clip(pointed, 0, 1)), 2)}

    def _chance_axis(self, analysis: Analysis, with_line: bool) -> tuple[Axis, float]:
        """0 to 100 %, widened in whole steps if the straight line would be cut off."""
        if not with_line:
            return chance_axis(analysis.sample, self.canvas.size[1])
        intercept, slope = analysis.straight_line
        ends = [intercept + slope * x for x in analysis.sample.x_range]
        span = max(1, *ends) - min(0, *ends)
        step = 0.25 if span < 1.7 else 0.5 if span < 3.5 else math.ceil(span / 8)
        low = min(math.floor(min(ends) * 4) / 4, 0.0)
        high = max(math.ceil(max(ends) * 4) / 4, 1.0)
        strip = strip_height(low, high, self.canvas.size[1])
        ticks = percent_ticks(math.ceil(low / step) * step, math.floor(high / step) * step, step)
        title = f"Chance of {analysis.sample.story.event}"
        bottom, top = low - strip / 4, high + strip / 4
        return Axis(bottom, top, title, ticks), strip


def _boundaries(sample: Sample, curve: Curve, threshold: float) -> list[float]:
    low, high = sample.x_range
    return [x for x in curve.crossings(threshold) if low < x < high]


def _dot_position(sample: Sample, curve: Curve, threshold: float) -> float:
    """On the boundary; without one, at the end where the curve comes nearest the threshold."""
    if boundaries := _boundaries(sample, curve, threshold):
        return boundaries[-1]
    low, high = sample.x_range
    return min((high, low), key=lambda x: abs(float(curve.chance(x)) - threshold))


def _paint_threshold(painter: Painter, sample: Sample, curve: Curve, threshold: float) -> None:
    (low, high), bottom, top = sample.x_range, painter.y.low, painter.y.high
    boundaries = _boundaries(sample, curve, threshold)
    for left, right in pairwise([low, *boundaries, high]):
        if called_yes(curve.log_odds((left + right) / 2), threshold):
            painter.shade(left, right, "yes")
    painter.rule(low, threshold, boundaries[-1] if boundaries else high, threshold, "threshold")
    for x in boundaries:
        painter.rule(x, bottom, x, top, "threshold")
    dot = _dot_position(sample, curve, threshold)
    painter.handle("sigmoid_dot", dot, threshold, "threshold")


def _label_threshold(painter: Painter, sample: Sample, curve: Curve, threshold: float) -> list[str]:
    """Returns the labels, for the plot's text alternative."""
    texts = [words.threshold_label(threshold)]
    boundaries = _boundaries(sample, curve, threshold)
    starts = [painter.x.value(share) for share in (0, 0.04, 0.2, 0.4, 0.6)]
    spots = (Spot(x, threshold, 1, up, 7) for x in starts for up in (1, -1))
    painter.label(texts[0], "threshold", spots)
    for x in [] if sample.levels else boundaries:
        way = 1 if curve.steepness(x) > 0 else -1
        heights = (0.0, 0.07, 0.14, 0.22, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9)
        spots = (Spot(x, y, across, 1, 7) for across in (way, -way) for y in heights)
        texts.append(words.boundary_label(sample.story, x, way))
        painter.label(texts[-1], "threshold", spots, optional=True)
    return texts


def _paint_landmark(painter: Painter, sample: Sample, x: float) -> None:
    low, high = sample.data_range
    if not low <= x <= high:
        painter.shade(*((painter.x.low, low) if x < low else (high, painter.x.high)), "strongly")
    painter.rule(x, 0, x, 1, "yours dashed")
    spots = (Spot(x, y, across, 0, 8) for y in (0.35, 0.65, 0.2) for across in (1, -1))
    painter.label(words.landmark_label(sample, x), "yours", spots, bold=True)


def _paint_groups(painter: Painter, analysis: Analysis) -> None:
    x, shares, _ = analysis.group_shares
    painter.draw("groups", x=x, y=shares)
    for point in zip(x, shares, strict=True):
        painter.avoid_box(*point, *point, pad=7)
