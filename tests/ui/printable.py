"""What must hold of every frame, whatever it shows."""

import html
import re

import numpy as np

UNPRINTABLE = re.compile(
    r"(?i:\b(nan|inf|infinity)\b)|\bNone\b(?! )|[−-]0(\.0+)?(?![.,\d])|[\x02-\x04]"
)


def check_printable(screen):
    frame = screen.frame
    tips = [tip for chart in frame.charts.values() for *_, tip in chart.readings]
    typed = [text for _, text in frame.inputs.values()]
    for markup in [*frame.html.values(), *screen.descriptions(), *tips, *typed]:
        assert not re.search(r"style=\"[^\"]*\b(nan|inf)\b", markup)
        assert not UNPRINTABLE.search(html.unescape(re.sub("<[^>]*>", " ", markup)))
    for chart in frame.charts.values():
        assert all(0 <= across <= 1 and 0 <= up <= 1 for _, across, up, _ in chart.handles)
        assert all(-np.inf < low < high < np.inf for low, high in (chart.x, chart.y))
        for layer, columns in chart.columns.items():
            assert len({len(column) for column in columns.values()}) == 1, layer
            for name, column in columns.items():
                values = np.concatenate([[], *column] if name in ("xs", "ys") else [column])
                # A NaN breaks a line, so that one layer can hold many.
                is_line = chart.styles[layer]["glyph"] == "Line"
                breaks = np.isnan(columns["x"]) if is_line and len(values) > 2 else False
                assert (np.isfinite(values) | breaks).all(), layer
