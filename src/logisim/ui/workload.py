"""Foresee which requests will take long enough to keep other visitors waiting."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from logisim.errors import DataError
from logisim.state.links import read_link
from logisim.state.parsing import RefusedError, read_number
from logisim.state.settings import LESSON, N
from logisim.state.state import State
from logisim.ui import commands as c
from logisim.ui.lessons.player import Player

MANY_COMMANDS = 20  # more than a hand can give during one request
SLOW_CELLS = 10_000  # rows × predictors; from here on, some views take more than about 20 ms


def is_slow(state: State, player: Player, messages: Sequence[Any]) -> bool:
    cells = state.real.table.x.size if state.real else state[N]
    if cells >= SLOW_CELLS or len(messages) >= MANY_COMMANDS or player.needs_refits:
        return True
    with suppress(c.CommandError, DataError):  # refusing these is quick
        return any(_starts_slow_work(c.parse_command(each), state, player) for each in messages)
    return False


def _starts_slow_work(command: c.Command, state: State, player: Player) -> bool:
    match command:
        case c.FileSent():
            return True
        case c.Set(key, value):
            return _is_large({key: str(value)})
        case c.OpenLink(query):
            wanted = read_link(query)
            return _is_large(wanted) or _has_slow_step(player, wanted.get("lesson", ""))
        case c.OpenLesson(key):
            return _has_slow_step(player, key)
        case c.Move() | c.Answer() | c.NameStudent():
            return _has_slow_step(player, state[LESSON])
    return False


def _is_large(changes: Mapping[str, str]) -> bool:
    try:
        return read_number(changes.get("n", "0")) >= SLOW_CELLS
    except RefusedError:
        return False


def _has_slow_step(player: Player, key: str) -> bool:
    steps = player.library[key].steps if key in player.library else []
    scenes = (read_link(step.links[-1]) for step in steps)
    return any("draws" in scene or _is_large(scene) for scene in scenes)
