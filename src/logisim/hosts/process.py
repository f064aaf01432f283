"""Settings for a process that serves many visitors from one event loop."""

import gc
import sys
import time
from functools import cache

from bokeh.settings import settings
from threadpoolctl import threadpool_limits
from tornado.ioloop import PeriodicCallback

TICK_MS = 500
QUIET_TICKS = 20
QUIET_CPU = 0.02  # seconds in a tick


@cache
def tune_for_serving() -> None:
    """Call it from the event loop. Only the first call in a process does anything."""
    threadpool_limits(1)  # the sums are small; more threads only spin, and starve other visitors
    settings.perform_document_validation.set_value(False)  # advice for authors, and slow
    sys.setswitchinterval(0.0005)  # how long a job in the pool can keep the event loop waiting
    PeriodicCallback(Collector().tick, TICK_MS).start()


class Collector:
    """Keeps garbage collection short.

    A full collection walks every object of every session, and stops everyone meanwhile; Panel
    asks for one after each visit. So whatever has survived half a second is frozen out of the
    collector's sight, and is looked at again only when nobody is waiting or memory has grown.
    """

    def __init__(self) -> None:
        self._cpu, self._quiet = time.process_time(), 0
        self._blocks = self._sweep()
        gc.disable()  # each tick collects instead

    def tick(self) -> None:
        busy = time.process_time() - self._cpu > QUIET_CPU
        self._quiet = 0 if busy else self._quiet + 1
        grown = sys.getallocatedblocks() / self._blocks
        if grown > 2 or self._quiet == QUIET_TICKS:
            self._blocks = self._sweep()
        else:
            gc.collect()
            gc.freeze()
        self._cpu = time.process_time()

    def _sweep(self) -> int:
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        return max(sys.getallocatedblocks(), 1)
