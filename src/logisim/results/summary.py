"""The numbers of the standard regression table, for the page and the command line alike."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logisim.data.tables.table import Table
from logisim.results.analysis import Analysis, Scored
from logisim.stats.estimate import Method
from logisim.stats.goodness_of_fit import Batches
from logisim.stats.inference import LikelihoodRatioTest
from logisim.stats.model import Columns, Model, Term
from logisim.stats.regression import Fit, fit_logistic
from logisim.stats.special import chi_squared_tail
from logisim.stats.term_tests import term_tests


class Deviances(NamedTuple):
    """The foot of R's `summary`. A ridge fit has neither `df` nor `aic`."""

    null: float
    null_df: int
    residual: float
    df: int | None
    aic: float | None


class GoodnessOfFit(NamedTuple):
    deviance: float
    pearson: float
    df: int
    p: float | None  # of the deviance; None for a model that has a coefficient for each batch


@dataclass(frozen=True, eq=False)
class Summary:
    model: Model
    fit: Fit
    columns: Columns
    scored: Scored
    table: Table | None  # of real data

    @classmethod
    def of(cls, analysis: Analysis, table: Table | None) -> Summary | None:
        """None for a sample with one outcome only."""
        if (fitted := analysis.fitted) is None:
            return None
        sample = analysis.sample
        columns = [sample.x, *(sample.others.values.T if sample.others else ())]
        return cls(analysis.model, fitted.fit, columns, fitted.scored, table)

    @cached_property
    def term_tests(self) -> dict[Term, LikelihoodRatioTest] | None:
        return term_tests(self.fit, self.model, self.columns, self.scored.y, self.scored.weights)

    @cached_property
    def batches(self) -> Batches | None:
        if (batch := _batch_numbers(self.table)) is None:
            return None
        return Batches.of(batch, self.scored.log_odds, self.scored.y, self.scored.weights)

    @property
    def of_individuals(self) -> Deviances:
        fit = self.fit
        assert fit.deviance is not None
        return Deviances(fit.null_deviance, fit.n - 1, fit.deviance, fit.df_residual, fit.aic)

    @cached_property
    def deviances(self) -> Deviances:
        """On the rows as they were given, which is how R counts them."""
        each, batches = self.of_individuals, self.batches
        if batches is None:
            return each
        return Deviances(
            batches.deviance + each.null - each.residual,
            batches.size - 1,
            batches.deviance,
            None if each.df is None else batches.size - len(self.fit.terms),
            None if each.aic is None else each.aic - 2 * batches.log_orderings,
        )

    @cached_property
    def goodness_of_fit(self) -> GoodnessOfFit | None:
        """None unless the data are grouped and the fit is by maximum likelihood."""
        batches = self.batches
        if batches is None or self.fit.likelihood_ratio is None or batches.size == self.fit.n:
            return None
        df = batches.size - len(self.fit.terms)
        p = chi_squared_tail(batches.deviance, df) if df else None
        return GoodnessOfFit(batches.deviance, batches.pearson, df, p)


def fit_table(table: Table, model: Model, method: Method) -> tuple[Fit, Summary | None]:
    """There is no summary where separation leaves no estimate."""
    is_additive = model == Model.additive(table.predictors)  # spares a copy of a large table
    x = table.x if is_additive else model.matrix(table.x.T)
    fit = fit_logistic(x, table.y, method, names=model.names, weights=table.weights)
    if fit.coef is None:
        return fit, None
    scored = Scored(fit.log_odds(x), table.y, table.weights)
    return fit, Summary(model, fit, table.x.T, scored, table)


def _batch_numbers(table: Table | None) -> NDArray[np.intp] | None:
    return table.sheet_rows if table and (table.trials or table.failures) else None
