"""One module a view. A view answers one question, and exists only while its tab is open."""

from collections.abc import Callable

from logisim.state import State
from logisim.views.curve import CurveView
from logisim.views.roc import RocView
from logisim.views.view import View

VIEWS: dict[str, Callable[[State], View]] = {"curve": CurveView, "roc": RocView}
TITLES = {"curve": "Curve", "roc": "ROC"}
