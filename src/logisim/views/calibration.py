"""Calibration: are the chances honest?"""

from logisim import calibration
from logisim.charts.reliability import ReliabilityChart
from logisim.charts.sigmoid import SigmoidChart
from logisim.frame import Frame
from logisim.settings import Layers
from logisim.state import State
from logisim.views.view import View
from logisim.wording import calibration_view as words
from logisim.wording.text import Caption


class CalibrationView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._reliability, self._sigmoid = ReliabilityChart(), SigmoidChart()
        self._layers = Layers(show_band=False, show_threshold=False, show_wrong=False)
        self.canvases = [self._reliability.canvas, self._sigmoid.canvas]

    def paint(self, frame: Frame) -> Caption:
        analysis, on_fresh = self.analysis, self.state.trial.check_on == "fresh"
        fresh, own = calibration.on_fresh_data(analysis), calibration.on_own_sample(analysis)
        check = fresh if on_fresh else own
        self._reliability.paint(frame, check.groups, analysis.sample.story, "No fit to check")
        self._sigmoid.paint(frame, analysis, self.state.sim.threshold, self._layers, self.reading)
        frame.write(**words.score_slots(fresh, own))
        return words.caption(analysis, check, on_fresh)
