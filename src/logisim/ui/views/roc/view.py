"""The ROC view: what a threshold catches and flags, and what its mistakes cost."""

from logisim.formatting.numbers import exact
from logisim.formatting.text import Caption
from logisim.results.costs import CostCurves, MistakeCosts
from logisim.results.unseen import Unseen
from logisim.state.setting import QUESTION, Setting, choice, number, switch
from logisim.state.settings import THRESHOLD
from logisim.state.state import Changes, State
from logisim.ui.charts.sigmoid import Layers, SigmoidChart
from logisim.ui.frame import Frame
from logisim.ui.views.roc import cost_chart as cost
from logisim.ui.views.roc import wording as words
from logisim.ui.views.roc.precision_chart import paint_precision
from logisim.ui.views.roc.roc_chart import RocChart
from logisim.ui.views.view import View


def _cost(key: str, label: str) -> Setting[float]:
    def default(state: State) -> float:
        return (state.real or state.scenario).settings[key]

    return number(key, label, default, (0.001, 1_000_000), reset_by=[QUESTION])


COST_FP = _cost("cost_fp", "A false alarm’s cost")
COST_FN = _cost("cost_fn", "A miss’s cost")
ROC_PLOT = choice("roc_plot", "Plot", ["roc", "precision", "cost"])
UNSEEN = switch("unseen", "Add rows the fit has not seen")


class RocView(View):
    title = "ROC"
    settings = (COST_FP, COST_FN, ROC_PLOT, UNSEEN)
    controls = {setting.key: (setting.key,) for setting in settings}
    handles = dict.fromkeys(["sigmoid_dot", "roc_dot", "precision_dot", "cost_dot"], "threshold")
    figures = {
        "tp": "True positives",
        "fp": "False positives",
        "tn": "True negatives",
        "fn": "False negatives",
        "sensitivity": "Sensitivity",
        "specificity": "Specificity",
        "precision": "Precision",
        "accuracy": "Accuracy",
    }

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._sigmoid, self._roc = SigmoidChart(), RocChart(cost.cost_layers())
        self._layers = Layers(show_truth=False, show_band=False)
        self.canvases = [self._sigmoid.canvas, self._roc.canvas]
        self._unseen: Unseen | None = None

    def advance(self) -> int | None:
        if not self.state[UNSEEN] or self.state[ROC_PLOT] == "cost":
            self._unseen = None
            return None
        if self._unseen is None or self._unseen.analysis is not self.analysis:
            self._unseen = Unseen(self.analysis)
        self._unseen.advance()
        return None if self._unseen.is_done else 0

    @property
    def _costs(self) -> MistakeCosts:
        return MistakeCosts(self.state[COST_FP], self.state[COST_FN])

    def paint(self, frame: Frame) -> Caption:
        analysis, threshold = self.analysis, self.state[THRESHOLD]
        story = analysis.sample.story
        ranking = analysis.fitted.scored.ranking if analysis.fitted else None
        self._sigmoid.paint(frame, analysis, threshold, self._layers, self.hovered)
        frame.write(
            best_threshold=f"Best in the long run: {exact(self._costs.best_threshold, 2)}",
            **words.confusion_slots(story, ranking.confusion(threshold) if ranking else None),
        )
        unseen = self._unseen
        others = (unseen.rankings, words.unseen_name(unseen)) if unseen else ([], "")
        if self.state[ROC_PLOT] == "roc":
            self._roc.paint(frame, ranking, threshold, *others)
            return words.caption(analysis, threshold, unseen)
        if self.state[ROC_PLOT] == "precision":
            paint_precision(self._roc.canvas, frame, ranking, threshold, *others)
            return words.precision_caption(analysis, threshold, unseen)
        costs = CostCurves(ranking, self._costs) if ranking else None
        cost.paint_costs(self._roc.canvas, frame, costs, threshold, story)
        return (
            words.cost_caption(analysis, costs, threshold)
            if costs
            else words.caption(analysis, threshold)
        )

    def drag(self, handle: str, across: float, up: float) -> Changes:
        if (fitted := self.analysis.fitted) is None:
            return {}
        if handle == "cost_dot":
            return {"threshold": round(across, 2)}
        if handle in ("roc_dot", "precision_dot"):
            ranking, on_roc = fitted.scored.ranking, handle == "roc_dot"
            return {"threshold": self._roc.threshold_at(ranking, across, up, on_roc)}
        return self._sigmoid.drag(self.analysis, self._layers, across, up)

    def act(self, action: str) -> Changes:
        if action == "best_threshold":
            return {"threshold": self._costs.best_threshold}
        return super().act(action)
