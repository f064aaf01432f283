"""Buttons that move a task's control in small steps, because a thumb cannot place a slider."""

import math
from typing import NamedTuple
from urllib.parse import parse_qsl

from logisim.formatting.rounding import round_step
from logisim.state.parsing import RefusedError
from logisim.state.state import State
from logisim.ui.lessons.lesson import Step
from logisim.ui.parts import is_offered


class Nudge(NamedTuple):
    key: str
    label: str
    lower: str  # the value that the button sets; empty at the end of the range
    higher: str


def nudges(step: Step, state: State) -> list[Nudge]:
    """The steps are counted from the solution, so that they cannot jump over it."""
    spans = {key: slider.high - slider.low for key, slider in state.scenario.sliders.items()}
    spans |= {"threshold": 1, "confounding": 1, "probe": state.x_range[1] - state.x_range[0]}
    found = []
    for key, text in parse_qsl(step.solution):
        if spans.get(key) and is_offered(key, text, step.parts):
            setting, size = state.settings[key], round_step(spans[key], 100)
            target = setting.parse(text, state)
            place = round((state.values()[key] - target) / size, 6)
            values = (target + size * k for k in (math.ceil(place) - 1, math.floor(place) + 1))
            lower, higher = (_if_allowed(key, f"{round(v, 9):z.15g}", state) for v in values)
            found.append(Nudge(key, setting.label, lower, higher))
    return found


def _if_allowed(key: str, text: str, state: State) -> str:
    try:
        state.settings[key].parse(text, state)
    except RefusedError:
        return ""
    return text
