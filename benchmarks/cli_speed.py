"""Time `logisim fit` against a pandas and statsmodels script, from start to printed summary.

Also `--json`, which adds profile limits and tests. Its goal is 3 times the summary's time.

uv run python benchmarks/cli_speed.py [--rows 1000000] [--repeats 3] [--cpu]
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

PREDICTORS = 10
RIVAL = """
import sys
import pandas as pd
import statsmodels.api as sm

data = pd.read_csv(sys.argv[1])
print(sm.Logit(data.pop("y"), sm.add_constant(data)).fit(disp=0).summary())
"""


def write_table(path: Path, rows: int, digits: int) -> None:
    rng = np.random.default_rng(1)
    x = rng.normal(size=(rows, PREDICTORS))
    y = rng.logistic(size=rows) < x @ np.linspace(-1, 1, PREDICTORS) - 0.5
    header = ",".join([*(f"x{column + 1}" for column in range(PREDICTORS)), "y"])
    np.savetxt(path, np.column_stack([x, y]), f"%.{digits}g", ",", header=header, comments="")


def children_cpu() -> float:
    used = os.times()
    return used.children_user + used.children_system


def seconds(command: list[str], clock: Callable[[], float]) -> float:
    start = clock()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return clock() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--digits", type=int, default=6, help="significant digits in the file")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    args = parser.parse_args()
    clock = children_cpu if args.cpu else time.perf_counter
    logisim = shutil.which("logisim", path=Path(sys.executable).parent) or "logisim"

    print(f"{'rows':>10} {'MB':>6} {'logisim':>9} {'script':>9} {'ratio':>6}", end="")
    print(f" {'--json':>9} {'summaries':>9}   (medians)")
    times = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows in (args.rows // 10, args.rows):
            write_table(path, rows, args.digits)
            commands = (
                [logisim, "fit", str(path), "--outcome", "y"],
                [sys.executable, "-c", RIVAL, str(path)],
                [logisim, "fit", str(path), "--outcome", "y", "--json"],
            )
            # Taken in turns, so that a busy spell slows both alike.
            runs = [[seconds(command, clock) for command in commands] for _ in range(args.repeats)]
            ours, theirs, as_json = map(statistics.median, zip(*runs, strict=True))
            size = path.stat().st_size / 2**20
            against = f"{ours:>8.2f}s {theirs:>8.2f}s {theirs / ours:>5.1f}×"
            print(f"{rows:>10,} {size:>6.0f} {against} {as_json:>8.2f}s {as_json / ours:>9.1f}")
            times.append(ours)
    print(f"Ten times the rows took {times[1] / times[0]:.1f} times as long.")


if __name__ == "__main__":
    main()
