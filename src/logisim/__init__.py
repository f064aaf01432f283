"""Learn logistic regression by dragging sliders."""

from typing import TYPE_CHECKING

from logisim.errors import DataError
from logisim.homework import student_seed
from logisim.model import Simulation
from logisim.regression import Fit, fit_logistic

if TYPE_CHECKING:
    from logisim.page import Page

__all__ = ["DataError", "Fit", "Simulation", "dashboard", "fit_logistic", "student_seed"]


def dashboard(sim: Simulation | None = None) -> Page:
    """The simulator as a Panel component. It follows `sim`, and `sim` follows its sliders."""
    # Panel takes a second to import, and a fit needs none of it.
    from logisim.notebook import load_scripts
    from logisim.page import embedded

    load_scripts()
    return embedded(sim or Simulation())
