"""The reliability diagram: the chance that the fit gave, against how often it came true."""

import numpy as np

from logisim.data.sample import Story
from logisim.stats.groups import Groups
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis, percent_ticks
from logisim.ui.charts.canvas import Canvas, line, marks, segments
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame
from logisim.ui.views.calibration import wording as words

ACROSS = Axis(-0.025, 1.025, "Chance given by the fit", percent_ticks())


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
        (low, high), x, off = groups.limits, groups.means, groups.means_outside_limits
        painter.draw("limits", x0=x, x1=x, y0=low, y1=high)
        for layer, rows in (("on_target", ~off), ("off_target", off)):
            painter.draw(layer, x=x[rows], y=groups.shares[rows])
        for at, bottom, top in zip(x, low, high, strict=True):
            painter.avoid_box(at, bottom, at, top, pad=5)
        spots = [
            Spot(at, at, side, -side, 9) for at in (0.85, 0.7, 0.55, 0.4, 0.2) for side in (1, -1)
        ]
        painter.label("honest", "muted", spots)
        painter.label("Above: fit says too little", "muted", painter.corners(0, 1, "nw"), size=12)
        painter.label("Below: fit says too much", "muted", painter.corners(0, 1, "se"), size=12)
