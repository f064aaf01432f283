"""Paints one canvas into one frame. Whatever is not painted is blank, so nothing goes stale."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any

from logisim.stats.logistic import Floats
from logisim.ui.charts.axes import Axis, axes_html
from logisim.ui.charts.canvas import Canvas
from logisim.ui.charts.labels import LabelPlacer, Spot, beside_line
from logisim.ui.frame import Chart, Columns, Frame


class Painter:
    """Text and handles take a `role`: the CSS class that gives them their colour."""

    def __init__(self, canvas: Canvas, frame: Frame, x: Axis, y: Axis) -> None:
        self.canvas, self.frame, self.x, self.y = canvas, frame, x, y
        self.width, self.height = canvas.size
        self._placer = LabelPlacer(*canvas.size)
        blank: dict[str, Columns] = {
            name: {column: [] for column in layer.columns} for name, layer in canvas.layers.items()
        }
        self._chart = frame.charts[canvas.name] = Chart(
            x[:2], y[:2], canvas.styles(frame.dark), blank
        )
        frame.html[f"{canvas.name}_axes"] = axes_html(x, y)
        frame.html[f"{canvas.name}_labels"] = frame.html[f"{canvas.name}_guides"] = ""

    def draw(self, layer: str, **columns: Any) -> None:
        if "size" in columns:
            columns["size"] = columns["size"] * self.canvas.scale
        self._chart.columns[layer] = columns

    def style(self, layer: str, **looks: Any) -> None:
        self._chart.styles[layer] = self._chart.styles[layer] | looks

    def trace(self, layer: str, x: Floats, y: Floats) -> None:
        """Draw a line that labels keep clear of."""
        self.draw(layer, x=x, y=y)
        self.avoid_line(x, y)

    def shade(self, left: float, right: float, role: str) -> None:
        """Tint the plot between two values of x."""
        self._guide(f"shade {role}", left, self.y.low, right, self.y.high)

    def rule(self, left: float, bottom: float, right: float, top: float, role: str) -> None:
        """A level or upright line that labels keep clear of."""
        self._guide(f"{'level' if bottom == top else 'upright'} {role}", left, bottom, right, top)
        self.avoid_box(left, bottom, right, top)

    def dot(self, x: float, y: float, role: str) -> None:
        """Unlike a layer, it can move without Bokeh repainting the plot."""
        self._guide(f"dot {role}", x, y, x, y)

    def avoid_line(self, x: Floats, y: Floats) -> None:
        self._placer.avoid_line(*self._pixels(x, y))

    def avoid_box(self, left: float, bottom: float, right: float, top: float, pad: int = 0) -> None:
        (left, bottom), (right, top) = self._pixels(left, bottom), self._pixels(right, top)
        bottom, top = min(bottom, top), max(bottom, top)
        self._placer.avoid_box(left - pad, bottom - pad, right + pad, top + pad)

    def handle(self, name: str, x: float, y: float, role: str) -> None:
        """A dot that can be dragged. The view's `drag` hears of it under this name."""
        across, up = (min(max(float(s), 0), 1) for s in (self.x.share(x), self.y.share(y)))
        self._chart.handles.append((name, across, up, role))
        self.avoid_box(x, y, x, y, pad=9)

    def readings(self, x: Floats, y: Floats, tips: Sequence[str]) -> None:
        """What to show, as HTML, when the pointer is nearest each of these points."""
        across, up = self.x.share(x).round(4).tolist(), self.y.share(y).round(4).tolist()
        self._chart.readings = list(zip(across, up, tips, strict=True))

    def describe(self, text: str) -> None:
        """The picture in words, for those who cannot see it."""
        self._chart.description = text

    def label(
        self,
        text: str,
        role: str,
        spots: Iterable[Spot],
        *,
        size: int = 13,
        bold: bool = False,
        optional: bool = False,
    ) -> None:
        """At the first of `spots` that is free. Muted ones are keys, and always optional."""
        in_pixels = (Spot(*self._pixels(x, y), across, up, gap) for x, y, across, up, gap in spots)
        self._write(text, role, in_pixels, size, bold, optional or role == "muted")

    def label_line(
        self,
        text: str,
        role: str,
        x: Floats,
        y: Floats,
        shares: Iterable[float],
        up: int,
        rival: Floats | None = None,
    ) -> None:
        """Beside a line, at one of these shares of the way along it. See `beside_line`."""
        heights = None if rival is None else self.y.share(rival) * self.height
        self._write(text, role, beside_line(*self._pixels(x, y), shares, up, heights), 14, True)

    def label_point(self, text: str, role: str, x: float, y: float) -> None:
        sides = ((1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1), (0, -1))
        self.label(
            text, role, (Spot(x, y, *way, gap) for gap in (14, 22) for way in sides), bold=True
        )

    def margin_label(self, text: str, y: float, role: str) -> None:
        """Left of the plot, among the axis's ticks."""
        place = f"bottom:{self.y.share(y):.2%}"
        label = f'<span class="{role} margin" style="{place}">{escape(text)}</span>'
        self.frame.html[f"{self.canvas.name}_labels"] += label

    @property
    def pixels_up(self) -> float:
        """For one unit of y."""
        return self.height / (self.y.high - self.y.low)

    def say(self, text: str) -> None:
        """A remark in the middle of a plot that has nothing else to show."""
        middle = (Spot(self.x.value(0.5), self.y.value(up), 0, 0) for up in (0.5, 0.7, 0.3))
        self.label(text, "muted remark", middle, size=14)

    def corners(self, bottom: float, top: float, order: str) -> Iterator[Spot]:
        """Spots working inwards from corners named as on a compass, such as "nw ne"."""
        for inset in (0, 18, 36, 54):
            for corner in order.split():
                rise = inset * (self.y.high - self.y.low) / self.height
                x, across = (self.x.low, 1) if corner[1] == "w" else (self.x.high, -1)
                yield (
                    Spot(x, top - rise, across, -1)
                    if corner[0] == "n"
                    else Spot(x, bottom + rise, across, 1)
                )

    def _guide(self, classes: str, left: float, bottom: float, right: float, top: float) -> None:
        x0, x1 = sorted(min(max(self.x.share(x), 0), 1) for x in (left, right))
        y0, y1 = sorted(min(max(self.y.share(y), 0), 1) for y in (bottom, top))
        self.frame.html[f"{self.canvas.name}_guides"] += (
            f'<i class="{classes}" style="inset:{1 - y1:.2%} {1 - x1:.2%} {y0:.2%} {x0:.2%}"></i>'
        )

    def _write(
        self,
        text: str,
        role: str,
        spots: Iterable[Spot],
        size: int,
        bold: bool,
        optional: bool = False,
    ) -> None:
        if not text or (placed := self._placer.place(text, size, spots, optional)) is None:
            return
        self.frame.html[f"{self.canvas.name}_labels"] += (
            f'<span class="{role} {placed.anchor}{" bold" if bold else ""}" '
            f'style="font-size:{size / 14:.3g}em;left:{placed.x / self.width:.2%};'
            f'bottom:{placed.y / self.height:.2%}">{escape(text)}</span>'
        )

    def _pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        return self.x.share(x) * self.width, self.y.share(y) * self.height
