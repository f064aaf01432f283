"""Paints the whole page into a frame: the controls, the view, the headline and the open dialog."""

from logisim.data.tables.limits import PAGE_LIMITS
from logisim.formatting.numbers import exact
from logisim.formatting.rounding import round_step
from logisim.formatting.text import Caption, as_html
from logisim.state.links import TRUE_KEYS, write_link
from logisim.state.setting import as_text
from logisim.state.settings import DEGREE, DIALOG, HOMEWORK, LESSON, RIDGE, SQUARED, VEILED
from logisim.state.state import State
from logisim.ui import statistics, web
from logisim.ui.classroom import Classroom
from logisim.ui.commands import Browser
from logisim.ui.course import Course
from logisim.ui.data_menu import DataMenu
from logisim.ui.frame import Frame
from logisim.ui.page_settings import VIEW
from logisim.ui.views import VIEWS
from logisim.ui.views.view import View
from logisim.ui.wording.glossary import TERMS, with_terms
from logisim.ui.wording.headline import HEADLINE_FIGURES, headline_slots, linear_part

# Twenty round numbers to each power of ten, evenly spaced on a log scale.
_DECADE = (10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 30, 35, 40, 45, 50, 55, 60, 70, 80, 90)
N_STOPS = [stop * 10**power for power in range(4) for stop in _DECADE] + [100_000]
VIEW_FAULT = Caption(
    "This view could not be drawn.",
    "The fault is ours. The other views and the controls still work, and Reset may clear it.",
    awkward=True,
)


def shell(course: Course) -> str:
    """The HTML that never changes. Frames fill its slots."""
    config = {"terms": TERMS, "maxFileBytes": PAGE_LIMITS.file_bytes}
    return web.render("page", "shell", course, VIEWS, HEADLINE_FIGURES, config)


class Layout:
    def __init__(self, state: State, classroom: Classroom, data_menu: DataMenu) -> None:
        self._state, self._classroom, self._data_menu = state, classroom, data_menu
        self._cache: tuple[object, dict[str, str]] | None = None

    def paint(self, view: View, browser: Browser, with_view: bool) -> Frame:
        state = self._state
        frame = Frame(
            html=dict(self._controls_and_body(view)),
            parts=self._classroom.parts(),
            link=write_link(state),
            dark=browser.dark,
            broken=not with_view,
        )
        self._paint_inputs(frame)
        _paint_caption(frame, view.paint(frame) if with_view else VIEW_FAULT)
        for chart in frame.charts.values():
            chart.handles = [
                (
                    name,
                    x,
                    y,
                    role if frame.parts[view.handles[name]] == "shown" else f"{role} still",
                )
                for name, x, y, role in chart.handles
            ]
        frame.write(**headline_slots(state.analysis, view.withholds_fit))
        frame.html["linear_part"] = linear_part(state.analysis, view.withholds_fit)
        frame.html["dialog_body"] = self._dialog(browser)
        if state[DIALOG] == "statistics" and state[HOMEWORK] != "ask":
            statistics.paint(frame, state)
        self._data_menu.paint(frame)
        self._classroom.paint(frame)
        return frame

    def forget(self) -> None:
        self._cache = None

    def _paint_inputs(self, frame: Frame) -> None:
        state = self._state
        decimals = dict.fromkeys(["beta0", "beta2", "beta3", "threshold"], 2)
        decimals["beta1"] = state.analysis.sample.story.slope_decimals
        for key, value in state.values().items():
            if state[VEILED] and key in TRUE_KEYS and frame.parts.get(key) != "shown":
                continue
            if isinstance(value, str | bool):
                frame.inputs[key] = value, ""
            elif isinstance(value, tuple):
                frame.inputs[key] = as_text(value), ""
            else:
                frame.inputs[key] = value, exact(value, decimals.get(key, 0))

    def _controls_and_body(self, view: View) -> dict[str, str]:
        """Rendered again only when something that the templates read has changed."""
        state = self._state
        inputs = (
            state.real,
            state.scenario,
            view,
            state.analysis.model,
            state[VEILED],
            state[LESSON],
        )
        if self._cache is None or self._cache[0] != inputs:
            sample, template = state.analysis.sample, f"views/{state[VIEW]}/template"
            tick = round_step(sample.x_range[1] - sample.x_range[0], 100)  # a small step in x
            controls = web.render(template, "controls", view, sample, tick)
            if DEGREE.key not in view.controls:
                controls = web.render("page", "in_force", state[DEGREE], state[RIDGE]) + controls
            html = {
                "data_controls": self._data_menu.controls() if state.real else self._sliders(),
                "decision": web.render("page", "decision", sample.story),
                "view_controls": controls,
                "view_body": web.render(template, "body", view, sample),
            }
            self._cache = inputs, html
        return self._cache[1]

    def _sliders(self) -> str:
        state, scenario = self._state, self._state.scenario
        offer_square = state[SQUARED] or bool(scenario.shape and not scenario.second)
        return web.render("page", "sliders", scenario, N_STOPS, state[VEILED], offer_square)

    def _dialog(self, browser: Browser) -> str:
        state = self._state
        if state[HOMEWORK] == "ask":
            return web.render("teaching", "homework")
        match state[DIALOG]:
            case "formulas":
                return web.render("formulas", "formulas")
            case "data":
                return self._data_menu.dialog()
            case "share":
                sharing = self._classroom.sharing
                return web.render("teaching", "share", **sharing.dialog(browser.address))
            case "lessons":
                return web.render("teaching", "lessons", self._classroom.course.offered_lessons)
            case "keys":
                return web.render("teaching", "keys", VIEWS)
        return ""


def _paint_caption(frame: Frame, caption: Caption) -> None:
    kind = "awkward" if caption.awkward else ""
    frame.html["sentence"] = with_terms(as_html(caption.sentence))
    frame.html["note"] = f'<span class="{kind}">{with_terms(as_html(caption.note))}</span>'
    if caption.awkward:  # a warning is on show even where a lesson has put the note away
        frame.parts["note"] = "shown"
