"""The main picture: outcomes, the true and fitted curves, and where the threshold cuts."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from logisim.data.curve import Curve
from logisim.data.sample import Sample
from logisim.results.analysis import Analysis, Fitted
from logisim.results.group_curves import Grouping, grouping_of
from logisim.stats.metrics import called_yes
from logisim.ui.charts import categories, groups, palette
from logisim.ui.charts.axes import Axis, reading_places, x_axis
from logisim.ui.charts.canvas import Canvas, area, curve_layers, line, marks, segments
from logisim.ui.charts.curves import grid_for, label_curve, trace_curve
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.outcomes import (
    chance_axis,
    label_outcomes,
    outcome_layers,
    paint_outcomes,
)
from logisim.ui.charts.painter import Painter
from logisim.ui.charts.straight_line import label_straight_line, paint_straight_line, widened_axis
from logisim.ui.charts.threshold import label_threshold, paint_level, paint_threshold, threshold_at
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


class _Scene(NamedTuple):
    """The curves are those on show, of the group in focus if there are groups."""

    axes: tuple[Axis, Axis]
    strip: float
    grouping: Grouping | None
    fitted: Fitted | None
    truth: Curve | None

    @property
    def group(self) -> str:
        return self.grouping.focus.label if self.grouping else ""

    @property
    def rising(self) -> bool:
        leading = self.fitted.curve if self.fitted else self.truth
        return leading is None or leading.steepness(self.axes[0].value(0.5)) >= 0


class SigmoidChart:
    def __init__(self) -> None:
        self.canvas = Canvas(
            "sigmoid",
            {
                "band": area(palette.FITTED, 0.13),
                "straight_line": line(palette.STRAIGHT_LINE, 2.5),
                "impossible": segments(palette.IMPOSSIBLE, 4, (7, 4)),
                "pinned": line(palette.MUTED, 6, alpha=0.3),
                **groups.group_layers(),
                **curve_layers(),
                **outcome_layers(),
                **categories.category_layers(),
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
        group: int = 0,
    ) -> None:
        """`group` is the one in focus, as `grouping_of` counts them."""
        scene = self._scene(analysis, show, group)
        sample, fitted, grouping = analysis.sample, scene.fitted, scene.grouping
        painter = Painter(self.canvas, frame, *scene.axes)
        wrong = None
        if fitted and show.show_wrong:
            wrong = called_yes(fitted.scored.log_odds, threshold) != sample.y
        keys = words.outcome_key(analysis, wrong is not None and bool(wrong.any()))
        keys = keys if painter.width > 520 else []
        if sample.levels:
            paint_outcomes(painter, categories.by_level(sample), scene.strip, wrong)
            if fitted and show.show_threshold:
                paint_level(painter, threshold)
            categories.paint_categories(painter, analysis, grouping, fitted is not None)
            label_outcomes(painter, sample, rising=True)
            if fitted and show.show_threshold:
                label_threshold(painter, sample, None, threshold)
            _write_keys(painter, [words.category_key(fitted is not None), *keys[:1]], rising=True)
            painter.describe(words.category_description(analysis, fitted is not None))
            return

        # With the straight line, beyond 0 and 100 % is marked impossible, so the dots lie inside.
        strip = -scene.strip if show.show_line else scene.strip
        paint_outcomes(
            painter, sample, strip, wrong, groups.lanes_of(grouping) if grouping else None
        )
        decision = _paint_curves(painter, analysis, scene, threshold, show, pinned)
        shares_key = [words.group_key(analysis, grouping)] if show.show_groups else []
        keys = [*shares_key, *keys, *words.held_key(analysis, grouping, groups.MAX_LANES)]
        _write_keys(painter, keys, scene.rising)
        described = words.description(sample, scene.truth, fitted, grouping)
        painter.describe(" ".join([described, *(f"{part}." for part in decision)]))
        if hovered and (leading := fitted.curve if fitted else scene.truth):
            x = reading_places(sample)
            tips = words.readings(sample.story, x, scene.truth, fitted, scene.group)
            painter.readings(x, leading.chance(x), tips)

    def drag(
        self, analysis: Analysis, show: Layers, across: float, up: float, group: int = 0
    ) -> dict[str, float]:
        scene = self._scene(analysis, show, group)
        if scene.fitted is None:
            return {}
        curve = None if analysis.sample.levels else scene.fitted.curve
        return {"threshold": threshold_at(curve, scene.axes, self.canvas.size, across, up)}

    def _scene(self, analysis: Analysis, show: Layers, group: int) -> _Scene:
        sample, (width, height) = analysis.sample, self.canvas.size
        # The band, the boundary and the wrong calls would each give a hidden fit away.
        fitted, truth = analysis.fitted if show.show_fit else None, sample.truth
        lanes = 1
        if grouping := grouping_of(analysis, group):
            truth, lanes = grouping.focus.truth, len(groups.in_detail(grouping))
            if fitted and grouping.focus.fitted:
                fitted = replace(fitted, curve=grouping.focus.fitted)
        if sample.levels:
            across, (up, strip) = categories.level_axis(sample, width), chance_axis(sample, height)
        elif show.show_line:
            across, (up, strip) = x_axis(sample), widened_axis(analysis, height)
        else:
            across, (up, strip) = x_axis(sample), chance_axis(sample, height, lanes)
        return _Scene((across, up), strip, grouping, fitted, truth if show.show_truth else None)


def _paint_curves(
    painter: Painter,
    analysis: Analysis,
    scene: _Scene,
    threshold: float,
    show: Layers,
    pinned: Curve | None,
) -> list[str]:
    """Returns the threshold's labels."""
    sample, grouping, fitted, truth = analysis.sample, scene.grouping, scene.fitted, scene.truth
    if sample.landmark is not None:
        _paint_landmark(painter, sample, sample.landmark)
    pinned_trace = trace_curve(painter, "pinned", pinned) if pinned else None
    true_trace = trace_curve(painter, "true_curve", truth) if truth else None
    fitted_trace = trace_curve(painter, "fitted_curve", fitted.curve) if fitted else None
    others = {}
    if grouping:
        others = groups.paint_other_curves(painter, grouping, show.show_truth, show.show_fit)
    banded = False
    if fitted and show.show_band and fitted.fit.likelihood_ratio:
        banded = True
        _paint_band(painter, analysis, fitted, grouping)
    if show.show_groups and grouping is None:
        groups.paint_shares(painter, *analysis.group_shares[:2])
    elif show.show_groups and grouping and grouping.is_exact:
        groups.paint_group_shares(painter, sample, grouping, fitted is not None)
    if show.show_line:
        paint_straight_line(painter, analysis)
    if fitted and show.show_threshold:
        paint_threshold(painter, fitted.curve, threshold, alone=grouping is None)
        if grouping:
            groups.paint_other_boundaries(painter, grouping, threshold)

    # Labels come last, the most important first, so that they can dodge everything above.
    label_outcomes(painter, sample, scene.rising)
    decision = []
    if fitted and show.show_threshold:
        decision = label_threshold(painter, sample, fitted.curve, threshold, scene.group)
    if fitted and fitted_trace:
        name = words.fitted_label(fitted, banded and painter.width > 520, scene.group)
        label_curve(painter, name, "fit", fitted_trace, up=-1, rival=true_trace)
    groups.label_other_curves(painter, others, "fit" if fitted else "plain")
    if true_trace:
        name = f"True: {scene.group}" if grouping else "True curve"
        label_curve(painter, name, "plain", true_trace, up=1, rival=fitted_trace)
    if pinned_trace:
        label_curve(painter, "Pinned", "muted", pinned_trace, up=1)
    if show.show_line:
        label_straight_line(painter, analysis)
    return decision


def _paint_band(
    painter: Painter, analysis: Analysis, fitted: Fitted, grouping: Grouping | None
) -> None:
    x = grid_for(fitted.curve, *analysis.sample.x_range)
    held = np.tile(grouping.focus.held, (len(x), 1)) if grouping else None
    low, high = fitted.fit.band(analysis.matrix(x, held)).T
    painter.draw("band", x=x, y1=low, y2=high)


def _paint_landmark(painter: Painter, sample: Sample, x: float) -> None:
    low, high = sample.data_range
    if not low <= x <= high:
        painter.shade(*((painter.x.low, low) if x < low else (high, painter.x.high)), "strongly")
    painter.rule(x, 0, x, 1, "yours dashed")
    spots = (Spot(x, y, across, 0, 8) for y in (0.35, 0.65, 0.2) for across in (1, -1))
    painter.label(words.landmark_label(sample, x), "yours", spots, bold=True)


def _write_keys(painter: Painter, keys: list[str], rising: bool) -> None:
    for key in keys:
        painter.label(
            key, "muted", painter.corners(0, 1, "se nw sw ne" if rising else "sw ne se nw")
        )
