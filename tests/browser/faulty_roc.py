"""The `logisim` command, with a ROC view that always fails."""

from logisim.cli import main
from logisim.ui.views.roc.view import RocView


def fail(view, frame):
    raise ZeroDivisionError(" ".join(["a", "visitor's", "value"]))


RocView.paint = fail
main()
