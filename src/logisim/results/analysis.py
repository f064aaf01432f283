"""The results for one sample, each computed when first asked for."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import numpy as np

from logisim.data.curve import Curve
from logisim.data.sample import Sample
from logisim.stats import metrics
from logisim.stats.groups import Groups, equal_groups
from logisim.stats.inference import Z_95
from logisim.stats.logistic import TIE, Bools, Floats, sigmoid
from logisim.stats.regression import Fit, fit_logistic
from logisim.stats.separation import Status
from logisim.stats.weights import mean, total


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
    weights: Floats | None = None

    @cached_property
    def ranking(self) -> metrics.Ranking:
        return metrics.rank(self.log_odds, self.y, self.weights)

    @cached_property
    def brier(self) -> float:
        return metrics.brier(sigmoid(self.log_odds), self.y, self.weights)

    @cached_property
    def losses(self) -> Floats:
        """The log loss of one individual in each row."""
        against = self.log_odds * (1.0 - 2.0 * self.y)
        losses: Floats = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
        return losses

    @property
    def loglik(self) -> float:
        return -total(self.losses, self.weights)


@dataclass(frozen=True, eq=False)
class Fitted:
    """The fit that the page shows: maximum likelihood, or Firth's where that does not exist."""

    fit: Fit
    curve: Curve
    scored: Scored

    @property
    def intercept(self) -> float:
        """The model's own. The curve's includes the other predictors, at their held values."""
        assert self.fit.coef is not None
        return float(self.fit.coef[0])

    @property
    def is_firth(self) -> bool:
        return self.fit.method == "firth"


@dataclass(frozen=True, eq=False)
class Analysis:
    sample: Sample
    squared: bool = False  # whether the fit has an x² term
    adjusted: bool = False  # whether it has the sample's other predictors
    _variants: dict[object, Analysis] = field(default_factory=dict, init=False, repr=False)

    def variant(self, squared: bool = False, adjusted: bool = False) -> Analysis:
        """The same sample with other terms.

        A variant does not point back. A cycle would keep the rows of every slider move in memory
        until the next full collection, which a busy server puts off.
        """
        terms = squared, adjusted and self.sample.others is not None
        if terms == (self.squared, self.adjusted):
            return self
        if terms not in self._variants:
            self._variants[terms] = Analysis(self.sample, *terms)
        return self._variants[terms]

    def predictors(self, x: Floats, others: Floats | None = None) -> Floats:
        """What the fit is given, along a new last axis. `others` are held still if not given."""
        parts = [x[..., None]] + [x[..., None] ** 2] * self.squared
        if self.adjusted and self.sample.others:
            held = self.sample.others.held
            parts.append(np.broadcast_to(held, (*x.shape, len(held))) if others is None else others)
        return np.concatenate(parts, axis=-1) if len(parts) > 1 else parts[0]

    def curve_coefficients(self, coef: Floats) -> Floats:
        """β₀, β₁ and β₂ of the curve that is drawn, from each row of a fit's coefficients."""
        own = 2 + self.squared
        curve = np.zeros((*coef.shape[:-1], 3))
        curve[..., :own] = coef[..., :own]
        if self.adjusted and self.sample.others:
            curve[..., 0] += coef[..., own:] @ self.sample.others.held
        return curve

    @property
    def true_coef(self) -> Floats | None:
        """The truth in this model's terms, if the model can match it."""
        truth, others = self.sample.truth, self.sample.others
        if truth is None or truth.ceiling < 1 or (truth.beta2 and not self.squared):
            return None
        if others and not self.adjusted and any(others.true_coef):
            return None
        own = [truth.beta0, truth.beta1, truth.beta2][: 2 + self.squared]
        return np.array(
            [*own, *(others.true_coef if others and self.adjusted else ())], dtype=float
        )

    @property
    def events_needed(self) -> int:
        """By the rule of thumb that each predictor needs ten of the rarer outcome."""
        return 10 * self.predictors(self.sample.x[:1]).size

    @property
    def too_few_events(self) -> bool:
        return min(self.sample.events, self.sample.n - self.sample.events) < self.events_needed

    def band(self, x: Floats) -> Floats:
        assert self.fitted is not None
        return self.fitted.fit.band(self.predictors(x))

    @cached_property
    def fitted(self) -> Fitted | None:
        """None for a sample with one outcome only."""
        sample, others = self.sample, self.sample.others
        if sample.events in (0, sample.n):
            return None
        x, y = self.predictors(sample.x, others.values if others else None), sample.y
        names = [sample.x_term, *[f"{sample.x_term}²"] * self.squared]
        names += others.terms if others and self.adjusted else ()
        fit = fit_logistic(x, y, names=names, weights=sample.weights)
        if fit.status is not Status.OK:
            fit = fit_logistic(x, y, "firth", names=names, weights=sample.weights)
        assert fit.coef is not None
        beta0, beta1, beta2 = self.curve_coefficients(fit.coef).tolist()
        flat = abs(beta1) * (sample.x_range[1] - sample.x_range[0]) < TIE
        curve = Curve(beta0, 0.0 if flat else beta1, beta2)
        return Fitted(fit, curve, Scored(fit.log_odds(x), y, sample.weights))

    @cached_property
    def evidence(self) -> Evidence:
        if (fitted := self.fitted) is None:
            return Evidence.ONE_OUTCOME
        wald, deviance = fitted.fit.wald_ci, fitted.fit.deviance
        if fitted.is_firth or wald is None or deviance is None:
            return Evidence.SEPARATED
        if self.squared:
            return Evidence.CURVED
        if fitted.curve.beta1 == 0:
            return Evidence.FLAT
        # The profile interval leaves out 0 exactly when dropping x raises the deviance by 1.96².
        without_x = fitted.fit.null_deviance
        if self.adjusted and self.sample.others:
            others, y, weights = self.sample.others.values, self.sample.y, self.sample.weights
            without_x = fit_logistic(others, y, weights=weights).deviance or 0.0
        profile_clear = without_x - deviance > Z_95**2
        if wald[1, 0] > 0 or wald[1, 1] < 0:
            return Evidence.CLEAR if profile_clear else Evidence.ONLY_WALD_CLEAR
        return Evidence.ONLY_PROFILE_CLEAR if profile_clear else Evidence.UNCLEAR

    @cached_property
    def straight_line(self) -> tuple[float, float]:
        """The intercept and slope of least squares on the 0/1 outcomes."""
        sample, weights = self.sample, self.sample.weights
        centre, slope = mean(sample.x, weights), 0.0
        if 0 < sample.events < sample.n:
            centred = sample.x - centre
            slope = total(centred * sample.y, weights) / total(centred * centred, weights)
        return sample.events / sample.n - slope * centre, slope

    @cached_property
    def group_shares(self) -> Groups:
        return equal_groups(self.sample.x, self.sample.y, self.sample.weights)
