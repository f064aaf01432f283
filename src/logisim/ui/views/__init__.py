"""One folder a view. A view answers one question, and exists only while its tab is open."""

from pkgutil import resolve_name

from logisim.ui.views.view import View

# In the order of their tabs. The folder `roc` holds `view.RocView`.
FOLDERS = [
    "curve",
    "odds",
    "roc",
    "fitting",
    "sampling",
    "calibration",
    "boundary",
]
VIEWS: dict[str, type[View]] = {
    key: resolve_name(f"{__name__}.{key}.view:{key.capitalize()}View") for key in FOLDERS
}
