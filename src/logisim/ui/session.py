"""Takes what the browser sends, changes the state, and says what should be on show."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from logisim.errors import DataError
from logisim.formatting.numbers import exact
from logisim.formatting.text import Caption, as_html
from logisim.state.problems import Problem, input_notice, link_notice
from logisim.state.state import State
from logisim.ui import layout
from logisim.ui.charts.picture import as_svg
from logisim.ui.classroom import Classroom
from logisim.ui.data_menu import DataMenu
from logisim.ui.export.downloads import download
from logisim.ui.frame import Frame
from logisim.ui.lessons.library import Library, bundled_lessons
from logisim.ui.views import VIEWS
from logisim.ui.views.view import View
from logisim.ui.wording.glossary import with_terms
from logisim.ui.wording.headline import headline_slots, linear_part

Input = Sequence[Any]  # a key and a value
MANY_INPUTS = 20  # more than a hand can change during one request
SLOW_CELLS = 10_000  # rows × predictors; from here on, some views take more than about 20 ms
VIEW_FAULT = Caption(
    "This view could not be drawn.",
    "The fault is ours. The other views and the controls still work, and Reset may clear it.",
    awkward=True,
)


class Session:
    def __init__(self, state: State, library: Library | None = None) -> None:
        self.state = state
        self.events: dict[str, Any] = {}  # what the browser is told once: a notice, a download
        self._desk = DataMenu(state, self.events)
        self._classroom = Classroom(state, library or bundled_lessons())
        self._dark = False
        self._view: tuple[str, View] | None = None
        self._layout: tuple[object, dict[str, str]] | None = None

    @property
    def view(self) -> View:
        key = self.state.display.view
        if self._view is None or self._view[0] != key:
            self._view = key, VIEWS[key](self.state)
        return self._view[1]

    def open_link(self, query: str) -> None:
        if problems := self.state.open_link(query) + self._classroom.player.settle_link(query):
            self.events["notice"] = link_notice(problems)
        self._desk.importer.edit(self.state.source.real)

    def is_slow(self, inputs: Sequence[Input]) -> bool:
        """Whether to expect the next of these inputs, or a redraw, to keep others waiting."""
        state, importer = self.state, self._desk.importer
        own_file = state.source.own or (importer.sheet and not importer.dataset)
        if own_file or len(inputs) >= MANY_INPUTS or self._classroom.player.needs_refits:
            return True
        match inputs:
            case [["data:upload", _], *_]:
                return True
        cells = state.source.real.table.x.size if state.source.real else state.sim.n
        return bool(cells >= SLOW_CELLS)

    def forget_file(self) -> None:
        """With whatever was made from it, and any part of one that was on its way."""
        self._desk.forget()
        self._desk = DataMenu(self.state, self.events)
        self._view = self._layout = None
        self.events.clear()
        self.state.catch_up()

    def receive(self, inputs: Iterable[Input]) -> None:
        """They come straight from the browser, and so are not to be trusted."""
        problems = [problem for key, value in inputs for problem in self._take(str(key), value)]
        if problems:
            self.events["notice"] = input_notice(problems)

    def frame(self, with_view: bool = True) -> Frame:
        self.state.catch_up()  # Python may have changed the simulation
        state = self.state
        analysis = self.view.analysis if with_view else state.analysis
        frame = Frame(html=dict(self._laid_out()), dark=self._dark, broken=not with_view)
        sentence, note, awkward = self.view.paint(frame) if with_view else VIEW_FAULT
        withheld = state.display.view == "curve" and not state.layers.show_fit
        frame.write(**headline_slots(analysis, withheld))
        frame.html["sentence"] = with_terms(as_html(sentence))
        frame.html["note"] = (
            f'<span class="{"awkward" * awkward}">{with_terms(as_html(note))}</span>'
        )
        frame.html["linear_part"] = linear_part(analysis, withheld)
        frame.html["sheet_body"] = layout.sheet(state, analysis, self._desk.importer)
        self._desk.paint(frame)

        decimals = {"beta0": 2, "beta1": analysis.sample.story.slope_decimals, "threshold": 2}
        values = state.values()
        for key, value in values.items():
            numeric = isinstance(value, int | float) and not isinstance(value, bool)
            frame.inputs[key] = value, exact(value, decimals.get(key, 0)) if numeric else ""
        frame.inputs["link"] = state.link(values), ""
        self._classroom.paint(frame)
        return frame

    def _take(self, key: str, value: Any) -> list[Problem]:
        match key.partition(":"):
            case ("link", _, _):
                self.open_link(str(value))
            case ("data", _, what):
                return self._desk.take(what, value)
            case ("lesson", ":", what):
                return self._classroom.player.take(what, str(value))
            case ("class", _, what):
                return self._classroom.take(what, value)
            case ("share", _, what):
                self._classroom.sharing.take(what, str(value))
            case ("dark", _, _):
                self._dark = bool(value)
            case ("do", _, "new_sample") if self.state.teaching.homework == "off":
                self.state.sim.new_sample()
            case ("do", _, "export"):
                return self._export(str(value))
            case ("do", _, action):
                return self.state.apply(self.view.act(action, str(value)))
            case ("reading", _, _):
                self.view.reading = bool(value)
            case ("size", _, plot):
                for canvas in self.view.canvases:
                    if canvas.name == plot:
                        canvas.size = _pair(value[:2], 60, 4000)
                        canvas.scale, _ = _pair([[*value, 1][2], 1], 1, 3)
            case ("drag", _, handle):
                self.state.apply(self.view.drag(handle, *_pair(value, 0, 1)))
            case _:
                return self.state.apply({key: value})
        return []

    def _export(self, kind: str) -> list[Problem]:
        if kind == "picture":
            frame = self.frame()
            self.events["picture"] = {c.name: as_svg(c, frame) for c in self.view.canvases}
            return []
        try:
            self.events["download"] = download(kind, self.view.analysis, self.state.source.real)
        except DataError as refusal:
            return [Problem("export", "", kind, str(refusal))]
        return []

    def _laid_out(self) -> dict[str, str]:
        inputs = layout.layout_inputs(self.state, self.view)
        if self._layout is None or self._layout[0] != inputs:
            self._layout = inputs, layout.layout(self.state, self.view)
        return self._layout[1]


def _pair(value: Any, low: float, high: float) -> tuple[float, float]:
    first, second = (min(max(float(part), low), high) for part in value)
    if math.isnan(first + second):
        raise ValueError(f"expected two numbers, not {value!r}")
    return first, second
