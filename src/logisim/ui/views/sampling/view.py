"""The Sampling view: many more samples, and how their fits vary."""

import numpy as np

from logisim.formatting.text import Caption
from logisim.results.repeated_samples import RepeatedSamples, most_samples
from logisim.state.setting import FIT, choice, count
from logisim.state.settings import N
from logisim.state.state import Changes, State
from logisim.ui.frame import Frame
from logisim.ui.views.sampling import wording as words
from logisim.ui.views.sampling.charts import SamplingCharts, estimate_axis
from logisim.ui.views.view import View

BATCHES = {"draw_1": 1, "draw_100": 100, "draw_1000": 1000}


def _max_draws(state: State) -> int:
    return most_samples(state.real.table.x.size if state.real else state[N])


DRAWS = count("draws", "Samples drawn", 0, lambda state: (0, _max_draws(state)), reset_by=[FIT])
SPREAD_PLOT = choice("pile_plot", "Plot", ["estimates", "intervals"])


class SamplingView(View):
    title = "Sampling"
    uses_threshold = False
    settings = (DRAWS, SPREAD_PLOT)
    controls = {setting.key: (setting.key,) for setting in settings}
    figures = {
        "drawn": "Samples drawn",
        "unfitted": "Without a best fit",
        "median": "Median estimate",
        "coverage": "",
    }

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._charts = SamplingCharts()
        self.canvases = [self._charts.curves, self._charts.spread]
        self._repeated = RepeatedSamples(self.analysis)

    def advance(self) -> int | None:
        if self._repeated.analysis is not self.analysis:
            self._repeated = RepeatedSamples(self.analysis)
        self._repeated.move_towards(self.state[DRAWS])
        return 0 if len(self._repeated) < self.state[DRAWS] else None

    def paint(self, frame: Frame) -> Caption:
        repeated, wanted = self._repeated, self.state[DRAWS]
        working = len(repeated) < wanted
        frame.html["progress"] = (
            f'<progress aria-label="Samples drawn" max="{wanted}" value="{len(repeated)}">'
            "</progress>"
            if working
            else ""
        )

        intervals = self.state[SPREAD_PLOT] == "intervals" and repeated.has_intervals
        self._charts.paint_curves(frame, repeated)
        (self._charts.paint_intervals if intervals else self._charts.paint_estimates)(
            frame, repeated
        )
        axis = estimate_axis(repeated, intervals)
        beyond = int(np.sum((repeated.estimates < axis.low) | (repeated.estimates > axis.high)))
        frame.write(**words.figure_slots(repeated, wanted, beyond))
        return words.caption(repeated, intervals, full=len(repeated) == _max_draws(self.state))

    def act(self, action: str) -> Changes:
        if action == "clear":
            return {"draws": 0}
        if action in BATCHES:
            return {"draws": min(self.state[DRAWS] + BATCHES[action], _max_draws(self.state))}
        return super().act(action)
