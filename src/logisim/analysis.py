"""The results for one sample, each computed when first asked for."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from logisim import metrics
from logisim.curve import Curve
from logisim.groups import Groups, equal_groups
from logisim.logistic import TIE, Bools, Floats, sigmoid
from logisim.regression import Fit, fit_logistic
from logisim.sample import Sample
from logisim.separation import Status


class Evidence(Enum):
    """What a sample can say about the slope. Sentences are chosen by this."""

    ONE_OUTCOME = auto()
    SEPARATED = auto()
    FLAT = auto()
    CURVED = auto()  # with x², there is no one slope
    CLEAR = auto()  # both 95 % intervals leave out 0
    UNCLEAR = auto()  # both hold it
    ONLY_PROFILE_CLEAR = auto()
    ONLY_WALD_CLEAR = auto()


@dataclass(frozen=True, eq=False)
class Scored:
    """Outcomes beside the log-odds that some model gave them."""

    log_odds: Floats
    y: Bools

    @cached_property
    def ranking(self) -> metrics.Ranking:
        return metrics.rank(self.log_odds, self.y)

    @cached_property
    def brier(self) -> float:
        return metrics.brier(sigmoid(self.log_odds), self.y)

    @cached_property
    def losses(self) -> Floats:
        """Each row's share of the log-likelihood, made positive."""
        against = self.log_odds * (1.0 - 2.0 * self.y)
        losses: Floats = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
        return losses

    @property
    def loglik(self) -> float:
        return -float(self.losses.sum())


@dataclass(frozen=True, eq=False)
class Fitted:
    """The fit that the page shows: maximum likelihood, or Firth's where that does not exist."""

    fit: Fit
    curve: Curve
    scored: Scored

    @property
    def is_firth(self) -> bool:
        return self.fit.method == "firth"


@dataclass(frozen=True, eq=False)
class Analysis:
    sample: Sample
    squared: bool = False  # whether the fit has an x² term

    @cached_property
    def with_square(self) -> "Analysis":
        return Analysis(self.sample, squared=True)

    def predictors(self, x: Floats) -> Floats:
        """What the fit is given for these values of x, along a new last axis."""
        return np.stack([x, x * x], axis=-1) if self.squared else x[..., None]

    def band(self, x: Floats) -> Floats:
        assert self.fitted is not None
        return self.fitted.fit.band(self.predictors(x))

    @cached_property
    def fitted(self) -> Fitted | None:
        """None for a sample with one outcome only."""
        x, y = self.predictors(self.sample.x), self.sample.y
        if self.sample.events in (0, self.sample.n):
            return None
        fit = fit_logistic(x, y)
        if fit.status is not Status.OK:
            fit = fit_logistic(x, y, "firth")
        assert fit.coef is not None
        beta0, beta1, *beta2 = fit.coef.tolist()
        low, high = self.sample.x_range
        flat = abs(beta1) * (high - low) < TIE
        curve = Curve(beta0, 0.0 if flat else beta1, *beta2)
        return Fitted(fit, curve, Scored(fit.log_odds(x), y))

    @cached_property
    def evidence(self) -> Evidence:
        if (fitted := self.fitted) is None:
            return Evidence.ONE_OUTCOME
        wald, test = fitted.fit.wald_ci, fitted.fit.likelihood_ratio
        if wald is None or test is None:
            return Evidence.SEPARATED
        if self.squared:
            return Evidence.CURVED
        if fitted.curve.beta1 == 0:
            return Evidence.FLAT
        # The profile interval leaves out 0 exactly when the likelihood-ratio test rejects it.
        profile_clear = test.p_value < 0.05
        if wald[1, 0] > 0 or wald[1, 1] < 0:
            return Evidence.CLEAR if profile_clear else Evidence.ONLY_WALD_CLEAR
        return Evidence.ONLY_PROFILE_CLEAR if profile_clear else Evidence.UNCLEAR

    @cached_property
    def straight_line(self) -> tuple[float, float]:
        """The intercept and slope of least squares on the 0/1 outcomes."""
        x, y = self.sample.x, self.sample.y
        centred = x - x.mean()
        slope = float(centred[y].sum() / (centred @ centred)) if y.any() and not y.all() else 0.0
        return float(y.mean() - slope * x.mean()), slope

    @cached_property
    def group_shares(self) -> Groups:
        return equal_groups(self.sample.x, self.sample.y)
