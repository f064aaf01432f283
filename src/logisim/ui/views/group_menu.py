"""The choice of the group in focus, which the Curve and Odds views share."""

from logisim.data.tables.limits import PAGE_LIMITS
from logisim.results.group_curves import grouping_of
from logisim.state.setting import QUESTION, count
from logisim.state.state import State
from logisim.ui import web
from logisim.ui.frame import Frame

GROUP = count("group", "Group", 0, (0, PAGE_LIMITS.levels), reset_by=[QUESTION])


def group_menu(frame: Frame, state: State) -> None:
    """Fills the slot "group_menu", which is empty where there are no groups."""
    frame.html["group_menu"] = ""
    if grouping := grouping_of(state.analysis, state[GROUP]):
        labels = [group.label for group in grouping.groups]
        frame.html["group_menu"] = web.render("controls", "group_menu", labels)
        frame.inputs["group"] = 1 + labels.index(grouping.focus.label), ""
