"""Where x is a category: each level's share, with its interval, beside its fitted chance."""

from dataclasses import replace

import numpy as np

from logisim.data.sample import Sample
from logisim.formatting.numbers import chance_percent, percent
from logisim.formatting.text import shortened
from logisim.results.analysis import Analysis
from logisim.results.group_curves import Cells, Grouping, cells_of
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis
from logisim.ui.charts.canvas import Layer, marks, segments
from logisim.ui.charts.curves import Trace
from logisim.ui.charts.groups import draw_many
from logisim.ui.charts.labels import LETTER_WIDTH, Spot
from logisim.ui.charts.painter import Painter

MARGIN = 7 / 12  # beyond the first and last level; it centres one of the outcomes' bars on each
SPREAD = 0.6  # of a level's groups, side by side
CELL_PIXELS = 32  # with less room for each share, only the group in focus is drawn
MAX_WITH_NUMBERS = 6  # levels


def category_layers() -> dict[str, Layer]:
    return {
        "share_limits": segments(palette.INK, 1.5, alpha=0.7),
        "fitted_chances": marks("circle", palette.FITTED, 12, line_color=palette.PAPER),
    }


def by_level(sample: Sample) -> Sample:
    """The same rows, with x as each one's place among the levels."""
    places = sample.values_of(sample.predictors[0])
    return replace(sample, x=places, x_range=(-MARGIN, len(sample.levels) - 1 + MARGIN))


def level_axis(sample: Sample, pixels: float) -> Axis:
    """Where the names would collide, only some are written."""
    letters = pixels / (len(sample.levels) + 1) / (13 * LETTER_WIDTH)
    stride = int(np.ceil(4 / letters))
    names = [shortened(level, max(int(letters * stride), 4)) for level in sample.levels]
    ticks = tuple((float(place), name) for place, name in enumerate(names))[::stride]
    return Axis(-MARGIN, len(names) - 1 + MARGIN, sample.story.x_axis, ticks)


def paint_categories(
    painter: Painter, analysis: Analysis, grouping: Grouping | None, show_fit: bool
) -> None:
    """A fitted chance is the mean over the very rows that its share is of."""
    groups = grouping.groups if grouping else []
    if grouping and len(groups) * len(analysis.sample.levels) > painter.width / CELL_PIXELS:
        groups = [grouping.focus]
    cells = {group.label: cells_of(analysis, group.rows) for group in groups}
    cells = cells or {"": cells_of(analysis)}
    focus = grouping.focus.label if grouping else ""
    gap = min(9 / painter.width * (painter.x.high - painter.x.low), SPREAD / len(cells) / 4)
    offsets = SPREAD * ((np.arange(len(cells)) + 0.5) / len(cells) - 0.5)
    cells = {
        label: each._replace(places=each.places + offset)
        for (label, each), offset in zip(cells.items(), offsets, strict=True)
    }

    x = np.concatenate([each.places for each in cells.values()])
    shares, low, high, fitted = np.hstack(
        [[seen.shares, *seen.limits, seen.means] for _, seen in cells.values()]
    )
    painter.draw("share_limits", x0=x - gap, x1=x - gap, y0=low, y1=high)
    painter.draw("groups", x=x - gap, y=shares)
    for at, bottom, top in zip(x - gap, low, high, strict=True):
        painter.avoid_box(at, bottom, at, top, pad=4)
    if show_fit:
        painter.draw("fitted_chances", x=x + gap, y=fitted)
        for point in zip(x + gap, fitted, strict=True):
            painter.avoid_box(*point, *point, pad=4)
        lines = {label: Trace(places + gap, seen.means) for label, (places, seen) in cells.items()}
        for trace in lines.values():
            if grouping and len(trace.x):
                painter.avoid_line(*trace)
        # No x lies between two levels. Lines only tie together the marks of one group.
        painter.draw("fitted_curve", **lines.pop(focus)._asdict())
        painter.style("fitted_curve", line_alpha=0.7 if grouping else 0, line_width=2.5)
        draw_many(painter, "group_curves", lines.values())
        painter.style("group_curves", line_alpha=0.25)
    if len(analysis.sample.levels) <= MAX_WITH_NUMBERS and len(cells) == 1:
        _write_numbers(painter, cells[focus], gap, show_fit)
    if grouping and len(groups) == 1:
        painter.label(f"{focus} only", "fit", painter.corners(0, 1, "ne nw"), bold=True)
        return
    for group in groups:
        places, seen = cells[group.label]
        marks_at = list(zip(places + gap, seen.means if show_fit else seen.shares, strict=True))
        role = "fit" if group.label == focus else "fit light"
        # A short name fits beside each of its marks, and a long one beside the last.
        for x_at, y_at in marks_at if len(group.name) <= 3 else marks_at[-1:]:
            ways = ((0, 1), (0, -1), (1, 1), (1, -1), (1, 0), (-1, 1), (-1, -1))
            spots = (Spot(x_at, y_at, *way, away) for away in (11, 20) for way in ways)
            painter.label(group.name, role, spots, bold=True)


def _write_numbers(painter: Painter, cells: Cells, gap: float, show_fit: bool) -> None:
    for x, said, seen in zip(cells.places, cells.seen.means, cells.seen.shares, strict=True):
        spots = (Spot(x - gap, seen, -1, up, 12) for up in (0, 1, -1))
        painter.label(percent(seen), "plain", spots, bold=True)
        if show_fit:
            spots = (Spot(x + gap, said, 1, up, 11) for up in (0, 1, -1))
            painter.label(f"fit {chance_percent(said)}", "fit", spots, bold=True)
