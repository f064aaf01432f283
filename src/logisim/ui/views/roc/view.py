"""ROC: which threshold?"""

from collections.abc import Mapping

from logisim.formatting.numbers import exact
from logisim.formatting.text import Caption
from logisim.results.costs import CostCurves, MistakeCosts
from logisim.state.settings import Layers
from logisim.state.state import State
from logisim.ui.charts.sigmoid import SigmoidChart
from logisim.ui.frame import Frame
from logisim.ui.views.roc import cost_chart as cost
from logisim.ui.views.roc import wording as words
from logisim.ui.views.roc.roc_chart import RocChart
from logisim.ui.views.view import View


class RocView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._sigmoid, self._roc = SigmoidChart(), RocChart(cost.cost_layers())
        self._layers = Layers(show_truth=False, show_band=False)
        self.canvases = [self._sigmoid.canvas, self._roc.canvas]

    @property
    def _prices(self) -> MistakeCosts:
        return MistakeCosts(self.state.costs.cost_fp, self.state.costs.cost_fn)

    def paint(self, frame: Frame) -> Caption:
        analysis, threshold, story = (
            self.analysis,
            self.state.sim.threshold,
            self.analysis.sample.story,
        )
        ranking = analysis.fitted.scored.ranking if analysis.fitted else None
        self._sigmoid.paint(frame, analysis, threshold, self._layers, self.reading)
        frame.write(
            best_threshold=f"Best in the long run: {exact(self._prices.best_threshold, 2)}",
            **words.confusion_slots(story, ranking.confusion(threshold) if ranking else None),
        )
        if self.state.costs.roc_plot == "roc":
            self._roc.paint(frame, ranking, threshold)
            return words.caption(analysis, threshold)
        costs = CostCurves(ranking, self._prices) if ranking else None
        cost.paint_costs(self._roc.canvas, frame, costs, threshold, story)
        return (
            words.cost_caption(analysis, costs, threshold)
            if costs
            else words.caption(analysis, threshold)
        )

    def drag(self, handle: str, across: float, up: float) -> Mapping[str, object]:
        if (fitted := self.analysis.fitted) is None:
            return {}
        if handle == "cost_dot":
            return {"threshold": round(across, 2)}
        if handle == "roc_dot":
            return {"threshold": self._roc.threshold_at(fitted.scored.ranking, across, up)}
        return {"threshold": self._sigmoid.threshold_at(fitted, across, up)}

    def act(self, action: str, value: str) -> Mapping[str, object]:
        return {"threshold": self._prices.best_threshold} if action == "best_threshold" else {}
