"""Calibration: are the chances honest?"""

from logisim import calibration
from logisim.charts.reliability import ReliabilityChart
from logisim.charts.sigmoid import SigmoidChart
from logisim.cross_validation import CrossValidation
from logisim.frame import Frame
from logisim.settings import Layers
from logisim.simulate import World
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
        self._validation: CrossValidation | None = None

    def paint(self, frame: Frame) -> Caption:
        analysis, on_fresh = self.analysis, self.state.trial.check_on == "fresh"
        population, own = analysis.sample.population, calibration.on_own_sample(analysis)
        if isinstance(population, World):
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
