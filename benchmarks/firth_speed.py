"""Time Firth's fit of a table with rare categories, in ordinary fits of the same size.

uv run python benchmarks/firth_speed.py
"""

import argparse

import numpy as np
from fit_speed import race
from threadpoolctl import threadpool_limits

from logisim import fit_logistic


def measure(n: int, terms: int, seconds: float) -> list[float]:
    """One number and one column of categories, a third of which have two rows and one outcome."""
    rng = np.random.default_rng(0)
    levels, rare = terms - 1, terms // 3
    level = np.append(
        np.arange(2 * rare) // 2 + 1, rng.integers(rare + 1, levels + 1, n - 2 * rare)
    )
    x = np.column_stack([rng.normal(size=n), level[:, None] == np.arange(1, levels)])
    mixed = x[:, 0] + rng.logistic(size=n) > 0
    mixed[: 2 * rare] = np.arange(2 * rare) % 2
    separated = np.append(level[: 2 * rare] % 2 == 0, mixed[2 * rare :])
    assert fit_logistic(x, mixed).status == "ok"
    assert fit_logistic(x, separated, "firth").status == "quasi_separation"
    return race(
        [lambda: fit_logistic(x, mixed), lambda: fit_logistic(x, separated, "firth")], seconds
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Firth's fit, with its separation check.")
    parser.add_argument("--n", type=int, default=5_000)
    parser.add_argument("--terms", type=int, nargs="+", default=[79, 100, 149])
    parser.add_argument("--seconds", type=float, default=1, help="the least spent on each row")
    args = parser.parse_args()

    print("| terms | ordinary fit (ms) | Firth (ms) | ordinary fits |")
    print("| ---: | ---: | ---: | ---: |")
    with threadpool_limits(1):
        for terms in args.terms:
            ordinary, firth = measure(args.n, terms, args.seconds)
            cells = f"{1000 * ordinary:,.1f} | {1000 * firth:,.0f} | {firth / ordinary:.1f}"
            print(f"| {terms} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
