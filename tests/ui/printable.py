"""What must hold of every frame, whatever it shows."""

import html
import re

import numpy as np

UNPRINTABLE = re.compile(
    r"(?i:\b(nan|inf|infinity)\b)|\bNone\b(?! )|[−-]0(\.0+)?(?![.,\d])|[\x02-\x04]"
)


def check_printable(screen):
    frame = screen.frame
    tips = [tip for overlay in frame.overlays.values() for *_, tip in overlay["readings"]]
    typed = [text for _, text in frame.inputs.values()]
    for markup in [*frame.html.values(), *screen.descriptions(), *tips, *typed]:
        assert not re.search(r"style=\"[^\"]*\b(nan|inf)\b", markup)
        assert not UNPRINTABLE.search(html.unescape(re.sub("<[^>]*>", " ", markup)))
    for overlay in frame.overlays.values():
        assert all(0 <= across <= 1 and 0 <= up <= 1 for _, across, up, _ in overlay["handles"])
    for source, columns in frame.columns.items():
        assert len({len(column) for column in columns.values()}) == 1, source.name
        for column in columns.values():
            values = np.concatenate(column) if source.name == "hill" else np.asarray(column)
            # Only the pile uses NaN, to break its line between curves.
            allowed = np.isnan(values) if source.name in ("pile", "first_few") else False
            assert (np.isfinite(values) | allowed).all(), source.name
    for properties in frame.properties.values():
        if "start" in properties:
            assert -np.inf < properties["start"] < properties["end"] < np.inf
