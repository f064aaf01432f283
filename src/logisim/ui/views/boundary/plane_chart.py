"""The plane: the rows as dots, the fitted chance as shading, and the boundaries."""

from typing import NamedTuple

import numpy as np

from logisim.data.sample import MAX_DOTS, Sample
from logisim.formatting.text import shortened
from logisim.results.plane import Plane, Side
from logisim.stats.logistic import Floats, logit
from logisim.stats.metrics import called_yes
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis, number_axis, x_axis
from logisim.ui.charts.canvas import Canvas, kinds, line, shapes
from logisim.ui.charts.labels import LETTER_WIDTH, Spot
from logisim.ui.charts.outcomes import dot_layer, draw_dots
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame
from logisim.ui.views.boundary.contours import Contours, as_one_line

# The shading deepens at each of these chances of a yes, and likewise of a no.
SHADES = logit(np.array([0.55, 0.65, 0.75, 0.85, 0.93, 0.98]))
MAX_LEVEL_NAMES = 8
LABEL_SIZE = 12


class Boundary(NamedTuple):
    """Where the fit's chance equals the threshold."""

    lines: list[Floats]
    calls_corner_yes: bool  # the bottom left one
    contours: Contours


def fitted_boundary(plane: Plane, threshold: float) -> Boundary | None:
    if plane.fitted is None:
        return None
    contours, log_odds = Contours(plane.fitted), plane.fitted.log_odds
    lines = contours.lines(float(logit(threshold)))
    place = log_odds[0, 0] if lines else log_odds.mean()
    return Boundary(lines, bool(called_yes(np.array(place), threshold)), contours)


def dotted_rows(sample: Sample) -> np.ndarray:
    """A simulation's first rows, so that raising n keeps them. A file may be sorted."""
    count = min(len(sample.y), MAX_DOTS)
    last = count - 1 if sample.true_model else len(sample.y) - 1
    return np.linspace(0, last, count).round().astype(np.intp)


class PlaneChart:
    def __init__(self) -> None:
        self.canvas = Canvas(
            "plane",
            {
                "shades": kinds(shapes(palette.NO_TINT, 0.065), shapes(palette.YES_TINT, 0.065)),
                "boundary_edge": line(palette.THRESHOLD_EDGE, 5.5),
                "boundary": line(palette.THRESHOLD, 3.5),
                "true_boundary": line(palette.TRUE, 1.8, (7, 5)),
                "dots": dot_layer(0.9, hollow=1.0),
            },
        )

    def paint(
        self,
        frame: Frame,
        plane: Plane,
        boundary: Boundary | None,
        threshold: float,
        up_title: str,
        probe: tuple[float, float],
    ) -> Painter:
        sample = plane.analysis.sample
        across = _axis(plane.across, sample.story.x_axis) if sample.levels else x_axis(sample)
        painter = Painter(self.canvas, frame, across, _axis(plane.up, up_title))
        dots = _paint_dots(painter, plane, threshold)
        level = float(logit(threshold))
        true_lines = [] if plane.true is None else Contours(plane.true).lines(level)
        painter.draw("true_boundary", **as_one_line(true_lines))
        if boundary:
            _paint_shading(painter, boundary.contours)
            for layer in ("boundary_edge", "boundary"):
                painter.draw(layer, **as_one_line(boundary.lines))
            painter.handle("point", *probe, "yours")
            _label_regions(
                painter,
                plane,
                threshold,
                np.vstack([dots, [probe], *map(_along, boundary.lines + true_lines)]),
            )
        if true_lines:
            _label(painter, "truth", "plain", _along(max(true_lines, key=len)), dots)
        return painter


def _along(line: Floats) -> Floats:
    """Points spread along it."""
    at = np.linspace(0, len(line) - 1, 24)
    return np.column_stack([np.interp(at, np.arange(len(line)), side) for side in line.T])


def _axis(side: Side, title: str) -> Axis:
    if side.predictor is None:
        return Axis(side.low, side.high, title, ())
    if not side.levels:
        return number_axis(side.low, side.high, title, 4 if max(-side.low, side.high) > 1e4 else 8)
    named = list(enumerate(side.levels))[:: (len(side.levels) - 1) // MAX_LEVEL_NAMES + 1]
    return Axis(side.low, side.high, title, tuple((at, shortened(n, 9)) for at, n in named))


def _paint_shading(painter: Painter, contours: Contours) -> None:
    """Pale sheets of colour, stacked so that they darken towards certainty."""
    no = [outline for level in SHADES for outline in contours.regions(-np.inf, -level)]
    yes = [outline for level in SHADES for outline in contours.regions(level, np.inf)]
    # The outlines are most of a redraw's bytes, and need all their digits only far from 0.
    is_far = any(max(-low, high) > 100 * (high - low) for low, high, *_ in (painter.x, painter.y))
    digits = np.float64 if is_far else np.float32
    xs, ys = ([outline[:, side].astype(digits) for outline in no + yes] for side in (0, 1))
    painter.draw("shades", xs=xs, ys=ys, kind=[0] * len(no) + [1] * len(yes))


def _paint_dots(painter: Painter, plane: Plane, threshold: float) -> Floats:
    """Wrong calls are hollow. Returns where the dots are, as (dots, 2)."""
    sample, fitted = plane.analysis.sample, plane.analysis.fitted
    rows = dotted_rows(sample)
    x, y = (
        _places(sample, side, rows, jitter[: len(rows)])
        for side, jitter in ((plane.across, sample.jitter * 1000 % 1), (plane.up, sample.jitter))
    )
    yes = sample.y[rows]
    wrong = (called_yes(fitted.scored.log_odds[rows], threshold) if fitted else yes) != yes
    crowding = len(rows) / painter.width
    draw_dots(painter, x, y, 9 if crowding < 0.25 else 7.5 if crowding < 0.7 else 5.5, yes, wrong)
    return np.column_stack([x, y])


def _places(sample: Sample, side: Side, rows: np.ndarray, jitter: Floats) -> Floats:
    if side.predictor is None:
        return 0.03 + 0.94 * jitter
    values: Floats = sample.values_of(side.predictor)[rows]
    return values + 0.84 * (jitter - 0.5) if side.levels else values


def _label_regions(painter: Painter, plane: Plane, threshold: float, marks: Floats) -> None:
    story, shares = plane.analysis.sample.story, np.linspace(0.04, 0.96, 11)
    x, y = (side.ravel() for side in np.meshgrid(painter.x.value(shares), painter.y.value(shares)))
    # A label is wide, so the fit must make the same call at its middle and at both its ends.
    reach = 45 / painter.width * (painter.x.high - painter.x.low)
    log_odds = plane.log_odds_at(np.concatenate([x - reach, x, x + reach]), np.tile(y, 3))
    calls = called_yes(log_odds, threshold).reshape(3, -1)
    for outcome, role, inside in ((story.yes, "yes", calls), (story.no, "no", ~calls)):
        spots = np.column_stack([x, y])[inside.all(axis=0)]
        _label(painter, f"predict “{outcome.call}”", role, spots, marks)


def _label(painter: Painter, text: str, role: str, places: Floats, marks: Floats) -> None:
    """At whichever of `places` hides the fewest `marks`."""
    reach = (len(text) * LETTER_WIDTH / 2 + 0.7) * LABEL_SIZE, LABEL_SIZE
    hides = np.ones((len(places), len(marks)), dtype=bool)
    for k, (axis, pixels) in enumerate(((painter.x, painter.width), (painter.y, painter.height))):
        hides &= np.abs(places[:, k, None] - marks[:, k]) < reach[k] / pixels * (
            axis.high - axis.low
        )
    spots = (Spot(x, y, 0, 0) for x, y in places[np.argsort(hides.sum(axis=1), kind="stable")])
    painter.label(text, f"{role} tag", spots, size=LABEL_SIZE, bold=True, optional=True)
