"""Time Firth's fit of a table with rare categories, in ordinary fits of the same size.

The time includes deciding that the table is separated. The goal is 40 ordinary fits.

uv run python benchmarks/firth_speed.py [--cpu]
"""

from functools import partial

import numpy as np
from fit_speed import race, timing_options
from threadpoolctl import threadpool_limits

from logisim import fit_logistic


def table(n: int, terms: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """One number and one column of categories, a third of which have two rows.

    The outcomes are by the status that they lead to.
    """
    rng = np.random.default_rng(0)
    levels, rare = terms - 1, terms // 3
    level = np.append(
        np.arange(2 * rare) // 2 + 1, rng.integers(rare + 1, levels + 1, n - 2 * rare)
    )
    x = np.column_stack([rng.normal(size=n), level[:, None] == np.arange(1, levels)])
    mixed = x[:, 0] + rng.logistic(size=n) > 0
    mixed[: 2 * rare] = np.arange(2 * rare) % 2
    quasi = np.append(level[: 2 * rare] % 2 == 0, mixed[2 * rare :])
    return x, {"ok": mixed, "quasi_separation": quasi, "complete_separation": x[:, 0] > 0}


def main() -> None:
    parser = timing_options(__doc__)
    parser.add_argument("--n", type=int, default=5_000)
    parser.add_argument("--terms", type=int, nargs="+", default=[79])
    args = parser.parse_args()

    print("| terms | status | ordinary fit (ms) | Firth (ms) | ordinary fits |")
    print("| ---: | --- | ---: | ---: | ---: |")
    with threadpool_limits(1):
        for terms in args.terms:
            x, outcomes = table(args.n, terms)
            ordinary_fit = partial(fit_logistic, x, outcomes.pop("ok"))
            assert ordinary_fit().status == "ok"
            for status, y in outcomes.items():
                firth_fit = partial(fit_logistic, x, y, "firth")
                assert firth_fit().status == status
                ordinary, firth = race([ordinary_fit, firth_fit], args.seconds, args.clock)
                cells = f"{1000 * ordinary:,.1f} | {1000 * firth:,.0f} | {firth / ordinary:.1f}"
                print(f"| {terms} | {status} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
