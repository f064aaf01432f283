"""Learn logistic regression by dragging sliders."""

from typing import TYPE_CHECKING

from logisim.errors import DataError
from logisim.model import Simulation
from logisim.state.homework import student_seed
from logisim.stats.regression import Fit, fit_logistic

if TYPE_CHECKING:
    from logisim.hosts.panel.component import Dashboard

__all__ = ["DataError", "Fit", "Simulation", "dashboard", "fit_logistic", "student_seed"]


def dashboard(sim: Simulation | None = None) -> Dashboard:
    """The simulator as a Panel component. It follows `sim`, and `sim` follows its sliders."""
    # Panel takes a second to import, and a fit needs none of it.
    from logisim.hosts.panel.component import Dashboard

    return Dashboard(sim or Simulation())
