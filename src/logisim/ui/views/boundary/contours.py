"""The outlines that the plane is drawn with."""

from typing import Any

import numpy as np
from contourpy import contour_generator

from logisim.results.plane import Surface
from logisim.stats.logistic import TIE, Floats


class Contours:
    def __init__(self, surface: Surface) -> None:
        grid, log_odds = surface
        self.lowest, self.highest = float(log_odds.min()), float(log_odds.max())
        self._contours: Any = contour_generator(
            *grid, log_odds, line_type="Separate", fill_type="OuterOffset"
        )

    def lines(self, level: float) -> list[Floats]:
        """Each is (points, 2). A surface that only touches the level has none."""
        crosses = self.lowest + TIE < level < self.highest - TIE
        return self._contours.lines(level) if crosses else []

    def regions(self, low: float, high: float) -> list[Floats]:
        """Each is one outline, which visits its holes by a slit of no width."""
        outlines = []
        for points, ends in zip(*self._contours.filled(low, high), strict=True):
            has_holes = len(ends) > 2
            outlines.append(
                np.insert(points, ends[2:].tolist(), points[0], axis=0) if has_holes else points
            )
        return outlines


def as_one_line(lines: list[Floats]) -> dict[str, Floats]:
    gap = np.full((1, 2), np.nan)
    points = np.vstack([part for line in lines for part in (gap, line)][1:] or [gap[:0]])
    return {"x": points[:, 0], "y": points[:, 1]}
