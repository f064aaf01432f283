"""If one of these fails after an upgrade, Panel or Bokeh has changed a private name."""

import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import panel as pn
from bokeh.core.serialization import Serialized
from bokeh.document import Document
from bokeh.embed.bundle import extension_dirs
from bokeh.protocol import Protocol
from bokeh.util.token import generate_jwt_token, generate_session_id
from panel.custom import Children, JSComponent
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from logisim.hosts.panel import internals as panel_internals

READY = {
    "kind": "MessageSent",
    "msg_type": "bokeh_event",
    "msg_data": {"type": "event", "name": "document_ready", "values": {"type": "map"}},
}


def component(base):
    class Listener(base):
        parts = Children()
        _esm = "export function render() {}"

        def _handle_msg(self, data):
            self.heard = data, pn.state.curdoc, pn.state.busy

    return Listener()


@asynccontextmanager
async def serving(app):
    server = pn.serve(
        {"/": app},
        address="127.0.0.1",
        port=0,
        start=False,
        verbose=False,
        websocket_compression_level=6,
    )
    server.start()
    try:
        async with asyncio.timeout(60):
            yield f"127.0.0.1:{server.port}"
    finally:
        server.unlisten()


def run(work):
    """In a thread, because Playwright may have left a loop running in this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, work).result()


def test_a_change_of_children_does_not_redraw_a_quick_component():
    quick, usual = (component(b).get_root() for b in (panel_internals.QuickComponent, JSComponent))
    assert (quick.render_policy, usual.render_policy) == ("manual", "children")


def test_a_quick_component_hears_its_own_messages_without_the_busy_count():
    document = Document()
    quick, usual = component(panel_internals.QuickComponent), component(JSComponent)
    quick.hear_directly(document)
    for listener, text in ((quick, "for one"), (usual, "for the other")):
        document.add_root(model := listener.get_root(document))
        values = {"type": "map", "entries": [["model", model.ref], ["data", text]]}
        event = {"type": "event", "name": "data_event", "values": values}
        document.apply_json_patch(Serialized({"events": [READY | {"msg_data": event}]}))
    assert quick.heard == ("for one", document, False)
    assert usual.heard[0] == "for the other"


def test_a_connected_page_is_answered_without_delay_and_in_one_piece():
    documents, writes = [], []

    def app():
        documents.append(pn.state.curdoc)
        panel_internals.answer_without_delay(pn.state.curdoc)
        listener = component(panel_internals.QuickComponent)

        def answer():
            listener._send_msg("a reply")
            listener._send_msg = None  # the short cut must not fall back on it
            listener.send_text("a reply")

        document = pn.state.curdoc
        document.on_event("document_ready", lambda _: document.add_timeout_callback(answer, 100))
        template = pn.Template("{% extends base %}")
        template.add_panel("listener", listener)
        return template

    async def send(client, kind, content):
        message = Protocol()._messages[kind]
        message = message(message.create_header(), {}, content)
        for part in (message.header_json, message.metadata_json, message.content_json):
            await client.write_message(part)

    async def receive(client):
        header, _, content = [json.loads(await client.read_message()) for _ in range(3)]
        return header["msgtype"], content

    async def visit():
        async with serving(app) as host:
            token = generate_jwt_token(generate_session_id())
            client = await websocket_connect(
                f"ws://{host}/ws", subprotocols=["bokeh", token], compression_options={}
            )
            assert await receive(client) == ("ACK", {})
            await send(client, "PULL-DOC-REQ", {})
            await receive(client)
            [connection] = documents[0].session_context.session._subscribed_connections
            stream = connection._socket.ws_connection.stream
            assert stream.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
            handle_write = stream._handle_write
            stream._handle_write = lambda: (
                writes.append(bytes(stream._write_buffer.peek(10**6))) or handle_write()
            )
            panel_internals.stop_compressing(documents[0])

            await send(client, "PATCH-DOC", {"events": [READY]})
            replies = []
            while len(replies) < 2:
                kind, content = await receive(client)
                assert kind != "OK"
                replies += [content] * ("a reply" in str(content))
            client.close()
            return replies

    by_panel, by_short_cut = run(visit())
    assert by_short_cut == by_panel
    # Readable, so not compressed; and the header and the content left together.
    assert any(b"a reply" in data and b"PATCH-DOC" in data for data in writes)


def test_a_published_folder_is_served(tmp_path, monkeypatch):
    monkeypatch.setitem(extension_dirs, "trial", tmp_path / "elsewhere")  # undone afterwards
    (tmp_path / "note.txt").write_text("served")
    address = panel_internals.publish_folder("trial", tmp_path)

    async def fetch():
        async with serving(pn.Spacer) as host:
            return await AsyncHTTPClient().fetch(f"http://{host}/{address}/note.txt")

    assert run(fetch()).body == b"served"
