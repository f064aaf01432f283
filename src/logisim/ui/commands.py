"""Everything that a browser can ask for. `{"type": "open_link", "value": …}` is an `OpenLink`."""

import math
import re
from dataclasses import dataclass, fields
from typing import Any, Literal, get_args, get_origin


class CommandError(ValueError):
    """A request that no page of ours would send."""


@dataclass(frozen=True)
class Set:
    key: str
    value: str | float | bool


@dataclass(frozen=True)
class OpenLink:
    value: str


@dataclass(frozen=True)
class Press:
    """A button that acts on the whole page."""

    value: Literal["new_sample", "toggle_fit", "toggle_veil", "pin", "go_on"]


@dataclass(frozen=True)
class Act:
    """One of the view's own buttons."""

    value: str


@dataclass(frozen=True)
class Drag:
    """A handle is now at these shares of its plot, from the bottom left."""

    key: str
    across: float
    up: float


@dataclass(frozen=True)
class Resize:
    key: str
    width: float
    height: float
    scale: float = 1.0


@dataclass(frozen=True)
class Hover:
    """Whether a pointer or the keyboard is on a plot."""

    value: bool


@dataclass(frozen=True)
class Browser:
    dark: bool
    address: str  # of the page, without its query


@dataclass(frozen=True)
class Export:
    value: Literal["picture", "data", "fitted", "r", "python", "sklearn"]


@dataclass(frozen=True)
class Results:
    """Asks for the text that a student hands in. Only the browser keeps these two."""

    student: str
    answers: list[str]


@dataclass(frozen=True)
class NameStudent:
    value: str


@dataclass(frozen=True)
class Share:
    key: Literal["share_hide", "share_options"]
    value: str  # the ticked boxes, with commas


@dataclass(frozen=True)
class OpenLesson:
    value: str
    done: list[int] | None = None  # the steps that this browser has finished


@dataclass(frozen=True)
class Move:
    """`position` is where the button was pressed, so that a late second press does nothing."""

    value: Literal["next", "back", "reveal", "advance", "leave"]
    position: str = ""


@dataclass(frozen=True)
class Answer:
    value: str
    position: str = ""


@dataclass(frozen=True)
class ChooseData:
    """An entry of the Data menu."""

    value: str
    key: str = "data"


@dataclass(frozen=True)
class Pick:
    """A control of the chooser, or a column chosen in the sidebar."""

    key: str
    value: str


@dataclass(frozen=True)
class PressData:
    value: Literal[
        "edit", "settings", "use", "cancel", "forget", "too_large", "unreadable", "cut_off"
    ]


@dataclass(frozen=True)
class FilePart:
    """`again` marks the copy that a tab sends after a reload."""

    start: int
    total: int
    content: str
    again: bool


@dataclass(frozen=True)
class FileSent:
    id: str
    pasted: bool
    again: bool
    memo: str = ""  # with the copy: what the student had said of the file


LessonCommand = OpenLesson | Move | Answer
DataCommand = ChooseData | Pick | PressData | FilePart | FileSent
PageCommand = Set | OpenLink | Press | Act | Drag | Resize | Hover | Browser | Export
Command = PageCommand | Results | NameStudent | Share | LessonCommand | DataCommand

_BY_TYPE = {
    re.sub("(?<=.)([A-Z])", r"_\1", kind.__name__).lower(): kind for kind in get_args(Command)
}


def parse_command(message: Any) -> Command:
    """Messages come straight from a browser, and so are not to be trusted."""
    try:
        values = dict(message)
        parsed: Command = _BY_TYPE[values.pop("type")](**values)
    except KeyError, TypeError, ValueError:
        raise CommandError("unknown command, or wrong fields") from None
    for field in fields(parsed):
        if not _is_a(getattr(parsed, field.name), field.type):
            raise CommandError(f"bad {field.name} in {type(parsed).__name__}")
    return parsed


def _is_a(value: object, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return value in parts
    if origin is list:
        return isinstance(value, list) and all(_is_a(item, parts[0]) for item in value)
    if parts:
        return any(_is_a(value, part) for part in parts)
    if kind is float:
        return isinstance(value, int | float) and abs(value) < math.inf
    return isinstance(value, kind)
