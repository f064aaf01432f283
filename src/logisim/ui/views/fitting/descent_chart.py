"""The log loss at each step of gradient descent, beside Newton's."""

from collections.abc import Sequence

import numpy as np

from logisim.formatting.numbers import number
from logisim.results.gradient_descent import Descent
from logisim.results.newton_path import Step
from logisim.ui.charts import palette
from logisim.ui.charts.axes import covering_axis
from logisim.ui.charts.canvas import Canvas, Layer, line, marks
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame

_ALONG = (0.6, 0.4, 0.8, 0.25, 0.95)


def loss_layers() -> dict[str, Layer]:
    return {
        "newton_losses": line(palette.FITTED, 2),
        "losses_ahead": line(palette.YOURS, 1.5, alpha=0.45),
        "losses_walked": line(palette.YOURS, 3),
        "loss_now": marks("circle", palette.YOURS, 11, line_color=palette.PAPER),
    }


def paint_losses(
    canvas: Canvas,
    frame: Frame,
    descent: Descent,
    newton: Sequence[Step],
    taken: int,
    show_best: bool,
) -> None:
    """Without `show_best`, only the steps taken so far are drawn."""
    path = descent.path if show_best else descent.path[: taken + 1]
    losses = np.array([descent.loss(step) for step in path])
    steps, lowest = np.arange(len(losses), dtype=float), descent.lowest_loss
    across = covering_axis(0, max(steps[-1], 10), "Step")
    up = covering_axis(0, 1.15 * max(float(losses.max()), 0.1), "Log loss")
    painter = Painter(canvas, frame, across._replace(low=-0.02 * across.high), up)
    painter.trace("losses_ahead", steps, losses)
    painter.draw("losses_walked", x=steps[: taken + 1], y=losses[: taken + 1])
    painter.draw("loss_now", x=[taken], y=[losses[taken]])
    if show_best:
        rival = np.array([descent.loss(step) for step in newton])
        painter.trace("newton_losses", np.arange(len(rival), dtype=float), rival)
        painter.label(
            "Newton", "fit", [Spot(1, rival[-1], 1, way, 8) for way in (-1, 1)], bold=True
        )
    if show_best and lowest is not None:
        painter.rule(0, lowest, across.high, lowest, "muted dashed")
        spots = [Spot(across.high, lowest, -1, way, 8) for way in (-1, 1)]
        painter.label(f"lowest: {number(lowest, 3)}", "muted", spots)
    highest_since = np.maximum.accumulate(losses[::-1])[::-1]  # clear of a loss that jumps about
    painter.label_line("Gradient descent", "yours", steps, highest_since, _ALONG, up=1)
    painter.describe(
        f"Log loss by step of gradient descent: {number(losses[0], 3)} at the start, "
        f"and {number(losses[-1], 3)} after step {len(losses) - 1}."
    )
