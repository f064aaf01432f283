"""A curve of one's own over the outcomes, each drawn as large as its share of the blame."""

from collections.abc import Mapping

import numpy as np

from logisim.data.curve import Curve
from logisim.data.sample import Sample
from logisim.results.analysis import Analysis, Scored
from logisim.stats.logistic import logit
from logisim.ui.charts import palette
from logisim.ui.charts.axes import reading_places, x_axis
from logisim.ui.charts.canvas import Canvas, Layer, curve_layers, line, segments
from logisim.ui.charts.curves import label_curve, trace_curve
from logisim.ui.charts.outcomes import chance_axis, outcome_layers, paint_losses
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame
from logisim.ui.views.fitting import wording as words

MAX_STEMS = 100
GRIPS = ("left_grip", "right_grip")


class GuessChart:
    def __init__(self, more_layers: Mapping[str, Layer]) -> None:
        """`more_layers` let another picture take its place on the same canvas."""
        self.canvas = Canvas(
            "guess",
            {
                "stems": segments(palette.YOURS, 1, alpha=0.28),
                "fitted_curve": curve_layers()["fitted_curve"],
                "your_curve": line(palette.YOURS, 3),
                **outcome_layers(),
                **more_layers,
            },
        )
        self._grips: list[float] = []
        self._gripped: object = None  # the curve and axis that the grips were placed for

    def paint(
        self, frame: Frame, analysis: Analysis, yours: Curve, show_best: bool, hovered: bool
    ) -> None:
        sample, fitted = analysis.sample, analysis.fitted
        up, strip = chance_axis(sample, self.canvas.size[1])
        painter = Painter(self.canvas, frame, x_axis(sample), up)
        paint_losses(painter, sample, strip, Scored(yours.log_odds(sample.x), sample.y).losses)
        if sample.n <= MAX_STEMS:
            ends = {"y0": yours.chance(sample.x), "y1": sample.y.astype(np.float64)}
            painter.draw("stems", x0=sample.x, x1=sample.x, **ends)
        best = trace_curve(painter, "fitted_curve", fitted.curve) if fitted and show_best else None
        own = trace_curve(painter, "your_curve", yours)
        for name, x in zip(GRIPS, self._grips, strict=True):
            painter.handle(name, x, float(yours.chance(x)), "yours")
        label_curve(painter, "Your curve", "yours", own, up=-1, rival=best)
        if fitted and best:
            label_curve(
                painter, "Firth’s curve" if fitted.is_firth else "Best curve", "fit", best, 1, own
            )
        corners = "se nw sw ne" if not fitted or fitted.curve.beta1 >= 0 else "sw ne se nw"
        painter.label(words.loss_key(sample), "muted", painter.corners(0, 1, corners))
        painter.describe(words.guess_description(sample, yours))
        if hovered:
            at = reading_places(sample)
            painter.readings(at, yours.chance(at), words.readings(sample.story, at, yours))

    def curve_through(
        self, grip: str, across: float, up: float, sample: Sample, yours: Curve
    ) -> Curve:
        """The curve that passes through the pointer and the other grip."""
        (low, high), moved = sample.x_range, GRIPS.index(grip)
        fixed = self._grips[1 - moved]
        x, apart = low + across * (high - low), (high - low) / 50
        x = max(x, fixed + apart) if moved else min(x, fixed - apart)
        chance = np.clip(chance_axis(sample, self.canvas.size[1])[0].value(up), 0.005, 0.995)
        fixed_height = float(yours.log_odds(fixed))
        slope = float(f"{(float(logit(chance)) - fixed_height) / (x - fixed):.3g}")
        curve = Curve(round(fixed_height - slope * fixed, 2), slope)
        self._grips[moved], self._gripped = x, (curve, sample.x_range)
        return curve

    def place_grips(self, curve: Curve, sample: Sample) -> None:
        """They stay where they were dragged to; on a new curve they sit where it bends."""
        if self._gripped != (curve, sample.x_range):
            low, high = sample.x_range
            self._grips = [low + 0.25 * (high - low), low + 0.75 * (high - low)]
            bends = sorted(curve.crossings(0.12) + curve.crossings(0.88))
            if bends and low < bends[0] and bends[1] < high:
                self._grips = bends
            self._gripped = curve, sample.x_range
