"""One step along a curve, seen on the three scales."""

from dataclasses import dataclass
from functools import cached_property

from logisim.data.curve import Curve
from logisim.results.analysis import Analysis
from logisim.stats.logistic import log_sigmoid, sigmoid


@dataclass(frozen=True)
class Move:
    curve: Curve
    x: float
    step: float

    @property
    def end(self) -> float:
        return float(f"{self.x + self.step:.14g}")

    @cached_property
    def log_odds(self) -> tuple[float, float]:
        """Before and after."""
        before, after = self.curve.log_odds([self.x, self.end]).tolist()
        return before, after

    @property
    def chances(self) -> tuple[float, float]:
        before, after = sigmoid(self.log_odds).tolist()
        return before, after

    @property
    def added_log_odds(self) -> float:
        if self.curve.is_line:
            return self.curve.beta1 * self.step
        return self.log_odds[1] - self.log_odds[0]

    @property
    def added_chance(self) -> float:
        before, after = self.log_odds
        if before > 0:  # near 100 %, the digits are in the chance of a no
            return float(sigmoid(-before) - sigmoid(-after))
        return float(sigmoid(after) - sigmoid(before))

    @property
    def log_risk_ratio(self) -> float:
        return float(log_sigmoid(self.log_odds[1]) - log_sigmoid(self.log_odds[0]))


def follows_truth(analysis: Analysis, follow: str) -> bool:
    """Where there is no truth to follow, the fit is followed whatever was asked."""
    return follow == "truth" and analysis.sample.truth is not None


def followed_move(analysis: Analysis, follow: str, x: float, step: float) -> Move | None:
    """The step along the curve that the Odds view follows. None if there is no such curve."""
    if follows_truth(analysis, follow):
        curve = analysis.sample.truth
    else:
        curve = analysis.fitted.curve if analysis.fitted else None
    return Move(curve, x, step) if curve else None
