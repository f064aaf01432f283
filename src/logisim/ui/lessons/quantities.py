"""The one table of names that a lesson may use, in placeholders and in conditions."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from logisim.data.curve import Curve
from logisim.data.simulate import SimulatedPopulation
from logisim.formatting import numbers
from logisim.results import calibration
from logisim.results.analysis import Analysis
from logisim.results.costs import MistakeCosts
from logisim.results.newton_path import Step, newton_path
from logisim.results.probe import Move
from logisim.results.repeated_samples import RepeatedSamples
from logisim.state.state import State
from logisim.stats.refits import RefitStatus


class Facts:
    """What the quantities are read from. A part that does not exist in this state is None."""

    def __init__(self, state: State, start: Facts | None = None) -> None:
        self.start = start or self  # the step as it opened
        self._piles: Callable[..., RepeatedSamples] = (
            start._piles if start else lru_cache(2)(_full_pile)
        )
        self.analysis, self.settings = state.analysis, state.values()
        self.sample, self.fitted = self.analysis.sample, self.analysis.fitted
        self.truth = self.sample.truth
        self.prices = MistakeCosts(self.settings["cost_fp"], self.settings["cost_fn"])

    @cached_property
    def ml(self) -> Any:
        return self.fitted.fit if self.fitted and not self.fitted.is_firth else None

    @cached_property
    def calls(self) -> Any:
        return self.fitted and self.fitted.scored.ranking.confusion(self.settings["threshold"])

    @cached_property
    def move(self) -> Move | None:
        fitted = self.fitted.curve if self.fitted else None
        curve = self.truth if self.truth and self.settings["follow"] == "truth" else fitted
        return Move(curve, self.settings["probe"], self.settings["step"]) if curve else None

    @cached_property
    def path(self) -> list[Step]:
        return newton_path(self.sample, Curve(self.settings["guess0"], self.settings["guess1"]))

    @cached_property
    def yours(self) -> Step:
        return self.path[min(int(self.settings["newton"]), len(self.path) - 1)]

    @cached_property
    def pile(self) -> RepeatedSamples:
        return self._piles(self.analysis, self.settings["draws"])

    @cached_property
    def estimates(self) -> Any:
        return self.pile.estimates if len(self.pile.estimates) else None

    @cached_property
    def fresh(self) -> calibration.Check | None:
        if not isinstance(world := self.sample.population, SimulatedPopulation):
            return None
        return calibration.on_fresh_rows(self.analysis, world.fresh())

    @cached_property
    def line_ends(self) -> list[float]:
        intercept, slope = self.analysis.straight_line
        return sorted(intercept + slope * x for x in self.sample.x_range)


def _full_pile(analysis: Analysis, draws: int) -> RepeatedSamples:
    pile = RepeatedSamples(analysis)
    while len(pile) < draws:
        pile.move_towards(draws)
    return pile


class Quantity(NamedTuple):
    meaning: str
    read: Callable[[Any], Any]  # of Facts
    show: Callable[[float], str] = numbers.number
    unit: str = ""

    def value(self, facts: Facts) -> float | None:
        """None where it does not exist, such as the AUC of a sample with one outcome."""
        try:
            return float(self.read(facts))
        except AttributeError, IndexError, TypeError, OverflowError:
            return None

    def text(self, facts: Facts) -> str:
        return numbers.NONE if (value := self.value(facts)) is None else self.show(value)


def _count(meaning: str, read: Callable[[Any], Any]) -> Quantity:
    return Quantity(meaning, read, numbers.exact)


def _percent(meaning: str, read: Callable[[Any], Any], show: Any = numbers.percent) -> Quantity:
    return Quantity(
        f"{meaning}, in %", lambda f: 100 * read(f), lambda value: show(value / 100), "%"
    )


def _ratio(meaning: str, log: Callable[[Any], Any]) -> Quantity:
    def show(value: float) -> str:
        if value >= 1 and abs(value - round(value)) < 1e-6:
            return numbers.fixed(value, 0)
        return numbers.exponential(math.log(value)) if value else "almost 0"

    return Quantity(meaning, lambda f: math.exp(log(f)), show)


def _score(meaning: str, read: Callable[[Any], Any], decimals: int = 3) -> Quantity:
    return Quantity(meaning, read, partial(numbers.share, decimals=decimals))


def _setting(key: str) -> Quantity:
    return _count("The setting with this key in a link", lambda f: f.settings[key])


def _trim(value: float) -> str:
    """4, not 4.00, where that is exact."""
    whole = abs(value - round(value)) < 1e-9
    return numbers.fixed(value, 0) if whole else numbers.number(value)


def _worst(f: Any) -> int:
    return int(f.fresh.groups.furthest_off)


_SETTINGS = (
    "beta0 beta1 n seed threshold confounding squared adjusted probe step cost_fp cost_fn "
    "newton draws show_truth show_fit show_band show_line show_groups"
)
_chance = partial(_percent, show=numbers.chance_percent)
_fine = partial(numbers.number, decimals=3)
_tenths = partial(numbers.percent, decimals=1)

QUANTITIES = {key: _setting(key) for key in _SETTINGS.split()} | {
    "threshold_percent": _percent("The threshold", lambda f: f.settings["threshold"]),
    "rows": _count("Rows in the sample", lambda f: f.sample.n),
    "yeses": _count("Yeses in the sample", lambda f: f.sample.events),
    "noes": _count("Noes in the sample", lambda f: f.sample.n - f.sample.events),
    "yes_share": _percent("The share of yeses in the sample", lambda f: f.sample.y.mean()),
    "lowest_x": Quantity("The lowest x in the sample", lambda f: f.sample.data_range[0], _trim),
    "true_odds_ratio": _ratio("e to the true β₁", lambda f: f.truth.beta1),
    "true_half": Quantity("The true 50% point", lambda f: f.truth.crossings(0.5)[0], _trim),
    "true_steepest": Quantity("A quarter of the true β₁’s size", lambda f: abs(f.truth.beta1) / 4),
    "separated": _count("1 if the groups are separated, else 0", lambda f: f.fitted.is_firth),
    "fitted_beta0": Quantity("The fitted β₀, or Firth’s", lambda f: f.fitted.intercept),
    "fitted_beta1": Quantity("The fitted β₁, or Firth’s", lambda f: f.fitted.curve.beta1),
    "odds_ratio": _ratio("The fitted odds ratio", lambda f: f.fitted.curve.beta1),
    "odds_ratio_low": _ratio("Its lower 95% Wald limit", lambda f: f.ml.wald_ci[1, 0]),
    "odds_ratio_high": _ratio("Its upper 95% Wald limit", lambda f: f.ml.wald_ci[1, 1]),
    "crude_odds_ratio": _ratio(
        "The odds ratio without adjustment", lambda f: f.analysis.variant().fitted.curve.beta1
    ),
    "half": Quantity("The fitted 50% point", lambda f: f.fitted.curve.crossings(0.5)[0]),
    "boundary": Quantity(
        "The (first) decision boundary",
        lambda f: f.fitted.curve.crossings(f.settings["threshold"])[0],
    ),
    "line_lowest": _percent("The straight line’s low end", lambda f: f.line_ends[0]),
    "line_highest": _percent("The straight line’s high end", lambda f: f.line_ends[1]),
    "loglik": Quantity("The best log-likelihood", lambda f: f.ml.loglik, numbers.fixed),
    "deviance": Quantity("The lowest deviance", lambda f: f.ml.deviance, numbers.fixed),
    "mcfadden": _score("McFadden’s R²", lambda f: f.ml.mcfadden),
    "nagelkerke": _score("Nagelkerke’s R²", lambda f: f.ml.nagelkerke),
    "auc": _score("AUC on the sample", lambda f: f.fitted.scored.ranking.auc, 2),
    "brier": _score("Brier score on the sample", lambda f: f.fitted.scored.brier),
    "caught": _count("Yeses predicted yes", lambda f: f.calls.tp),
    "missed": _count("Yeses predicted no", lambda f: f.calls.fn),
    "false_alarms": _count("Noes predicted yes", lambda f: f.calls.fp),
    "sensitivity": _percent("Sensitivity", lambda f: f.calls.sensitivity),
    "specificity": _percent("Specificity", lambda f: f.calls.specificity),
    "precision": _percent("Precision", lambda f: f.calls.precision),
    "accuracy": _percent("Accuracy", lambda f: f.calls.accuracy),
    "always_no": _percent("Accuracy of always saying no", lambda f: 1 - f.sample.y.mean()),
    "best_threshold": _percent(
        "The threshold that costs call for",
        lambda f: f.prices.best_threshold,
        numbers.exact_percent,
    ),
    "probe_p": Quantity("p at the probe", lambda f: f.move.chances[0], numbers.chance),
    "probe_chance": _chance("p at the probe", lambda f: f.move.chances[0]),
    "probe_odds": _ratio("Odds at the probe", lambda f: f.move.log_odds[0]),
    "probe_log_odds": Quantity("Log-odds at the probe", lambda f: f.move.log_odds[0], _trim),
    "probe_variance": Quantity(
        "p(1 − p) at the probe", lambda f: f.move.chances[0] * (1 - f.move.chances[0])
    ),
    "probe_slope": Quantity("dp/dx at the probe", lambda f: f.move.curve.slope(f.move.x), _fine),
    "next_p": Quantity("p one step on", lambda f: f.move.chances[1], numbers.chance),
    "next_chance": _chance("p one step on", lambda f: f.move.chances[1]),
    "next_odds": _ratio("Odds one step on", lambda f: f.move.log_odds[1]),
    "next_log_odds": Quantity("Log-odds one step on", lambda f: f.move.log_odds[1], _trim),
    "step_change": Quantity("What the step adds to p", lambda f: f.move.added_chance, _fine),
    "step_odds_ratio": _ratio("The step’s odds ratio", lambda f: f.move.added_log_odds),
    "step_odds_gain": _percent(
        "How far the step raises the odds", lambda f: math.expm1(f.move.added_log_odds), _tenths
    ),
    "step_risk_ratio": _ratio("The step’s risk ratio", lambda f: f.move.log_risk_ratio),
    "your_loglik": Quantity("Your curve’s log-likelihood", lambda f: f.yours.loglik, numbers.fixed),
    "your_deviance": Quantity("Its deviance", lambda f: -2 * f.yours.loglik, numbers.fixed),
    "your_beta1": Quantity("Its slope", lambda f: f.yours.curve.beta1),
    "your_gap": Quantity(
        "How far it scores below the best",
        lambda f: f.analysis.variant().fitted.fit.loglik - f.yours.loglik,
    ),
    "newton_steps": _count("Newton steps from your start to the top", lambda f: len(f.path) - 1),
    "pile_median": Quantity("The median estimate in the pile", lambda f: np.median(f.estimates)),
    "pile_mean": Quantity("Their mean", lambda f: f.estimates.mean()),
    "pile_low": Quantity("Their 2.5% point", lambda f: np.quantile(f.estimates, 0.025)),
    "pile_high": Quantity("Their 97.5% point", lambda f: np.quantile(f.estimates, 0.975)),
    "pile_width": Quantity(
        "The distance between those two",
        lambda f: np.ptp(np.quantile(f.estimates, [0.025, 0.975])),
    ),
    "pile_separated": _count(
        "Separated samples drawn", lambda f: f.pile.count(RefitStatus.SEPARATED)
    ),
    "coverage": _percent(
        "Intervals that caught the truth",
        lambda f: f.pile.caught.sum() / len(f.estimates),
        _tenths,
    ),
    "fresh_auc": _score("The fit’s AUC on fresh data", lambda f: f.fresh.fit.auc),
    "fresh_brier": _score("Its Brier score there", lambda f: f.fresh.fit.brier),
    "fresh_mcfadden": _score("Its McFadden’s R² there", lambda f: f.fresh.fit.mcfadden),
    "true_auc": _score("The truth’s AUC on fresh data", lambda f: f.fresh.truth.auc),
    "true_brier": _score("Its Brier score there", lambda f: f.fresh.truth.brier),
    "true_mcfadden": _score("Its McFadden’s R² there", lambda f: f.fresh.truth.mcfadden),
    "worst_said": _chance(
        "What the fit says where it is furthest off", lambda f: f.fresh.groups.means[_worst(f)]
    ),
    "worst_seen": _percent("The share seen there", lambda f: f.fresh.groups.shares[_worst(f)]),
    "worst_gap": Quantity(
        "The gap between those two, in points",
        lambda f: 100 * abs(f.fresh.groups.means - f.fresh.groups.shares)[_worst(f)],
        partial(numbers.number, decimals=0),
    ),
}


def _at_start(quantity: Quantity) -> Quantity:
    return quantity._replace(read=lambda f: quantity.read(f.start))


def _change_in(quantity: Quantity) -> Quantity:
    return Quantity(quantity.meaning, lambda f: quantity.read(f) - quantity.read(f.start), _trim)


NAMES = (
    QUANTITIES
    | {f"start_{name}": _at_start(quantity) for name, quantity in QUANTITIES.items()}
    | {f"change_in_{name}": _change_in(quantity) for name, quantity in QUANTITIES.items()}
)
