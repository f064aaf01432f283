"""The Panel components. They carry text between the page's scripts and a `Session`."""

import builtins
import json
from pathlib import Path
from typing import Any, ClassVar

import panel as pn
import param
from panel.custom import JSComponent

from logisim.hosts import web_page
from logisim.hosts.conversation import Conversation, Shared
from logisim.hosts.panel.internals import send_without_delay
from logisim.model import Simulation
from logisim.ui import layout, web
from logisim.ui.course import Course
from logisim.ui.session import Session

RECONNECT = (web_page.HERE / "reconnect.js").read_text(encoding="utf-8")


class Simulator(JSComponent):
    shell = param.String()
    modules = param.Dict(default=web.scripts() | {"reconnect.js": RECONNECT})
    fonts = param.String(default=web.font_faces())
    css = param.String(default=web.styles())
    owns_url = param.Boolean(default=False, doc="Whether the address bar should hold the state.")

    _esm: ClassVar[str] = Path(__file__).with_name("component.js").read_text(encoding="utf-8")

    def __init__(self, course: Course, **params: Any) -> None:
        super().__init__(shell=layout.shell(course), margin=0, **params)


class WholePage(Simulator):
    """For one visitor of `panel serve`."""

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.course, owns_url=True, sizing_mode="stretch_both")
        self._conversation = conversation = Conversation(shared)
        self._is_tuned = False
        pn.state.on_session_destroyed(lambda _: conversation.close())

    async def _handle_msg(self, data: Any) -> None:  # type: ignore[override]
        if not self._is_tuned:
            self._is_tuned = True
            send_without_delay(pn.state.curdoc)
        if reply := await self._conversation.answer(data):
            self._send_msg(reply if isinstance(reply, str) else await reply)


class Dashboard(Simulator):
    """Follows `sim`, and `sim` follows it. It uses no pool, so watchers run where they expect."""

    def __init__(self, sim: Simulation) -> None:
        if hasattr(builtins, "__IPYTHON__"):
            # Each time, because the output that held Panel's scripts may have been cleared since.
            pn.extension(inline=True)
        super().__init__(Course(), sizing_mode="stretch_width", height=720)
        self._session = session = Session(sim)
        self._is_watched = False
        stop_following = session.state.follow_python(self._redraw)
        if pn.state.curdoc and pn.state.curdoc.session_context:
            pn.state.on_session_destroyed(lambda _: stop_following())
            pn.state.on_session_destroyed(lambda _: session.close())

    def _handle_msg(self, data: Any) -> None:
        if not self._is_watched:
            self._is_watched = True
            send_without_delay(pn.state.curdoc)
        self._send_msg(self._session.handle_as_json(json.loads(data)))

    def _redraw(self) -> None:
        if self._is_watched:
            self._send_msg(self._session.handle_as_json({}))
