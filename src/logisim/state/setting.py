"""A setting is one key of a link: its default, what it accepts, and what resets it."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from logisim.state.parsing import RefusedError, read_number

if TYPE_CHECKING:
    from logisim.state.state import State

type PerState[T] = T | Callable[[State], T]  # fixed, or depending on the data
Limits = tuple[float, float]

# Besides other settings' keys, a setting can be reset when one of these changes.
QUESTION = "what is predicted from what"
FIT = "the rows or the model"

_SWITCH_VALUES = {"1": True, "true": True, "0": False, "false": False}


@dataclass(frozen=True, eq=False)
class Setting[T]:
    key: str
    label: str
    default: PerState[T]
    parse: Callable[[str, State], T]  # raises RefusedError
    reset_by: Collection[str] = ()


def resolved[T](value: PerState[T], state: State) -> T:
    return value(state) if callable(value) else value


def switch(
    key: str, label: str, default: bool = False, reset_by: Collection[str] = ()
) -> Setting[bool]:
    def parse(text: str, _: State) -> bool:
        if text.lower() not in _SWITCH_VALUES:
            raise RefusedError("must be 1 or 0")
        return _SWITCH_VALUES[text.lower()]

    return Setting(key, label, default, parse, reset_by)


def choice(key: str, label: str, options: PerState[Collection[str]]) -> Setting[str]:
    """The first option is the default."""

    def parse(text: str, state: State) -> str:
        if text.lower() not in (known := resolved(options, state)):
            raise RefusedError(f"must be one of {', '.join(known)}")
        return text.lower()

    return Setting(key, label, lambda state: next(iter(resolved(options, state))), parse)


def subset(key: str, label: str, options: PerState[Collection[str]]) -> Setting[tuple[str, ...]]:
    def parse(text: str, state: State) -> tuple[str, ...]:
        names, known = dict.fromkeys(filter(None, text.split(","))), resolved(options, state)
        if not all(name in known for name in names):
            raise RefusedError(f"must be some of {', '.join(known)}")
        return tuple(names)

    return Setting(key, label, (), parse)


def words(
    key: str, label: str, pattern: str = ".*", reset_by: Collection[str] = ()
) -> Setting[str]:
    def parse(text: str, _: State) -> str:
        if len(text) > 200 or not text.isprintable() or not re.fullmatch(pattern, text):
            raise RefusedError("is not in the form that this page writes")
        return text

    return Setting(key, label, "", parse, reset_by)


def number(
    key: str,
    label: str,
    default: PerState[float],
    limits: PerState[Limits],
    reset_by: Collection[str] = (),
    *,
    share: bool = False,
    unit: PerState[str] = "",
) -> Setting[float]:
    """A `share` may be typed as a percentage, and any number with its `unit`."""

    def parse(text: str, state: State) -> float:
        bare = text.removesuffix(resolved(unit, state).strip())
        return read_number(bare, resolved(limits, state), share=share)

    return Setting(key, label, default, parse, reset_by)


def count(
    key: str, label: str, default: int, limits: PerState[Limits], reset_by: Collection[str] = ()
) -> Setting[int]:
    def parse(text: str, state: State) -> int:
        return int(read_number(text, resolved(limits, state), whole=True))

    return Setting(key, label, default, parse, reset_by)


def as_text(value: Any) -> str:
    """As a link holds it."""
    if isinstance(value, tuple):
        return ",".join(value)
    return f"{value:.15g}" if isinstance(value, int | float) else str(value)
