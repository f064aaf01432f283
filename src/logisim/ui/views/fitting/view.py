"""Fitting: where does the curve come from?"""

from collections.abc import Mapping

from logisim.data.curve import Curve
from logisim.formatting.text import Caption
from logisim.results.analysis import Analysis
from logisim.results.newton_path import Step, newton_path
from logisim.state.state import State
from logisim.ui.frame import Frame
from logisim.ui.views.fitting import wording as words
from logisim.ui.views.fitting.guess_chart import GRIPS, GuessChart
from logisim.ui.views.fitting.surface_chart import SurfaceChart
from logisim.ui.views.view import View

PLAY_MS = 750


class FittingView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._guess, self._surface = GuessChart(), SurfaceChart()
        self.canvases = [self._guess.canvas, self._surface.canvas]
        self._playing = False
        self._walk: tuple[object, list[Step]] = (None, [])

    @property
    def analysis(self) -> Analysis:
        """A surface has room for two coefficients only."""
        return self.state.analysis.variant()

    @property
    def _path(self) -> list[Step]:
        inputs = self.analysis.sample, Curve(self.state.guess.guess0, self.state.guess.guess1)
        if self._walk[0] != inputs:
            self._walk, self._playing = (inputs, newton_path(*inputs)), False
        return self._walk[1]

    @property
    def _taken(self) -> int:
        return int(min(self.state.guess.newton, len(self._path) - 1))

    def paint(self, frame: Frame) -> Caption:
        analysis, path, taken = self.analysis, self._path, self._taken
        yours = path[taken].curve
        self._guess.paint(frame, analysis, yours, self.state.guess.show_best, self.reading)
        self._surface.paint(frame, analysis, path, taken)
        self._playing &= taken < len(path) - 1
        frame.again = PLAY_MS if self._playing else None
        frame.write(
            play="Pause" if self._playing else "Play", **words.score_slots(analysis, path, taken)
        )
        return words.caption(analysis, path, taken, simplified=analysis is not self.state.analysis)

    def drag(self, handle: str, across: float, up: float) -> Mapping[str, object]:
        curve: Curve | None
        if handle in GRIPS:
            yours = self._path[self._taken].curve
            curve = self._guess.curve_through(handle, across, up, self.analysis.sample, yours)
        else:
            curve = self._surface.curve_at(across, up)
        return {"guess0": curve.beta0, "guess1": curve.beta1} if curve else {}

    def act(self, action: str, value: str) -> Mapping[str, object]:
        taken, last = self._taken, len(self._path) - 1
        if action == "go_on":
            return {"newton": min(taken + 1, last)} if self._playing else {}
        self._playing = action == "play" and not self._playing
        if action == "play" and self._playing:
            return {"newton": taken + 1 if taken < last else 0}
        if action == "step":
            return {"newton": min(taken + 1, last)}
        if action == "restart":
            return {"newton": 0} if taken else {"guess0": 0, "guess1": 0}
        return {}
