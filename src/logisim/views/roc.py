"""ROC: what does the threshold trade?"""

from collections.abc import Mapping

from logisim.charts.roc import RocChart
from logisim.charts.sigmoid import SigmoidChart
from logisim.frame import Frame
from logisim.settings import Layers
from logisim.state import State
from logisim.views.view import View
from logisim.wording import roc_view as words
from logisim.wording.text import Caption


class RocView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._sigmoid, self._roc = SigmoidChart(), RocChart()
        self._layers = Layers(show_truth=False, show_band=False)
        self.canvases = [self._sigmoid.canvas, self._roc.canvas]

    def paint(self, frame: Frame) -> Caption:
        analysis, threshold = self.state.sim.analysis, self.state.sim.threshold
        ranking = analysis.fitted.scored.ranking if analysis.fitted else None
        self._sigmoid.paint(frame, analysis, threshold, self._layers, self.reading)
        self._roc.paint(frame, ranking, threshold)
        calls = ranking.confusion(threshold) if ranking else None
        frame.write(**words.confusion_slots(analysis.sample.story, calls))
        return words.caption(analysis, threshold)

    def drag(self, handle: str, across: float, up: float) -> Mapping[str, object]:
        if (fitted := self.state.sim.analysis.fitted) is None:
            return {}
        if handle == "roc_dot":
            return {"threshold": self._roc.threshold_at(fitted.scored.ranking, across, up)}
        return {"threshold": self._sigmoid.threshold_at(fitted, across, up)}
