"""The results for one sample, each computed when first asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from logisim.data.curve import Curve, polynomial_curve
from logisim.data.sample import Sample, X
from logisim.data.tables.table import Predictor
from logisim.data.truth import along_x
from logisim.errors import DataError
from logisim.stats import metrics
from logisim.stats.groups import Groups, equal_groups
from logisim.stats.inference import Z_95, LikelihoodRatioTest
from logisim.stats.logistic import TIE, Bools, Floats, log_sigmoid, sigmoid
from logisim.stats.model import Model, Term
from logisim.stats.regression import Fit, fit_logistic
from logisim.stats.standardised import standardised_fit
from logisim.stats.term_tests import term_test
from logisim.stats.weights import mean, total

_X_ALONE = Model.additive([X])  # built once, because every move of a slider needs it


class Evidence(Enum):
    """What a sample can say about the slope. Sentences are chosen by this."""

    ONE_OUTCOME = auto()
    SEPARATED = auto()
    PENALISED = auto()  # a ridge fit has no intervals to judge by
    FLAT = auto()
    CURVED = auto()  # with x² or a product, there is no one slope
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
        return -log_sigmoid(self.log_odds * (2.0 * self.y - 1.0))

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

    @property
    def highest_loglik(self) -> float | None:
        """None under separation, where the likelihood has no top."""
        return None if self.is_firth else self.fit.loglik


class Analysis:
    """One sample under one model, which by default has x alone.

    The model's ridge penalty is put on standardised terms.
    """

    def __init__(self, sample: Sample, model: Model | None = None) -> None:
        self.sample = sample
        self.model = model or _variant_model(sample.predictors, squared=False, adjusted=False)
        self._variants: dict[Model, Analysis] = {}
        self._tests: dict[Term, LikelihoodRatioTest] = {}

    @property
    def squared(self) -> bool:
        """Whether the model has an x² term."""
        return (0, 0) in self.model.products

    @property
    def degree(self) -> int:
        """The most columns that any term multiplies together: 2 for x², and for x × z."""
        return max(map(len, self.model.products))

    @property
    def adjusted(self) -> bool:
        """Whether the model has predictors besides x."""
        return len(self.model.predictors) > 1

    @property
    def interaction(self) -> Term | None:
        """x times the next predictor, if that is the only term to multiply two predictors."""
        products = [term for term in self.model.terms if len(term.powers) > 1]
        is_plain = len(products) == 1 and all(power == 1 for _, power in products[0].powers)
        return products[0] if is_plain else None

    @property
    def has_one_slope(self) -> bool:
        """Whether x is in its own term only, so that there is a single odds ratio."""
        return sum(0 in factors for factors in self.model.products) == 1

    def test_of(self, term: Term) -> LikelihoodRatioTest | None:
        """Of dropping it. None unless the fit is by maximum likelihood."""
        if self.fitted is None or self.fitted.fit.likelihood_ratio is None:
            return None
        if term not in self._tests:
            rows = self._own_columns, self.sample.y, self.sample.weights
            self._tests[term] = term_test(term, self.fitted.fit, self.model, *rows)
        return self._tests[term]

    def with_model(self, model: Model) -> Analysis:
        """The same sample under another model.

        The result does not point back. A cycle would keep the rows of every slider move in memory
        until the next full garbage collection, which a busy server puts off.
        """
        if model == self.model:
            return self
        if model not in self._variants:
            self._variants[model] = Analysis(self.sample, model)
        return self._variants[model]

    def variant(self, squared: bool = False, adjusted: bool = False) -> Analysis:
        """The model with x, and if asked x² and the sample's other predictors."""
        return self.with_model(_variant_model(self.sample.predictors, squared, adjusted))

    def matrix(self, x: Floats, others: Floats | None = None) -> Floats:
        """The model's design matrix for these rows. `others` are held still if not given."""
        return self.model.matrix(self._columns(x, others))

    def curve_coefficients(self, coef: Floats, held: Floats | None = None) -> Floats:
        """Those of 1, x, x², … from each row of a fit’s, with the other predictors held."""
        if held is None:
            held = self.sample.others.held if self.sample.others else np.zeros(0)
        curve: Floats = coef @ along_x([(), *self.model.products], held)
        return curve

    @property
    def true_coef(self) -> Floats | None:
        """The truth in this model's terms, if the model can match it on this kind of sample."""
        truth = self.sample.true_model
        if truth is None or truth.ceiling < 1 or self.sample.is_case_control:
            return None
        true = dict(truth.terms)
        own = [true.pop(factors, 0.0) for factors in [(), *self.model.products]]
        return None if any(true.values()) else np.array(own, dtype=float)

    @property
    def events_needed(self) -> int:
        """Ten of the rarer outcome for each slope: a rule of thumb (Peduzzi and others 1996)."""
        return 10 * len(self.model.products)

    @property
    def too_few_events(self) -> bool:
        return min(self.sample.events, self.sample.n - self.sample.events) < self.events_needed

    def band(self, x: Floats) -> Floats:
        assert self.fitted is not None
        return self.fitted.fit.band(self.matrix(x))

    @cached_property
    def fitted(self) -> Fitted | None:
        """None for a sample with one outcome only."""
        sample, model = self.sample, self.model
        if sample.has_one_outcome:
            return None
        x = model.matrix(self._own_columns)
        if (fit := self._asked_for).coef is None:
            fit = fit_logistic(x, sample.y, "firth", names=model.names, weights=sample.weights)
        assert fit.coef is not None
        curve = polynomial_curve(self.curve_coefficients(fit.coef).tolist())
        if abs(curve.beta1) * (sample.x_range[1] - sample.x_range[0]) < TIE:
            curve = replace(curve, beta1=0.0)
        return Fitted(fit, curve, Scored(fit.log_odds(x), sample.y, sample.weights))

    @cached_property
    def has_best_fit(self) -> bool:
        """Not under separation, nor with more terms than the rows can tell apart."""
        try:
            return self._asked_for.coef is not None
        except DataError:
            return False

    @cached_property
    def _asked_for(self) -> Fit:
        sample, model = self.sample, self.model
        x = model.matrix(self._own_columns)
        return standardised_fit(
            x, sample.y, names=model.names, weights=sample.weights, ridge=model.ridge
        )

    @cached_property
    def evidence(self) -> Evidence:
        if (fitted := self.fitted) is None:
            return Evidence.ONE_OUTCOME
        if fitted.is_firth:
            return Evidence.SEPARATED
        if (wald := fitted.fit.wald_ci) is None:
            return Evidence.PENALISED
        if not self.has_one_slope:
            return Evidence.CURVED
        if fitted.curve.beta1 == 0:
            return Evidence.FLAT
        # The profile interval leaves out 0 exactly when dropping x raises the deviance by 1.96².
        test = self.test_of(self.model.terms[0])
        profile_clear = test is not None and test.statistic > Z_95**2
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

    @property
    def _own_columns(self) -> list[Floats]:
        return self._columns(self.sample.x, self.sample.others and self.sample.others.values)

    def _columns(self, x: Floats, others: Floats | None) -> list[Floats]:
        if self.sample.others is None or not (self.adjusted or len(self.sample.levels) > 2):
            return [x]
        if others is None:
            return [x, *(np.full(x.shape, value) for value in self.sample.others.held)]
        return [x, *np.moveaxis(others, -1, 0)]


def _variant_model(predictors: Sequence[Predictor], squared: bool, adjusted: bool) -> Model:
    x, *others = predictors
    if x is X and not squared and not (adjusted and others):
        return _X_ALONE
    terms = [Term.of(x), Term.of(x, x)] if squared else [Term.of(x)]
    if adjusted:
        terms += map(Term.of, others)
    return Model(tuple(terms))
