"""The ROC curve, with a dot at the current threshold."""

from collections.abc import Mapping, Sequence

import numpy as np

from logisim.formatting.numbers import share
from logisim.results import precision_recall as pr
from logisim.stats.logistic import Floats
from logisim.stats.metrics import Ranking
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis, percent_ticks
from logisim.ui.charts.canvas import Canvas, Layer, area, line
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame
from logisim.ui.views.roc import wording as words

ACROSS = Axis(-0.006, 1.006, "False positive rate (1 − specificity)", percent_ticks())
UP = Axis(-0.008, 1.025, "True positive rate (sensitivity)", percent_ticks())
CORNERS_KEPT = 200  # along each axis; closer ones are within a pixel or two of each other


class RocChart:
    def __init__(self, more_layers: Mapping[str, Layer]) -> None:
        """`more_layers` let another picture take its place on the same canvas."""
        self.canvas = Canvas(
            "roc",
            {
                "roc_area": area(palette.FITTED, 0.09),
                "guessing": line(palette.MUTED, 1.2, (3, 5)),
                "training_curve": line(palette.MUTED, 2),
                "roc_curve": line(palette.FITTED, 3.5),
                "precision_curve": line(palette.FITTED, 3.5),
                **more_layers,
            },
        )

    def paint(
        self,
        frame: Frame,
        ranking: Ranking | None,
        threshold: float,
        unseen: Sequence[Ranking],
        unseen_name: str,
    ) -> None:
        """Given `unseen` rows, their curve leads, and the training rows' is drawn in grey."""
        painter = Painter(self.canvas, frame, ACROSS, UP)
        painter.describe(words.description(ranking, threshold))
        if ranking is None:
            painter.say("No ROC curve: it needs both outcomes")
            return
        x, y = own = _outline(ranking)
        if unseen:
            painter.trace("training_curve", *own)
            x, y = np.append(0, pr.SHARES), np.append(0, pr.mean_true_positive_rates(unseen))
        painter.trace("roc_curve", x, y)
        painter.draw("roc_area", x=x, y1=np.zeros(len(x)), y2=y)
        painter.trace("guessing", np.array([0.0, 1.0]), np.array([0.0, 1.0]))
        calls = ranking.confusion(threshold)
        dot = calls.fp / (calls.fp + calls.tn), calls.tp / (calls.tp + calls.fn)
        painter.handle("roc_dot", *dot, "threshold")
        if unseen:
            for text, role in (
                (f"{unseen_name} AUC {share(pr.mean_auc(unseen))}", "fit"),
                (f"Training AUC {share(ranking.auc)}", "muted"),
            ):
                painter.label(text, role, painter.corners(0, 1, "se"), size=14, bold=True)
        else:
            spots = [Spot(0.74, 0.2, 0, 0), Spot(0.8, 0.1, 0, 0), Spot(0.25, 0.8, 0, 0)]
            painter.label(f"AUC {share(ranking.auc)}", "fit", spots, size=21, bold=True)
        spots = [Spot(at, at, side, -side, 8) for side in (1, -1) for at in (0.5, 0.6, 0.4, 0.7)]
        painter.label("guessing", "muted", spots)

    def threshold_at(self, ranking: Ranking, across: float, up: float, on_roc: bool) -> float:
        """The roundest threshold that brings the dot as near the pointer as any can."""
        x, y = ranking.false_positive_rate, ranking.true_positive_rate
        if not on_roc:
            x, y = y, np.append(pr.precisions(ranking)[0], pr.precisions(ranking))
        width, height = self.canvas.size
        best, least = 0.5, np.inf
        for decimals in (2, 3, 4):
            thresholds = np.linspace(0, 1, 10**decimals + 1)
            entries = ranking.position(thresholds)
            away = np.hypot(
                (ACROSS.share(x[entries]) - across) * width,
                (UP.share(y[entries]) - up) * height,
            )
            if away.min() < least - 3:  # another decimal has to gain a few pixels
                nearest = np.flatnonzero(away == away.min())
                best = round(float(thresholds[nearest[len(nearest) // 2]]), decimals)
                least = away.min()
        return best


def _outline(ranking: Ranking) -> tuple[Floats, Floats]:
    """The curve through its corners, thinned so that its size does not grow with n."""
    x, y = ranking.false_positive_rate, ranking.true_positive_rate
    if len(x) > 2 * CORNERS_KEPT:
        passed = np.searchsorted(x + y, np.linspace(0, 2, CORNERS_KEPT + 1)[1:-1])
        kept = np.unique(np.concatenate([[0, len(x) - 1], passed - 1, passed]))
        x, y = x[kept], y[kept]
    straight = (x[2:] == x[:-2]) | (y[2:] == y[:-2])
    corners = np.concatenate([[True], ~straight, [True]])
    return x[corners], y[corners]
