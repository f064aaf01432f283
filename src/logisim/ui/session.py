"""`Session.handle` is the whole product: a request in and a reply out, both as plain data."""

import json
import logging
import traceback
from collections.abc import Mapping
from typing import Any, assert_never

from logisim.errors import DataError
from logisim.model import Simulation
from logisim.state.links import read_link
from logisim.state.problems import Problem, input_notice, link_notice
from logisim.state.settings import DIALOG
from logisim.state.state import Changes
from logisim.ui import commands as c
from logisim.ui import workload
from logisim.ui.charts.picture import as_svg
from logisim.ui.classroom import Classroom
from logisim.ui.course import Course
from logisim.ui.data_menu import DataMenu, HasRoom
from logisim.ui.export.downloads import download
from logisim.ui.frame import Frame, Message, changes
from logisim.ui.homework.sitting import LOCKED
from logisim.ui.layout import Layout
from logisim.ui.page_settings import VIEW, new_state
from logisim.ui.results_text import results_text
from logisim.ui.views import VIEWS
from logisim.ui.views.view import View

log = logging.getLogger(__name__)
FAULT = "Something went wrong, so that was not done. Reset usually clears it."


class Session:
    """One open page. It knows of no socket or thread, and can be rebuilt from its link."""

    def __init__(
        self,
        sim: Simulation | None = None,
        course: Course | None = None,
        has_room: HasRoom = lambda _: True,
    ) -> None:
        course = course or Course()
        self.state = new_state(sim, course.datasets)
        self._events: Message = {}  # what the browser is told once: a notice, a download
        self._data_menu = DataMenu(self.state, self._events, has_room)
        self._classroom = Classroom(self.state, course, self._events)
        self._layout = Layout(self.state, self._classroom, self._data_menu)
        self._browser = c.Browser(dark=False, address="")
        self._view: View | None = None
        self._sent: Message = {}

    def handle(self, request: Mapping[str, Any]) -> Message:
        """Obey `request["commands"]` in order, and say what the page must change.

        With `request["everything"]`, the reply holds the whole page. Every request gets a reply,
        because the browser waits for it.
        """
        if request.get("everything"):
            self._sent = {}
        problems = []
        for message in request.get("commands", ()):
            try:
                command = c.parse_command(message)
                with self._classroom.player.noting_progress(command):
                    problems += self._obey(command)
                    problems += self._classroom.sitting.settle()
            except c.CommandError as error:
                self._events["error"] = str(error)
            except Exception as error:
                _log_fault(error)
                self._events["notice"] = FAULT
        if problems:
            self._events["notice"] = input_notice(problems)
        reply = self._redraw() | self._events | {"reply_to": request.get("id")}
        self._events.clear()
        return reply

    def handle_as_json(self, request: Mapping[str, Any]) -> str:
        reply = self.handle(request)
        try:
            return json.dumps(reply, allow_nan=False)  # a browser could not read NaN
        except ValueError as error:
            _log_fault(error)
            return json.dumps(self._given_up() | {"reply_to": request.get("id")})

    def is_slow(self, request: Mapping[str, Any]) -> bool:
        """Whether a host that serves others too should answer this away from them."""
        messages, player = request.get("commands", ()), self._classroom.player
        return self._data_menu.holds_file or workload.is_slow(self.state, player, messages)

    @property
    def file_memory(self) -> int:
        return self._data_menu.memory

    def frame(self, with_view: bool = True) -> Frame:
        """What should be on show now. Painting it changes nothing."""
        return self._layout.paint(self.view, self._browser, with_view)

    def close(self) -> None:
        """Lets go of a visitor's file at once, without waiting for the garbage collector."""
        self._data_menu.forget()
        self._layout.forget()
        self._view, self._sent = None, {}

    @property
    def view(self) -> View:
        kind = VIEWS[self.state[VIEW]]
        if self._view is None or type(self._view) is not kind:
            self._view, self._sent = kind(self.state), {}
        return self._view

    def _obey(self, command: c.Command) -> list[Problem]:
        state, sitting = self.state, self._classroom.sitting
        if sitting.takes(command):
            return sitting.obey(command)
        match command:
            case c.Set(key, value):
                if key == DIALOG.key:
                    self._classroom.sharing.start_afresh()
                return state.apply({key: value})
            case c.OpenLink(query):
                self._open_link(query)
            case c.Press("go_on"):
                return state.apply(self.view.go_on())
            case c.Act(action) if not sitting.hides(action):  # it would set the answer
                return self._change(self.view.act(action))
            case c.Act():
                return [LOCKED]
            case c.Drag():
                self._drag(command)
            case c.Resize(key, width, height, scale):
                for canvas in self.view.canvases:
                    if canvas.name == key:
                        canvas.size = _within(width, 60, 4000), _within(height, 60, 4000)
                        canvas.scale = _within(scale, 1, 3)
            case c.Hover(hovered):
                self.view.hovered = hovered
            case c.Browser():
                self._browser = command
            case c.Export(kind):
                return self._export(kind)
            case c.Results():
                text = results_text(command, self._settled_frame(), self.view, self._browser)
                self._events["results"] = text
            case c.ChooseData() | c.Pick() | c.PressData() | c.FilePart() | c.FileSent():
                return self._data_menu.obey(command)
            case c.Press() | c.NameStudent() | c.Share() | c.OpenLesson() | c.Move() | c.Answer():
                return self._classroom.obey(command)
            case _:
                assert_never(command)
        return []

    def _open_link(self, query: str) -> None:
        try:
            wanted = read_link(query)
        except DataError as damage:
            self._events["notice"] = str(damage)
            return
        if wanted == read_link(""):
            wanted |= self._classroom.course.opening
        problems = self.state.apply(wanted, afresh=True) + self._classroom.settle_link(wanted)
        if problems:
            self._events["notice"] = link_notice(problems)
        self._data_menu.chooser.edit(self.state.real)

    def _drag(self, drag: c.Drag) -> None:
        """A handle moves only while its keyboard twin is on show."""
        twin = self.view.handles.get(drag.key)
        if twin and self._classroom.parts()[twin] == "shown":
            across, up = _within(drag.across, 0, 1), _within(drag.up, 0, 1)
            self._change(self.view.drag(drag.key, across, up))

    def _change(self, changes: Changes) -> list[Problem]:
        sitting = self._classroom.sitting
        return sitting.change(changes) if sitting.homework else self.state.apply(changes)

    def _export(self, kind: str) -> list[Problem]:
        if kind == "picture":
            charts = self._settled_frame().charts
            self._events["picture"] = {
                canvas.name: as_svg(canvas, charts[canvas.name]) for canvas in self.view.canvases
            }
            return []
        try:
            self._events["download"] = download(kind, self.state.analysis, self.state.real)
        except DataError as refusal:
            return [Problem("export", "", kind, str(refusal))]
        return []

    def _settled_frame(self) -> Frame:
        self.view.advance()
        return self.frame()

    def _redraw(self) -> Message:
        """If the view fails, the rest of the page is still drawn."""
        for with_view in (True, False):
            try:
                again = self.view.advance() if with_view else None
                packed = self.frame(with_view).packed()
            except Exception as error:
                _log_fault(error)
                continue
            sent, self._sent = self._sent, packed
            return changes(packed, sent) | {"again": again, "whole": not sent}
        return self._given_up()

    def _given_up(self) -> Message:
        self._sent = {}
        return {"notice": FAULT, "broken": True}


def _within(value: float, low: float, high: float) -> float:
    return float(min(max(value, low), high))


def _log_fault(error: Exception) -> None:
    # Without the error's own text, which could quote a visitor's data.
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("Could not answer a page: %s at\n%s", type(error).__name__, where)
