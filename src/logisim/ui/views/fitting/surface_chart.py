"""The log-likelihood over (β₀, β₁), as a hill seen from above, with Newton's path up it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator

from logisim.data.curve import Curve
from logisim.data.sample import Sample
from logisim.formatting.numbers import exact, number
from logisim.results.analysis import Analysis
from logisim.results.newton_path import LikelihoodSurface, Step
from logisim.stats.logistic import Floats
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis, covering_axis
from logisim.ui.charts.canvas import Canvas, line, marks, shapes
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame

RINGS = 0.9 * (np.arange(1, 10) / 9) ** 2  # the share of the plot within each
MAX_MARKED = 31  # steps
STEPS_AHEAD = 6  # how much of an endless path is in view before it is walked


class SurfaceChart:
    def __init__(self) -> None:
        self.canvas = Canvas(
            "surface",
            {
                "hill": shapes(palette.FITTED, 0.05),
                "rival_path": line(palette.FITTED, 2),
                "rival_steps": marks("circle", palette.FITTED, 5),
                "path_ahead": line(palette.YOURS, 1.5, (3, 3)),
                "path_walked": line(palette.YOURS, 2.5),
                "steps": marks("circle", palette.PAPER, 6, line_color=palette.YOURS),
                "top": marks("circle", palette.FITTED, 11, line_color=palette.PAPER),
                "truth": marks("x", palette.TRUE, 12, line_width=2.5),
            },
        )
        self._axes: tuple[Axis, Axis] | None = None
        self._surface: LikelihoodSurface | None = None
        self._framed: Sample | None = None

    def frame_path(self, analysis: Analysis, path: Sequence[Step], taken: int) -> None:
        """Chooses axes that hold the path, the top and the truth."""
        top, truth = _top_and_truth(analysis)
        curves = [step.curve for step in path]
        ahead = [] if top else curves[: max(STEPS_AHEAD, taken + 2)]
        self._frame(
            analysis.sample, [curves[0], curves[taken], *ahead, *filter(None, (top, truth))]
        )

    def paint(
        self,
        frame: Frame,
        analysis: Analysis,
        path: Sequence[Step],
        taken: int,
        show_best: bool,
        rival: Sequence[Step] = (),
    ) -> None:
        """Without `show_best`, neither the top nor any path that leads to it is marked.

        `rival` is Newton's path, where `path` is not.
        """
        sample, surface, axes = analysis.sample, self._surface, self._axes
        assert surface is not None and axes is not None
        top, truth = _top_and_truth(analysis)
        curves = [step.curve for step in (path if show_best else path[: taken + 1])]
        painter = Painter(self.canvas, frame, *axes)
        painter.draw("hill", **_rings(surface, sample))

        x, y = _near_the_plot(curves, surface.origin, axes)
        painter.draw("path_ahead", x=x[taken:], y=y[taken:])
        if len(path) > MAX_MARKED:  # hundreds of dashed zigzags would be slow, and a blur
            painter.style("path_ahead", line_dash=(), line_alpha=0.4)
        painter.draw("path_walked", x=x[: taken + 1], y=y[: taken + 1])
        painter.draw("steps", x=x[:MAX_MARKED], y=y[:MAX_MARKED])
        painter.handle("your_point", x[taken], y[taken], "yours")
        points = {
            "top": ("best", "fit", top if show_best else None),
            "truth": ("truth", "plain", truth),
        }
        labels = [("you", "yours", x[taken], y[taken])]
        if rival and show_best:
            across, up = _near_the_plot([step.curve for step in rival], surface.origin, axes)
            for layer in ("rival_path", "rival_steps"):
                painter.draw(layer, x=across, y=up)
            if len(rival) > 2 and 0 < axes[0].share(across[1]) < 1:
                labels.append(("Newton", "fit", across[1], up[1]))
        for layer, (name, role, curve) in points.items():
            if curve:
                (across,), (up,) = _places([curve], surface.origin)
                painter.draw(layer, x=[across], y=[up])
                painter.avoid_box(across, up, across, up, pad=6)
                labels.append((name, role, across, up))
        for label in labels:
            painter.label_point(*label)
        key = "More purple fits better" if top else "A hill with no top"
        painter.label(key, "muted", painter.corners(axes[1].low, axes[1].high, "se sw ne nw"))
        peak = (
            f"peaks at β₀ = {number(top.beta0)}, β₁ = {number(top.beta1)}" if top else "has no peak"
        )
        peak = peak if show_best or not top else "has one peak"
        painter.describe(f"The log-likelihood over intercept and slope. It {peak}.")

    def curve_at(self, across: float, up: float) -> Curve:
        assert self._axes is not None and self._surface is not None
        slope = float(f"{self._axes[1].value(up):.3g}")
        return Curve(round(self._axes[0].value(across) - slope * self._surface.origin, 2), slope)

    def _frame(self, sample: Sample, landmarks: list[Curve]) -> None:
        """Keeps the axes while they hold the landmarks, unless new data leave them far too wide."""
        low, high = sample.x_range
        # Far from x = 0 the hill would be a hairline, so the height is then taken mid-axis.
        origin = 0.0 if max(-low, high) <= 2.5 * (high - low) else (low + high) / 2
        title = f"Log-odds at x = {exact(origin)}" if origin else "β₀"
        places = _places(landmarks, origin)
        wanted = _around(places[0], 1.0, title), _around(places[1], 4 / (high - low), "β₁")
        axes = self._axes or wanted
        holds = all(
            axis.title == new.title
            and axis.share(values.min()) >= -0.02
            and axis.share(values.max()) <= 1.02
            and (sample is self._framed or axis.high - axis.low < 3 * (new.high - new.low))
            for axis, new, values in zip(axes, wanted, places, strict=True)
        )
        axes = axes if holds else wanted
        if self._surface is None or axes != self._axes or self._surface.x is not sample.x:
            self._surface = LikelihoodSurface(sample.x, origin, axes[0][:2], axes[1][:2])
        self._axes, self._framed = axes, sample


def _top_and_truth(analysis: Analysis) -> tuple[Curve | None, Curve | None]:
    fitted, truth = analysis.fitted, analysis.sample.truth
    top = fitted.curve if fitted and not fitted.is_firth else None
    # Sampling by outcome moves the intercept that a fit aims at, so the true one would mislead.
    is_marked = truth and truth.is_line and not analysis.sample.is_case_control
    return top, truth if is_marked else None


def _places(curves: Sequence[Curve], origin: float) -> tuple[Floats, Floats]:
    return np.array([c.beta0 + c.beta1 * origin for c in curves]), np.array(
        [c.beta1 for c in curves]
    )


def _near_the_plot(
    curves: Sequence[Curve], origin: float, axes: tuple[Axis, Axis]
) -> tuple[Floats, Floats]:
    """A wild step would take a dashed line far off the plot, and the browser ages to draw."""
    (x, y), reach = _places(curves, origin), np.array([-9, 10])
    return x.clip(*axes[0].value(reach)), y.clip(*axes[1].value(reach))


def _around(values: Floats, least_margin: float, title: str) -> Axis:
    margin = max(0.3 * float(np.ptp(values)), least_margin)
    return covering_axis(float(values.min()) - margin, float(values.max()) + margin, title)


def _rings(surface: LikelihoodSurface, sample: Sample) -> dict[str, Any]:
    """Outlines of the ground above each of several heights. Stacked, they darken uphill."""
    loglik = surface.loglik(sample)
    top = loglik.max()
    # Contours of the root of the drop are nearly straight between grid points, and so smooth.
    drop = np.sqrt(top - loglik)
    levels = np.sort(drop, axis=None)[(RINGS * drop.size).astype(int)]
    contours: Any = contour_generator(
        surface.heights, surface.slopes, drop, fill_type="OuterOffset"
    )
    outlines = []
    for level in levels + 1e-12:
        points, offsets = contours.filled(-1.0, level)
        outlines += [shape[: ends[1]] for shape, ends in zip(points, offsets, strict=True)]
    return {"xs": [o[:, 0] for o in outlines], "ys": [o[:, 1] for o in outlines]}
