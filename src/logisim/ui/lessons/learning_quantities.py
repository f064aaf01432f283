"""The quantities that the machine-learning lessons use, as the fields of a `Quantity`."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from logisim.data.curve import Curve
from logisim.formatting.numbers import exact, number, share
from logisim.results.gradient_descent import Descent
from logisim.results.plane import Points
from logisim.results.precision_recall import f1
from logisim.results.unseen import Unseen, log_loss
from logisim.results.validation_curve import standardised_weights
from logisim.stats.logistic import sigmoid
from logisim.ui.lessons.facts import Facts, defined


class Fields(NamedTuple):
    meaning: str
    read: Callable[[Facts], float | None]
    show: Callable[[float], str] = partial(number, decimals=3)
    unit: str = ""
    is_share: bool = False


def _setting(key: str) -> Fields:
    return Fields("The setting with this key in a link", lambda f: f.settings[key], exact)


def _unseen(facts: Facts) -> Unseen:
    unseen = Unseen(facts.analysis)
    while not unseen.is_done:
        unseen.advance()
    return unseen


def _descent(facts: Facts) -> Descent:
    chosen = facts.settings
    start = Curve(chosen["guess0"], chosen["guess1"])
    descent = Descent(facts.analysis.variant(), start, chosen["rate"], chosen["standardise"])
    while not descent.is_done:
        descent.advance()
    return descent


def _descent_loss(facts: Facts) -> float:
    descent = _descent(facts)
    return descent.loss(descent.path[min(int(facts.settings["descent"]), len(descent.path) - 1)])


def _point_log_odds(facts: Facts) -> float:
    defined(facts.analysis.fitted)
    across, up = (np.array([facts.settings[key]]) for key in ("point_x", "point_y"))
    return float(Points.at(facts.sample, across, up).fitted_log_odds(facts.analysis)[0])


def _largest_weight(facts: Facts) -> float:
    defined(facts.analysis.fitted)
    return float(np.abs(standardised_weights(facts.analysis)).max())


_SETTINGS = ("degree", "ridge", "point_x", "point_y", "rate", "standardise", "descent")

QUANTITIES = {key: _setting(key) for key in _SETTINGS} | {
    "weights": Fields(
        "Coefficients besides the intercept", lambda f: len(f.analysis.model.names), exact
    ),
    "largest_weight": Fields(
        "The size of the largest standardised weight", _largest_weight, number
    ),
    "training_loss": Fields("Log loss on the sample", lambda f: log_loss(f.fitted.scored)),
    "unseen_loss": Fields("Log loss on fresh or held-out rows", lambda f: _unseen(f).loss),
    "true_loss": Fields(
        "The truth’s log loss on the fresh rows", lambda f: log_loss(defined(_unseen(f).truth))
    ),
    "f1": Fields("F1 on the sample", lambda f: f1(f.calls), share, is_share=True),
    "point_log_odds": Fields("Fitted log-odds at the plane’s probe", _point_log_odds, number),
    "point_p": Fields(
        "The fitted p there",
        lambda f: float(sigmoid(_point_log_odds(f))),
        partial(share, decimals=3),
        is_share=True,
    ),
    "descent_loss": Fields("Log loss after the steps of gradient descent taken", _descent_loss),
    "descent_steps": Fields(
        "Its steps to the top, or 500 if it stops short", lambda f: len(_descent(f).path) - 1, exact
    ),
    "descent_gap": Fields(
        "How far its last step’s log loss is above the lowest",
        lambda f: (d := _descent(f)).loss(d.path[-1]) - defined(d.lowest_loss),
    ),
}
