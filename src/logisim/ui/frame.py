"""One redraw, as plain data. Only its differences from the last one are sent.

`web/scripts/slots.js` and `web/scripts/plots.js` put it on show.
"""

from base64 import b64encode
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from logisim.formatting.text import as_html
from logisim.ui.wording.glossary import with_terms

Columns = dict[str, Any]  # each an array of numbers, or a list of numbers or of arrays
Message = dict[str, Any]
Visibility = Literal["shown", "gone", "waiting"]  # a part that is waiting keeps its room


@dataclass
class Chart:
    """One plot. Its layers are drawn in order; one with empty columns is not drawn."""

    x: tuple[float, float]
    y: tuple[float, float]
    styles: dict[str, dict[str, Any]]  # by layer: a kind of glyph, and its looks
    columns: dict[str, Columns]  # by layer
    handles: list[tuple[str, float, float, str]] = field(default_factory=list)
    readings: list[tuple[float, float, str]] = field(default_factory=list)
    description: str = ""


@dataclass
class Frame:
    html: dict[str, str] = field(default_factory=dict)  # by data-slot
    inputs: dict[str, tuple[Any, str]] = field(default_factory=dict)  # value and text, by data-key
    parts: dict[str, Visibility] = field(default_factory=dict)  # by data-part
    charts: dict[str, Chart] = field(default_factory=dict)
    link: str = ""
    dark: bool = False
    broken: bool = False  # the view failed, so its plots are out of date

    def write(self, **slots: str) -> None:
        """Fill slots with sentences or numbers. The terms in a figure's name are explained."""
        for slot, text in slots.items():
            is_name = slot.endswith("_name") and len(text) < 30
            self.html[slot] = with_terms(as_html(text)) if is_name else as_html(text)

    def packed(self) -> Message:
        return {
            "broken": self.broken,
            "link": self.link,
            "html": self.html,
            "inputs": self.inputs,
            "parts": self.parts,
            "charts": {
                name: vars(chart) | {"columns": _packed(chart.columns)}
                for name, chart in self.charts.items()
            },
        }


def changes(new: Message, old: Message) -> Message:
    """The parts of `new` that a browser holding `old` lacks."""
    changed = {}
    for key, value in new.items():
        if key not in old:
            changed[key] = value
        elif value != old[key]:
            changed[key] = changes(value, old[key]) if isinstance(value, dict) else value
    return changed


def _packed(value: Any) -> Any:
    """An array travels as the bytes in each number, 4 or 8, and then the base64 of them all."""
    if isinstance(value, np.ndarray):
        width = "4" if value.dtype == np.float32 else "8"
        return width + b64encode(value.astype(f"<f{width}", copy=False).tobytes()).decode()
    if isinstance(value, dict):
        return {key: _packed(part) for key, part in value.items()}
    return [_packed(part) for part in value] if isinstance(value, list) else value
