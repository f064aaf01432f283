"""Sampling: how far can one sample be trusted?"""

from collections.abc import Mapping

import numpy as np

from logisim.formatting.text import Caption
from logisim.results.repeated_samples import RepeatedSamples
from logisim.state.state import State
from logisim.ui.frame import Frame
from logisim.ui.views.sampling import wording as words
from logisim.ui.views.sampling.charts import SamplingCharts, estimate_axis
from logisim.ui.views.view import View

BATCHES = {"draw_1": 1, "draw_100": 100, "draw_1000": 1000}


class SamplingView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._charts = SamplingCharts()
        self.canvases = [self._charts.curves, self._charts.spread]
        self._pile = RepeatedSamples(self.analysis)

    def paint(self, frame: Frame) -> Caption:
        if self._pile.analysis is not self.analysis:
            self._pile = RepeatedSamples(self.analysis)
        pile, wanted = self._pile, self.state.repeats.draws
        pile.move_towards(wanted)
        working = len(pile) < wanted
        frame.again = 0 if working else None
        frame.html["progress"] = (
            f'<progress aria-label="Samples drawn" max="{wanted}" value="{len(pile)}"></progress>'
            if working
            else ""
        )

        intervals = self.state.repeats.pile_plot == "intervals" and pile.target.kind != "sample"
        self._charts.paint_curves(frame, pile)
        (self._charts.paint_intervals if intervals else self._charts.paint_estimates)(frame, pile)
        axis = estimate_axis(pile, intervals)
        beyond = int(np.sum((pile.estimates < axis.low) | (pile.estimates > axis.high)))
        frame.write(**words.pile_slots(pile, wanted, beyond))
        return words.caption(pile, intervals, full=(0, len(pile)) == self.state.limits("draws"))

    def act(self, action: str, value: str) -> Mapping[str, object]:
        if action == "clear":
            return {"draws": 0}
        wanted = self.state.repeats.draws + BATCHES.get(action, 0)
        _, most = self.state.limits("draws") or (0, 0)
        return {"draws": min(wanted, int(most))}
