"""A `cached_property` that never waits for another object's."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")


class cached_property(Generic[T]):  # noqa: N801
    """As `functools` has it from Python 3.12.

    In 3.11, all instances share one lock. A large fit in the pool would then stop the event loop
    as soon as any other visitor needed a fit.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return cast(T, self)
        value = instance.__dict__[self._compute.__name__] = self._compute(instance)
        return value
