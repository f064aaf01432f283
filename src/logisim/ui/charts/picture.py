"""A canvas as SVG, so that an exported picture is sharp at any size."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from logisim.ui.charts.canvas import Canvas
from logisim.ui.frame import Chart

_OUTLINES = {  # of markers 2 across
    "circle": "M-1 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0Z",
    "square": "M-1-1H1V1H-1Z",
    "diamond": "M0-1L.67 0L0 1L-.67 0Z",
    "triangle": "M-1 .58H1L0-1.15Z",
    "x": "M-.7-.7L.7.7M-.7.7L.7-.7",
}


def as_svg(canvas: Canvas, chart: Chart) -> str:
    width, height = (length * canvas.scale for length in canvas.size)
    elements = []
    for layer, columns in chart.columns.items():
        style = chart.styles[layer]
        pixels = {name: _pixels(chart, name, each, width, height) for name, each in columns.items()}
        for row, (path, placing) in enumerate(_paths(style["glyph"], pixels, style)):
            elements.append(f'<path d="{path}" {placing} {_paint(style, columns, row)}/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="100%" '
        f'viewBox="0 0 {width} {height}" preserveAspectRatio="none">{"".join(elements)}</svg>'
    )


def _pixels(chart: Chart, name: str, column: Any, width: float, height: float) -> Any:
    across = name[0] == "x" or name in ("left", "right")
    if not across and name[0] != "y" and name not in ("bottom", "top"):
        return column
    low, high = chart.x if across else chart.y
    shares = [(part - low) / (high - low) for part in column]
    return [share * width if across else (1 - share) * height for share in shares]


def _paths(kind: str, at: dict[str, Any], style: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each path, and any attributes that place it."""
    match kind:
        case "Line":
            yield _through(at["x"], at["y"]), ""
        case "VArea":
            yield _through(at["x"] + at["x"][::-1], at["y1"] + at["y2"][::-1]), ""
        case "Patches":
            yield from ((_through(x, y), "") for x, y in zip(at["xs"], at["ys"], strict=True))
        case "Segment":
            for x0, y0, x1, y1 in zip(at["x0"], at["y0"], at["x1"], at["y1"], strict=True):
                yield _through([x0, x1], [y0, y1]), ""
        case "Quad":
            for x0, x1, y0, y1 in zip(
                at["left"], at["right"], at["bottom"], at["top"], strict=True
            ):
                yield _through([x0, x1, x1, x0], [y0, y0, y1, y1]), ""
        case "Scatter":
            for row, (x, y) in enumerate(zip(at["x"], at["y"], strict=True)):
                radius = _setting(style, "size", at, row) / 2
                placing = f'transform="translate({x:.2f} {y:.2f}) scale({radius:.2f})"'
                yield _OUTLINES[_setting(style, "marker", at, row)], placing


def _through(x: Any, y: Any) -> str:
    points = (
        "M" if np.isnan(across + up) else f"{across:.2f} {up:.2f} "
        for across, up in zip(x, y, strict=True)
    )
    return f"M{''.join(points)}".rstrip("M")


def _setting(style: dict[str, Any], name: str, columns: dict[str, Any], row: int) -> Any:
    match setting := style.get(name):
        case {"field": column}:
            return columns[column][row]
        case {"by_kind": values}:
            return values[int(columns["kind"][row])]
    return setting


def _paint(style: dict[str, Any], columns: dict[str, Any], row: int) -> str:
    names = {
        "fill": "fill_color",
        "fill-opacity": "fill_alpha",
        "stroke": "line_color",
        "stroke-opacity": "line_alpha",
        "stroke-width": "line_width",
    }
    values = {svg: _setting(style, name, columns, row) for svg, name in names.items()}
    values["stroke-dasharray"] = " ".join(
        map(str, _setting(style, "line_dash", columns, row) or ())
    )
    values["fill"] = values["fill"] or "none"
    paint = " ".join(f'{svg}="{v}"' for svg, v in values.items() if v not in (None, ""))
    return f'{paint} stroke-linejoin="round" vector-effect="non-scaling-stroke"'
