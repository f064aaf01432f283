"""Calibration: are the chances honest?"""

from logisim.data.simulate import SimulatedPopulation
from logisim.formatting.text import Caption
from logisim.results import calibration
from logisim.results.cross_validation import CrossValidation
from logisim.state.settings import Layers
from logisim.state.state import State
from logisim.ui.charts.sigmoid import SigmoidChart
from logisim.ui.frame import Frame
from logisim.ui.views.calibration import wording as words
from logisim.ui.views.calibration.chart import ReliabilityChart
from logisim.ui.views.view import View


class CalibrationView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._reliability, self._sigmoid = ReliabilityChart(), SigmoidChart()
        self._layers = Layers(show_band=False, show_threshold=False, show_wrong=False)
        self.canvases = [self._reliability.canvas, self._sigmoid.canvas]
        self._validation: CrossValidation | None = None

    def paint(self, frame: Frame) -> Caption:
        analysis, on_fresh = self.analysis, self.state.trial.check_on == "fresh"
        population, own = analysis.sample.population, calibration.on_own_sample(analysis)
        if isinstance(population, SimulatedPopulation):
            self._validation, fresh = None, calibration.on_fresh_rows(analysis, population.fresh())
        else:
            if self._validation is None or self._validation.analysis is not analysis:
                self._validation = CrossValidation(analysis)
            self._validation.advance()
            frame.again = 0 if self._validation.tried < self._validation.total else None
            fresh = self._validation.check
        check, validation = (fresh, self._validation) if on_fresh else (own, None)
        otherwise = words.why_empty(validation)
        self._reliability.paint(frame, check.groups, analysis.sample.story, otherwise)
        self._sigmoid.paint(frame, analysis, self.state.sim.threshold, self._layers, self.reading)
        frame.write(**words.score_slots(fresh, own))
        return words.caption(analysis, check, on_fresh, validation)
