"""Odds: what does β₁ mean?"""

from collections.abc import Mapping

from logisim.formatting.rounding import round_step, snapped
from logisim.formatting.text import Caption
from logisim.results.probe import Move
from logisim.state.state import State
from logisim.ui import web
from logisim.ui.charts.axes import covering_axis
from logisim.ui.frame import Frame
from logisim.ui.views.odds import wording as words
from logisim.ui.views.odds.chart import ScalesChart
from logisim.ui.views.view import View


class OddsView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._chart = ScalesChart()
        self.canvases = self._chart.canvases
        self._x_range = (0.0, 1.0)
        self._ranged_for: object = None

    def paint(self, frame: Frame) -> Caption:
        analysis, probe = self.analysis, self.state.probe
        sample, fitted = analysis.sample, analysis.fitted
        curves = {"true_curve": ("True", sample.truth)} if sample.truth else {}
        if fitted:
            curves["fitted_curve"] = "Firth’s" if fitted.is_firth else "Fitted", fitted.curve
        follows_truth = probe.follow == "truth" and sample.truth is not None
        followed = curves.get("true_curve" if follows_truth else "fitted_curve")
        move = Move(followed[1], probe.probe, probe.step) if followed else None

        self._widen_axis()
        self._chart.paint(frame, sample, curves, move, self._x_range)
        frame.write(**words.scale_slots(move))
        numbers = words.neuron(analysis, move) if move else None
        frame.html["neuron"] = (
            web.render("views/odds/template", "neuron", **numbers) if numbers else ""
        )
        return words.caption(analysis, move, follows_truth)

    def drag(self, handle: str, across: float, up: float) -> Mapping[str, object]:
        (low, high), probe = self._x_range, self.state.probe
        tick = round_step(high - low, 100)
        pointed, x, step = low + across * (high - low), probe.probe, probe.step
        if handle == "step":
            step = snapped(max(pointed - x, tick), tick)
        else:
            x = snapped(max(min(pointed, high - step), low), tick)
        # An axis that changed under the pointer would run away from it.
        self._ranged_for = (x, step, self.analysis.sample.x_range)
        return {"probe": x, "step": step}

    def _widen_axis(self) -> None:
        x, step = self.state.probe.probe, self.state.probe.step
        usual = self.analysis.sample.x_range
        if self._ranged_for == (x, step, usual):
            return
        self._ranged_for = x, step, usual
        wide = covering_axis(min(usual[0], x), max(usual[1], x + step), "", 10)
        self._x_range = (
            wide.low if x < usual[0] else usual[0],
            wide.high if x + step > usual[1] else usual[1],
        )
