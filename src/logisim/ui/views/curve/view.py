"""The Curve view: the sigmoid over the outcomes, with layers that can be switched."""

from logisim.data.curve import Curve
from logisim.formatting.text import Caption
from logisim.state.setting import QUESTION, Setting, switch, words
from logisim.state.settings import LESSON, THRESHOLD, VEILED
from logisim.state.state import Changes, State
from logisim.ui import web
from logisim.ui.charts.sigmoid import Layers, SigmoidChart
from logisim.ui.frame import Frame
from logisim.ui.views.curve import wording
from logisim.ui.views.curve.adjustment import comparison
from logisim.ui.views.curve.two_by_two import table_and_ratios
from logisim.ui.views.group_menu import GROUP, group_menu
from logisim.ui.views.view import View

_LABELS = (
    *("True curve", "Fitted curve", "95% band", "Threshold"),
    *("Wrong calls", "Group shares", "Straight-line fit"),
)
LAYERS = tuple(map(switch, Layers._fields, _LABELS, Layers(), strict=True))
PINNED = words(
    "pinned",
    "Pinned curve",
    r"((-?\d+\.?\d*(e[-+]\d\d)?,){3}(1|0\.\d*[1-9])(,-?\d+\.?\d*(e[-+]\d\d)?){0,4})?",
    [QUESTION],
)


class CurveView(View):
    title = "Curve"
    settings = (*LAYERS, PINNED, GROUP)
    controls = {layer.key: (layer.key,) for layer in LAYERS}
    handles = {"sigmoid_dot": "threshold"}

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._sigmoid = SigmoidChart()
        self.canvases = [self._sigmoid.canvas]

    @property
    def withholds_fit(self) -> bool:
        return not _layers(self.state).show_fit

    @property
    def layers(self) -> list[Setting[bool]]:
        """Those that can change this picture."""
        sample = self.analysis.sample
        idle = set() if sample.truth else {"show_truth"}
        idle |= {"show_band", "show_groups", "show_line"} if sample.levels else set()
        return [layer for layer in LAYERS if layer.key not in idle]

    @property
    def in_lesson(self) -> bool:
        return bool(self.state[LESSON])

    def paint(self, frame: Frame) -> Caption:
        analysis, threshold, layers = self.analysis, self.state[THRESHOLD], _layers(self.state)
        group = self.state[GROUP]
        self._sigmoid.paint(frame, analysis, threshold, layers, self.hovered, self._pinned(), group)
        ratios = comparison(analysis) if layers.show_fit else None
        frame.html["comparison"] = (
            web.render("views/curve/template", "comparison", **ratios) if ratios else ""
        )
        if layers.show_fit and (table := table_and_ratios(analysis)):
            frame.html["comparison"] = web.render("views/curve/template", "two_by_two", **table)
        group_menu(frame, self.state)
        frame.write(pin="Unpin curve" if self.state[PINNED] else "Pin curve")
        return wording.caption(analysis, threshold, layers, group)

    def drag(self, handle: str, across: float, up: float) -> Changes:
        return self._sigmoid.drag(self.analysis, _layers(self.state), across, up, self.state[GROUP])

    def _pinned(self) -> Curve | None:
        """The pinned curve, unless it would give a hidden truth away."""
        if not (text := self.state[PINNED]):
            return None
        beta0, beta1, beta2, ceiling, *higher = map(float, text.split(","))
        pinned = Curve(beta0, beta1, beta2, ceiling, tuple(higher))
        truth = self.state.unveiled_analysis.sample.truth if self.state[VEILED] else None
        return None if truth and _as_text(pinned) == _as_text(truth) else pinned


def pin_or_unpin(state: State) -> Changes:
    """Pins the fitted curve if it is on show, and otherwise the true one."""
    fitted, truth = state.analysis.fitted, state.analysis.sample.truth
    curve = fitted.curve if fitted and _layers(state).show_fit else truth
    if state[PINNED] or curve is None:
        return {"pinned": ""}
    return {"pinned": _as_text(curve)}


def _as_text(curve: Curve) -> str:
    numbers = curve.beta0, curve.beta1, curve.beta2, curve.ceiling, *curve.higher
    return ",".join(f"{value:z.10g}" for value in numbers)


def _layers(state: State) -> Layers:
    return Layers(*(state[layer] for layer in LAYERS))
