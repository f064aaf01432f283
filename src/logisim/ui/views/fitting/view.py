"""The Fitting view: a curve of one's own, and two methods' paths from it to the best one."""

from logisim.data.curve import Curve
from logisim.formatting.numbers import NONE
from logisim.formatting.text import Caption
from logisim.results import gradient_descent
from logisim.results.analysis import Analysis
from logisim.results.gradient_descent import Descent, Gait
from logisim.results.newton_path import MAX_STEPS, Step, newton_path
from logisim.state.setting import FIT, QUESTION, Limits, Setting, choice, count, number, switch
from logisim.state.state import Changes, State
from logisim.ui.charts.axes import Axis
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame
from logisim.ui.views.fitting import descent_chart, descent_wording
from logisim.ui.views.fitting import wording as words
from logisim.ui.views.fitting.guess_chart import GRIPS, GuessChart
from logisim.ui.views.fitting.surface_chart import SurfaceChart
from logisim.ui.views.view import View

PLAY_MS = 750
DESCENT_PLAY_MS = 90
WILD_STEPS_AHEAD = 8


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
METHOD = choice("method", "Method", ["newton", "descent"])
RATES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 15, 20, 30, 50)
RATE = number("rate", "Learning rate", 1.0, (1e-9, 1000))
STANDARDISE = switch("standardise", "Standardise x")
DESCENT = count(
    "descent",
    "Steps of gradient descent taken",
    0,
    (0, gradient_descent.MAX_STEPS),
    [FIT, "guess0", "guess1", "rate", "standardise"],
)
SHOW_LOSS = switch("show_loss", "Plot the loss", default=True)


class FittingView(View):
    title = "Fitting"
    uses_threshold = False
    settings = (GUESS0, GUESS1, NEWTON, SHOW_BEST, METHOD, RATE, STANDARDISE, DESCENT, SHOW_LOSS)
    controls = {"guess": ("guess0", "guess1")} | {
        each.key: (each.key,) for each in (NEWTON, METHOD, RATE, STANDARDISE, DESCENT, SHOW_LOSS)
    }
    handles = dict.fromkeys([*GRIPS, "your_point"], "guess")
    figures = {
        "your_score": "Your log-likelihood",
        "best_score": "Best possible",
        "your_beta": "Your β₀, β₁ now",
        "trail": "",
    }
    rates = RATES

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._guess, self._surface = GuessChart(descent_chart.loss_layers()), SurfaceChart()
        self.canvases = [self._guess.canvas, self._surface.canvas]
        self._playing = False
        self._start: object = None  # the sample and curve that `_newton` is for
        self._newton: list[Step] = []
        self._descent: Descent | None = None  # while that is the method

    @property
    def analysis(self) -> Analysis:
        """A surface has room for two coefficients only. The rest of the page keeps them all."""
        return self.state.analysis.variant()

    @property
    def withholds_fit(self) -> bool:
        return not self.state[SHOW_BEST] and self._has_one_slope

    @property
    def _has_one_slope(self) -> bool:
        return len(self.analysis.sample.levels) <= 2

    @property
    def _path(self) -> list[Step]:
        return self._descent.path if self._descent else self._newton

    @property
    def _steps(self) -> Setting[int]:
        return DESCENT if self._descent else NEWTON

    @property
    def _taken(self) -> int:
        return min(self.state[self._steps], len(self._path) - 1)

    def advance(self) -> int | None:
        if not self._has_one_slope:
            self._playing = False
            return None
        analysis, state = self.analysis, self.state
        start = Curve(state[GUESS0], state[GUESS1])
        if self._start != (analysis.sample, start):
            self._start, self._playing = (analysis.sample, start), False
            self._newton = newton_path(analysis.sample, start)
        wanted = analysis, start, state[RATE], state[STANDARDISE]
        if state[METHOD] == "newton" and self._descent:
            self._descent, self._playing = None, False
        if state[METHOD] == "descent" and not (self._descent and self._descent.inputs == wanted):
            self._descent, self._playing = Descent(*wanted), False
        if self._descent:
            self._descent.advance()
        is_done = self._descent is None or self._descent.is_done
        self._playing &= self._taken < len(self._path) - 1 or not is_done
        self._guess.place_grips(self._path[self._taken].curve, analysis.sample)
        self._surface.frame_path(analysis, self._path, self._taken)
        if self._playing:
            return DESCENT_PLAY_MS if self._descent else PLAY_MS
        return None if is_done else 0

    def paint(self, frame: Frame) -> Caption:
        frame.write(play="Pause" if self._playing else "Play")
        if not self._has_one_slope:
            return self._paint_nothing(frame)
        analysis, path, taken, descent = self.analysis, self._path, self._taken, self._descent
        show_best, scope = self.state[SHOW_BEST], words.scope(analysis, self.state.analysis)
        if descent and self.state[SHOW_LOSS]:
            descent_chart.paint_losses(
                self._guess.canvas, frame, descent, self._newton, taken, show_best
            )
        else:
            self._guess.paint(frame, analysis, path[taken].curve, show_best, self.hovered)
        is_wild = descent and descent.gait is Gait.OVERSHOOTS  # its whole path would hide the hill
        drawn = path[: taken + WILD_STEPS_AHEAD] if is_wild else path
        self._surface.paint(
            frame, analysis, drawn, taken, show_best, self._newton if descent else ()
        )
        frame.write(**words.score_slots(analysis, path, taken, show_best))
        if descent is None:
            return words.caption(analysis, path, taken, show_best, scope)
        frame.write(**descent_wording.score_slots(descent, taken, show_best))
        return descent_wording.caption(descent, self._newton, taken, show_best, scope)

    def _paint_nothing(self, frame: Frame) -> Caption:
        for canvas in self.canvases:
            painter = Painter(canvas, frame, Axis(0, 1, "", ()), Axis(0, 1, "", ()))
            painter.say("Needs a number, or two categories")
            painter.describe("Empty: x has more than two categories.")
        frame.write(trail_name="Deviance, step by step")
        for slot in self.figures:
            frame.write(**{slot: NONE, f"{slot}_note": "too many categories"})
        return words.too_many_levels(self.analysis.sample)

    def drag(self, handle: str, across: float, up: float) -> Changes:
        if not self._has_one_slope:
            return {}
        self.advance()
        if handle in GRIPS:
            yours = self._path[self._taken].curve
            curve = self._guess.curve_through(handle, across, up, self.analysis.sample, yours)
        else:
            curve = self._surface.curve_at(across, up)
        return {"guess0": curve.beta0, "guess1": curve.beta1, "newton": 0, "descent": 0}

    def act(self, action: str) -> Changes:
        if action not in ("play", "step", "descend", "restart"):
            return super().act(action)
        if not self._has_one_slope:
            return {}
        self.advance()
        key, taken, last = self._steps.key, self._taken, len(self._path) - 1
        self._playing = action == "play" and not self._playing
        if action == "play":
            return {key: taken + 1 if taken < last else 0} if self._playing else {}
        return {key: 0 if action == "restart" else min(taken + 1, last)}

    def go_on(self) -> Changes:
        if not self._playing:
            return {}
        self.advance()
        # A long descent gathers pace, so that its first steps can be followed and its last reached.
        stride = 1 + self._taken // 20 if self._descent else 1
        step = min(self._taken + stride, len(self._path) - 1)
        return {self._steps.key: step} if self._playing else {}
