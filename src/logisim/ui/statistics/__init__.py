"""The All statistics dialog."""

from typing import Any

from logisim.state.setting import Setting
from logisim.state.settings import THRESHOLD
from logisim.state.state import State
from logisim.ui import web
from logisim.ui.frame import Frame
from logisim.ui.statistics.rows import all_statistics

SETTINGS: tuple[Setting[Any], ...] = ()


def paint(frame: Frame, state: State) -> None:
    numbers = all_statistics(state.analysis, state[THRESHOLD])
    frame.html["dialog_body"] = web.render("statistics/template", "statistics", **numbers)
