"""What is true of a sample, by statsmodels, scikit-learn and counting."""

import warnings
from functools import cached_property

import numpy as np
import statsmodels.api as sm
from scipy import optimize, stats
from scipy.special import logit
from sklearn.metrics import roc_auc_score
from stats.oracles import penalised_height, with_ones

CUTOFF = stats.chi2.ppf(0.95, 1)


def powers(x, squared=False):
    return np.vander(x, 3 if squared else 2, increasing=True)


def reference_fit(x, y, squared=False):
    return sm.Logit(y.astype(float), powers(x, squared)).fit(disp=0, tol=1e-11, maxiter=200)


def loglik(x, y, beta0, beta1):
    return -np.logaddexp(0, np.where(y, -1, 1) * (beta0 + beta1 * x)).sum()


def is_separated(x, y, squared=False):
    """Along x, a line can follow one change of outcome and a parabola two."""
    changes = np.count_nonzero(np.diff(y[np.argsort(x)]))
    return 1 <= changes <= 1 + squared


class Facts:
    def __init__(self, screen):
        sim, sample = screen.sim, screen.sample
        self.x, self.y, self.x_range = sample.x, sample.y, sample.x_range
        self.story, self.threshold = sample.story, sim.threshold
        self.true = np.array([sim.beta0, sim.beta1])
        self.n, self.yes = len(self.y), int(self.y.sum())
        self.no = self.n - self.yes
        self.one_outcome = 0 in (self.yes, self.no)
        self.separated = self.ordinary = False
        if self.one_outcome:
            return
        yes, no = self.x[self.y], self.x[~self.y]
        self.separated = yes.min() > no.max() or no.min() > yes.max()
        self.ordinary = not self.separated
        if self.separated:
            self.coef = self._confirmed_firth(screen.analysis.fitted.fit.coef)
        else:
            with warnings.catch_warnings(action="ignore"):  # of overflow, on steep fits
                self.model = sm.Logit(self.y, with_ones(self.x)).fit(disp=False, maxiter=200)
                self.coef, self.wald = self.model.params, self.model.conf_int()
            assert self.model.mle_retvals["converged"]
        self.log_odds = self.coef[0] + self.coef[1] * self.x
        self.called = self.log_odds >= logit(self.threshold)
        self.tp, self.fp = (int((self.called & rows).sum()) for rows in (self.y, ~self.y))
        self.fn, self.tn = self.yes - self.tp, self.no - self.fp
        self.auc = roc_auc_score(self.y, self.log_odds)

    def crossing(self, chance):
        return (logit(chance) - self.coef[0]) / self.coef[1]

    def on_plot(self, x):
        return self.x_range[0] < x < self.x_range[1]

    def loglik(self, beta0, beta1):
        eta = beta0 + beta1 * self.x
        return -np.logaddexp(0, np.where(self.y, -eta, eta)).sum()

    @cached_property
    def null_loglik(self):
        return self.loglik(logit(self.yes / self.n), 0)

    @cached_property
    def chi_squared(self):
        return 2 * (self.loglik(*self.coef) - self.null_loglik)

    @property
    def wald_holds_one(self):
        return self.wald[1, 0] <= 0 <= self.wald[1, 1]

    @property
    def profile_holds_one(self):
        return self.chi_squared <= CUTOFF

    def profile_drop(self, term, value):
        """The deviance lost by holding one coefficient at `value` and refitting the other."""

        def depth(other):
            return -self.loglik(*((value, other) if term == 0 else (other, value)))

        start = self.coef[1 - term]
        best = optimize.minimize_scalar(depth, bracket=(start, start + 0.1))
        return 2 * (self.loglik(*self.coef) + best.fun)

    @cached_property
    def line_ends(self):
        return np.polyval(np.polyfit(self.x, self.y.astype(float), 1), self.x_range).round(12)

    @cached_property
    def delong(self):
        """None where the variance is undefined or zero."""
        if min(self.yes, self.no) < 2:
            return None
        ranks = stats.rankdata(self.log_odds)
        variance = sum(
            np.var((ranks[rows] - stats.rankdata(self.log_odds[rows])) / (~rows).sum(), ddof=1)
            / rows.sum()
            for rows in (self.y, ~self.y)
        )
        reach = stats.norm.ppf(0.975) * np.sqrt(variance)
        return np.clip([self.auc - reach, self.auc + reach], 0, 1) if reach > 1e-12 else None

    def _confirmed_firth(self, claimed):
        """No library here has Firth's method, so check that a search finds nothing higher."""

        def depth(coef):
            return -penalised_height(self.x, self.y, coef)

        for start in (np.zeros(2), claimed):
            rival = optimize.minimize(depth, start, method="Nelder-Mead")
            assert depth(claimed) <= rival.fun + 1e-8
        return claimed
