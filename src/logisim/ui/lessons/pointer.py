"""Marks on the plot the individual whom a step talks about."""

from logisim.state.state import State
from logisim.ui import web
from logisim.ui.frame import Frame
from logisim.ui.views.odds.view import PROBE


def paint_pointer(frame: Frame, state: State, name: str) -> None:
    """At the probe. The Odds view has a dot there already."""
    if (chart := frame.charts.get("sigmoid")) is None:
        return
    (left, right), (bottom, top) = chart.x, chart.y
    across = (state[PROBE] - left) / (right - left)
    if 0 <= across <= 1:
        up = (0.25 - bottom) / (top - bottom)
        frame.html["sigmoid_guides"] += web.render("teaching", "pointer", name, across, up)
