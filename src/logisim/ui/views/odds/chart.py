"""One model on the probability, odds and log-odds scales, with a step marked on each."""

from collections.abc import Callable

import numpy as np

from logisim.data.curve import Curve
from logisim.data.sample import Sample
from logisim.results.probe import Move
from logisim.stats.logistic import Floats, sigmoid
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis, covering_axis, number_axis, percent_ticks, x_axis
from logisim.ui.charts.canvas import Canvas, curve_layers, line
from logisim.ui.charts.curves import Trace, grid_for, label_curve
from logisim.ui.charts.groups import MAX_LABELLED, MAX_LANES, draw_many
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame
from logisim.ui.views.odds import wording as words

HIGHEST_LOG_ODDS_DRAWN = 200.0  # as odds; beyond it the curve runs off the top
_OTHERS = line(palette.MUTED, 1.6, alpha=0.7)  # the groups that are not in focus


def _odds(log_odds: Floats) -> Floats:
    return np.exp(np.minimum(log_odds, HIGHEST_LOG_ODDS_DRAWN + 5))


SCALES: dict[str, Callable[[Floats], Floats]] = {
    "chance": sigmoid,
    "odds": _odds,
    "log_odds": np.asarray,
}


class ScalesChart:
    def __init__(self) -> None:
        layers = {"others": _OTHERS} | curve_layers()
        self.canvases = [
            Canvas(
                "chance",
                {"chance_others": _OTHERS}
                | curve_layers()
                | {"tangent": line(palette.YOURS, 1.5, alpha=0.8)},
            ),
            *(
                Canvas(scale, {f"{scale}_{name}": layer for name, layer in layers.items()})
                for scale in ("odds", "log_odds")
            ),
        ]

    def paint(
        self,
        frame: Frame,
        sample: Sample,
        curves: dict[str, tuple[str, Curve]],
        move: Move | None,
        x_range: tuple[float, float],
        others: dict[str, Curve],
    ) -> None:
        """`curves` gives the label and curve for each of the layers that has one."""
        narrow = self.canvases[0].size[0] < 400
        across = number_axis(*x_range, sample.story.x_axis, 4 if narrow else 8)
        if sample.levels:
            across = across._replace(ticks=x_axis(sample).ticks)
        grids = {layer: grid_for(curve, *x_range) for layer, (_, curve) in curves.items()}
        for canvas, up in zip(self.canvases, _y_axes(move), strict=True):
            scale = canvas.name
            painter = Painter(canvas, frame, across, up)
            for edge, beyond in zip(sample.data_range, x_range, strict=True):
                if beyond not in sample.x_range or sample.landmark is not None:
                    painter.shade(edge, beyond, "muted strongly")
            traces = {}
            for layer, (_, curve) in curves.items():
                y = SCALES[scale](curve.log_odds(grids[layer]))
                # Far off the plot, a dashed line would take the browser seconds to draw.
                traces[layer] = Trace(grids[layer], y.clip(up.value(-3), up.value(4)))
                name = layer if scale == "chance" else f"{scale}_{layer}"
                painter.trace(name, *traces[layer])
                painter.style(name, line_alpha=1.0 if move and move.curve is curve else 0.3)
            x = np.linspace(*x_range, 61 if len(others) < MAX_LABELLED else 21)
            lines = {
                label: Trace(x, SCALES[scale](curve.log_odds(x)).clip(up.value(-3), up.value(4)))
                for label, curve in others.items()
            }
            draw_many(painter, f"{scale}_others", lines.values())
            if move:
                _paint_move(painter, move, scale)
            if scale == "log_odds":
                for other in lines.values() if len(lines) < MAX_LABELLED else ():
                    painter.avoid_line(*other)
                _label_curves(painter, curves, traces)
                _label_others(painter, lines)
            painter.describe(words.description(scale, move))


def _y_axes(move: Move | None) -> tuple[Axis, Axis, Axis]:
    """They stay put unless the step would leave them."""
    low, high = sorted(move.log_odds) if move else (0.0, 0.0)
    most_odds = max(10.0, 1.1 * np.exp(min(high, HIGHEST_LOG_ODDS_DRAWN)))
    reach = max(6.0, -1.1 * low, 1.1 * high)
    odds = covering_axis(0, most_odds, "Odds")
    return (
        Axis(-0.02, 1.02, "Probability", percent_ticks()),
        odds._replace(low=-0.02 * odds.high, high=1.02 * odds.high),
        covering_axis(-reach, reach, "Log-odds", 6),
    )


def _paint_move(painter: Painter, move: Move, scale: str) -> None:
    before, after = SCALES[scale](np.array(move.log_odds)).tolist()
    if scale == "chance":
        reach = max(move.step, (painter.x.high - painter.x.low) / 6) * np.array([-1.0, 1.0])
        painter.trace("tangent", move.x + reach, before + move.curve.slope(move.x) * reach)
    painter.rule(move.x, before, move.end, before, "yours dashed")
    painter.rule(move.end, min(before, after), move.end, max(before, after), "yours thick")
    painter.handle("step", move.end, after, "yours small")
    painter.handle("probe", move.x, before, "yours")
    spots = [
        Spot(x, (before + after) / 2, side, up, 13)
        for up in (0, -1, 1)
        for x, side in ((move.end, 1), (move.x, -1))
    ]
    painter.label(words.change(scale, move), "yours", spots, size=14, bold=True)
    if scale == "chance":
        height = before + move.curve.slope(move.x) * reach
        ends = zip(move.x + reach, height.clip(0, 1), (-1, 1), strict=True)
        spots = [Spot(x, y, s, up) for x, y, s in ends for up in (0, 1, -1)]
        # A level tangent ends under the label of the change.
        farther = [
            spot._replace(across=0, gap=gap) for gap in (26, 44) for spot in spots if spot.up
        ]
        painter.label("tangent", "yours", spots + farther, optional=True)


def _label_curves(
    painter: Painter, curves: dict[str, tuple[str, Curve]], traces: dict[str, Trace]
) -> None:
    for layer, (x, y) in traces.items():
        seen = (y > painter.y.low) & (y < painter.y.high)
        role, up = ("plain", 1) if layer == "true_curve" else ("fit", -1)
        rival = next((trace for other, trace in traces.items() if other != layer), None)
        if seen.sum() > 1:
            label_curve(painter, curves[layer][0], role, Trace(x[seen], y[seen]), up, rival)


def _label_others(painter: Painter, lines: dict[str, Trace]) -> None:
    for label, (x, y) in lines.items() if len(lines) < MAX_LANES else ():
        if (seen := (y > painter.y.low) & (y < painter.y.high)).sum() > 1:
            label_curve(painter, label, "muted light", Trace(x[seen], y[seen]), up=1)
