"""The bootstrap (Efron 1979): a sample stands in for the population that it came from."""

from dataclasses import dataclass

import numpy as np

from logisim.data.sample import Rows
from logisim.data.simulate import Stream, generator, uniforms


@dataclass(frozen=True, eq=False)
class Resampling:
    """Draws the sample's own individuals again, with replacement."""

    rows: Rows

    def repeats(self, first: int, count: int, n: int) -> Rows:
        rows, weights = self.rows, None
        if rows.weights is None:
            draws = uniforms(0, Stream.RESAMPLE, count * n, skip=first * n).reshape(count, n)
            picked = (draws * n).astype(np.intp)
        else:
            sources = (generator(Stream.RESAMPLE, first + k) for k in range(count))
            weights = np.array([rng.multinomial(n, rows.weights / n) for rng in sources], float)
            # A row that nobody was drawn from must not hide a separation, so it copies another.
            picked = np.where(weights > 0, np.arange(len(rows.y)), weights.argmax(axis=1)[:, None])
        others = None if rows.others is None else rows.others[picked]
        return Rows(rows.x[picked], rows.y[picked], others, weights=weights)
