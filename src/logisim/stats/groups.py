"""The share of yes in groups of rows: the plainest estimate of a chance."""

from typing import NamedTuple

import numpy as np

from logisim.stats.inference import Z_95
from logisim.stats.logistic import Bools, Floats

MAX_GROUPS = 10


class Groups(NamedTuple):
    means: Floats  # of what the rows were grouped by
    shares: Floats
    sizes: Floats

    @property
    def limits(self) -> tuple[Floats, Floats]:
        """Wilson's 95 % interval for each share. Unlike Wald's, it has width at 0 and 100 %."""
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


def equal_groups(values: Floats, y: Bools, rows: int | None = None) -> Groups:
    """Up to ten groups of about equal size, from low `values` to high. Ties stay together.

    `rows` is how many distinct rows there are, if each is given several times.
    """
    n, ascending = len(y), np.sort(values)
    count = min(max((rows or n) // 10, 2), MAX_GROUPS)
    tops = np.unique(ascending[np.arange(1, count + 1) * n // count - 1])
    ends = ascending.searchsorted(tops, side="right")
    starts = np.append(0, ends[:-1])
    yes_so_far = np.sort(values[y]).searchsorted(tops, side="right")
    sizes = (ends - starts).astype(np.float64)
    yeses = yes_so_far - np.append(0, yes_so_far[:-1])
    return Groups(
        np.add.reduceat(ascending, starts) / sizes, yeses / sizes, sizes * (rows or n) / n
    )
