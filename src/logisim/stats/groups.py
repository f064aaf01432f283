"""The share of yes in groups of rows: the plainest estimate of a chance."""

from typing import NamedTuple

import numpy as np

from logisim.stats.inference import Z_95
from logisim.stats.logistic import Bools, Floats
from logisim.stats.weights import individuals

MAX_GROUPS = 10


class Groups(NamedTuple):
    means: Floats  # of what the rows were grouped by
    shares: Floats
    sizes: Floats

    @property
    def limits(self) -> tuple[Floats, Floats]:
        """Wilson's (1927) 95 % interval for each share, which has width even at 0 and 100 %."""
        pull = Z_95**2 / self.sizes
        middle = (self.shares + pull / 2) / (1 + pull)
        reach = np.sqrt(pull * self.shares * (1 - self.shares) + pull**2 / 4) / (1 + pull)
        low = np.where(self.shares == 0, 0.0, middle - reach)
        return low, np.where(self.shares == 1, 1.0, middle + reach)

    @property
    def furthest_off(self) -> int:
        return int(np.argmax(np.abs(self.shares - self.means)))

    @property
    def means_outside_limits(self) -> Bools:
        low, high = self.limits
        outside: Bools = (self.means < low) | (self.means > high)
        return outside


def equal_groups(
    values: Floats, y: Bools, weights: Floats | None = None, distinct: int | None = None
) -> Groups:
    """Up to ten groups of about equal size, from low `values` to high. Ties stay together.

    `distinct` is how many individuals there are, if each is given several times.
    """
    n = individuals(y, weights)
    count = min(max((distinct or n) // 10, 2), MAX_GROUPS)
    last_of_each = np.arange(1, count + 1) * n // count - 1
    if weights is None:  # plain sorts are quicker than an argsort, and a drag waits for them
        ascending = np.sort(values)
        tops = np.unique(ascending[last_of_each])
        ends = np.append(0, ascending.searchsorted(tops, side="right"))
        sizes, sums = ends[1:] - ends[:-1], np.add.reduceat(ascending, ends[:-1])
        yeses = np.sort(values[y]).searchsorted(tops, side="right")
        yeses[1:] -= yeses[:-1].copy()
    else:
        values, y, weights = values[weights > 0], y[weights > 0], weights[weights > 0]
        order = np.argsort(values)
        tops = np.unique(values[order[weights[order].cumsum().searchsorted(last_of_each, "right")]])
        group = tops.searchsorted(values)
        sizes, yeses = (np.bincount(group, weights * each).astype(np.intp) for each in (1, y))
        sums = np.bincount(group, weights * values).astype(np.float64)
    return Groups(sums / sizes, yeses / sizes, sizes * float(distinct or n) / n)
