"""The settings that depend on which views there are, and a state that holds every setting."""

from collections.abc import Mapping

from logisim.data.datasets import DATASETS, Dataset
from logisim.model import Simulation
from logisim.state.setting import choice, subset
from logisim.state.settings import DIALOG, LESSON_POSITION, MODEL, SIMULATION, TEACHING
from logisim.state.state import State
from logisim.ui import statistics
from logisim.ui.views import VIEWS

# What a link or a lesson can take off the page. The view on show always stays.
HIDEABLE = {
    "data": "Data menu",
    "beta0": "True β₀",
    "beta1": "True β₁",
    "beta2": "True β₂",
    "beta3": "True β₃",
    "n": "n",
    "confounding": "Confounding",
    "new_sample": "New sample",
    "terms": "Terms of the fit",
    "threshold": "Threshold",
    "options": "The view’s controls",
    "numbers": "Equation, numbers",
    "sheets": "Formulas, statistics",
    **{key: f"{view.title} view" for key, view in VIEWS.items()},
}

VIEW = choice("view", "View", VIEWS)
HIDE = subset("hide", "Hide", HIDEABLE)


def new_state(sim: Simulation | None = None, datasets: Mapping[str, Dataset] = DATASETS) -> State:
    of_views = [setting for view in VIEWS.values() for setting in view.settings]
    return State(
        sim or Simulation(),
        [
            *SIMULATION,
            VIEW,
            DIALOG,
            *MODEL,
            *of_views,
            HIDE,
            *TEACHING,
            *LESSON_POSITION,
            *statistics.SETTINGS,
        ],
        datasets,
    )
