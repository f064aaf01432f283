"""Takes what the browser sends, changes the state, and says what should be on show."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from logisim import settings, web
from logisim.charts.axes import round_step
from logisim.data.scenarios import SCENARIOS
from logisim.frame import Frame
from logisim.state import State
from logisim.views import VIEWS
from logisim.views.view import View
from logisim.wording.headline import headline_slots, linear_part
from logisim.wording.notices import input_notice, link_notice
from logisim.wording.numbers import exact
from logisim.wording.statistics_sheet import statistics_sheet
from logisim.wording.text import as_html

# Twenty round numbers to each power of ten, evenly spaced on a log scale.
_DECADE = (10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 30, 35, 40, 45, 50, 55, 60, 70, 80, 90)
N_STOPS = [stop * 10**power for power in range(4) for stop in _DECADE] + [100_000]


class Presenter:
    def __init__(self, state: State) -> None:
        self.state = state
        self.notice = ""
        self._view: tuple[str, View] | None = None
        self._layout: tuple[object, dict[str, str]] | None = None

    @property
    def view(self) -> View:
        key = self.state.display.view
        if self._view is None or self._view[0] != key:
            self._view = key, VIEWS[key](self.state)
        return self._view[1]

    def open_link(self, query: str) -> None:
        self.notice = link_notice(self.state.open_link(query))

    def receive(self, inputs: Iterable[Sequence[Any]]) -> None:
        """Each input is a key and a value, straight from the browser and so not to be trusted."""
        problems = []
        for key, value in inputs:
            match str(key).partition(":"):
                case ("link", _, _):
                    self.open_link(str(value))
                case ("do", _, "new_sample"):
                    self.state.sim.new_sample()
                case ("do", _, action):
                    problems += self.state.apply(self.view.act(action, str(value)))
                case ("reading", _, _):
                    self.view.reading = bool(value)
                case ("size", _, plot):
                    for canvas in self.view.canvases:
                        if canvas.name == plot:
                            canvas.size = _pair(value, 100, 4000)
                case ("drag", _, handle):
                    self.state.apply(self.view.drag(handle, *_pair(value, 0, 1)))
                case _:
                    problems += self.state.apply({str(key): value})
        self.notice = input_notice(problems) or self.notice

    def frame(self) -> Frame:
        self.state.catch_up()  # Python may have changed the simulation
        state, analysis = self.state, self.view.analysis
        frame = Frame(html=dict(self._laid_out()))
        sentence, note, awkward = self.view.paint(frame)
        frame.write(sentence=sentence, **headline_slots(analysis))
        frame.html["note"] = f'<span class="{"awkward" * awkward}">{as_html(note)}</span>'
        curve = analysis.fitted.curve if analysis.fitted else None
        frame.html["linear_part"] = linear_part(curve, analysis.sample.story)
        frame.html["sheet_body"] = self._sheet()

        decimals = {"beta0": 2, "beta1": analysis.sample.story.slope_decimals, "threshold": 2}
        values = state.values()
        for key, value in values.items():
            numeric = isinstance(value, int | float) and not isinstance(value, bool)
            text = exact(value, decimals.get(key, 0)) if numeric else ""
            frame.inputs.setdefault(key, (value, text))
        frame.inputs["link"] = state.link(values), ""
        return frame

    def shell(self) -> str:
        """The HTML that never changes."""
        return web.render("page", "shell", scenarios=SCENARIOS, views=settings.VIEWS)

    def _laid_out(self) -> dict[str, str]:
        """The HTML that changes with the scenario or the view."""
        state, view = self.state, self.view
        offer_square = state.terms.squared or bool(SCENARIOS[state.sim.scenario].shape)
        inputs = (state.sim.scenario, view, offer_square)
        if self._layout is None or self._layout[0] != inputs:
            scenario = SCENARIOS[state.sim.scenario]
            sample = state.sim.sample
            tick = round_step(sample.x_range[1] - sample.x_range[0], 100)  # a small step in x
            plots = {canvas.name: canvas.plot.id for canvas in view.canvases}
            self._layout = (
                inputs,
                {
                    "sliders": web.render(
                        "page",
                        "sliders",
                        state=state,
                        scenario=scenario,
                        stops=N_STOPS,
                        offer_square=offer_square,
                    ),
                    "view_controls": web.render(
                        state.display.view, "controls", state=state, story=sample.story, tick=tick
                    ),
                    "view_body": web.render(state.display.view, "body", plots=plots),
                },
            )
        return self._layout[1]

    def _sheet(self) -> str:
        sim = self.state.sim
        match self.state.display.sheet:
            case "statistics":
                return web.render(
                    "sheets", "statistics", **statistics_sheet(self.view.analysis, sim.threshold)
                )
            case "formulas":
                return web.render("sheets", "formulas")
        return ""


def _pair(value: Any, low: float, high: float) -> tuple[float, float]:
    first, second = (min(max(float(part), low), high) for part in value)
    if math.isnan(first + second):
        raise ValueError(f"expected two numbers, not {value!r}")
    return first, second
