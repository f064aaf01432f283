"""Find each label a place where it covers no curve and no other label."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from logisim.stats.logistic import Floats

CELL = 6  # pixels
GRAZE = 4  # taken cells that a label can lie on and still look clear
LETTER_WIDTH = 0.56  # of the font size; a little above Inter's average
_ANCHORS = {1: "starts", 0: "centred", -1: "ends"}


class Spot(NamedTuple):
    """A point, and which way the label lies from it: −1, 0 or 1 across and up."""

    x: float
    y: float
    across: int
    up: int
    gap: float = 6


class Placed(NamedTuple):
    x: float
    y: float
    anchor: str


class LabelPlacer:
    """Keeps a coarse map of what is taken. All lengths are pixels from the bottom left."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._taken = np.zeros((int(height // CELL) + 1, int(width // CELL) + 1), dtype=bool)
        self._column_edges = np.arange(self._taken.shape[1] + 1.0) * CELL
        self._rows = np.arange(self._taken.shape[0], dtype=np.float32)[:, None]
        self._labels: list[tuple[float, float, float, float]] = []

    def avoid_line(self, x: Floats, y: Floats) -> None:
        """`x` must not decrease."""
        heights = np.interp(self._column_edges, x, y / CELL, left=np.nan, right=np.nan)
        rows = heights.astype(np.float32)
        low, high = np.minimum(rows[1:], rows[:-1]), np.maximum(rows[1:], rows[:-1])
        self._taken |= (self._rows <= high) & (self._rows >= low - 1)

    def avoid_box(self, left: float, bottom: float, right: float, top: float) -> None:
        self._cells(left, bottom, right, top)[:] = True

    def place(
        self, text: str, size: float, spots: Iterable[Spot], optional: bool = False
    ) -> Placed | None:
        """At the first free spot, or else the least crowded, but never on another label.

        An optional label is left out sooner than be written across a curve.
        """
        width, height = len(text) * size * LETTER_WIDTH, size
        best, least = None, GRAZE + 1 if optional else np.inf
        for x, y, across, up, gap in spots:
            left = x + across * gap + (across - 1) * width / 2
            bottom = y + up * gap + (up - 1) * height / 2
            if not (0 <= left <= self.width - width and 0 <= bottom <= self.height - height):
                continue
            crowding = self._cells(left, bottom, left + width, bottom + height).tobytes().count(1)
            if crowding < least and not (crowding and self._on_label(left, bottom, width, height)):
                best, least = (left, bottom, across), crowding
            if crowding == 0:
                break
        if best is None:
            return None
        left, bottom, across = best
        self.avoid_box(left - 4, bottom, left + width + 4, bottom + height)
        self._labels.append((left - 8, bottom, left + width + 8, bottom + height))
        # The width is a guess, so the label hangs from the end that is nearest its spot.
        return Placed(left + (1 - across) * width / 2, bottom + height / 2, _ANCHORS[across])

    def _on_label(self, left: float, bottom: float, width: float, height: float) -> bool:
        return any(
            x0 - width < left < x1 and y0 - height < bottom < y1 for x0, y0, x1, y1 in self._labels
        )

    def _cells(self, left: float, bottom: float, right: float, top: float) -> np.ndarray:
        rows = slice(max(int(bottom // CELL), 0), max(int(top // CELL) + 1, 0))
        return self._taken[rows, max(int(left // CELL), 0) : max(int(right // CELL) + 1, 0)]


def beside_line(
    x: Floats, y: Floats, shares: Iterable[float], up: int, rival: Floats | None = None
) -> Iterator[Spot]:
    """Spots at these shares of the way along a line, on the `up` side of it if possible.

    Given the heights of a `rival` line, the side away from that one comes first instead.
    """
    travelled = np.cumsum(np.hypot(x[1:] - x[:-1], y[1:] - y[:-1]))
    if not len(travelled):
        return
    shares = list(shares)
    for flip in (1, -1):
        for share in shares:
            at = min(int(travelled.searchsorted(share * travelled[-1])), len(x) - 2)
            lead = 0.0 if rival is None else y[at] - rival[at]
            side = flip * (up if abs(lead) < 1 else 1 if lead > 0 else -1)
            across = -side if y[at + 1] >= y[at] else side
            for gap in (7, 13, 20):
                yield Spot(x[at], y[at], across, side, gap)
