"""Frequency weights: how many individuals each row stands for. None means one each."""

import numpy as np

from logisim.stats.logistic import Bools, Floats


def count(rows: Bools, weights: Floats | None) -> int:
    """The individuals in the rows marked True."""
    return int(np.count_nonzero(rows) if weights is None else weights @ rows)


def individuals(y: Bools, weights: Floats | None) -> int:
    return len(y) if weights is None else int(weights.sum())


def total(values: Floats, weights: Floats | None) -> float:
    return float(values.sum() if weights is None else weights @ values)


def mean(values: Floats | Bools, weights: Floats | None) -> float:
    return float(values.mean() if weights is None else weights @ values / weights.sum())


def median(values: Floats, weights: Floats | None) -> float:
    if weights is None:
        return float(np.median(values))
    order = np.argsort(values)
    so_far = np.cumsum(weights[order])
    middle = [so_far.searchsorted(so_far[-1] / 2, side) for side in ("left", "right")]
    return float(values[order[middle]].mean())
