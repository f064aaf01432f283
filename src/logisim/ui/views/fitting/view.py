"""The Fitting view: a curve of one's own, and Newton's path from it to the best one."""

from logisim.data.curve import Curve
from logisim.formatting.text import Caption
from logisim.results.analysis import Analysis
from logisim.results.newton_path import MAX_STEPS, Step, newton_path
from logisim.state.setting import FIT, QUESTION, Limits, count, number, switch
from logisim.state.state import Changes, State
from logisim.ui.frame import Frame
from logisim.ui.views.fitting import wording as words
from logisim.ui.views.fitting.guess_chart import GRIPS, GuessChart
from logisim.ui.views.fitting.surface_chart import SurfaceChart
from logisim.ui.views.view import View

PLAY_MS = 750


def _intercept_limits(state: State) -> Limits:
    low, high = state.x_range
    reach = 10_000 * max(-low, high) / (high - low)
    return -reach, reach


def _slope_limits(state: State) -> Limits:
    low, high = state.x_range
    return -10_000 / (high - low), 10_000 / (high - low)


GUESS0 = number("guess0", "Your β₀", 0.0, _intercept_limits, reset_by=[QUESTION])
GUESS1 = number("guess1", "Your β₁", 0.0, _slope_limits, reset_by=[QUESTION])
NEWTON = count("newton", "Newton steps taken", 0, (0, MAX_STEPS), [FIT, "guess0", "guess1"])
SHOW_BEST = switch("show_best", "Show the best curve", default=True)


class FittingView(View):
    title = "Fitting"
    settings = (GUESS0, GUESS1, NEWTON, SHOW_BEST)
    controls = {"guess": ("guess0", "guess1"), "newton": ("newton",)}
    handles = dict.fromkeys([*GRIPS, "your_point"], "guess")
    figures = {
        "your_score": "Your log-likelihood",
        "best_score": "Best possible",
        "your_beta": "Your β₀, β₁ now",
        "trail": "Deviance, step by step",
    }

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._guess, self._surface = GuessChart(), SurfaceChart()
        self.canvases = [self._guess.canvas, self._surface.canvas]
        self._playing = False
        self._start: object = None  # the sample and curve that `_path` is for
        self._path: list[Step] = []

    @property
    def analysis(self) -> Analysis:
        """A surface has room for two coefficients only. The rest of the page keeps them all."""
        return self.state.analysis.variant()

    @property
    def withholds_fit(self) -> bool:
        return not self.state[SHOW_BEST]

    @property
    def _taken(self) -> int:
        return min(self.state[NEWTON], len(self._path) - 1)

    def advance(self) -> int | None:
        analysis = self.analysis
        start = analysis.sample, Curve(self.state[GUESS0], self.state[GUESS1])
        if self._start != start:
            self._start, self._path, self._playing = start, newton_path(*start), False
        self._playing &= self._taken < len(self._path) - 1
        self._guess.place_grips(self._path[self._taken].curve, analysis.sample)
        self._surface.frame_path(analysis, self._path, self._taken)
        return PLAY_MS if self._playing else None

    def paint(self, frame: Frame) -> Caption:
        analysis, path, taken = self.analysis, self._path, self._taken
        show_best = self.state[SHOW_BEST]
        self._guess.paint(frame, analysis, path[taken].curve, show_best, self.hovered)
        self._surface.paint(frame, analysis, path, taken, show_best)
        frame.write(
            play="Pause" if self._playing else "Play",
            **words.score_slots(analysis, path, taken, show_best),
        )
        return words.caption(analysis, path, taken, show_best, analysis is not self.state.analysis)

    def drag(self, handle: str, across: float, up: float) -> Changes:
        self.advance()
        if handle in GRIPS:
            yours = self._path[self._taken].curve
            curve = self._guess.curve_through(handle, across, up, self.analysis.sample, yours)
        else:
            curve = self._surface.curve_at(across, up)
        return {"guess0": curve.beta0, "guess1": curve.beta1, "newton": 0}

    def act(self, action: str) -> Changes:
        self.advance()
        taken, last = self._taken, len(self._path) - 1
        self._playing = action == "play" and not self._playing
        match action:
            case "play":
                return {"newton": taken + 1 if taken < last else 0} if self._playing else {}
            case "step":
                return {"newton": min(taken + 1, last)}
            case "restart":
                return {"newton": 0}
        return super().act(action)

    def go_on(self) -> Changes:
        self.advance()
        return {"newton": self._taken + 1} if self._playing else {}
