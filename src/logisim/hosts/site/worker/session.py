"""The worker's session, with what it needs from JavaScript: packs on demand, and a solver."""

import gc
import json
import sys
from collections.abc import Callable, Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

import numpy as np

from logisim.errors import DataError
from logisim.stats.linear_programme import SOLVER, TOLERANCE
from logisim.stats.logistic import Floats
from logisim.ui.course import read_course
from logisim.ui.session import Session

PACK_OF_MODULE = Path("/packs.json")
COURSE = Path("/course")


class Packs:
    """The last finder of modules: it fetches the pack that holds one. `host` is in python.js."""

    def __init__(self, host: Any) -> None:
        self._host = host
        self._pack_of_module: dict[str, str] = json.loads(PACK_OF_MODULE.read_bytes())

    def find_spec(
        self, module: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if module not in self._pack_of_module:
            return None
        self._host.loadPack(self._pack_of_module[module])
        invalidate_caches()
        return PathFinder.find_spec(module, path)


class Highs:
    """The solver that SciPy uses, from npm. Calling it is as `scipy_highs`."""

    def __init__(self, host: Any) -> None:
        self._host = host
        self._solve: Any = None

    async def load(self) -> None:
        self._solve = await self._host.startSolver()

    def __call__(self, gain: Floats, rows: Floats) -> Floats:
        if self._solve is None:
            from pyodide.ffi import run_sync  # type: ignore[import-not-found]

            run_sync(self.load())
        solution = self._solve(json.dumps([gain.tolist(), rows.tolist(), TOLERANCE]))
        if isinstance(solution, str):
            raise DataError(f"Could not decide whether the data are separated: {solution}")
        return np.array(solution.to_py(), dtype=float)


async def start(host: Any) -> Callable[[str], str]:
    """Gives the function that answers a request."""
    sys.meta_path.append(Packs(host))
    highs = Highs(host)
    if not host.canPause:  # then Python could not wait for it in the middle of a fit
        await highs.load()
    session = Session(course=read_course(COURSE if COURSE.exists() else None, public=True))
    gc.freeze()  # a collection in the middle of a drag should not walk the libraries
    gc.enable()  # python.js switched it off for the imports

    def answer(request: str) -> str:
        with SOLVER.set(highs):
            return session.handle_as_json(json.loads(request))

    return answer
