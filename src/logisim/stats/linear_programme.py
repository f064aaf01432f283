"""The one kind of linear programme that logisim solves, by HiGHS (Huangfu and Hall 2018)."""

from collections.abc import Callable
from contextvars import ContextVar

import numpy as np

from logisim.errors import DataError
from logisim.stats.logistic import Floats

TOLERANCE = 1e-10  # of primal and dual feasibility

# Given `gain` and `rows`: the b within [−1, 1] with the highest gain·b among those with rows·b ≥ 0.
type Solver = Callable[[Floats, Floats], Floats]


def scipy_highs(gain: Floats, rows: Floats) -> Floats:
    from scipy.optimize import linprog  # slow to import, and most fits never get here

    options = {"primal_feasibility_tolerance": TOLERANCE, "dual_feasibility_tolerance": TOLERANCE}
    solution = linprog(-gain, -rows, np.zeros(len(rows)), bounds=(-1, 1), options=options)
    if solution.x is None:
        raise DataError(f"Could not decide whether the data are separated: {solution.message}")
    return np.asarray(solution.x)


# A host without SciPy does its work inside `with SOLVER.set(its_own):`.
SOLVER: ContextVar[Solver] = ContextVar("solver", default=scipy_highs)
