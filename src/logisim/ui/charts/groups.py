"""The curves of the groups besides the one in focus, and every group's shares and boundary."""

from collections.abc import Iterable

import numpy as np

from logisim.data.sample import Sample
from logisim.results.group_curves import Group, Grouping
from logisim.stats.groups import equal_groups
from logisim.stats.logistic import Floats
from logisim.ui.charts import palette
from logisim.ui.charts.canvas import Layer, line, segments
from logisim.ui.charts.curves import Trace, grid_for, label_curve
from logisim.ui.charts.outcomes import Lanes
from logisim.ui.charts.painter import Painter

MAX_LANES = 4  # with more groups, only the one in focus has its dots, shares and boundary
MAX_LABELLED = 8
ROWS_FOR_FIVE_SHARES = 50


def group_layers() -> dict[str, Layer]:
    return {
        "group_truths": line(palette.TRUE, 1.4, (5, 5), alpha=0.55),
        "group_curves": line(palette.FITTED, 2.2, alpha=0.6),
        "share_stems": segments(palette.MUTED, 1.2),
    }


def in_detail(grouping: Grouping) -> list[Group]:
    return grouping.groups if len(grouping.groups) <= MAX_LANES else [grouping.focus]


def lanes_of(grouping: Grouping) -> Lanes:
    shown = in_detail(grouping)
    lane = np.full(len(grouping.focus.rows), -1)
    for place, group in enumerate(shown):
        lane[group.rows] = place
    return Lanes(lane, tuple(group.name for group in shown))


def draw_many(painter: Painter, layer: str, traces: Iterable[Trace]) -> None:
    if traces := list(traces):
        x, y = (np.concatenate([np.append(t[part], np.nan) for t in traces]) for part in (0, 1))
        painter.draw(layer, x=x, y=y)


def paint_other_curves(
    painter: Painter, grouping: Grouping, show_truth: bool, show_fit: bool
) -> dict[str, Trace]:
    """Returns the curves to label, by label: the fitted ones, or failing that the true ones."""
    others = [group for group in grouping.groups if group is not grouping.focus]
    labelled: dict[str, Trace] = {}
    for layer, curves in (
        ("group_truths", {group.label: group.truth for group in others if show_truth}),
        ("group_curves", {group.label: group.fitted for group in others if show_fit}),
    ):
        stride = 1 if len(others) < MAX_LABELLED else 3  # no message grows large with the levels
        grids = {
            label: (grid_for(c, *painter.x[:2])[::stride], c) for label, c in curves.items() if c
        }
        traces = {label: Trace(x, curve.chance(x)) for label, (x, curve) in grids.items()}
        draw_many(painter, layer, traces.values())
        labelled = traces or labelled
    if len(others) >= MAX_LABELLED:
        painter.style("group_curves", line_alpha=0.25)
        return {}
    for trace in labelled.values():
        painter.avoid_line(*trace)
    return labelled


def label_other_curves(painter: Painter, traces: dict[str, Trace], role: str) -> None:
    for label, trace in traces.items():
        label_curve(painter, label, f"{role} light", trace, up=1)


def paint_other_boundaries(painter: Painter, grouping: Grouping, threshold: float) -> None:
    for group in in_detail(grouping):
        if group is not grouping.focus and group.fitted:
            for x in group.fitted.crossings(threshold):
                if painter.x.low < x < painter.x.high:
                    painter.rule(x, painter.y.low, x, painter.y.high, "threshold thin")


def paint_group_shares(painter: Painter, sample: Sample, grouping: Grouping, fit: bool) -> None:
    """Each share is tied by a stem to the curve of its own rows."""
    parts: list[tuple[Floats, Floats, Floats]] = []
    for group in in_detail(grouping):
        if size := sample.count(group.rows):
            weights = None if sample.weights is None else sample.weights[group.rows]
            rows = sample.x[group.rows], sample.y[group.rows], weights
            x, shares, _ = equal_groups(*rows, distinct=min(size, ROWS_FOR_FIVE_SHARES))
            curve = group.fitted if fit else group.truth
            parts.append((x, shares, curve.chance(x) if curve else shares))
    if parts:
        x, shares, on_curve = map(np.concatenate, zip(*parts, strict=True))
        painter.draw("share_stems", x0=x, x1=x, y0=shares, y1=on_curve)
        paint_shares(painter, x, shares)


def paint_shares(painter: Painter, x: Floats, shares: Floats) -> None:
    painter.draw("groups", x=x, y=shares)
    for point in zip(x, shares, strict=True):
        painter.avoid_box(*point, *point, pad=7)
