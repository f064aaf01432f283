"""Precision against recall, with the base rate that guessing would score."""

from collections.abc import Sequence

import numpy as np

from logisim.formatting.numbers import percent, share
from logisim.results import precision_recall as pr
from logisim.stats.metrics import Ranking
from logisim.ui.charts.axes import Axis, percent_ticks
from logisim.ui.charts.canvas import Canvas
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame

ACROSS = Axis(-0.006, 1.006, "Recall (sensitivity)", percent_ticks())
UP = Axis(-0.008, 1.025, "Precision", percent_ticks())
_ALONG = (0.5, 0.65, 0.35, 0.8, 0.2)


def paint_precision(
    canvas: Canvas,
    frame: Frame,
    ranking: Ranking | None,
    threshold: float,
    unseen: Sequence[Ranking],
    unseen_name: str,
) -> None:
    painter = Painter(canvas, frame, ACROSS, UP)
    if ranking is None:
        painter.describe("No precision–recall curve: the sample has one outcome only.")
        painter.say("No curve: it needs both outcomes")
        return
    own, leading = pr.mean_precisions([ranking]), unseen or [ranking]
    painter.trace("training_curve" if unseen else "precision_curve", pr.SHARES, own)
    base = pr.base_rate(leading)
    painter.trace("guessing", np.array([0.0, 1.0]), np.array([base, base]))
    calls = ranking.confusion(threshold)
    # With nobody flagged there is no precision, and the dot waits where the curve begins.
    height = own[0] if calls.precision is None else calls.precision
    painter.handle("precision_dot", calls.sensitivity or 0.0, height, "threshold")
    if unseen:
        other = pr.mean_precisions(unseen)
        painter.trace("precision_curve", pr.SHARES, other)
        painter.label_line(unseen_name, "fit", pr.SHARES, other, _ALONG, -1, own)
        painter.label_line("Training", "muted", pr.SHARES, own, _ALONG, 1, other)
    whose = f"{unseen_name.lower()} " if unseen else ""
    spots = (Spot(x, base, 1, up) for up in (-1, 1) for x in (0, 0.3, 0.55))
    painter.label(f"{whose}base rate {percent(base)}", "muted", spots)
    painter.describe(
        f"Precision against recall. The {whose}average precision is "
        f"{share(pr.average_precision(leading))}, and the base rate is {percent(base)}."
    )
