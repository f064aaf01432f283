"""One redraw, as one message.

Setting Bokeh's models one by one costs the server more than the statistics do. So views write
what should be on show into a `Frame`, and only its differences from the last one are sent.
`web/scripts/frames.js` is the other end.
"""

from base64 import b64encode
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from bokeh.model import Model
from bokeh.models import ColumnDataSource

from logisim.formatting.text import as_html
from logisim.ui.wording.glossary import with_terms

Columns = dict[str, Any]  # each an array of numbers, or a list of numbers or of arrays
Message = dict[str, Any]


@dataclass
class Frame:
    html: dict[str, str] = field(default_factory=dict)  # by data-slot
    inputs: dict[str, tuple[Any, str]] = field(default_factory=dict)  # value and text, by data-key
    overlays: dict[str, dict[str, Any]] = field(default_factory=dict)  # by plot
    columns: dict[ColumnDataSource, Columns] = field(default_factory=dict)
    properties: dict[Model, dict[str, Any]] = field(default_factory=dict)
    dark: bool = False
    broken: bool = False  # the view failed, so its plots are out of date
    again: int | None = None  # ms after which the browser should ask the view to go on

    def write(self, **slots: str) -> None:
        """Fill slots with sentences or numbers."""
        for slot, text in slots.items():
            self.html[slot] = (
                _name(text) if slot.endswith("_name") and len(text) < 30 else as_html(text)
            )

    def copy_to_models(self) -> None:
        """For new figures only, so that they reach the browser already drawn."""
        for source, columns in self.columns.items():
            source.data = dict(columns)
        for model, properties in self.properties.items():
            model.update(**properties)

    def packed(self) -> Message:
        return {
            "broken": self.broken,
            "html": self.html,
            "inputs": self.inputs,
            "overlays": self.overlays,
            "properties": {model.id: values for model, values in self.properties.items()},
            "columns": {
                source.id: {name: _packed(column) for name, column in columns.items()}
                for source, columns in self.columns.items()
            },
        }


def changes(new: Message, old: Message) -> Message:
    """The parts of `new` that a browser holding `old` lacks."""
    changed = {}
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if value != old[key]:
                changed[key] = changes(value, old[key])
        elif key not in old or value != old[key]:
            changed[key] = value
    return changed


@lru_cache(maxsize=64)
def _name(text: str) -> str:
    return with_terms(as_html(text))


def _packed(column: Any) -> Any:
    if isinstance(column, np.ndarray):
        width = "4" if column.dtype == np.float32 else "8"
        return width + b64encode(column.astype(f"<f{width}", copy=False).tobytes()).decode()
    if column and isinstance(column[0], np.ndarray):
        return {"parts": [_packed(part) for part in column]}
    return column
