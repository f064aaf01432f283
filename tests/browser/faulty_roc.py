"""For `panel serve`: the page, with a ROC view that always fails."""

from logisim.document import whole_page
from logisim.ui.views.roc.view import RocView


def fail(view, frame):
    raise ZeroDivisionError(" ".join(["a", "visitor's", "value"]))


RocView.paint = fail
whole_page().servable()
