"""`fit_logistic`: check the data, decide whether an estimate exists, and find it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from logisim.errors import DataError
from logisim.fit import Iterate, Likelihood, Objective, irls_steps, solve
from logisim.stats import arrays, inference, metrics, printout, separation
from logisim.stats.design import Design, make_design
from logisim.stats.firth import Penalised, highest_maximum
from logisim.stats.logistic import Bools, Floats, sigmoid
from logisim.stats.separation import Status
from logisim.stats.weights import count, individuals

Method = Literal["ml", "firth"]
STEPS_BEFORE_DECIDING = 25  # an ordinary fit has long settled by then


@dataclass(frozen=True, eq=False)
class Estimate:
    """The maximum that was found, on the design's scale."""

    design: Design
    objective: Objective
    coef: Floats
    root: Floats  # of the covariance; variances taken from it are sums of squares
    loglik: float

    def se_of(self, combinations: Floats) -> Floats:
        """The standard error of each column of `combinations` times the coefficients."""
        se: Floats = np.sqrt(np.square(self.root @ combinations).sum(axis=0))
        return se


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A fitted logistic regression. Whatever needs an estimate is None where none exists."""

    status: Status
    method: Method
    terms: tuple[str, ...]
    n: int
    events: int
    coef: Floats | None = None
    se: Floats | None = None
    estimate: Estimate | None = None
    by_name: bool = False  # the terms are pandas column names, so `predict` looks for them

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

    @cached_property
    def wald_ci(self) -> Floats | None:
        if self.coef is None or self.se is None:
            return None
        return inference.wald_limits(self.coef, self.se)

    @cached_property
    def profile_ci(self) -> Floats | None:
        """Of the penalised likelihood, for Firth's estimate. Costs several fits for each term."""
        if (found := self.estimate) is None:
            return None
        limits = inference.profile_limits(found.objective, found.coef, found.design.contrasts)
        return limits / found.design.units[:, None]

    @property
    def odds_ratios(self) -> Floats | None:
        """For one more unit of each predictor."""
        with np.errstate(over="ignore"):
            return None if self.coef is None else np.exp(self.coef[1:])

    @property
    def loglik(self) -> float | None:
        """Without the penalty, for Firth's estimate too."""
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
        return None if self.deviance is None else self.deviance + 2 * len(self.terms)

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
        if self.loglik is None or self.method != "ml":
            return None
        return inference.likelihood_ratio_test(self.loglik, self.null_loglik, len(self.terms) - 1)

    def _printout(self) -> tuple[list[str], printout.Rows]:
        how = "maximum likelihood" if self.method == "ml" else "Firth’s penalised likelihood"
        sentences = [
            f"Logistic regression by {how}",
            f"{self.n:,} rows: {self.events:,} yes and {self.n - self.events:,} no.",
        ]
        if self.status is not Status.OK:
            kind = "Complete separation" if self.status is Status.COMPLETE else "Quasi-separation"
            sentences.append(f"{kind}: no maximum-likelihood estimate exists.")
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
) -> Fit:
    """Fit the chance that `y` is 1 as σ(β₀ + β₁x₁ + …).

    `x` and `y` are lists, arrays or pandas objects. `x` is (n,) or (n, p), without a column of
    ones; `names` label its columns, as pandas names do by default. `method` is "ml" for maximum
    likelihood or "firth" for Firth's penalised estimate. `weights` say how many individuals each
    row stands for. Raises `DataError` for data that cannot be fitted. Separated data
    are no error: see `Fit.status`.
    """
    if method not in ("ml", "firth"):
        raise ValueError(f'method must be "ml" or "firth", not {method!r}.')
    rows, outcomes = _checked(x, y)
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

    design = make_design(rows, names)
    likelihood = Likelihood(design.columns, outcomes, counts)
    # Firth's starts are taken from the path, so it has to begin with a flat curve.
    start = np.zeros(predictors + 1)
    if method == "ml" and counts is None:
        start = _first_guess(design, outcomes, events)
    steps = irls_steps(likelihood, start)
    path: list[Iterate] = []
    if predictors > 1 or method == "firth":
        path += islice(steps, STEPS_BEFORE_DECIDING)
    if predictors > 1:
        status = separation.status_of_several_predictors(likelihood, path[-1])
    else:
        status = separation.status_of_one_predictor(rows[:, 0], outcomes)
    if status is Status.OK:
        path += steps
    elif method == "ml":
        return Fit(status, method, ("intercept", *names), n, events)

    found = _maximum(design, likelihood, path, method)
    coef, se = design.user_coef(found.coef), found.se_of(design.contrasts.T) / design.units
    return Fit(status, method, ("intercept", *names), n, events, coef, se, found, by_name)


def _first_guess(design: Design, y: Bools, events: int) -> Floats:
    """Fisher's discriminant: a stretched straight-line fit, which saves two or three steps."""
    n, totals = len(y), design.columns @ y.astype(np.float64)
    line = solve(design.products, totals)
    stretch = n / max(events - float(totals @ line), 0.2 * events * (n - events) / n)
    shift = math.log(events / (n - events)) + (n / events - n / (n - events) - stretch) / 2
    return stretch * line + shift * design.ones


def _maximum(design: Design, plain: Likelihood, path: list[Iterate], method: Method) -> Estimate:
    objective: Objective = plain
    top, point = path[-1], path[-1].point
    if method == "firth":
        objective = penalised = Penalised(plain)
        top = highest_maximum(penalised, [iterate.point.coef for iterate in path])
        point = plain(top.estimate)
    if not top.settled:
        raise DataError(
            "The fit did not settle: the outcomes are so nearly separated that the estimate is "
            "lost in rounding error. Firth's method may still give one."
        )
    coef = top.estimate
    root = np.linalg.inv(_information_root(plain, coef, point.information))
    return Estimate(design, objective, coef, np.asarray(root, np.float64), float(point.loglik))


def _information_root(plain: Likelihood, coef: Floats, information: Floats) -> Floats:
    """The triangle L with LLᵀ = I."""
    with suppress(np.linalg.LinAlgError):
        root = np.asarray(np.linalg.cholesky(information), np.float64)
        if (root.diagonal() ** 2 / information.diagonal()).min() > 1e-5:
            return root
    # Near separation, forming XᵀWX loses digits that the weighted rows still hold.
    eta = plain.log_odds(coef)
    weighted = plain.x * np.sqrt(plain.counted(sigmoid(eta) * sigmoid(-eta)))
    return np.asarray(np.linalg.qr(weighted.T, mode="r"), np.float64).T


def _checked(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Bools]:
    arrays.check_aligned(x, y)
    rows = arrays.as_numbers(x, "x")
    outcomes = np.asarray(arrays.as_numbers(y, "y") if arrays.is_pandas(y) else y)
    if outcomes.shape[1:] == (1,):  # a table of one column
        outcomes = outcomes[:, 0]
    if rows.ndim == 1:
        rows = rows[:, None]
    if rows.ndim != 2 or not rows.size:
        raise DataError(f"x must have the shape (n,) or (n, p) and hold data, not {np.shape(x)}.")
    if outcomes.shape != (len(rows),):
        raise DataError(f"y must hold one value for each of the {len(rows)} rows of x.")
    if outcomes.dtype == bool:
        return rows, outcomes
    values = arrays.as_numbers(outcomes, "y")
    yes = values == 1
    if (other := values != yes).any():
        row = int(np.argmax(other))
        raise DataError(f"y must hold only 0 and 1, but y[{row}] is {values[row]:g}.")
    return rows, yes
