"""Paints one canvas into one frame. Whatever is not painted is blank, so nothing goes stale."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from logisim.charts import palette
from logisim.charts.canvas import Canvas
from logisim.charts.labels import Placer, Spot, beside_line
from logisim.frame import Frame
from logisim.logistic import Floats


class Axis(NamedTuple):
    low: float
    high: float
    title: str
    ticks: Sequence[float] = ()  # for the y axis; the x axis chooses its own

    def share(self, value: Any) -> Any:
        """0 at the low end and 1 at the high end."""
        return (value - self.low) / (self.high - self.low)

    def value(self, share: Any) -> Any:
        return self.low + share * (self.high - self.low)


class Painter:
    def __init__(self, canvas: Canvas, frame: Frame, x: Axis, y: Axis) -> None:
        self.canvas, self.frame, self.x, self.y = canvas, frame, x, y
        self.width, self.height = canvas.size
        self._placer = Placer(*canvas.size)
        for layer, (_, columns) in canvas.layers.items():
            frame.columns[canvas.sources[layer]] = {column: [] for column in columns}
        frame.properties |= {
            canvas.x_range: {"start": x.low, "end": x.high},
            canvas.y_range: {"start": y.low, "end": y.high},
            canvas.x_axis: {"axis_label": x.title},
            canvas.y_axis: {"axis_label": y.title},
            canvas.y_ticker: {"ticks": list(y.ticks)},
        }
        self._overlay: dict[str, Any] = {"handles": [], "readings": [], "description": ""}
        frame.overlays[canvas.name] = self._overlay

    def draw(self, layer: str, **columns: Any) -> None:
        self.frame.columns[self.canvas.sources[layer]] = columns

    def style(self, layer: str, **properties: Any) -> None:
        self.frame.properties[self.canvas.layers[layer][0]] = properties

    def trace(self, layer: str, x: Floats, y: Floats) -> None:
        """Draw a line that labels keep clear of."""
        self.draw(layer, x=x, y=y)
        self.avoid_line(x, y)

    def avoid_line(self, x: Floats, y: Floats) -> None:
        self._placer.avoid_line(*self._pixels(x, y))

    def avoid_box(self, left: float, bottom: float, right: float, top: float, pad: int = 0) -> None:
        (left, bottom), (right, top) = self._pixels(left, bottom), self._pixels(right, top)
        self._placer.avoid_box(left - pad, bottom - pad, right + pad, top + pad)

    def handle(self, name: str, x: float, y: float) -> None:
        """Let the pointer drag from here. The view's `drag` hears of it under this name."""
        self._overlay["handles"].append((name, self.x.share(x), self.y.share(y)))
        self.avoid_box(x, y, x, y, pad=9)

    def readings(self, x: Floats, y: Floats, tips: Sequence[str]) -> None:
        """What to show, as HTML, when the pointer is nearest each of these points."""
        across, up = self.x.share(x).round(4).tolist(), self.y.share(y).round(4).tolist()
        self._overlay["readings"] = list(zip(across, up, tips, strict=True))

    def describe(self, text: str) -> None:
        """The picture in words, for those who cannot see it."""
        self._overlay["description"] = text

    def label(
        self, text: str, color: str, spots: Iterable[Spot], *, size: int = 13, bold: bool = False
    ) -> None:
        """At the first of `spots` that is free."""
        in_pixels = (Spot(*self._pixels(spot.x, spot.y), *spot[2:]) for spot in spots)
        self._write(text, color, in_pixels, size, bold)

    def label_line(
        self, text: str, color: str, x: Floats, y: Floats, shares: Iterable[float], up: int
    ) -> None:
        """Beside a line, at one of these shares of the way along it."""
        self._write(text, color, beside_line(*self._pixels(x, y), shares, up), 14, True)

    def say(self, text: str) -> None:
        """A remark in the middle of a plot that has nothing else to show."""
        middle = (Spot(self.x.value(0.5), self.y.value(up), 0, 0) for up in (0.5, 0.7, 0.3))
        self.label(text, palette.MUTED, middle, size=14)

    def corners(self, bottom: float, top: float, order: str) -> Iterator[Spot]:
        """Spots working inwards from corners named as on a compass, such as "nw ne"."""
        for inset in (0, 18, 36, 54):
            for north, west in order.split():
                rise = inset * (self.y.high - self.y.low) / self.height
                x, across = (self.x.low, 1) if west == "w" else (self.x.high, -1)
                yield (
                    Spot(x, top - rise, across, -1)
                    if north == "n"
                    else Spot(x, bottom + rise, across, 1)
                )

    def _write(self, text: str, color: str, spots: Iterable[Spot], size: int, bold: bool) -> None:
        if (placed := self._placer.place(text, size, spots)) is None:
            return
        x, y = self.x.value(placed.x / self.width), self.y.value(placed.y / self.height)
        row = float(x), float(y), text, color, f"{size}px", "bold" if bold else "normal"
        columns = self.frame.columns[self.canvas.sources["labels"]].values()
        for column, value in zip(columns, (*row, placed.anchor), strict=True):
            column.append(value)

    def _pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        return self.x.share(x) * self.width, self.y.share(y) * self.height


def round_step(span: float, most_steps: int) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that covers `span` in so many steps."""
    power = 10.0 ** np.floor(np.log10(span / most_steps))
    return float(next(k * power for k in (1, 2, 5, 10) if k * power * most_steps >= span * 0.999))


def round_values(low: float, high: float, most_steps: int) -> Floats:
    step = round_step(high - low, most_steps)
    multiples = np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1)
    return np.array([float(f"{value:.14g}") for value in multiples * step])
