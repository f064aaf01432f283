"""Which parts of the page are on show, given the link and the lesson step.

An element names its part in `data-part`. One that names several stays while any of them does.
"""

from collections.abc import Collection
from typing import NamedTuple

from logisim.state import source
from logisim.state.links import TRUE_KEYS
from logisim.state.settings import HOMEWORK, MODEL, VEILED
from logisim.state.state import State
from logisim.ui.frame import Visibility
from logisim.ui.page_settings import HIDE, HIDEABLE, VIEW
from logisim.ui.views import VIEWS

CONTROLS = {part: keys for view in VIEWS.values() for part, keys in view.controls.items()}
READOUTS = ("note", "figures", *(part for v in VIEWS.values() for part in v.readouts), "numbers")
PARTS = tuple(dict.fromkeys([*HIDEABLE, *CONTROLS, *READOUTS, "export"]))
# The link keys that a part changes, where that is not just the key with its name.
_KEYS = CONTROLS | {
    "data": ("scenario", *source.KEYS),
    "new_sample": ("seed",),
    "terms": (
        *(setting.key for setting in MODEL if setting.key not in CONTROLS),
        "predictor",
        "adjust",
        "without",
    ),
    "options": tuple(setting.key for view in VIEWS.values() for setting in view.settings),
}


class Offer(NamedTuple):
    """The parts that a lesson step shows."""

    now: Collection[str]
    later: Collection[str]  # once the prediction is made
    needed: Collection[str]  # for its task, even where the link hides them


def visibility(state: State, offer: Offer | None) -> dict[str, Visibility]:
    """Also of "view_controls", the box round the view's controls, and "story", the data's blurb."""
    hidden = set(state[HIDE])
    if state[VEILED]:
        hidden |= {*TRUE_KEYS, "data"}
    if state[HOMEWORK] != "off":
        hidden |= {"new_sample", "data"}
    if "options" in hidden:
        hidden |= CONTROLS.keys()
    shown, waiting = set(PARTS) - hidden, set[str]()
    if offer:
        offered = with_options(offer.now)
        waiting = (set(offer.later) - offered) & set(READOUTS) & shown
        shown = offered & (shown | with_options(offer.needed))
    shown.add(state[VIEW])
    if shown & {"options", *VIEWS[state[VIEW]].controls}:
        shown.add("view_controls")
    shown -= VIEWS[state[VIEW]].idle_parts(state)
    if offer is None or "data" in shown:  # otherwise the step tells its own story
        shown.add("story")
    return {
        part: "shown" if part in shown else "waiting" if part in waiting else "gone"
        for part in (*PARTS, "view_controls", "story")
    }


def with_options(parts: Collection[str]) -> set[str]:
    """The part "options" stands for all of a view's controls."""
    return {*parts, *CONTROLS} if "options" in parts else set(parts)


def is_offered(key: str, value: object, parts: Collection[str]) -> bool:
    """Whether a student who has these parts on show can make this change."""
    if key == VIEW.key:
        return value in parts
    return any(key in _KEYS.get(part, (part,)) for part in parts)
