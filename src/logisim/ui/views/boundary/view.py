"""The Boundary view: two predictors as a plane, and how the degree and penalty shape the fit."""

from typing import Literal

from logisim.formatting.text import Caption, shortened
from logisim.results.plane import Plane
from logisim.results.unseen import Unseen
from logisim.results.validation_curve import Candidate, ValidationCurve, standardised_weights
from logisim.state.models import straight_model
from logisim.state.setting import Setting, choice, number
from logisim.state.settings import DEGREE, PREDICTORS, RIDGE, THRESHOLD
from logisim.state.state import Changes, State
from logisim.ui.frame import Frame
from logisim.ui.views.boundary import wording as words
from logisim.ui.views.boundary.loss_chart import (
    DEGREES,
    PENALTIES,
    LossChart,
    degree_at,
    penalty_at,
)
from logisim.ui.views.boundary.plane_chart import PlaneChart, fitted_boundary
from logisim.ui.views.view import View

REST_MS = 120  # the many fits of a loss curve wait until a drag has paused for this long


def _point(key: str, label: str, direction: Literal[0, 1]) -> Setting[float]:
    def limits(state: State) -> tuple[float, float]:
        side = state.sides[direction]
        return side.at_share(0), side.at_share(1)

    return number(
        key, label, lambda state: state.sides[direction].at_share(0.65), limits, [PREDICTORS]
    )


POINT_X = _point("point_x", "The probe’s x", 0)
POINT_Y = _point("point_y", "The probe’s height", 1)
LOSS_PLOT = choice("loss_plot", "Plot", ["degree", "penalty", "weights"])


class BoundaryView(View):
    title = "Boundary"
    settings = (POINT_X, POINT_Y, LOSS_PLOT)
    controls = {
        "degree": ("degree",),
        "ridge": ("ridge",),
        "loss_plot": ("loss_plot",),
        "point": ("point_x", "point_y"),
    }
    readouts = ("losses",)
    handles = {"point": "point", "degree_dot": "degree", "penalty_dot": "ridge"}
    figures = {
        "training_loss": "Training log loss",
        "unseen_loss": "",
        "true_loss": "Truth’s log loss",
    }
    penalties = PENALTIES

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._plane_chart, self._loss_chart = PlaneChart(), LossChart()
        self.canvases = [self._plane_chart.canvas, self._loss_chart.canvas]
        self._plane = Plane(self.analysis, *state.sides)
        self._unseen = Unseen(self.analysis)
        self._curve: ValidationCurve | None = None

    def advance(self) -> int | None:
        analysis, state = self.analysis, self.state
        has_moved = self._plane.analysis is not analysis
        if has_moved:
            self._plane, self._unseen = Plane(analysis, *state.sides), Unseen(analysis)
        inputs = analysis.sample, straight_model(analysis, state), self._candidates
        if self._curve is None or self._curve.inputs != inputs:
            self._curve, has_moved = ValidationCurve(*inputs), True
        if not has_moved:
            (self._curve if self._unseen.is_done else self._unseen).advance()
        if self._curve.is_done and self._unseen.is_done:
            return None
        return REST_MS if has_moved else 0

    @property
    def _candidates(self) -> list[Candidate]:
        if self.state[LOSS_PLOT] == "degree":
            return [Candidate(degree, self.state[RIDGE]) for degree in DEGREES]
        return [Candidate(self.state[DEGREE], ridge) for ridge in PENALTIES]

    def paint(self, frame: Frame) -> Caption:
        state, plane, unseen = self.state, self._plane, self._unseen
        threshold, point = state[THRESHOLD], (state[POINT_X], state[POINT_Y])
        boundary, asked = fitted_boundary(plane, threshold), Candidate(state[DEGREE], state[RIDGE])
        painter = self._plane_chart.paint(frame, plane, boundary, threshold, self._up_title, point)
        painter.describe(words.description(plane, boundary, self._up_title))

        trials = self._curve.trials if self._curve else []
        if state[LOSS_PLOT] == "weights":
            weights = standardised_weights(self.analysis) if self.analysis.fitted else None
            self._loss_chart.paint_weights(frame, trials, self.analysis.model.ridge, weights)
        else:
            by_degree = state[LOSS_PLOT] == "degree"
            self._loss_chart.paint_losses(frame, trials, asked, unseen, by_degree)
        frame.write(**words.loss_slots(unseen, threshold), **words.neuron_slots(plane, *point))
        return words.caption(plane, boundary, unseen, asked, threshold)

    @property
    def _up_title(self) -> str:
        second, simulated = self._plane.up.predictor, self.state.scenario.second
        if second is None:
            return "No second predictor"
        return (not self.state.real and simulated and simulated.axis) or shortened(second.name, 40)

    def drag(self, handle: str, across: float, up: float) -> Changes:
        if handle == "degree_dot":
            return {"degree": degree_at(across)}
        if handle == "penalty_dot":
            return {"ridge": penalty_at(across)}
        x, y = self.state.sides
        return {"point_x": x.at_share(across), "point_y": y.at_share(up)}

    def act(self, action: str) -> Changes:
        if action != "add_predictor":
            return super().act(action)
        if self.state.real:
            return {"sheet": "data"}
        return {"adjusted": True} if self.state.scenario.confounder else {"scenario": "plane"}
