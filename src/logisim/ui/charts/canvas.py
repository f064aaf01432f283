"""A plot's named layers, in the words of Bokeh's glyphs, and its size on the page.

Bokeh measures and repaints every axis and label at each redraw, which takes a third of a frame.
So it draws the layers only, and `painter.py` writes all text as HTML over the plot.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from logisim.ui.charts import palette


class Layer(NamedTuple):
    style: dict[str, Any]  # "glyph" names its kind
    columns: tuple[str, ...]


def line(color: str, width: float, dash: tuple[int, ...] = (), alpha: float = 1.0) -> Layer:
    """A NaN breaks the line, so one layer can hold many."""
    style = {"line_color": color, "line_width": width, "line_dash": dash, "line_alpha": alpha}
    return _layer("Line", "x y", style)


def segments(color: str, width: float, dash: tuple[int, ...] = (), alpha: float = 1.0) -> Layer:
    return _layer("Segment", "x0 y0 x1 y1", line(color, width, dash, alpha).style)


def area(color: str, alpha: float) -> Layer:
    return _layer("VArea", "x y1 y2", {"fill_color": color, "fill_alpha": alpha})


def boxes(color: str, alpha: float | str) -> Layer:
    """Here and below, a string in place of a number is the name of a column."""
    style = {"fill_color": color, "fill_alpha": alpha, "line_color": None}
    return _layer("Quad", "left right bottom top", style)


def shapes(color: str, alpha: float) -> Layer:
    return _layer("Patches", "xs ys", boxes(color, alpha).style)


def marks(
    marker: str, color: str, size: float | str, alpha: float | str = 1.0, **outline: Any
) -> Layer:
    fill = {"marker": marker, "size": size, "fill_color": color, "fill_alpha": alpha}
    edge = {"line_color": color, "line_width": 1.3, "line_alpha": 1.0} | outline
    return _layer("Scatter", "x y", fill | edge)


def kinds(*layers: Layer) -> Layer:
    """Several looks of one glyph. Each row's `kind` is the place of its own among them.

    Bokeh takes about as long to update a layer whatever its size, and twice that if its length
    has changed. So rows that pass from one look to another in a drag belong in one layer.
    """
    first, *others = layers
    style = {
        look: value
        if all(other.style[look] == value for other in others)
        else {"by_kind": [layer.style[look] for layer in layers]}
        for look, value in first.style.items()
    }
    return Layer(style, (*first.columns, "kind"))


def curve_layers() -> dict[str, Layer]:
    """Outside programs find the two curves by these names, so a view has them on one plot only."""
    return {"fitted_curve": line(palette.FITTED, 4), "true_curve": line(palette.TRUE, 2, (7, 5))}


def _layer(glyph: str, coordinates: str, style: dict[str, Any]) -> Layer:
    fields = {
        name: column
        for name in ("size", "fill_alpha", "line_alpha")
        if isinstance(column := style.get(name), str)
    }
    style = style | {name: {"field": column} for name, column in fields.items()}
    return Layer(style | {"glyph": glyph}, (*coordinates.split(), *fields.values()))


class Canvas:
    """Layers are drawn in the order given. Each lends its name to its Bokeh data source."""

    def __init__(self, name: str, layers: Mapping[str, Layer]) -> None:
        self.name, self.layers = name, layers
        self.size = (900.0, 400.0)  # in pixels, until the browser reports it
        self.scale = 1.0  # how many real pixels each of those is; more than one in Present mode

    def styles(self, dark: bool) -> dict[str, dict[str, Any]]:
        if not dark and self.scale == 1:
            return {name: layer.style for name, layer in self.layers.items()}
        return {
            name: {key: self._adapted(key, value, dark) for key, value in layer.style.items()}
            for name, layer in self.layers.items()
        }

    def _adapted(self, key: str, value: Any, dark: bool) -> Any:
        if isinstance(value, dict) and "by_kind" in value:
            return {"by_kind": [self._adapted(key, each, dark) for each in value["by_kind"]]}
        if key.endswith("_color") and dark:
            return palette.ON_DARK.get(value, value)
        if key == "line_dash":
            return tuple(round(length * self.scale) for length in value)
        is_length = key in ("line_width", "size") and not isinstance(value, dict)
        return value * self.scale if is_length else value
