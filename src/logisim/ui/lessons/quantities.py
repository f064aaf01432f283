"""The one table of names that a lesson may use, in placeholders and in conditions."""

import math
import re
from functools import partial
from html import escape

import numpy as np
from markupsafe import Markup

from logisim.data.curve import Curve
from logisim.formatting import numbers
from logisim.stats.refits import RefitStatus
from logisim.ui.lessons import learning_quantities
from logisim.ui.lessons.facts import Facts, defined
from logisim.ui.lessons.quantity import Quantity, Read, Show, count, score, setting
from logisim.ui.wording.glossary import with_terms

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
LARGEST_POWER = 700  # e to more than this is too large for floating point


def filled(html: str, facts: Facts, terms: bool = False, now: Facts | None = None) -> Markup:
    """With each {placeholder} replaced, and optionally with the glossary's terms marked."""

    def text(found: re.Match[str]) -> str:
        return escape(NAMES[found[1]].text(now if now and found[1].startswith("now_") else facts))

    html = PLACEHOLDER.sub(text, html)
    return Markup(with_terms(html) if terms else html)


def _exp(power: float) -> float:
    return math.exp(defined(power if power < LARGEST_POWER else None))


def _crossing(curve: Curve, chance: float) -> float | None:
    return next(iter(curve.crossings(chance)), None)


def _percent(meaning: str, read: Read, show: Show = numbers.percent) -> Quantity:
    return Quantity(
        f"{meaning}, in %", lambda f: 100 * defined(read(f)), lambda value: show(value / 100), "%"
    )


def _ratio(meaning: str, log: Read) -> Quantity:
    def show(value: float) -> str:
        if value >= 1 and abs(value - round(value)) < 1e-6:
            return numbers.fixed(value, 0)
        return numbers.exponential(math.log(value)) if value else "almost 0"

    return Quantity(meaning, lambda f: _exp(defined(log(f))), show)


def _trim(value: float) -> str:
    """4, not 4.00, where that is exact."""
    whole = abs(value - round(value)) < 1e-9
    return numbers.fixed(value, 0) if whole else numbers.number(value)


_SETTINGS = (
    "beta0 beta1 beta2 beta3 n seed threshold confounding squared adjusted interaction "
    "case_control probe step cost_fp cost_fn "
    "newton draws show_truth show_fit show_band show_line show_groups"
)
_chance = partial(_percent, show=numbers.chance_percent)
_fine = partial(numbers.number, decimals=3)
_tenths = partial(numbers.percent, decimals=1)

QUANTITIES = {key: setting(key) for key in _SETTINGS.split()} | {
    "threshold_percent": _percent("The threshold", lambda f: f.settings["threshold"]),
    "rows": count("Rows in the sample", lambda f: f.sample.n),
    "yeses": count("Yeses in the sample", lambda f: f.sample.events),
    "noes": count("Noes in the sample", lambda f: f.sample.n - f.sample.events),
    "yes_share": _percent(
        "The share of yeses in the sample", lambda f: f.sample.events / f.sample.n
    ),
    "lowest_x": Quantity("The lowest x in the sample", lambda f: f.sample.data_range[0], _trim),
    "true_odds_ratio": _ratio("e to the true β₁", lambda f: f.truth.beta1),
    "true_half": Quantity("The true 50% point", lambda f: _crossing(f.truth, 0.5), _trim),
    "true_steepest": Quantity("A quarter of the true β₁’s size", lambda f: abs(f.truth.beta1) / 4),
    "separated": count("1 if the groups are separated, else 0", lambda f: f.fitted.is_firth),
    "fitted_beta0": Quantity("The fitted β₀, or Firth’s", lambda f: f.fitted.intercept),
    "fitted_beta1": Quantity("The fitted β₁, or Firth’s", lambda f: f.fitted.curve.beta1),
    "odds_ratio": _ratio("The fitted odds ratio", lambda f: f.fitted.curve.beta1),
    "odds_ratio_low": _ratio("Its lower 95% Wald limit", lambda f: defined(f.ml.wald_ci)[1, 0]),
    "odds_ratio_high": _ratio("Its upper 95% Wald limit", lambda f: defined(f.ml.wald_ci)[1, 1]),
    "crude_odds_ratio": _ratio("The odds ratio without adjustment", lambda f: f.crude.curve.beta1),
    "beta1_error": Quantity("The standard error of β₁", lambda f: defined(f.ml.se)[1], _fine),
    "beta1_z": Quantity("β₁ divided by its standard error", lambda f: defined(f.ml.z)[1]),
    "fitted_beta2": Quantity("The second predictor’s coefficient", lambda f: f.coefficient(1)),
    "fitted_beta3": Quantity("That of x times it", lambda f: f.coefficient(0, 1)),
    "group_odds_ratio": _ratio("e to the fitted β₂", lambda f: f.coefficient(1)),
    "second_odds_ratio": _ratio(
        "e to the fitted β₁ + β₃: the second group’s odds ratio for x",
        lambda f: f.coefficient(0) + f.coefficient(0, 1),
    ),
    "interaction_drop": Quantity(
        "How far the interaction lowers the deviance",
        lambda f: f.interaction_test.statistic,
        numbers.fixed,
    ),
    "interaction_p": Quantity(
        "The p-value of that drop, written as “p = 0.012”",
        lambda f: f.interaction_test.p_value,
        numbers.p_value,
    ),
    "deviance_without_interaction": Quantity(
        "The deviance with one slope for all",
        lambda f: defined(f.ml.deviance) + f.interaction_test.statistic,
        numbers.fixed,
    ),
    "half": Quantity("The fitted 50% point", lambda f: _crossing(f.fitted.curve, 0.5)),
    "boundary": Quantity(
        "The (first) decision boundary",
        lambda f: _crossing(f.fitted.curve, f.settings["threshold"]),
    ),
    "line_lowest": _percent("The straight line’s low end", lambda f: f.line_ends[0]),
    "line_highest": _percent("The straight line’s high end", lambda f: f.line_ends[1]),
    "loglik": Quantity("The best log-likelihood", lambda f: f.ml.loglik, numbers.fixed),
    "deviance": Quantity("The lowest deviance", lambda f: f.ml.deviance, numbers.fixed),
    "null_deviance": Quantity(
        "That with no predictor", lambda f: f.ml.null_deviance, numbers.fixed
    ),
    "aic": Quantity("AIC", lambda f: f.ml.aic, numbers.fixed),
    "mcfadden": score("McFadden’s R²", lambda f: f.ml.mcfadden),
    "nagelkerke": score("Nagelkerke’s R²", lambda f: f.ml.nagelkerke),
    "auc": score("AUC on the sample", lambda f: f.fitted.scored.ranking.auc, 2),
    "brier": score("Brier score on the sample", lambda f: f.fitted.scored.brier),
    "caught": count("Yeses predicted yes", lambda f: f.calls.tp),
    "missed": count("Yeses predicted no", lambda f: f.calls.fn),
    "false_alarms": count("Noes predicted yes", lambda f: f.calls.fp),
    "sensitivity": _percent("Sensitivity", lambda f: f.calls.sensitivity),
    "specificity": _percent("Specificity", lambda f: f.calls.specificity),
    "precision": _percent("Precision", lambda f: f.calls.precision),
    "accuracy": _percent("Accuracy", lambda f: f.calls.accuracy),
    "always_no": _percent(
        "Accuracy of always saying no", lambda f: 1 - f.sample.events / f.sample.n
    ),
    "best_threshold": _percent(
        "The threshold that costs call for",
        lambda f: f.costs.best_threshold,
        numbers.exact_percent,
    ),
    "probe_p": Quantity(
        "p at the probe", lambda f: f.move.chances[0], numbers.chance, is_share=True
    ),
    "probe_chance": _chance("p at the probe", lambda f: f.move.chances[0]),
    "probe_odds": _ratio("Odds at the probe", lambda f: f.move.log_odds[0]),
    "probe_log_odds": Quantity("Log-odds at the probe", lambda f: f.move.log_odds[0], _trim),
    "probe_variance": Quantity(
        "p(1 − p) at the probe", lambda f: f.move.chances[0] * (1 - f.move.chances[0])
    ),
    "probe_slope": Quantity("dp/dx at the probe", lambda f: f.move.curve.slope(f.move.x), _fine),
    "next_p": Quantity("p one step on", lambda f: f.move.chances[1], numbers.chance, is_share=True),
    "next_chance": _chance("p one step on", lambda f: f.move.chances[1]),
    "next_odds": _ratio("Odds one step on", lambda f: f.move.log_odds[1]),
    "next_log_odds": Quantity("Log-odds one step on", lambda f: f.move.log_odds[1], _trim),
    "step_change": Quantity("What the step adds to p", lambda f: f.move.added_chance, _fine),
    "step_odds_ratio": _ratio("The step’s odds ratio", lambda f: f.move.added_log_odds),
    "step_odds_gain": _percent(
        "How far the step raises the odds", lambda f: _exp(f.move.added_log_odds) - 1, _tenths
    ),
    "step_risk_ratio": _ratio("The step’s risk ratio", lambda f: f.move.log_risk_ratio),
    "your_loglik": Quantity("Your curve’s log-likelihood", lambda f: f.yours.loglik, numbers.fixed),
    "your_deviance": Quantity("Its deviance", lambda f: -2 * f.yours.loglik, numbers.fixed),
    "your_beta1": Quantity("Its slope", lambda f: f.yours.curve.beta1),
    "your_gap": Quantity(
        "How far it scores below the best",
        lambda f: defined(f.crude.fit.loglik) - f.yours.loglik,
    ),
    "newton_steps": count("Newton steps from your start to the top", lambda f: len(f.path) - 1),
    "pile_median": Quantity(
        "The median estimate in the pile", lambda f: float(np.median(f.estimates))
    ),
    "pile_mean": Quantity("Their mean", lambda f: f.estimates.mean()),
    "pile_low": Quantity("Their 2.5% point", lambda f: float(np.quantile(f.estimates, 0.025))),
    "pile_high": Quantity("Their 97.5% point", lambda f: float(np.quantile(f.estimates, 0.975))),
    "pile_width": Quantity(
        "The distance between those two",
        lambda f: np.ptp(np.quantile(f.estimates, [0.025, 0.975])),
    ),
    "pile_separated": count(
        "Separated samples drawn", lambda f: f.repeated.count(RefitStatus.SEPARATED)
    ),
    "coverage": _percent(
        "Intervals that caught the truth",
        lambda f: f.repeated.caught.sum() / len(f.estimates),
        _tenths,
    ),
    "fresh_auc": score("The fit’s AUC on fresh data", lambda f: defined(f.fresh.fit).auc),
    "fresh_brier": score("Its Brier score there", lambda f: defined(f.fresh.fit).brier),
    "fresh_mcfadden": score("Its McFadden’s R² there", lambda f: defined(f.fresh.fit).mcfadden),
    "true_auc": score("The truth’s AUC on fresh data", lambda f: defined(f.fresh.truth).auc),
    "true_brier": score("Its Brier score there", lambda f: defined(f.fresh.truth).brier),
    "true_mcfadden": score("Its McFadden’s R² there", lambda f: defined(f.fresh.truth).mcfadden),
    "worst_said": _chance("What the fit says where it is furthest off", lambda f: f.worst_group[0]),
    "worst_seen": _percent("The share seen there", lambda f: f.worst_group[1]),
    "worst_gap": Quantity(
        "The gap between those two, in points",
        lambda f: 100 * abs(f.worst_group[0] - f.worst_group[1]),
        partial(numbers.number, decimals=0),
    ),
}
QUANTITIES |= learning_quantities.QUANTITIES


def _at_start(quantity: Quantity) -> Quantity:
    return quantity._replace(read=lambda f: quantity.read(f.start))


def _change_in(quantity: Quantity) -> Quantity:
    def change(facts: Facts) -> float:
        return defined(quantity.read(facts)) - defined(quantity.read(facts.start))

    return quantity._replace(read=change, show=_trim, unit="")


NAMES = (
    QUANTITIES
    | {f"now_{name}": quantity for name, quantity in QUANTITIES.items()}
    | {f"start_{name}": _at_start(quantity) for name, quantity in QUANTITIES.items()}
    | {f"change_in_{name}": _change_in(quantity) for name, quantity in QUANTITIES.items()}
)
