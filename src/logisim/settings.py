"""What is on show. Each parameter's name is its key in a link."""

import param


class Display(param.Parameterized):
    view = param.Selector(objects=["curve", "roc"], label="View")
    sheet = param.Selector(objects=["none", "statistics", "formulas"], label="Sheet")


class Layers(param.Parameterized):
    """The Curve view's layers, in the order that a lecture might add them."""

    show_truth = param.Boolean(default=True, label="True curve")
    show_fit = param.Boolean(default=True, label="Fitted curve")
    show_band = param.Boolean(default=True, label="95% band")
    show_threshold = param.Boolean(default=True, label="Threshold")
    show_wrong = param.Boolean(default=True, label="Wrong calls")
    show_groups = param.Boolean(default=False, label="Group shares")
    show_line = param.Boolean(default=False, label="Straight-line fit")
