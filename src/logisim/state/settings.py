"""What is on show. Each parameter's name is its key in a link."""

from typing import Any

import param

from logisim.data.curve import Curve
from logisim.results.newton_path import MAX_STEPS

VIEWS = {
    "curve": "Curve",
    "odds": "Odds",
    "roc": "ROC",
    "fitting": "Fitting",
    "sampling": "Sampling",
    "calibration": "Calibration",
}

# What a link or a lesson can take off the page. The view on show always stays.
HIDEABLE = {
    "data": "Data menu",
    "beta0": "True β₀",
    "beta1": "True β₁",
    "n": "n",
    "confounding": "Confounding",
    "new_sample": "New sample",
    "terms": "Terms of the fit",
    "threshold": "Threshold",
    "options": "The view’s controls",
    "numbers": "Equation, numbers",
    "sheets": "Formulas, statistics",
    **{key: f"{title} view" for key, title in VIEWS.items()},
}


class Display(param.Parameterized):
    view: Any = param.Selector(objects=list(VIEWS), label="View")
    sheet: Any = param.Selector(
        objects=["none", "statistics", "formulas", "data", "lessons", "share", "keys"],
        label="Sheet",
    )


class Layers(param.Parameterized):
    """The Curve view's layers, in the order that a lecture might add them."""

    show_truth = param.Boolean(default=True, label="True curve")
    show_fit = param.Boolean(default=True, label="Fitted curve")
    show_band = param.Boolean(default=True, label="95% band")
    show_threshold = param.Boolean(default=True, label="Threshold")
    show_wrong = param.Boolean(default=True, label="Wrong calls")
    show_groups = param.Boolean(default=False, label="Group shares")
    show_line = param.Boolean(default=False, label="Straight-line fit")


class Terms(param.Parameterized):
    """What the fit may use besides x."""

    squared = param.Boolean(default=False, label="Fit x² too")
    adjusted = param.Boolean(default=False, label="Adjust")  # for a scenario's confounder

    @property
    def values(self) -> tuple[bool, bool]:
        return self.squared, self.adjusted


# Some numbers below take their default or range from the data: see state.py.


class Probe(param.Parameterized):
    probe = param.Number(label="x")
    step = param.Number(label="Step")
    follow: Any = param.Selector(objects=["truth", "fit"], label="Follow")


class Costs(param.Parameterized):
    cost_fp = param.Number(default=1.0, bounds=(0.001, 1_000_000), label="A false alarm’s cost")
    cost_fn = param.Number(default=1.0, bounds=(0.001, 1_000_000), label="A miss’s cost")
    roc_plot: Any = param.Selector(objects=["roc", "cost"], label="Plot")


class Guess(param.Parameterized):
    guess0 = param.Number(label="Your β₀")
    guess1 = param.Number(label="Your β₁")
    newton = param.Integer(default=0, bounds=(0, MAX_STEPS), label="Newton steps taken")
    show_best = param.Boolean(default=True, label="Show the best curve")


class Repeats(param.Parameterized):
    draws = param.Integer(default=0, label="Samples drawn")
    pile_plot: Any = param.Selector(objects=["estimates", "intervals"], label="Plot")


class Trial(param.Parameterized):
    check_on: Any = param.Selector(objects=["fresh", "own"], label="Check on")


class Ghost(param.Parameterized):
    pinned = param.String(
        regex=r"((-?\d+\.?\d*(e[-+]\d\d)?,){3}(1|0\.\d*[1-9]))?$", label="Pinned curve"
    )

    @property
    def curve(self) -> Curve | None:
        return Curve(*map(float, self.pinned.split(","))) if self.pinned else None


class Teaching(param.Parameterized):
    present = param.Boolean(default=False, label="Present")
    hide: Any = param.ListSelector(default=[], objects=list(HIDEABLE), label="Hide")
    veiled = param.Boolean(default=False, label="Hide the true values")
    homework: Any = param.Selector(objects=["off", "ask", "on"], label="Homework")


class Place(param.Parameterized):
    """Where a student is in a lesson."""

    lesson = param.String(label="Lesson")
    lesson_step = param.Integer(default=1, bounds=(1, 1000), label="Step")
    lesson_answer = param.String(label="Answer")
    own_seed = param.Integer(default=-1, bounds=(-1, 2**32 - 1), label="Homework seed")  # −1: none
