"""Settings for a process that does nothing but serve the simulator."""

import gc
import sys
from functools import cache

from threadpoolctl import threadpool_limits

from logisim.ui.session import Session


@cache
def tune_for_serving() -> None:
    """Only the first call in a process does anything."""
    threadpool_limits(1)  # the sums are small; more threads only spin, and starve other visitors
    sys.setswitchinterval(0.0005)  # how long a job in the pool can keep the event loop waiting
    Session().handle({})  # no visitor waits for a template to compile
    gc.freeze()  # a full collection stops everyone, so it should not walk the libraries too
