"""One module a view. A view answers one question, and exists only while its tab is open."""

from logisim.ui.views.calibration.view import CalibrationView
from logisim.ui.views.curve.view import CurveView
from logisim.ui.views.fitting.view import FittingView
from logisim.ui.views.odds.view import OddsView
from logisim.ui.views.roc.view import RocView
from logisim.ui.views.sampling.view import SamplingView
from logisim.ui.views.view import View

VIEWS: dict[str, type[View]] = {
    "curve": CurveView,
    "odds": OddsView,
    "roc": RocView,
    "fitting": FittingView,
    "sampling": SamplingView,
    "calibration": CalibrationView,
}
