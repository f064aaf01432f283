"""Curve: how does the chance depend on x?"""

from collections.abc import Mapping
from dataclasses import astuple

import numpy as np

from logisim.data.curve import Curve
from logisim.formatting.text import Caption
from logisim.state.state import State
from logisim.ui import web
from logisim.ui.charts.sigmoid import SigmoidChart
from logisim.ui.frame import Frame
from logisim.ui.views.curve import wording as words
from logisim.ui.views.view import View
from logisim.ui.wording.adjustment import comparison


class CurveView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._sigmoid = SigmoidChart()
        self.canvases = [self._sigmoid.canvas]

    @property
    def _ghost(self) -> Curve | None:
        """The pinned curve, unless it would give a hidden truth away."""
        pinned, state = self.state.ghost.curve, self.state
        truth = state.sim.sample.truth if state.teaching.veiled else None
        if pinned and truth and np.allclose(astuple(pinned), astuple(truth), rtol=1e-9):
            return None
        return pinned

    def paint(self, frame: Frame) -> Caption:
        sim, layers = self.state.sim, self.state.layers
        self._sigmoid.paint(frame, self.analysis, sim.threshold, layers, self.reading, self._ghost)
        ratios = comparison(self.analysis) if layers.show_fit else None
        frame.html["comparison"] = (
            web.render("views/curve/template", "comparison", **ratios) if ratios else ""
        )
        return words.caption(self.analysis, sim.threshold, layers)

    def drag(self, handle: str, across: float, up: float) -> Mapping[str, object]:
        fitted = self.analysis.fitted
        return {"threshold": self._sigmoid.threshold_at(fitted, across, up)} if fitted else {}
