"""`fit_logistic`, and the `Fit` that it gives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from logisim.errors import DataError
from logisim.stats import arrays, inference, metrics, printout
from logisim.stats.design import make_design
from logisim.stats.estimate import Estimate, Method, find_estimate
from logisim.stats.logistic import Floats, sigmoid
from logisim.stats.separation import Status
from logisim.stats.special import chi_squared_tail
from logisim.stats.weights import count, individuals


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A fitted logistic regression. Whatever needs an estimate is None where none exists."""

    status: Status
    method: Method
    terms: tuple[str, ...]
    n: int  # individuals: rows, each counted by its weight
    events: int
    coef: Floats | None = None
    se: Floats | None = None
    estimate: Estimate | None = None
    by_name: bool = False  # the terms are pandas column names, so `predict` looks for them
    ridge: float = 0.0  # a fit with this penalty has no standard errors, intervals, tests or AIC

    def __repr__(self) -> str:
        return printout.as_text(*self._printout())

    def _repr_html_(self) -> str:
        return printout.as_html(*self._printout())

    def predict(self, x: ArrayLike) -> Floats:
        """The fitted chance of a yes for each row of `x`."""
        return sigmoid(self.log_odds(x))

    def log_odds(self, x: ArrayLike) -> Floats:
        found = self._required_estimate()
        return found.design.log_odds(found.coef, self._rows(x))

    def band(self, x: ArrayLike) -> Floats:
        """Pointwise 95 % Wald limits for the chance at each row of `x`, as (rows, 2)."""
        found = self._required_estimate()
        columns = found.design.columns_at(self._rows(x))
        return sigmoid(inference.wald_limits(found.coef @ columns, found.se_of(columns)))

    @property
    def z(self) -> Floats | None:
        return None if self.coef is None or self.se is None else self.coef / self.se

    @property
    def p(self) -> Floats | None:
        """Wald's two-sided p-value for each term."""
        return None if self.z is None else np.array([chi_squared_tail(z * z, 1) for z in self.z])

    @property
    def df_residual(self) -> int | None:
        return None if self.ridge else self.n - len(self.terms)

    @cached_property
    def wald_ci(self) -> Floats | None:
        if self.coef is None or self.se is None:
            return None
        return inference.wald_limits(self.coef, self.se)

    @cached_property
    def profile_ci(self) -> Floats | None:
        """Of the penalised likelihood, for Firth's estimate. Costs several fits for each term."""
        if (found := self.estimate) is None or self.ridge:
            return None
        limits = inference.profile_limits(found.objective, found.top, found.design.contrasts)
        return limits / found.design.units[:, None]

    @property
    def odds_ratios(self) -> Floats | None:
        """For one more unit of each predictor."""
        with np.errstate(over="ignore"):
            return None if self.coef is None else np.exp(self.coef[1:])

    @property
    def loglik(self) -> float | None:
        """Without the penalty, for a penalised estimate too."""
        return None if self.estimate is None else self.estimate.loglik

    @cached_property
    def null_loglik(self) -> float:
        return inference.null_loglik(self.n, self.events)

    @property
    def deviance(self) -> float | None:
        return None if self.loglik is None else -2 * self.loglik

    @property
    def null_deviance(self) -> float:
        return -2 * self.null_loglik

    @property
    def aic(self) -> float | None:
        return None if self.deviance is None or self.ridge else self.deviance + 2 * len(self.terms)

    @property
    def mcfadden(self) -> float | None:
        return None if self.loglik is None else metrics.mcfadden(self.loglik, self.null_loglik)

    @property
    def nagelkerke(self) -> float | None:
        if self.loglik is None:
            return None
        return metrics.nagelkerke(self.loglik, self.null_loglik, self.n)

    @cached_property
    def likelihood_ratio(self) -> inference.LikelihoodRatioTest | None:
        """The test of all predictors together; it needs the maximum-likelihood fit."""
        if self.loglik is None or self.method != "ml" or self.ridge:
            return None
        return inference.likelihood_ratio_test(self.loglik, self.null_loglik, len(self.terms) - 1)

    def _printout(self) -> tuple[list[str], printout.Rows]:
        how = "maximum likelihood" if self.method == "ml" else "Firth’s penalised likelihood"
        if self.ridge:
            how = f"penalised likelihood, with ridge {self.ridge:g}"
        sentences = [
            f"Logistic regression by {how}",
            f"{self.n:,} rows: {self.events:,} yes and {self.n - self.events:,} no.",
        ]
        if self.status is not Status.OK:
            kind = "Complete separation" if self.status is Status.COMPLETE else "Quasi-separation"
            sentences.append(f"{kind}: no maximum-likelihood estimate exists.")
        if self.ridge and self.coef is not None:
            sentences.append(f"Deviance {self.deviance:,.2f} (null {self.null_deviance:,.2f}).")
            return sentences, printout.estimate_rows(self.terms, self.coef)
        if self.coef is None or self.se is None or self.wald_ci is None:
            return [*sentences, 'For finite estimates, fit with method="firth".'], []
        sentences.append(
            f"Deviance {self.deviance:,.2f} (null {self.null_deviance:,.2f}), AIC {self.aic:,.2f}."
        )
        return sentences, printout.coefficient_rows(
            self.terms, self.coef, self.se, self.wald_ci, "Wald"
        )

    def _required_estimate(self) -> Estimate:
        if self.estimate is None:
            raise DataError(
                "The predictors separate the outcomes, so no maximum-likelihood estimate exists "
                'to predict from. Fit with method="firth" for a finite one.'
            )
        return self.estimate

    def _rows(self, x: ArrayLike) -> Floats:
        if self.by_name:
            x = arrays.in_order_of(self.terms[1:], x)
        rows, predictors = arrays.as_numbers(x, "x"), len(self.terms) - 1
        if rows.ndim < 2 and (predictors == 1 or rows.size == predictors):
            return rows.reshape(-1, predictors)
        if rows.ndim != 2 or rows.shape[1] != predictors:
            raise DataError(f"x must have the shape (rows, {predictors}), not {rows.shape}.")
        return rows


def fit_logistic(
    x: ArrayLike,
    y: ArrayLike,
    method: Method = "ml",
    *,
    names: Sequence[str] | None = None,
    weights: ArrayLike | None = None,
    ridge: float = 0.0,
) -> Fit:
    """Fit the chance that `y` is 1 as σ(β₀ + β₁x₁ + …).

    `x` and `y` are lists, arrays or pandas objects. `x` is (n,) or (n, p), without a column of
    ones; `names` label its columns, as pandas names do by default. `method` is "ml" for maximum
    likelihood or "firth" for Firth's penalised estimate. `weights` say how many individuals each
    row stands for. With `ridge`, the fit minimises −ℓ + ½·ridge·Σβⱼ², the intercept left free.

    Raises `DataError` for data that cannot be fitted. Separated data are no error: see
    `Fit.status`.
    """
    if method not in ("ml", "firth"):
        raise ValueError(f'method must be "ml" or "firth", not {method!r}.')
    if not 0 <= ridge < math.inf:
        raise ValueError(f"ridge must be a finite number, 0 or more, not {ridge!r}.")
    if ridge and method == "firth":
        raise ValueError('Choose one penalty: ridge, or method="firth".')
    rows, outcomes = arrays.as_data(x, y)
    counts = None
    if weights is not None:
        arrays.check_aligned(x, weights, "weights")
        counts = arrays.as_weights(weights, len(rows))
        rows, outcomes, counts = rows[counts > 0], outcomes[counts > 0], counts[counts > 0]
    predictors = rows.shape[1]
    by_name = names is None and (names := arrays.names_of(x)) is not None
    if names is None:
        names = ["x"] if predictors == 1 else [f"x{column + 1}" for column in range(predictors)]
    elif len(names) != predictors:
        raise DataError(f"{len(names)} names were given for {predictors} predictors.")
    n, events = individuals(outcomes, counts), count(outcomes, counts)
    if events in (0, n):
        raise DataError(
            f"The outcome y is {int(events > 0)} in every row; a fit needs both 0 and 1."
        )

    design, terms = make_design(rows, names, penalised=ridge > 0), ("intercept", *names)
    status, found = find_estimate(design, rows, outcomes, counts, method, ridge)
    if found is None:
        return Fit(status, method, terms, n, events)
    coef, se = design.user_coef(found.coef), None
    if not ridge:
        se = found.se_of(design.contrasts.T) / design.units
    return Fit(status, method, terms, n, events, coef, se, found, by_name, ridge)
