"""Learn logistic regression by dragging sliders."""

from typing import TYPE_CHECKING

from logisim.errors import DataError
from logisim.model import Simulation
from logisim.state.homework import student_seed
from logisim.stats.regression import Fit, fit_logistic

if TYPE_CHECKING:
    from logisim.hosts.panel.component import Page

__all__ = ["DataError", "Fit", "Simulation", "dashboard", "fit_logistic", "student_seed"]


def dashboard(sim: Simulation | None = None) -> Page:
    """The simulator as a Panel component. It follows `sim`, and `sim` follows its sliders."""
    # Panel takes a second to import, and a fit needs none of it.
    from logisim.hosts.panel.component import embedded
    from logisim.hosts.panel.notebook import load_scripts

    load_scripts()
    return embedded(sim or Simulation())
