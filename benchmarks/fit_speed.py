"""Time a fit beside statsmodels' Logit and scikit-learn's lbfgs and newton-cholesky (tol 1e-8).

logisim and statsmodels also give standard errors; scikit-learn does not.

uv run python benchmarks/fit_speed.py [--cpu]
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
import statsmodels.api as sm
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from logisim import fit_logistic

SOLVERS = ("lbfgs", "newton-cholesky")
# Rows, predictors, and how many times as fast as the fastest rival a fit should be.
GOALS = [(n, p, 2.0) for p in (1, 3, 10) for n in (50, 200, 5_000, 100_000, 1_000_000)]
GOALS += [(20_000, 100, 1.5)]

type Clock = Callable[[], float]


def race(rivals: list[Callable[[], object]], seconds: float, clock: Clock) -> list[float]:
    """The median time of each. They take turns, so a busy spell slows them alike."""
    times: list[list[float]] = [[] for _ in rivals]
    deadline = clock() + seconds
    while len(times[0]) < 3 or clock() < deadline:
        for rival, taken in zip(rivals, times, strict=True):
            start = clock()
            rival()
            taken.append(clock() - start)
    return [median(taken) for taken in times]


def timing_options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seconds", type=float, default=1, help="the least spent on each row")
    parser.add_argument(
        "--cpu",
        dest="clock",
        action="store_const",
        const=time.process_time,
        default=time.perf_counter,
        help="CPU time, for a busy machine",
    )
    return parser


def measure(n: int, predictors: int, seconds: float, clock: Clock) -> list[float]:
    rng = np.random.default_rng(0)
    x = rng.normal(size=(n, predictors))
    y = (rng.random(n) < expit(0.3 + x.sum(axis=1) / np.sqrt(predictors))).astype(float)
    with_ones = sm.add_constant(x)  # outside the timing, in statsmodels' favour

    def ours() -> tuple:
        fit = fit_logistic(x, y)
        return fit.coef, fit.se

    def statsmodels() -> tuple:
        fit = sm.Logit(y, with_ones).fit(disp=False)
        return fit.params, fit.bse

    def scikit_learn(solver: str) -> np.ndarray:
        fit = LogisticRegression(alpha=0, solver=solver, tol=1e-8, max_iter=1000).fit(x, y)
        return np.append(fit.intercept_, fit.coef_)

    np.testing.assert_allclose(ours(), statsmodels(), rtol=1e-5, atol=1e-9)
    for solver in SOLVERS:
        np.testing.assert_allclose(ours()[0], scikit_learn(solver), atol=1e-4)
    return race([ours, statsmodels, *(partial(scikit_learn, s) for s in SOLVERS)], seconds, clock)


def main() -> None:
    parser = timing_options(__doc__)
    parser.add_argument("--n", type=int, nargs="+", help="only these numbers of rows")
    parser.add_argument("--threads", type=int, default=1, help="for BLAS and OpenMP (default: 1)")
    args = parser.parse_args()

    heads = ["n", "predictors", "logisim (ms)", "statsmodels", *SOLVERS, "times as fast", "goal"]
    print(f"| {' | '.join(heads)} |\n|{' ---: |' * len(heads)}")
    with threadpool_limits(args.threads):
        for n, predictors, goal in GOALS:
            if args.n is None or n in args.n:
                ours, *theirs = measure(n, predictors, args.seconds, args.clock)
                times = " | ".join(f"{1000 * each:,.2f}" for each in (ours, *theirs))
                ratio = min(theirs) / ours
                print(f"| {n:,} | {predictors} | {times} | {ratio:.2f} | {goal} |", flush=True)


if __name__ == "__main__":
    main()
