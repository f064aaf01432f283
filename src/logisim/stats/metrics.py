"""How well chances rank and call the outcomes: ROC, AUC, confusion counts and the Brier score."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logisim.stats.inference import Z_95
from logisim.stats.logistic import TIE, Bools, Floats, logit
from logisim.stats.weights import mean

Counts = NDArray[np.intp]


class Confusion(NamedTuple):
    """True and false positives and negatives. A rate with nothing to divide by is None."""

    tp: int
    fp: int
    tn: int
    fn: int

    @property
    def sensitivity(self) -> float | None:
        return _share(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> float | None:
        return _share(self.tn, self.tn + self.fp)

    @property
    def precision(self) -> float | None:
        return _share(self.tp, self.tp + self.fp)

    @property
    def f1(self) -> float | None:
        return _share(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def accuracy(self) -> float:
        return (self.tp + self.tn) / sum(self)


@dataclass(frozen=True)
class Ranking:
    """The outcomes called yes as the threshold falls. Both outcomes must occur.

    Entry 0 of `tp` and `fp` calls nobody; entry i calls everyone down to `cuts[i − 1]`.
    """

    cuts: Floats  # the distinct log-odds, highest first
    tp: Counts
    fp: Counts

    @property
    def true_positive_rate(self) -> Floats:
        return self.tp / int(self.tp[-1])

    @property
    def false_positive_rate(self) -> Floats:
        return self.fp / int(self.fp[-1])

    def position(self, threshold: ArrayLike) -> Counts:
        """The entry that calls yes wherever the chance is at or above `threshold`."""
        return len(self.cuts) - np.searchsorted(self.cuts[::-1], logit(threshold) - TIE)

    def confusion(self, threshold: float) -> Confusion:
        entry = self.position(threshold)
        tp, fp = int(self.tp[entry]), int(self.fp[entry])
        return Confusion(tp, fp, int(self.fp[-1]) - fp, int(self.tp[-1]) - tp)

    @cached_property
    def auc(self) -> float:
        """The share of (yes, no) pairs in which the yes ranks higher, ties counting half."""
        # In floating point, because the pairs among billions of individuals overflow an integer.
        wins_twice = np.subtract(self.fp[1:], self.fp[:-1], dtype=float) @ (
            self.tp[1:] + self.tp[:-1]
        )
        return int(wins_twice) / (2 * int(self.tp[-1]) * int(self.fp[-1]))

    @property
    def has_ties(self) -> bool:
        """Whether some yes and some no are given the same chance."""
        distinct = len(self.cuts) == self.tp[-1] + self.fp[-1]
        return not distinct and bool(np.minimum(np.diff(self.tp), np.diff(self.fp)).any())

    @cached_property
    def auc_ci(self) -> tuple[float, float] | None:
        """The 95 % interval of DeLong, DeLong and Clarke-Pearson (1988), cut to [0, 1].

        None where its variance is undefined or zero.
        """
        yes, no = int(self.tp[-1]), int(self.fp[-1])
        if min(yes, no) < 2:
            return None
        # How each row fares against the other outcome, compared with the average.
        of_yes = 1 - (self.fp[1:] + self.fp[:-1]) / (2 * no) - self.auc
        of_no = (self.tp[1:] + self.tp[:-1]) / (2 * yes) - self.auc
        variance = (self.tp[1:] - self.tp[:-1]) @ of_yes**2 / (yes * (yes - 1))
        variance += (self.fp[1:] - self.fp[:-1]) @ of_no**2 / (no * (no - 1))
        if variance < 1e-30:
            return None
        reach = Z_95 * math.sqrt(variance)
        return max(self.auc - reach, 0.0), min(self.auc + reach, 1.0)


def rank(log_odds: Floats, y: Bools, weights: Floats | None = None) -> Ranking:
    """Ranks log-odds, because distinct chances near 1 would round to the same number."""
    if weights is not None:
        log_odds, y, weights = log_odds[weights > 0], y[weights > 0], weights[weights > 0]
    ascending = np.sort(log_odds)
    firsts = _firsts_of_ties(ascending)
    cuts = ascending[firsts]
    if weights is not None:
        entries = len(cuts) + 1 - np.searchsorted(cuts, log_odds, side="right")
        tp, fp = (np.bincount(entries, weights * rows).cumsum().astype(np.intp) for rows in (y, ~y))
        return Ranking(cuts[::-1], tp, fp)
    # Two plain sorts and a search take half the time of one argsort.
    groups = np.searchsorted(cuts, np.sort(log_odds[y]), side="right")
    tp = np.concatenate(([0], np.cumsum(np.bincount(groups, minlength=len(cuts) + 1)[:0:-1])))
    called = np.concatenate(([0], len(y) - firsts[::-1]))
    return Ranking(cuts[::-1], tp, called - tp)


def called_yes(log_odds: Floats, threshold: float) -> Bools:
    return log_odds >= logit(threshold) - TIE


def brier(chances: Floats, y: Bools, weights: Floats | None = None) -> float:
    """The mean squared gap between the chance given and what happened (Brier 1950)."""
    return mean((chances - y) ** 2, weights)


def mcfadden(loglik: float, null_loglik: float) -> float:
    """The pseudo-R² of McFadden (1974)."""
    return 1 - loglik / null_loglik


def nagelkerke(loglik: float, null_loglik: float, n: int) -> float:
    """The pseudo-R² of Nagelkerke (1991)."""
    return math.expm1(2 * (null_loglik - loglik) / n) / math.expm1(2 * null_loglik / n)


def _firsts_of_ties(ascending: Floats) -> Counts:
    """Where each run of values that differ by rounding error alone begins."""
    gaps = ascending[1:] - ascending[:-1]
    rounding = TIE * np.maximum(np.abs(ascending), 1.0)
    firsts = np.flatnonzero(np.concatenate(([True], gaps > rounding[1:])))
    if np.count_nonzero(gaps) < len(firsts):
        return firsts
    # Tiny gaps that add up are real: a far outlier can squeeze all the other rows that close.
    lasts = np.append(firsts[1:], len(ascending)) - 1
    if (ascending[lasts] - ascending[firsts] > rounding[firsts]).any():
        return np.flatnonzero(np.concatenate(([True], gaps > 0)))
    return firsts


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
