"""Decide from the data whether a maximum-likelihood estimate exists.

It does not when some line (or plane) has every yes on one side and every no on the other:
*complete* separation if no row lies on the line, *quasi* if some must. A steeper curve then
always fits better (Albert and Anderson 1984).
"""

from enum import StrEnum

import numpy as np

from logisim.fit import Iterate, Likelihood
from logisim.stats.design import smallest_correlation_eigenvalue
from logisim.stats.linear_programme import SOLVER
from logisim.stats.logistic import Bools, Floats

ON_THE_PLANE = 1e-9  # rows have length 1, so this is an angle
ROWS_A_ROUND = 300


class Status(StrEnum):
    OK = "ok"
    COMPLETE = "complete_separation"
    QUASI = "quasi_separation"

    def __repr__(self) -> str:
        return repr(self.value)


def overlap(x: Floats, y: Bools) -> Floats:
    """How far the two outcomes' ranges of one predictor reach into each other, along the last axis.

    Negative if there is a gap between them, and zero if they just touch.
    """
    low, high = x.min(axis=-1, keepdims=True), x.max(axis=-1, keepdims=True)
    yes_above = np.where(y, low, x).max(axis=-1) - np.where(y, x, high).min(axis=-1)
    yes_below = np.where(y, x, low).max(axis=-1) - np.where(y, high, x).min(axis=-1)
    smaller: Floats = np.minimum(yes_above, yes_below)
    return smaller


def status_of_one_predictor(x: Floats, y: Bools) -> Status:
    # Rows that overlap still do among more rows, so a few usually settle it.
    if len(x) > 2000 and y[:1000].any() and not y[:1000].all() and overlap(x[:1000], y[:1000]) > 0:
        return Status.OK
    reach = overlap(x, y)
    return Status.OK if reach > 0 else Status.QUASI if reach == 0 else Status.COMPLETE


def status_of_several_predictors(likelihood: Likelihood, climb: Iterate) -> Status:
    """`climb` is any iterate of the fit; a late one usually spares the linear programmes."""
    # Newton's step yields a multiplier for each row, with which the yes rows and the no rows add
    # up to the same vector. If the step moves no row's log-odds by as much as 1, every multiplier
    # is positive, and that is impossible when a plane separates the outcomes.
    trusted = smallest_correlation_eigenvalue(climb.point.information) > 1e-10
    if trusted and np.abs(climb.step @ likelihood.x).max() < 0.5:
        return Status.OK

    margins = likelihood.sign * likelihood.log_odds(climb.point.coef)
    if margins.min() > ON_THE_PLANE * (1 + np.abs(climb.point.coef).sum()):
        return Status.COMPLETE

    rows = _unit_rows(likelihood)
    closest = np.argsort(margins)[:ROWS_A_ROUND]
    # Among planes with no row on the wrong side, is there one with some row off it?
    plane = _maximise(rows.mean(axis=0), rows, closest)
    if (rows @ plane).max() < 1e3 * ON_THE_PLANE:
        return Status.OK
    # One more unknown, the margin that every row must clear.
    rows = np.column_stack([rows, -np.ones(len(rows))])
    margin = _maximise(np.eye(rows.shape[1])[-1], rows, closest)[-1]
    return Status.COMPLETE if margin > 10 * ON_THE_PLANE else Status.QUASI


def typical_sizes(columns: Floats) -> Floats:
    """A scale for each column that a far outlier does not set."""
    return np.array([np.median(np.abs(column[column != 0])) for column in columns])


def _unit_rows(likelihood: Likelihood) -> Floats:
    """Each row, turned round if it is a no. Rescaling rows or columns moves none across a plane."""
    rows = likelihood.x.T / typical_sizes(likelihood.x)
    turned: Floats = rows * (likelihood.sign / np.linalg.norm(rows, axis=1))[:, None]
    return turned


def _maximise(gain: Floats, rows: Floats, chosen: np.typing.NDArray[np.intp]) -> Floats:
    """The b within [−1, 1] with the highest gain·b among those with rows·b ≥ 0.

    Few rows matter, so the programme starts with the `chosen` ones and adds any that it violates.
    """
    while True:
        plane = SOLVER.get()(gain, rows[chosen])
        slack = rows @ plane
        slack[chosen] = 0
        violated = np.flatnonzero(slack < -ON_THE_PLANE)
        if not len(violated):
            return plane
        chosen = np.append(chosen, violated[np.argsort(slack[violated])[:ROWS_A_ROUND]])
