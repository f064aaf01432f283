"""Repeated samples: their curves piled up, and their estimates or intervals."""

import math

import numpy as np

from logisim.formatting.numbers import chance, number
from logisim.results.repeated_samples import RepeatedSamples
from logisim.stats.logistic import sigmoid
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis, covering_axis, percent_ticks, x_axis
from logisim.ui.charts.canvas import Canvas, boxes, curve_layers, line, marks, segments
from logisim.ui.charts.curves import Trace, label_curve, trace_curve
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame
from logisim.ui.views.sampling import wording as words

MAX_DRAWN = 100  # curves or intervals; more would hide one another
FEW = 10  # so few faint curves would go unseen, so they are drawn over
BARS = 40
REACH = 4  # standard errors either side of the target


class SamplingCharts:
    def __init__(self) -> None:
        self.curves = Canvas(
            "curves",
            {
                "pile": line(palette.FITTED, 1, alpha=0.28),
                "first_few": line(palette.FITTED, 1.4, alpha=0.55),
                **curve_layers(),
            },
        )
        self.spread = Canvas(
            "spread",
            {
                "estimates": boxes(palette.FITTED, 0.4),
                "approximation": line(palette.MUTED, 2),
                "catching": segments(palette.FITTED, 1.6, alpha=0.5),
                "missing": segments(palette.IMPOSSIBLE, 2.6),
                "centres": marks("circle", palette.INK, 3, line_color=None),
            },
        )

    def paint_curves(self, frame: Frame, repeated: RepeatedSamples) -> None:
        sample, fitted = repeated.analysis.sample, repeated.analysis.fitted
        up = Axis(-0.02, 1.02, f"Chance of {sample.story.event}", percent_ticks())
        across = x_axis(sample)
        if sample.levels:  # x is the second level against the first
            across = Axis(-0.25, 1.25, across.title, across.ticks[:2])
        painter = Painter(self.curves, frame, across, up)
        latest = repeated.analysis.curve_coefficients(repeated.coefficients[-MAX_DRAWN:])
        x = np.append(np.linspace(across.low, across.high, 61), np.nan)
        spread = ""
        if len(latest):
            y = sigmoid(latest @ x ** np.arange(latest.shape[1])[:, None])
            for layer in ("pile", "first_few") if len(y) <= FEW else ("pile",):
                painter.draw(layer, x=np.tile(x, len(y)), y=y.ravel())
            ranked = np.sort(y[:, :-1], axis=0)
            for edge in ranked[[len(y) // 10, -1 - len(y) // 10]]:
                painter.avoid_line(x[:-1], edge)
            low, high = map(chance, ranked[[0, -1], len(x) // 2 - 1])
            spread = f" Halfway along, their chances run from {low} to {high}."
        labels: list[tuple[str, str, Trace, int]] = []
        if fitted:
            name = "This sample (Firth’s)" if fitted.is_firth else "This sample"
            labels.append((name, "fit", trace_curve(painter, "fitted_curve", fitted.curve), -1))
        if sample.truth:
            labels.append(
                ("True curve", "plain", trace_curve(painter, "true_curve", sample.truth), 1)
            )
        for label in labels:
            label_curve(painter, *label)
        key = words.curves_key(len(latest), len(repeated.estimates))
        rising = not labels or labels[0][2].y[-1] >= labels[0][2].y[0]
        painter.label(key, "muted", painter.corners(0, 1, "se nw sw" if rising else "sw ne se"))
        if sample.others and repeated.analysis.adjusted:
            held = f"Holding {sample.others.held_at}"
            painter.label(
                held, "muted", painter.corners(0, 1, "se nw sw" if rising else "sw ne se")
            )
        painter.describe(f"Fitted curves from repeated samples.{spread} {key}")

    def paint_estimates(self, frame: Frame, repeated: RepeatedSamples) -> None:
        across, estimates = estimate_axis(repeated), repeated.estimates
        centre, se = repeated.target.coef[repeated.term], repeated.target.se[repeated.term]
        counts, edges = np.histogram(estimates, BARS, (across.low, across.high))
        x = np.linspace(across.low, across.high, 121)
        width = edges[1] - edges[0]
        bell = (
            len(estimates)
            * width
            * np.exp(-(((x - centre) / se) ** 2) / 2)
            / (se * np.sqrt(2 * np.pi))
        )
        up = covering_axis(0, max(1.2 * counts.max(), 1.2 * bell.max(), 5), "Samples")
        painter = Painter(self.spread, frame, across, up)
        painter.describe(words.estimates_description(repeated))
        if len(estimates):
            gap = width / 16
            painter.draw(
                "estimates",
                left=edges[:-1] + gap,
                right=edges[1:] - gap,
                bottom=np.zeros(BARS),
                top=counts.astype(np.float64),
            )
            painter.avoid_line((edges[1:] + edges[:-1]) / 2, counts.astype(np.float64))
        has_theory = not repeated.analysis.model.ridge  # a penalised fit has no standard error
        if len(estimates) and has_theory:
            painter.trace("approximation", x, bell)
        marked: list[tuple[str, float, str]] = [
            (repeated.target.kind, repeated.target.aim, "plain dashed")
        ]
        if repeated.target.kind == "sample" and repeated.analysis.fitted is None:
            marked.clear()
        if len(estimates):
            marked.append(("median", float(np.median(estimates)), "fit"))
        _mark(painter, marked)
        if not len(estimates):
            painter.say("No estimates yet" if len(repeated) else "Draw samples to fill this plot")
            return
        for count, edge, inwards, text in (
            (np.sum(estimates < across.low), across.low, 1, "← {:,} beyond"),
            (np.sum(estimates > across.high), across.high, -1, "{:,} beyond →"),
        ):
            if count:
                spots = (Spot(edge, up.high * tenths / 10, inwards, 1) for tenths in range(9))
                painter.label(text.format(count), "fit", spots, bold=True)
        key = "Grey: large-n theory" if painter.width > 350 else "Grey: theory"
        painter.label(
            key if has_theory else "", "muted", painter.corners(0, up.high, "ne nw"), size=12
        )

    def paint_intervals(self, frame: Frame, repeated: RepeatedSamples) -> None:
        across, total = estimate_axis(repeated, intervals=True), len(repeated.estimates)
        shown = min(total, MAX_DRAWN)
        title = f"The last {shown} intervals" if shown < total else "95% Wald intervals"
        headroom = max(1.1, 1 + 36 / self.spread.size[1])  # for a line of labels
        up = Axis(0, max(shown, 20) * headroom, title, ())
        painter = Painter(self.spread, frame, across, up)
        painter.describe(words.estimates_description(repeated))
        low, high = repeated.intervals[total - shown :].clip(across.value(-1), across.value(2)).T
        caught, y = repeated.caught[total - shown :], np.arange(1.0, shown + 1)
        for layer, rows in (("catching", caught), ("missing", ~caught)):
            painter.draw(layer, x0=low[rows], x1=high[rows], y0=y[rows], y1=y[rows])
        painter.draw("centres", x=repeated.estimates[total - shown :], y=y)
        painter.avoid_box(across.low, 0, across.high, shown)
        _mark(painter, [(repeated.target.kind, repeated.target.aim, "plain dashed")])
        if not shown:
            painter.say("No intervals yet" if len(repeated) else "Draw samples to fill this plot")
        elif missed := int(np.sum(~caught)):
            key = f"{'Thick red' if painter.width > 350 else 'Red'}: {missed} missed"
            painter.label(key, "impossible", painter.corners(0, up.high, "ne nw"), size=12)


def estimate_axis(repeated: RepeatedSamples, intervals: bool = False) -> Axis:
    """Set by theory and not by the estimates, so that it stays put while they pile up."""
    centre, se = repeated.target.coef[repeated.term], repeated.target.se[repeated.term]
    low, high = repeated.analysis.sample.x_range
    # From n = 100 it also stays put within each power of ten, so that the spread is seen to narrow.
    if repeated.target.kind != "sample" and repeated.analysis.sample.n >= 100:
        se *= math.sqrt(10 ** (math.log10(repeated.analysis.sample.n) % 1))
    # With hardly any events the theory's spread is absurd; no estimate that exists is that far out.
    half = min((REACH + intervals) * se, abs(centre) + 200 / (high - low) ** repeated.power)
    return covering_axis(
        min(centre - half, repeated.target.aim - half / 4),
        max(centre + half, repeated.target.aim + half / 4),
        f"Fitted {words.term_name(repeated)}",
        8,
    )


def _mark(painter: Painter, marked: list[tuple[str, float, str]]) -> None:
    """Upright lines, each labelled on the side away from the other."""
    top = painter.y.high
    marked = [mark for mark in marked if painter.x.low <= mark[1] <= painter.x.high]
    for _, x, role in reversed(marked):  # a solid line would hide a dashed one under it
        painter.rule(x, 0, x, top, role)
    for name, x, role in marked:
        way = 1 if x > min(other for _, other, _ in marked) else -1
        spots = (Spot(x, top * up, side, -1, 8) for up in (1, 0.93, 0.86) for side in (way, -way))
        painter.label(
            f"{name} {number(x, 3 if abs(x) < 0.2 else 2)}", role.split()[0], spots, bold=True
        )
