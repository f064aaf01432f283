"""Time a fit with standard errors, beside statsmodels' Logit on the same data.

uv run python benchmarks/fit_speed.py
"""

import argparse
import time
from collections.abc import Callable
from statistics import median

import numpy as np
import statsmodels.api as sm
from scipy.special import expit
from threadpoolctl import threadpool_limits

from logisim import fit_logistic


def race(rivals: list[Callable[[], object]], seconds: float) -> list[float]:
    """The median time of each. They take turns, so a busy spell slows them alike."""
    times: list[list[float]] = [[] for _ in rivals]
    deadline = time.perf_counter() + seconds
    while len(times[0]) < 3 or time.perf_counter() < deadline:
        for rival, taken in zip(rivals, times, strict=True):
            start = time.perf_counter()
            rival()
            taken.append(time.perf_counter() - start)
    return [median(taken) for taken in times]


def measure(n: int, predictors: int, seconds: float) -> list[float]:
    rng = np.random.default_rng(0)
    x = rng.normal(size=(n, predictors))
    y = (rng.random(n) < expit(0.3 + x.sum(axis=1) / np.sqrt(predictors))).astype(float)
    with_ones = sm.add_constant(x)  # outside the timing, in statsmodels' favour

    def ours() -> tuple:
        fit = fit_logistic(x, y)
        return fit.coef, fit.se

    def theirs() -> tuple:
        fit = sm.Logit(y, with_ones).fit(disp=False)
        return fit.params, fit.bse

    np.testing.assert_allclose(ours(), theirs(), rtol=1e-5, atol=1e-9)
    return race([ours, theirs], seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a fit beside statsmodels' Logit.")
    sizes = [50, 200, 5_000, 100_000, 1_000_000]
    parser.add_argument("--n", type=int, nargs="+", default=sizes)
    parser.add_argument("--predictors", type=int, nargs="+", default=[1, 3, 10])
    parser.add_argument("--seconds", type=float, default=1, help="the least spent on each row")
    parser.add_argument("--threads", type=int, help="for BLAS (default: its own choice)")
    args = parser.parse_args()

    print("| n | predictors | logisim (ms) | statsmodels (ms) | times as fast |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    with threadpool_limits(args.threads):
        for predictors in args.predictors:
            for n in args.n:
                ours, theirs = measure(n, predictors, args.seconds)
                cells = f"{1000 * ours:,.2f} | {1000 * theirs:,.2f} | {theirs / ours:.1f}"
                print(f"| {n:,} | {predictors} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
