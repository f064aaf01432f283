"""Each measure of a fit: its name, its value and what it means."""

from typing import NamedTuple

from logisim.formatting.numbers import (
    NONE,
    exact_percent,
    fixed,
    number,
    p_value,
    percent,
    share,
    share_interval,
)
from logisim.results.analysis import Scored
from logisim.stats.regression import Fit
from logisim.stats.weights import mean


class Measure(NamedTuple):
    name: str
    value: str
    meaning: str


def likelihood_measures(fit: Fit | None) -> list[Measure]:
    """With no fit given, the names and meanings alone."""
    test = fit.likelihood_ratio if fit else None
    return [
        Measure(
            "Log-likelihood",
            _shown(fit.loglik if fit else None),
            "The log of the chance that the fit gives to these very outcomes. Nearer 0 is better.",
        ),
        Measure(
            "Likelihood-ratio test",
            f"χ² = {number(test.statistic)}, {p_value(test.p_value)}" if test else NONE,
            "Of all the terms together. χ² is the drop from the null deviance; p is roughly how "
            "often luck alone would drop it that far.",
        ),
        Measure(
            "McFadden’s R²",
            share(fit.mcfadden if fit else None, 3),
            "The share of the individuals’ null deviance removed, not of variance. "
            "By rule of thumb, 0.2 to 0.4 is very good.",
        ),
        Measure(
            "Nagelkerke’s R²",
            share(fit.nagelkerke if fit else None, 3),
            "Another stand-in for R², stretched so that a perfect fit scores 1. "
            "Not a share of variance either.",
        ),
    ]


def prediction_measures(scored: Scored | None, threshold: float) -> list[Measure]:
    ranking = scored.ranking if scored else None
    calls = ranking.confusion(threshold) if ranking else None
    limits = ranking.auc_ci if ranking else None
    return [
        Measure(
            "AUC",
            share(ranking.auc if ranking else None, 3),
            "The chance that a random yes gets a higher p than a random no, ties counting half. "
            "Guessing scores 0.5.",
        ),
        Measure(
            "AUC, 95% DeLong",
            share_interval(*limits, 3) if limits else NONE,
            "The range of AUCs that this sample supports."
            if limits or not ranking
            else "Needs two of each outcome, whose chances overlap and are not all the same.",
        ),
        Measure(
            "Brier score",
            share(scored.brier if scored else None, 3),
            "The mean squared gap between p and the outcome. 0 is perfect; always saying 50% "
            "scores 0.25.",
        ),
        Measure(
            "Log loss",
            number(mean(scored.losses, scored.weights), 3) if scored else NONE,
            "−log-likelihood ÷ n, or cross-entropy. 0 is perfect; always saying 50% scores 0.693.",
        ),
        Measure(
            "Sensitivity (recall)",
            percent(calls.sensitivity if calls else None, 1),
            "Of the real yeses, the share predicted yes at a threshold of "
            f"{exact_percent(threshold)}.",
        ),
        Measure(
            "Specificity",
            percent(calls.specificity if calls else None, 1),
            "Of the real noes, the share predicted no.",
        ),
        Measure(
            "Precision",
            percent(calls.precision if calls else None, 1),
            "Of those predicted yes, the share that really are."
            + (" Here none is predicted yes." if calls and calls.precision is None else ""),
        ),
        Measure(
            "F1",
            share(calls.f1 if calls else None, 3),
            "The harmonic mean of precision and recall. It ignores the true negatives.",
        ),
    ]


def _shown(value: float | None) -> str:
    return NONE if value is None else fixed(value, 2)
