"""Log loss against the degree or the penalty, or the weights shrinking as the penalty grows."""

import math
from collections.abc import Sequence

import numpy as np

from logisim.formatting.numbers import exact, number
from logisim.results.unseen import Unseen, log_loss
from logisim.results.validation_curve import Candidate, Trial
from logisim.state.settings import MAX_DEGREE
from logisim.stats.logistic import Floats
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis
from logisim.ui.charts.canvas import Canvas, line, marks
from logisim.ui.charts.labels import Spot
from logisim.ui.charts.painter import Painter
from logisim.ui.frame import Frame

PENALTIES = (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)
DEGREES = range(1, MAX_DEGREE + 1)
NO_PENALTY = -4.8  # where 0 stands on an axis of powers of ten

DEGREE_AXIS = Axis(0.7, MAX_DEGREE + 0.3, "Degree", tuple((d, str(d)) for d in DEGREES))
PENALTY_AXIS = Axis(
    NO_PENALTY - 0.3,
    3.3,
    "Penalty",
    ((NO_PENALTY, "0"), *((power, exact(10.0**power)) for power in (-3, -1, 1, 3))),
)
LOSS_AXIS = Axis(0, 1.04, "Log loss", tuple((k / 4, exact(k / 4)) for k in range(5)))
_ALONG = (0.6, 0.45, 0.75, 0.3, 0.9, 0.15)


def penalty_place(ridge: float) -> float:
    return math.log10(ridge) if ridge else NO_PENALTY


def penalty_at(across: float) -> float:
    return min(PENALTIES, key=lambda ridge: abs(PENALTY_AXIS.share(penalty_place(ridge)) - across))


def degree_at(across: float) -> int:
    return min(DEGREES, key=lambda degree: abs(DEGREE_AXIS.share(degree) - across))


class LossChart:
    def __init__(self) -> None:
        self.canvas = Canvas(
            "losses",
            {
                "weights": line(palette.FITTED, 1.5, alpha=0.55),
                "training_loss": line(palette.MUTED, 2),
                "unseen_loss": line(palette.FITTED, 3.5),
                "stand_ins": marks("circle", palette.PAPER, 7, line_color=palette.MUTED),
                "weights_now": marks("circle", palette.FITTED, 5),
            },
        )

    def paint_losses(
        self, frame: Frame, trials: Sequence[Trial], now: Candidate, unseen: Unseen, by_degree: bool
    ) -> None:
        painter = Painter(self.canvas, frame, DEGREE_AXIS if by_degree else PENALTY_AXIS, LOSS_AXIS)
        if (fitted := unseen.analysis.fitted) is None:
            _say_no_fit(painter)
            return

        def place(candidate: Candidate) -> float:
            return candidate.degree if by_degree else penalty_place(candidate.ridge)

        here, training = place(now), log_loss(fitted.scored)
        painter.rule(here, 0, here, 1, "faint")
        painter.dot(here, training, "muted")
        loss = training if unseen.loss is None else unseen.loss
        painter.handle("degree_dot" if by_degree else "penalty_dot", here, min(loss, 1), "fit")
        if floor := unseen.truth and log_loss(unseen.truth):
            painter.rule(painter.x.low, floor, painter.x.high, floor, "plain dashed")

        x = np.array([place(trial.candidate) for trial in trials], dtype=float)
        own = np.array([trial.training_loss for trial in trials])
        other = np.array([trial.unseen_loss for trial in trials], dtype=float).clip(max=20)
        stand_ins = np.array([trial.is_stand_in for trial in trials], dtype=bool)
        painter.draw("stand_ins", x=x[stand_ins], y=own[stand_ins])
        name = "Fresh rows" if unseen.is_fresh else "Held-out rows"
        if loss > 1:
            spots = (Spot(here, 1, way, -1, 11) for way in (1, -1))
            painter.label(f"↑ {number(loss)}", "fit", spots, bold=True)
        if len(trials) > 1:
            painter.trace("training_loss", x, own)
            if not np.isnan(other).any():
                painter.trace("unseen_loss", x, other)
                _label_line(painter, name, "fit", x, other, up=1)
            _label_line(painter, "Training rows", "muted", x, own, up=-1)
        if floor:
            spots = (
                Spot(painter.x.value(end), floor, 1 - 2 * end, up, 5)
                for up in (-1, 1)
                for end in (0, 1)
            )
            painter.label("Truth’s loss", "plain", spots, size=12, optional=True)
        if stand_ins.any():
            painter.label("○ no best fit", "muted", painter.corners(0, 1, "sw nw ne"), size=12)
        painter.describe(_description(trials, name.lower(), by_degree))

    def paint_weights(
        self, frame: Frame, trials: Sequence[Trial], ridge: float, weights: Floats | None
    ) -> None:
        known = [trial.weights for trial in trials] + ([] if weights is None else [weights])
        largest = max((float(np.abs(each).max()) for each in known), default=1.0)
        painter = Painter(self.canvas, frame, PENALTY_AXIS, _weight_axis(largest))
        if weights is None:
            _say_no_fit(painter)
            return
        here = penalty_place(ridge)
        painter.rule(here, painter.y.low, here, painter.y.high, "faint")
        painter.draw("weights_now", x=np.full(len(weights), here), y=np.arcsinh(weights))
        painter.handle("penalty_dot", here, painter.y.low, "fit")
        # A stand-in's weights are finite, where those that it stands in for are not.
        if exist := [t for t in trials if not t.is_stand_in and len(t.weights) == len(weights)]:
            x = [*(penalty_place(trial.candidate.ridge) for trial in exist), np.nan]
            paths = np.array([*(trial.weights for trial in exist), np.full(len(weights), np.nan)])
            painter.draw("weights", x=np.tile(x, len(weights)), y=np.arcsinh(paths.T.ravel()))
        corners = painter.corners(painter.y.low, painter.y.high, "ne se")
        painter.label("One line for each term", "muted", corners, size=12)
        painter.describe(
            "Each standardised term’s weight against the penalty. "
            f"The largest is now {number(float(np.abs(weights).max()))} in size."
        )


def _say_no_fit(painter: Painter) -> None:
    painter.say("No fit: it needs both outcomes")
    painter.describe("Empty: the sample has one outcome only.")


def _label_line(painter: Painter, text: str, role: str, x: Floats, y: Floats, up: int) -> None:
    fine = np.linspace(x[0], x[-1], 60)
    heights = np.interp(fine, x, y)
    painter.label_line(text, role, fine[heights < 1], heights[heights < 1], _ALONG, up)


def _weight_axis(largest: float) -> Axis:
    """Straight near 0 and logarithmic beyond, so that huge weights and small ones both show."""
    top = max(math.ceil(2 * math.log10(largest + 1e-9)), 1) / 2  # in powers of ten
    sizes = [10.0**power for power in range(int(top), -1, -(int(top) // 3 + 1))]
    ticks = [(math.asinh(v), exact(v)) for v in (*sizes, 0, *(-size for size in sizes))]
    reach = 1.08 * math.asinh(10**top)
    return Axis(-reach, reach, "Standardised weight", tuple(ticks))


def _description(trials: Sequence[Trial], unseen_name: str, by_degree: bool) -> str:
    text = f"Log loss against the {'degree' if by_degree else 'penalty'}."
    scored = [(t.unseen_loss, t.candidate) for t in trials if t.unseen_loss is not None]
    if not scored:
        return text
    loss, best = min(scored)
    place = exact(best.degree if by_degree else best.ridge)
    return f"{text} On {unseen_name}, the lowest shown is {number(loss)}, at {place}."
