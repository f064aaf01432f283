"""A Bokeh plot with named layers, and no text of its own.

Bokeh measures and repaints every axis and label at each redraw, which took a third of each frame.
So `painter.py` writes them as HTML over the plot, where the browser repaints only what moved.
"""

from collections.abc import Mapping
from typing import Any

from bokeh.models import (
    AllIndices,
    CDSView,
    ColumnDataSource,
    Line,
    Plot,
    Quad,
    Range1d,
    Scatter,
    Segment,
    Selection,
    UnionRenderers,
    VArea,
)
from bokeh.models.glyph import Glyph
from bokeh.models.glyphs import Patches
from bokeh.models.renderers.glyph_renderer import GlyphRenderer

from logisim.ui.charts import palette

Layer = tuple[Glyph, tuple[str, ...]]  # a glyph and the columns that it reads


def line(color: str, width: float, dash: tuple[int, ...] = (), alpha: float = 1.0) -> Layer:
    """A NaN breaks the line, so one layer can hold many."""
    glyph = Line(line_color=color, line_width=width, line_dash=list(dash), line_alpha=alpha)
    return glyph, ("x", "y")


def segments(color: str, width: float, dash: tuple[int, ...] = (), alpha: float = 1.0) -> Layer:
    glyph = Segment(line_color=color, line_width=width, line_dash=list(dash), line_alpha=alpha)
    return glyph, ("x0", "y0", "x1", "y1")


def area(color: str, alpha: float) -> Layer:
    return VArea(fill_color=color, fill_alpha=alpha), ("x", "y1", "y2")


def boxes(color: str, alpha: float | str) -> Layer:
    """`alpha` is a number, or the name of a column."""
    glyph = Quad(fill_color=color, fill_alpha=alpha, line_color=None)
    return glyph, ("left", "right", "bottom", "top", *_column(alpha))


def shapes(color: str, alpha: float) -> Layer:
    glyph = Patches(fill_color=color, fill_alpha=alpha, line_color=None)
    return glyph, ("xs", "ys")


def marks(
    marker: Any, color: str, size: float | str, alpha: float | str = 1.0, **outline: Any
) -> Layer:
    style: dict[str, Any] = {"line_color": color, "line_width": 1.3, "line_alpha": 1.0} | outline
    glyph = Scatter(marker=marker, size=size, fill_color=color, fill_alpha=alpha, **style)
    return glyph, ("x", "y", *_column(size), *_column(alpha), *_column(style["line_alpha"]))


def curve_layers() -> dict[str, Layer]:
    """Outside programs find the two curves by these names, so a view has them on one plot only."""
    return {"fitted_curve": line(palette.FITTED, 4), "true_curve": line(palette.TRUE, 2, (7, 5))}


class Canvas:
    """Layers are painted in the order given. Each lends its name to its data source."""

    def __init__(self, name: str, layers: Mapping[str, Layer]) -> None:
        self.name = name
        self.size = (900.0, 400.0)  # in pixels, until the browser reports it
        self.scale = 1.0  # how many real pixels each of those is; more than one in Present mode
        self.layers = layers
        self._plain_styles = {glyph: _scalar_style(glyph) for glyph, _ in layers.values()}
        self._restyled = False
        # Nothing is selected or filtered, so the layers share these. Each model slows a visit.
        shared: dict[str, Any] = {"selected": Selection(), "selection_policy": UnionRenderers()}
        everything = AllIndices()
        self.sources = {
            layer: ColumnDataSource({column: [] for column in columns}, name=layer, **shared)
            for layer, (_, columns) in layers.items()
        }
        self.renderers = {
            layer: GlyphRenderer(
                data_source=self.sources[layer],
                glyph=glyph,
                view=CDSView(filter=everything),
                selection_glyph=None,
                nonselection_glyph=None,
            )
            for layer, (glyph, _) in layers.items()
        }
        self.x_range, self.y_range = Range1d(), Range1d()
        self.plot = Plot(
            x_range=self.x_range,
            y_range=self.y_range,
            renderers=list(self.renderers.values()),
            title=None,
            toolbar_location=None,
            context_menu=None,
            outline_line_color=None,
            background_fill_color=None,
            border_fill_color=None,
            min_border=2,  # Bokeh never wipes a canvas's outermost pixels; `.seat` allows for it
            lod_threshold=None,
            sizing_mode="stretch_both",
        )

    def styles(self, dark: bool) -> dict[Any, dict[str, Any]]:
        """Each glyph's colours and sizes. Empty until they first differ from the usual."""
        self._restyled |= dark or self.scale != 1
        colors = palette.ON_DARK if dark else {}

        def restyled(value: Any) -> Any:
            if isinstance(value, list):  # a dash pattern
                return [round(length * self.scale) for length in value]
            return colors.get(value, value) if isinstance(value, str) else value * self.scale

        return {
            glyph: {name: restyled(value) for name, value in style.items()}
            for glyph, style in (self._plain_styles.items() if self._restyled else ())
        }


def _scalar_style(glyph: Glyph) -> dict[str, Any]:
    style = {
        name: getattr(glyph, name, None)
        for name in ("line_color", "fill_color", "line_width", "line_dash", "size")
    }
    return {name: value for name, value in style.items() if value and value != name}


def _column(value: float | str) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else ()
