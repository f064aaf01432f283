"""Lets a host pause or stop long work. That work calls `checkpoint` every few milliseconds."""

from collections.abc import Callable
from contextvars import ContextVar

ON_CHECKPOINT: ContextVar[Callable[[], None] | None] = ContextVar("on_checkpoint", default=None)


class Interrupted(BaseException):
    """The work is no longer wanted. Like `KeyboardInterrupt`, it passes `except Exception`."""


def checkpoint() -> None:
    if hook := ON_CHECKPOINT.get():
        hook()
