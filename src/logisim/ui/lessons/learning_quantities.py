"""The quantities that the machine-learning lessons use."""

from functools import partial

import numpy as np

from logisim.data.curve import Curve
from logisim.formatting.numbers import number, share
from logisim.results.gradient_descent import Descent
from logisim.results.plane import Points
from logisim.results.precision_recall import f1
from logisim.results.unseen import Unseen, log_loss
from logisim.results.validation_curve import standardised_weights
from logisim.stats.logistic import sigmoid
from logisim.ui.lessons.facts import Facts, defined
from logisim.ui.lessons.quantity import Quantity, Read, count, score, setting


def _loss(meaning: str, read: Read) -> Quantity:
    return Quantity(meaning, read, partial(number, decimals=3))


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

QUANTITIES = {key: setting(key) for key in _SETTINGS} | {
    "weights": count("Coefficients besides the intercept", lambda f: len(f.analysis.model.names)),
    "largest_weight": Quantity("The size of the largest standardised weight", _largest_weight),
    "training_loss": _loss("Log loss on the sample", lambda f: log_loss(f.fitted.scored)),
    "unseen_loss": _loss("Log loss on fresh or held-out rows", lambda f: _unseen(f).loss),
    "true_loss": _loss(
        "The truth’s log loss on the fresh rows", lambda f: log_loss(defined(_unseen(f).truth))
    ),
    "f1": Quantity("F1 on the sample", lambda f: f1(f.calls), share, is_share=True),
    "point_log_odds": Quantity("Fitted log-odds at the plane’s probe", _point_log_odds),
    "point_p": score("The fitted p there", lambda f: float(sigmoid(_point_log_odds(f)))),
    "descent_loss": _loss("Log loss after the steps of gradient descent taken", _descent_loss),
    "descent_steps": count(
        "Its steps to the top, or 500 if it stops short", lambda f: len(_descent(f).path) - 1
    ),
    "descent_gap": _loss(
        "How far its last step’s log loss is above the lowest",
        lambda f: (d := _descent(f)).loss(d.path[-1]) - defined(d.lowest_loss),
    ),
}
