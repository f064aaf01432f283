"""Time 1,000 refits at n = 200, with standard errors, against a statsmodels loop.

Run with `uv run python benchmarks/refit_speed.py`. The aim is at least 20 times as fast.
"""

from time import perf_counter

import numpy as np
import statsmodels.api as sm
from threadpoolctl import threadpool_limits

from logisim.model import Simulation
from logisim.results.repeated_samples import CELLS_A_CHUNK, RepeatedSamples
from logisim.stats.refits import refit

SAMPLES, N, ROUNDS = 1000, 200, 5


def in_chunks(x, y, start):
    """As the Sampling view does it, starting from the true coefficients."""
    size = CELLS_A_CHUNK // N
    parts = [refit(x[k : k + size, None], y[k : k + size], start) for k in range(0, len(x), size)]
    return np.vstack([part.coef for part in parts]), np.vstack([part.se for part in parts])


def in_a_loop(columns, y, start):
    fits = [sm.Logit(*rows).fit(start, disp=0) for rows in zip(y, columns, strict=True)]
    return np.array([fit.params for fit in fits]), np.array([fit.bse for fit in fits])


def main():
    analysis = Simulation(n=N).analysis
    x, y, *_ = analysis.sample.population.repeats(0, SAMPLES, N)
    start = RepeatedSamples(analysis).target.coef
    columns, outcomes = np.stack([np.ones_like(x), x], axis=-1), y.astype(float)
    times = []
    # Taking turns, and the best of each, keeps other work on the machine out of the ratio.
    for _ in range(ROUNDS):
        began = perf_counter()
        ours = in_chunks(x, y, start)
        between = perf_counter()
        theirs = in_a_loop(columns, outcomes, start)
        times.append((between - began, perf_counter() - between))
        np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-9)
    fast, slow = np.min(times, axis=0)
    print(f"{SAMPLES:,} refits at n = {N}, best of {ROUNDS}")
    print(f"logisim      {1000 * fast:7.1f} ms")
    print(f"statsmodels  {1000 * slow:7.1f} ms")
    print(f"ratio        {slow / fast:7.1f}×")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
