"""One module a view. A view answers one question, and exists only while its tab is open."""

from logisim.views.calibration import CalibrationView
from logisim.views.curve import CurveView
from logisim.views.fitting import FittingView
from logisim.views.odds import OddsView
from logisim.views.roc import RocView
from logisim.views.sampling import SamplingView
from logisim.views.view import View

VIEWS: dict[str, type[View]] = {
    "curve": CurveView,
    "odds": OddsView,
    "roc": RocView,
    "fitting": FittingView,
    "sampling": SamplingView,
    "calibration": CalibrationView,
}
