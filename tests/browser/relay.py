"""A network between the browser and a server on loopback, which a test can hold up or break."""

import asyncio
import json
import re
import threading
from contextlib import contextmanager, suppress


class Relay:
    def __init__(self, port, server_port, websocket_port=None):
        self.port, self.url = port, f"http://localhost:{port}/"
        self.bytes_to_browser = 0
        self._ports = server_port, websocket_port or server_port
        self._writers, self._silenced = set(), set()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.mend()

    def mend(self):
        self._listener = self._run(asyncio.start_server(self._join, "127.0.0.1", self.port))

    def cut(self):
        """Both ends are told."""
        self._run(self._break(lambda writer: writer.transport.abort()))

    def go_silent(self):
        """Neither end is told."""
        self._run(self._break(self._silenced.add))

    def close(self):
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _break(self, each):
        self._listener.close()
        for writer in self._writers:
            each(writer)
        await asyncio.sleep(0.05)

    async def _join(self, from_browser, to_browser):
        self._writers.add(to_browser)
        request = await from_browser.readline()
        port = self._ports[b"/ws" in request]
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        self._writers.add(to_server)
        to_server.write(request)
        await asyncio.gather(
            self._carry(from_browser, to_server), self._carry(from_server, to_browser, counted=True)
        )

    async def _carry(self, reader, writer, counted=False):
        with suppress(OSError):
            while data := await reader.read(2**16):
                if writer in self._silenced and data.startswith((b"GET ", b"HEAD ")):
                    break  # as a real network resets a forgotten connection, in the end
                # As a plain proxy does, so that the server has to be told the page's origin.
                data = data.replace(b"Host: localhost", b"Host: 127.0.0.1")
                self.bytes_to_browser += counted * len(data)
                if writer not in self._silenced:
                    writer.write(data)
        writer.close()


class SlowLink:
    """As slow as a test likes, with no clock: replies wait until they are let through."""

    def __init__(self, app):
        self.requests = []  # since replies were last held
        self._app, self._held, self._to_pass = app, [], float("inf")
        app.page.route_web_socket(re.compile("/ws"), self._join)
        app.reload()

    @contextmanager
    def holding_replies(self, after=0):
        self.requests, self._to_pass = [], after
        yield
        self._to_pass = float("inf")
        while self._held:
            self._page.send(self._held.pop(0))
        self._app.settle()

    def _join(self, page):
        self._page, self._server = page, page.connect_to_server()
        page.on_message(self._ask)
        self._server.on_message(self._answer)

    def _ask(self, text):
        if text != "ping":
            self.requests.append(json.loads(text))
        self._server.send(text)

    def _answer(self, text):
        if text == "pong":
            self._page.send(text)
        elif self._to_pass > 0:
            self._to_pass -= 1
            self._page.send(text)
        else:
            self._held.append(text)
