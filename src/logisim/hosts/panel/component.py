"""The Panel component: one channel in from the browser, and one message out for each redraw."""

import json
import logging
import traceback
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, ClassVar

import panel as pn
import param
from panel.viewable import Children

from logisim.data.tables.limits import PAGE_LIMITS
from logisim.hosts.panel import internals as panel_internals
from logisim.model import Simulation
from logisim.state.state import State
from logisim.ui import layout, web
from logisim.ui.frame import Frame, Message, changes
from logisim.ui.session import Input, Session
from logisim.ui.views.view import View
from logisim.ui.wording.glossary import TERMS

log = logging.getLogger(__name__)
FAULT = "Something went wrong, so that was not done. Reset usually clears it."
# Slow work takes turns here and leaves the event loop to everyone else. A page has at most one job.
_POOL = ThreadPoolExecutor(max_workers=3, thread_name_prefix="logisim")


class Page(panel_internals.QuickComponent):
    plots = Children()
    first_message = param.String(doc="What the browser needs before it can ask for more.")
    owns_url = param.Boolean(default=False, doc="Whether the address bar should hold the state.")

    _esm: ClassVar[str] = web.component_script()

    def __init__(self, presenter: Session, **params: Any) -> None:
        super().__init__(stylesheets=[web.joined_files("styles/*.css")], margin=0, **params)
        self._presenter = presenter
        self._view: View | None = None
        self._sent: Message = {}
        self._has_moved_on = False  # from the first message
        self._answering = False
        self._job: Future[Frame | None] | None = None  # while there is one, the presenter is its

        state = presenter.state
        # A whole page asks for its first picture. Panel and Bokeh would otherwise walk the plots
        # eight times over, and under --procs would often do so for a session that nobody uses.
        first = {} if self.owns_url else self._message(self._frame())
        self.first_message = json.dumps(
            {
                "shell": layout.shell(),
                "terms": TERMS,
                "most_bytes": PAGE_LIMITS.file_bytes,
                "link": state.link(state.values()),
                **first,
            }
        )
        # Last, so that a new scenario has loaded its values by then.
        watcher = state.sim.param.watch(self._follow_python, list(state.sim.param), precedence=1)
        if pn.state.curdoc and pn.state.curdoc.session_context:
            panel_internals.answer_without_delay(pn.state.curdoc)
            self.hear_directly(pn.state.curdoc)
            pn.state.on_session_destroyed(partial(self._let_go, watcher))

    def _handle_msg(self, data: Any) -> None:
        """Every request gets exactly one reply, because the browser waits for it."""
        request = json.loads(data)
        if "ping" in request:
            self.send_text("{}")
            return
        if self._answering:
            return  # a page never asks twice at once
        number, inputs = request["id"], list(request["inputs"])
        if not request.get("everything"):
            panel_internals.stop_compressing(pn.state.curdoc)
        elif self._has_moved_on:
            self._sent = {}
        self._answering = True
        self._receive(self._while_quick(inputs))
        if self._needs_pool(inputs):
            self._job = _POOL.submit(self._work, inputs)
            self._job.add_done_callback(partial(self._reply_from_pool, pn.state.curdoc, number))
        else:
            self._reply(number, self._frame())

    def _while_quick(self, inputs: list[Input]) -> Iterator[Input]:
        """Takes them off the list one by one, because one that raises n makes the next slow."""
        while inputs and not self._needs_pool(inputs):
            yield inputs.pop(0)

    def _needs_pool(self, inputs: list[Input]) -> bool:
        """Never for a `dashboard`, whose owner's watchers would then run in another thread."""
        return bool(self.owns_url) and self._presenter.is_slow(inputs)

    def _work(self, inputs: list[Input]) -> Frame | None:
        self._receive(inputs)
        return self._frame()

    def _receive(self, inputs: Iterable[Input]) -> None:
        try:
            self._presenter.receive(inputs)
        except Exception as error:
            _log_fault(error)
            self._presenter.events["notice"] = FAULT

    def _frame(self) -> Frame | None:
        """If the view fails, the rest of the page is still drawn."""
        for with_view in (True, False):
            try:
                return self._presenter.frame(with_view)
            except Exception as error:
                _log_fault(error)
        return None

    def _reply_from_pool(self, document: Any, number: Any, job: Future[Frame | None]) -> None:
        if document.session_context and not job.cancelled():
            document.add_next_tick_callback(lambda: self._reply(number, job.result()))

    def _reply(self, number: Any, frame: Frame | None) -> None:
        self._answering, self._job = False, None
        try:
            self._send(self._message(frame) | {"reply_to": number})
        except Exception as error:
            _log_fault(error)
            self._send(self._message(None) | {"reply_to": number})

    def _follow_python(self, *_: param.parameterized.Event) -> None:
        if not self._answering:
            self._send(self._message(self._frame()))

    def _send(self, message: Message) -> None:
        self._has_moved_on = True
        self.send_text(json.dumps(message, allow_nan=False))  # a browser could not read NaN

    def _message(self, frame: Frame | None) -> Message:
        presenter = self._presenter
        if frame is None:
            self._sent = {}
            return {"notice": FAULT, "broken": True}
        packed = frame.packed()
        if presenter.view is not self._view:
            self._view = presenter.view
            frame.copy_to_models()
            self.plots = [pn.pane.Bokeh(canvas.plot) for canvas in self._view.canvases]
            # The new plots bring these with them.
            self._sent = {part: packed[part] for part in ("columns", "properties")}
        message, self._sent = changes(packed, self._sent), packed
        message["again"] = frame.again
        message |= presenter.events
        presenter.events.clear()
        return message

    def _let_go(self, watcher: param.parameterized.Watcher, _: object) -> None:
        """At once, so that a visitor's file never waits in memory for the garbage collector."""
        self._presenter.state.sim.param.unwatch(watcher)
        if job := self._job:
            job.cancel()
            job.add_done_callback(lambda _: self._forget())
        else:
            self._forget()

    def _forget(self) -> None:
        self._presenter.forget_file()
        self._view, self._job, self._sent = None, None, {}


def embedded(sim: Simulation) -> Page:
    return Page(Session(State(sim)), sizing_mode="stretch_width", height=720)


def _log_fault(error: Exception) -> None:
    # Without the error's own text, which could quote a visitor's data.
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("Could not answer a page: %s at\n%s", type(error).__name__, where)
