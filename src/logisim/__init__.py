"""Learn logistic regression by dragging sliders."""

from logisim.errors import DataError
from logisim.regression import Fit, fit_logistic

__all__ = ["DataError", "Fit", "fit_logistic"]
