"""What the fit said against what happened: by the chance given, or along a predictor."""

import numpy as np

from logisim.data.sample import Sample, Story
from logisim.formatting.text import shortened
from logisim.results.residuals import BinnedResiduals
from logisim.stats.groups import Groups
from logisim.stats.logistic import Bools, Floats
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis, covering_axis, number_axis, percent_ticks, x_axis
from logisim.ui.charts.canvas import Canvas, line, marks, segments
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame
from logisim.ui.views.calibration import residual_wording
from logisim.ui.views.calibration import wording as words

ACROSS = Axis(-0.025, 1.025, "Chance given by the fit", percent_ticks())
MAX_NAMED_LEVELS = 8


class ReliabilityChart:
    def __init__(self) -> None:
        self.canvas = Canvas(
            "reliability",
            {
                "honest": line(palette.MUTED, 1.2, (3, 5)),
                "limits": segments(palette.FITTED, 2, alpha=0.6),
                "on_target": marks("circle", palette.FITTED, 10, line_color=palette.PAPER),
                "off_target": marks("triangle", palette.IMPOSSIBLE, 14, line_color=palette.PAPER),
            },
        )

    def paint(self, frame: Frame, groups: Groups | None, story: Story, otherwise: str) -> None:
        """`otherwise` says why there are no groups."""
        up = ACROSS._replace(title=f"Share of {story.yes.noun.many}")
        painter = Painter(self.canvas, frame, ACROSS, up)
        if groups is None:
            painter.describe(otherwise)
            painter.say(otherwise)
            return
        painter.describe(words.description(groups))
        diagonal = np.array([0.0, 1.0])
        painter.trace("honest", diagonal, diagonal)
        _points(painter, groups.means, groups.shares, groups.limits, groups.means_outside_limits)
        spots = [
            Spot(at, at, side, -side, 9) for at in (0.85, 0.7, 0.55, 0.4, 0.2) for side in (1, -1)
        ]
        painter.label("honest", "muted", spots)
        _key(painter, 0, 1, "nw", "se")

    def paint_residuals(self, frame: Frame, binned: BinnedResiduals, sample: Sample) -> None:
        points, reach = 100 * binned.residuals, 100 * binned.reach
        most = max(float((np.abs(points) + reach).max()), 0.1)
        up = covering_axis(-1.15 * most, 1.15 * most, "Observed − fitted (% points)")
        across = _predictor_axis(binned, sample)
        painter = Painter(self.canvas, frame, across, up)
        painter.describe(residual_wording.description(binned))
        painter.trace("honest", np.array(across[:2]), np.zeros(2))
        _points(
            painter, binned.places, points, (points - reach, points + reach), binned.beyond_luck
        )
        _key(painter, up.low, up.high, "nw ne", "se sw")


def _points(
    painter: Painter, x: Floats, y: Floats, limits: tuple[Floats, Floats], off: Bools
) -> None:
    low, high = limits
    painter.draw("limits", x0=x, x1=x, y0=low, y1=high)
    for layer, rows in (("on_target", ~off), ("off_target", off)):
        painter.draw(layer, x=x[rows], y=y[rows])
    for at, bottom, top in zip(x, low, high, strict=True):
        painter.avoid_box(at, bottom, at, top, pad=5)


def _key(painter: Painter, bottom: float, top: float, above: str, below: str) -> None:
    for text, corners in (
        ("Above: fit says too little", above),
        ("Below: fit says too much", below),
    ):
        painter.label(text, "muted", painter.corners(bottom, top, corners), size=12)


def _predictor_axis(binned: BinnedResiduals, sample: Sample) -> Axis:
    predictor, levels = binned.predictor, binned.predictor.levels
    if levels:
        named = list(enumerate(levels))[:: (len(levels) - 1) // MAX_NAMED_LEVELS + 1]
        ticks = tuple((float(at), shortened(level, 40 // len(named))) for at, level in named)
        return Axis(-0.5, len(levels) - 0.5, shortened(predictor.name), ticks)
    if predictor == sample.predictors[0]:
        return x_axis(sample)
    low, high = float(binned.places[0]), float(binned.places[-1])
    margin = (high - low or 1.0) / 10
    return number_axis(low - margin, high + margin, shortened(predictor.name), 5)
