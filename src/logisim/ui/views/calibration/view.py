"""The Calibration view: the fit checked on rows that it has not seen, or on its own."""

from logisim.data.simulate import SimulatedPopulation
from logisim.formatting.text import Caption
from logisim.results import calibration
from logisim.results.analysis import Analysis
from logisim.results.cross_validation import CrossValidation
from logisim.results.residuals import binned_residuals
from logisim.state.setting import QUESTION, choice, count
from logisim.state.settings import THRESHOLD
from logisim.state.state import State
from logisim.ui.charts.sigmoid import Layers, SigmoidChart
from logisim.ui.frame import Frame
from logisim.ui.views.calibration import residual_wording
from logisim.ui.views.calibration import wording as words
from logisim.ui.views.calibration.chart import ReliabilityChart
from logisim.ui.views.view import View

CHECK_ON = choice("check_on", "Check on", ["fresh", "own"])
CHECK_PLOT = choice("check_plot", "Plot", ["chances", "residuals"])
# The predictor's place, so that a link holds no name from a private file.
RESIDUALS_BY = count(
    "residuals_by",
    "Residuals against",
    1,
    lambda state: (1, len(state.real.table.predictors) if state.real else 2),
    reset_by=[QUESTION],
)


class CalibrationView(View):
    title = "Calibration"
    uses_threshold = False
    settings = (CHECK_ON, CHECK_PLOT, RESIDUALS_BY)
    controls = {setting.key: (setting.key,) for setting in settings}
    figures = {
        f"{rows}_{model}_{measure}": f"{name} of the {model}, on {where}"
        for measure, name in (("auc", "AUC"), ("brier", "Brier"), ("mcfadden", "McFadden’s R²"))
        for rows, where in (("fresh", "unseen rows"), ("own", "its own sample"))
        for model in ("fit", "truth")
    }

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._reliability, self._sigmoid = ReliabilityChart(), SigmoidChart()
        self._layers = Layers(show_band=False, show_threshold=False, show_wrong=False)
        self.canvases = [self._reliability.canvas, self._sigmoid.canvas]
        self._checked: Analysis | None = None
        self._validation: CrossValidation | None = None

    @classmethod
    def idle_parts(cls, state: State) -> set[str]:
        idle = CHECK_ON if state[CHECK_PLOT] == "residuals" else RESIDUALS_BY
        return super().idle_parts(state) | {idle.key}

    def advance(self) -> int | None:
        analysis = self.analysis
        if self._checked is not analysis:
            self._own, self._validation = calibration.on_own_sample(analysis), None
            if isinstance(population := analysis.sample.population, SimulatedPopulation):
                self._fresh = calibration.on_fresh_rows(analysis, population.fresh())
            else:
                self._validation = CrossValidation(analysis)
            self._checked = analysis
        if self._validation is None:
            return None
        self._validation.advance()
        self._fresh = self._validation.check
        return 0 if self._validation.tried < self._validation.total else None

    def paint(self, frame: Frame) -> Caption:
        analysis, on_fresh = self.analysis, self.state[CHECK_ON] == "fresh"
        own, fresh = self._own, self._fresh
        self._sigmoid.paint(frame, analysis, self.state[THRESHOLD], self._layers, self.hovered)
        frame.write(**words.score_slots(fresh, own))
        if self.state[CHECK_PLOT] == "residuals":
            return self._paint_residuals(frame, own)
        check, validation = (fresh, self._validation) if on_fresh else (own, None)
        otherwise = words.why_empty(validation)
        self._reliability.paint(frame, check.groups, analysis.sample.story, otherwise)
        return words.caption(analysis, check, on_fresh, validation)

    def _paint_residuals(self, frame: Frame, own: calibration.Check) -> Caption:
        sample = self.analysis.sample
        place = self.state[RESIDUALS_BY] - 1
        predictor = sample.predictors[place if place < len(sample.predictors) else 0]
        if binned := binned_residuals(self.analysis, predictor):
            self._reliability.paint_residuals(frame, binned, sample)
        else:
            self._reliability.paint(frame, None, sample.story, words.why_empty(None))
        return residual_wording.caption(self.analysis, binned, own.groups)
