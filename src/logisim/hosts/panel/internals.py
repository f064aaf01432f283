"""Every use of a private or undocumented name in Panel or Bokeh. Each has a test."""

import asyncio
import json
from pathlib import Path
from typing import Any

from bokeh.document import Document
from bokeh.embed.bundle import extension_dirs
from panel.custom import JSComponent
from panel.io.resources import LOCAL_DIST
from panel.io.state import set_curdoc, state
from tornado.websocket import WebSocketHandler

_PATCH_HEADER = json.dumps({"msgid": "0", "msgtype": "PATCH-DOC"})


class QuickComponent(JSComponent):
    """A JSComponent that stays in place, and does no book-keeping for each message."""

    # By default a change of children redraws the whole component, which would take the
    # keyboard's focus away at each change of view.
    _render_policy = "manual"

    def hear_directly(self, document: Any) -> None:
        """Its messages skip Bokeh's decoding and Panel's busy count: a third of each redraw."""
        apply_as_usual = document.apply_json_patch

        def apply(patch: Any, **more: Any) -> None:
            match getattr(patch, "content", None):
                case {
                    "events": [{"msg_data": {"name": "data_event", "values": {"entries": entries}}}]
                }:
                    values = dict(entries)
                    if any(values["model"] == model.ref for model, _ in self._models.values()):
                        with set_curdoc(document):
                            self._handle_msg(values["data"])
                        return
            apply_as_usual(patch, **more)

        document.apply_json_patch = apply

    def send_text(self, text: str) -> None:
        """As `_send_msg`, whose queues and serialiser cost an eighth of each redraw."""
        document = state.curdoc
        models = [m for root, (m, _) in self._models.items() if root not in state._fake_roots]
        sockets = _sockets(document)
        if not (
            document
            and state._unblocked(document)
            and [model.document for model in models] == [document]
            and len(sockets) == 1
            and sockets[0].write_lock._block._value  # or Bokeh is halfway through a message
        ):
            self._send_msg(text)
            return
        values = {"type": "map", "entries": [["model", models[0].ref], ["data", text]]}
        event = {"type": "event", "name": "esm_event", "values": values}
        sent = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
        for part in (_PATCH_HEADER, "{}", json.dumps({"events": [sent]})):
            WebSocketHandler.write_message(sockets[0], part)


def answer_without_delay(document: Document) -> None:
    """Once the page connects, send each reply at once and in one piece.

    Bokeh writes a reply as three frames. Under Nagle's algorithm the later ones wait 40 ms, and
    without it each costs a system call and a packet. Bokeh offers no public way to the socket.
    """

    def tune(link: Any) -> None:
        socket = link._socket
        socket.set_nodelay(True)
        _gather_writes(socket.ws_connection.stream)
        # Bokeh would also answer each request with an "OK", which its browser code only logs.
        link.ok = lambda _: None

    def once_the_session_exists() -> None:
        session: Any = getattr(document.session_context, "session", None)
        if session is None:
            return
        subscribe = session.subscribe

        def subscribe_and_tune(link: Any) -> None:
            subscribe(link)
            tune(link)

        session.subscribe = subscribe_and_tune
        for link in session._subscribed_connections:
            tune(link)

    document.add_next_tick_callback(once_the_session_exists)


def stop_compressing(document: Document | None) -> None:
    """It is worth its time for the first picture, but not for each redraw."""
    for socket in _sockets(document):
        socket.ws_connection._compressor = None


def _sockets(document: Document | None) -> list[Any]:
    session = getattr(document and document.session_context, "session", None)  # none in a notebook
    sockets = [link._socket for link in session._subscribed_connections] if session else []
    return [socket for socket in sockets if getattr(socket, "ws_connection", None)]


def _gather_writes(stream: Any) -> None:
    """Everything written in one turn of the event loop leaves together."""
    loop, write, gathered = asyncio.get_running_loop(), stream.write, bytearray()
    done: asyncio.Future[None] = loop.create_future()
    done.set_result(None)

    def flush() -> None:
        if not stream.closed():
            write(bytes(gathered))
        gathered.clear()

    def gather(data: bytes) -> asyncio.Future[None]:
        if not gathered:
            loop.call_soon(flush)
        gathered.extend(data)
        return done

    stream.write = gather


def keep_styles_local(document: Document) -> None:
    """Panel points its style sheets at a CDN unless this process also served the page's HTML."""
    document.template_variables["dist_url"] = LOCAL_DIST


def route_first(server: Any, rules: Any) -> None:
    """Tornado rules that come before Bokeh's own; `extra_patterns` come after the page's."""
    server._tornado.add_handlers(".*", rules)


def published_folder(name: str) -> Path | None:
    return extension_dirs.get(name)


def publish_folder(name: str, folder: Path) -> str:
    """Serve `folder`, and return its address relative to the page.

    This is the only way for an app to add static files under a plain `panel serve`.
    """
    extension_dirs[name] = folder
    return f"static/extensions/{name}"
