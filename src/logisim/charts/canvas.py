"""A bare plot in the house style, with named layers."""

from collections.abc import Mapping
from typing import Any

from bokeh.models import (
    BasicTicker,
    BasicTickFormatter,
    ColumnDataSource,
    FixedTicker,
    Glyph,
    GlyphRenderer,
    Grid,
    Line,
    LinearAxis,
    NumeralTickFormatter,
    Plot,
    Quad,
    Range1d,
    Scatter,
    Segment,
    Text,
    VArea,
)

from logisim.charts import palette

# Wider than any axis needs, so the page knows where the plotting area lies without asking Bokeh.
BORDERS = {"left": 68, "right": 18, "top": 4, "bottom": 48}

Layer = tuple[Glyph, tuple[str, ...]]  # a glyph and the columns that it reads


def line(color: str, width: float, dash: tuple[int, ...] = ()) -> Layer:
    style = {"line_color": color, "line_width": width, "line_dash": list(dash)}
    return Line(line_join="round", **style), ("x", "y")


def segments(color: str, width: float, dash: tuple[int, ...] = ()) -> Layer:
    glyph = Segment(line_color=color, line_width=width, line_dash=list(dash))
    return glyph, ("x0", "y0", "x1", "y1")


def area(color: str, alpha: float) -> Layer:
    return VArea(fill_color=color, fill_alpha=alpha), ("x", "y1", "y2")


def boxes(color: str, alpha: float | str) -> Layer:
    """`alpha` is a number, or the name of a column."""
    glyph = Quad(fill_color=color, fill_alpha=alpha, line_color=None)
    return glyph, ("left", "right", "bottom", "top", *_column(alpha))


def marks(marker: str, color: str, size: float, alpha: float | str = 1.0, **style: Any) -> Layer:
    style = {"line_color": color, "line_width": 1.3} | style
    glyph = Scatter(marker=marker, size=size, fill_color=color, fill_alpha=alpha, **style)
    return glyph, ("x", "y", *_column(alpha))


def threshold_dot() -> Layer:
    return marks("circle", palette.THRESHOLD, 17, line_color=palette.INK, line_width=1.6)


class Canvas:
    """Layers are painted in the order given, and the labels last. Each names its data source."""

    def __init__(
        self, name: str, layers: Mapping[str, Layer], x_format: str = "", y_format: str = "0%"
    ) -> None:
        self.name = name
        self.size = (800.0, 340.0)  # of the plotting area, until the browser reports it
        self.layers = {**layers, "labels": _labels()}
        self.sources = {
            layer: ColumnDataSource({column: [] for column in columns}, name=layer)
            for layer, (_, columns) in self.layers.items()
        }
        self.x_range, self.y_range = Range1d(), Range1d()
        self.y_ticker = FixedTicker()
        self.x_axis = _axis(BasicTicker(desired_num_ticks=6, num_minor_ticks=0), x_format)
        self.y_axis = _axis(self.y_ticker, y_format)
        self.plot = Plot(
            x_range=self.x_range,
            y_range=self.y_range,
            below=[self.x_axis],
            left=[self.y_axis],
            center=[Grid(dimension=1, ticker=self.y_ticker, grid_line_color=palette.GRID)],
            renderers=[
                GlyphRenderer(
                    data_source=self.sources[layer],
                    glyph=glyph,
                    selection_glyph=None,
                    nonselection_glyph=None,
                )
                for layer, (glyph, _) in self.layers.items()
            ],
            title=None,
            toolbar_location=None,
            context_menu=None,
            outline_line_color=None,
            background_fill_color=None,
            border_fill_color=None,
            sizing_mode="stretch_both",
            **{f"min_border_{side}": width for side, width in BORDERS.items()},
        )


def _column(value: float | str) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else ()


def _labels() -> Layer:
    glyph = Text(
        text_font={"value": palette.FONT},
        text_color="color",
        text_font_size={"field": "size"},
        text_font_style={"field": "weight"},
        anchor={"field": "anchor"},
    )
    return glyph, ("x", "y", "text", "color", "size", "weight", "anchor")


def _axis(ticker: Any, number_format: str) -> LinearAxis:
    return LinearAxis(
        ticker=ticker,
        formatter=(
            NumeralTickFormatter(format=number_format) if number_format else BasicTickFormatter()
        ),
        axis_line_color=None,
        major_tick_line_color=None,
        minor_tick_line_color=None,
        major_tick_out=0,
        major_label_standoff=7,
        major_label_text_font=palette.FONT,
        major_label_text_font_size="13px",
        major_label_text_color=palette.MUTED,
        axis_label_text_font=palette.FONT,
        axis_label_text_font_size="14px",
        axis_label_text_font_style="normal",
        axis_label_text_color=palette.INK,
        axis_label_standoff=5,
    )
