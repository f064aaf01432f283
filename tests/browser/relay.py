"""A network between the browser and a server on loopback, which a test can slow down or break."""

import asyncio
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port, server_port, websocket_port=None):
        self.port, self.url = port, f"http://localhost:{port}/"
        self.delay = 0  # seconds, each way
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
                    self._loop.call_later(self.delay, writer.write, data)
        self._loop.call_later(self.delay + 0.01, writer.close)
