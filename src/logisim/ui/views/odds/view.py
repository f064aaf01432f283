"""The Odds view: one step in x, on the probability, odds and log-odds scales."""

from collections.abc import Callable
from dataclasses import replace

from logisim.formatting.rounding import round_step, snapped
from logisim.formatting.text import Caption
from logisim.results.group_curves import grouping_of
from logisim.results.probe import followed_move, follows_truth
from logisim.state.setting import QUESTION, Limits, Setting, choice, number
from logisim.state.state import Changes, State
from logisim.ui import web
from logisim.ui.charts.axes import covering_axis
from logisim.ui.frame import Frame
from logisim.ui.views.group_menu import GROUP, group_menu
from logisim.ui.views.odds import wording as words
from logisim.ui.views.odds.chart import ScalesChart
from logisim.ui.views.view import View
from logisim.ui.wording.sigmoid import whose


def _probe_limits(state: State) -> Limits:
    low, high = state.x_range
    return low - 100 * (high - low), high + 100 * (high - low)


def _step_limits(state: State) -> Limits:
    low, high = state.x_range
    return (high - low) / 10_000, 10 * (high - low)


def _along_x(key: str, label: str, limits: Callable[[State], Limits]) -> Setting[float]:
    def default(state: State) -> float:
        return (state.real or state.scenario).settings[key]

    def unit(state: State) -> str:
        return (state.real.analysis.sample if state.real else state.scenario).story.x_unit

    return number(key, label, default, limits, reset_by=[QUESTION], unit=unit)


PROBE = _along_x("probe", "x", _probe_limits)
STEP = _along_x("step", "Step", _step_limits)
FOLLOW = choice("follow", "Follow", ["truth", "fit"])


class OddsView(View):
    title = "Odds"
    uses_threshold = False
    settings = (PROBE, STEP, FOLLOW)
    controls = {"probe": ("probe",), "step": ("step",)}
    readouts = ("neuron",)
    handles = {"probe": "probe", "step": "step"}
    figures = {f"{scale}_step": "" for scale in words.SCALE_NAMES}

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._chart = ScalesChart()
        self.canvases = self._chart.canvases
        self._x_range = (0.0, 1.0)
        self._ranged_for: object = None

    def paint(self, frame: Frame) -> Caption:
        analysis, state = self.analysis, self.state
        sample, fitted = analysis.sample, analysis.fitted
        on_truth = follows_truth(analysis, state[FOLLOW])
        move = followed_move(analysis, state[FOLLOW], state[PROBE], state[STEP])
        truth, fit, others, group = sample.truth, fitted.curve if fitted else None, {}, ""
        if grouping := grouping_of(analysis, state[GROUP]):
            truth, fit, group = grouping.focus.truth, grouping.focus.fitted, grouping.focus.label
            followed = {g.label: g.truth if on_truth else g.fitted for g in grouping.groups}
            others = {label: curve for label, curve in followed.items() if curve}
            move = replace(move, curve=others.pop(group)) if move else None
        suffix = f": {group}" if group else ""
        curves = {"true_curve": (f"True{suffix}", truth)} if truth else {}
        curves |= {"fitted_curve": (whose(fitted) + suffix, fit)} if fit else {}
        group_menu(frame, state)
        self._chart.paint(frame, sample, curves, move, self._x_range, others)
        frame.write(**words.scale_slots(move))
        numbers = words.neuron(analysis, move) if move else None
        frame.html["neuron"] = (
            web.render("views/odds/template", "neuron", **numbers) if numbers else ""
        )
        return words.caption(analysis, move, on_truth, group)

    def drag(self, handle: str, across: float, up: float) -> Changes:
        low, high = self._x_range
        tick = round_step(high - low, 100)
        pointed, x, step = low + across * (high - low), self.state[PROBE], self.state[STEP]
        if handle == "step":
            step = snapped(max(pointed - x, tick), tick)
        else:
            x = snapped(max(min(pointed, high - step), low), tick)
        # An axis that changed under the pointer would run away from it.
        self._ranged_for = (x, step, self.analysis.sample.x_range)
        return {"probe": x, "step": step}

    def advance(self) -> None:
        """Widens the axis to hold the step."""
        x, step = self.state[PROBE], self.state[STEP]
        usual = self.analysis.sample.x_range
        if self._ranged_for == (x, step, usual):
            return
        self._ranged_for = x, step, usual
        wide = covering_axis(min(usual[0], x), max(usual[1], x + step), "", 10)
        self._x_range = (
            wide.low if x < usual[0] else usual[0],
            wide.high if x + step > usual[1] else usual[1],
        )
