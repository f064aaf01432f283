"""The cost of mistakes against the threshold."""

import numpy as np

from logisim.data.sample import Story
from logisim.formatting.numbers import exact_percent, number
from logisim.results.costs import CostCurves
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis, covering_axis, percent_ticks
from logisim.ui.charts.canvas import Canvas, Layer, line
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame

ACROSS = Axis(0, 1, "Threshold", percent_ticks())
THRESHOLDS = np.linspace(0, 1, 201)


def cost_layers() -> dict[str, Layer]:
    return {
        "observed_cost": line(palette.MUTED, 1.5, alpha=0.55),
        "expected_cost": line(palette.FITTED, 3.5),
    }


def paint_costs(
    canvas: Canvas, frame: Frame, costs: CostCurves | None, threshold: float, story: Story
) -> None:
    title = f"Cost for 100 {story.rows}"
    if costs is None:
        painter = Painter(canvas, frame, ACROSS, Axis(0, 1, title, ()))
        painter.describe("No cost curve: the sample has one outcome only.")
        painter.say("No cost curve: it needs both outcomes")
        return
    best = costs.prices.best_threshold
    x = np.union1d(THRESHOLDS, [best, threshold])
    expected, observed = 100 * costs.expected(x), 100 * costs.observed(x)
    painter = Painter(canvas, frame, ACROSS, covering_axis(0, max(*expected, *observed), title))
    stairs = np.repeat(x, 2)[:-1], np.repeat(observed, 2)[1:]
    painter.trace("observed_cost", *stairs)
    painter.trace("expected_cost", x, expected)
    top = painter.y.high
    painter.rule(best, 0, best, top, "threshold dashed")
    now = 100 * float(costs.expected(threshold))
    painter.handle("cost_dot", threshold, now, "threshold")
    spots = (Spot(best, top * up, side, -1) for up in (1, 0.9, 0.8, 0.7) for side in (1, -1))
    painter.label(f"best: {exact_percent(best)}", "threshold", spots, bold=True)
    shares = (0.75, 0.65, 0.85, 0.3, 0.2, 0.5, 0.1)
    painter.label_line("Expected", "fit", x, expected, shares, up=1)
    painter.label_line("This sample", "muted", x, observed, shares, up=-1)
    painter.describe(
        f"Cost against threshold. The fit expects the lowest cost at {exact_percent(best)}, "
        f"and a cost of {number(now, 1)} for 100 {story.rows} at {exact_percent(threshold)}."
    )
