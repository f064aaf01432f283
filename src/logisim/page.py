"""The Panel component: one channel in from the browser, and one message out for each redraw."""

import json
import logging
import traceback
from typing import Any, ClassVar

import panel as pn
import param
from panel.viewable import Children

from logisim import layout, panel_internals, web
from logisim.data.limits import PAGE_LIMITS
from logisim.frame import Message, changes
from logisim.model import Simulation
from logisim.presenter import Presenter
from logisim.state import State
from logisim.views.view import View
from logisim.wording.glossary import TERMS

log = logging.getLogger(__name__)
FAULT = "Something went wrong, so the picture may be out of date. Reset usually clears it."


class Page(panel_internals.QuickComponent):
    plots = Children()
    first_message = param.String(doc="Spares the first paint a round trip.")
    owns_url = param.Boolean(default=False, doc="Whether the address bar should hold the state.")

    _esm: ClassVar[str] = web.joined_files("scripts/*.js")

    def __init__(self, presenter: Presenter, **params: Any) -> None:
        super().__init__(stylesheets=[web.joined_files("styles/*.css")], margin=0, **params)
        self._presenter = presenter
        self._view: View | None = None
        self._sent: Message = {}
        self._receiving = False

        first = self._redraw()
        self.first_message = json.dumps(
            {
                "shell": layout.shell(),
                "terms": TERMS,
                "most_bytes": PAGE_LIMITS.file_bytes,
                **first,
                "columns": {},
                "properties": {},
            }
        )
        sim = presenter.state.sim
        # Last, so that a new scenario has loaded its values by then.
        watcher = sim.param.watch(self._follow_python, list(sim.param), precedence=1)
        if pn.state.curdoc and pn.state.curdoc.session_context:
            panel_internals.answer_without_delay(pn.state.curdoc)
            pn.state.on_session_destroyed(lambda _: sim.param.unwatch(watcher))

    def _handle_msg(self, data: Any) -> None:
        """Every request gets exactly one reply, because the browser waits for it."""
        request = json.loads(data)
        if request.get("everything"):
            self._sent = {}
        self._receiving = True
        try:
            self._presenter.receive(request["inputs"])
            reply = self._redraw()
        except Exception as error:
            # Without the error's own text, which could quote a visitor's data.
            where = "".join(traceback.format_tb(error.__traceback__))
            log.error("Could not redraw: %s at\n%s", type(error).__name__, where)
            reply = {"notice": FAULT}
        finally:
            self._receiving = False
        self._send_msg(json.dumps(reply | {"reply_to": request["id"]}))

    def _follow_python(self, *_: param.parameterized.Event) -> None:
        if not self._receiving:
            self._send_msg(json.dumps(self._redraw()))

    def _redraw(self) -> Message:
        presenter = self._presenter
        frame = presenter.frame()
        if presenter.view is not self._view:
            self._view, self._sent = presenter.view, {}
            frame.copy_to_models()
            self.plots = [pn.pane.Bokeh(canvas.plot) for canvas in self._view.canvases]
        packed = frame.packed()
        message, self._sent = changes(packed, self._sent), packed
        message["again"] = frame.again
        message |= presenter.events
        presenter.events.clear()
        return message


def embedded(sim: Simulation) -> Page:
    return Page(Presenter(State(sim)), sizing_mode="stretch_width", height=720)
