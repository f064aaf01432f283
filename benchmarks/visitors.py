"""Visitors without a browser. Each opens a real session, and speaks as its page does."""

import asyncio
import gzip
import json
import random
import re
import time
from base64 import b64encode
from collections.abc import Iterator
from itertools import count
from typing import Any

import aiohttp

PART_BYTES = 192 * 1024


class Visitor:
    """Bokeh's side of things. A subclass says how a slider is moved."""

    def __init__(self, http: aiohttp.ClientSession, url: str) -> None:
        self._http, self._url, self._ids = http, url, count()

    async def join(self, query: str = "", with_files: bool = False) -> Visitor:
        async with self._http.get(f"{self._url}?{query}", raise_for_status=True) as response:
            page = await response.text()
        for path in (
            re.findall(r'(?:src|href)="(static/[^"]+\.(?:js|woff2)[^"]*)"', page) * with_files
        ):
            address = f"{self._url.rpartition('/')[0]}/{path}"
            async with self._http.get(
                address, auto_decompress=False, raise_for_status=True
            ) as file:
                await file.read()
        token = re.search(r'"token":"([^"]+)"', page)[1]
        self._socket = await self._http.ws_connect(
            f"{self._url.rstrip('/')}/ws", protocols=["bokeh", token], compress=15, max_msg_size=0
        )
        self._inbox: asyncio.Queue[str] = asyncio.Queue()
        self._listener = asyncio.create_task(self._listen())
        await self._until('"ACK"')
        await self._send("PULL-DOC-REQ", {})
        self.models = list(_objects(json.loads(await self._until('{"doc"'))))
        await self._event("document_ready")
        await self.start()
        return self

    async def leave(self) -> None:
        await self._socket.close()
        await self._listener

    async def start(self) -> None:
        """Whatever the page does once it has its document."""

    async def move(self, beta1: float) -> None:
        """Returns when the new picture has come."""
        raise NotImplementedError

    async def _listen(self) -> None:
        """Always reading, so that the server's pings are answered."""
        async for message in self._socket:
            if isinstance(message.data, str) and len(message.data) > 2:
                self._inbox.put_nowait(message.data)

    async def _until(self, sign: str) -> str:
        async with asyncio.timeout(120):
            while sign not in (text := await self._inbox.get()):
                pass
        return text

    async def _send(self, kind: str, content: dict[str, Any]) -> None:
        for part in ({"msgid": str(next(self._ids)), "msgtype": kind}, {}, content):
            await self._socket.send_str(json.dumps(part))

    async def _event(self, name: str, **values: Any) -> None:
        event = {
            "type": "event",
            "name": name,
            "values": {"type": "map", "entries": [*values.items()]},
        }
        sent = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
        await self._send("PATCH-DOC", {"events": [sent]})


class Student(Visitor):
    async def start(self) -> None:
        [self._page] = (m["id"] for m in self.models if m["name"].endswith("ReactiveESM"))
        self.models = []
        await self.ask(everything=True)
        await self.ask(("dark", False), ("size:sigmoid", [860, 390, 1]))

    async def move(self, beta1: float) -> None:
        reply = await self.ask(("beta1", beta1))
        assert "columns" in reply and "notice" not in reply, reply[:500]

    async def ask(self, *inputs: tuple[str, Any], **more: Any) -> str:
        request = json.dumps({"id": 1, "inputs": inputs, **more})
        await self._event("data_event", model={"id": self._page}, data=request)
        return await self._until("reply_to")

    async def finish(self, *inputs: tuple[str, Any]) -> None:
        """Asks, and goes on for as long as the view has work left."""
        reply = await self.ask(*inputs)
        while '\\"again\\": 0' in reply:
            reply = await self.ask(("do:go_on", ""))

    async def upload(self, zipped: bytes) -> None:
        for start in range(0, len(zipped), PART_BYTES):
            content = b64encode(zipped[start : start + PART_BYTES]).decode()
            part = {"start": start, "total": len(zipped), "content": content, "again": False}
            await self.ask(("data:part", part))
        reply = await self.ask(("data:upload", {"id": "file", "pasted": False, "again": False}))
        assert '\\"keep\\"' in reply, reply[:2000]
        await self.ask(("data:use", ""))


class BaselineStudent(Visitor):
    """For a plain Panel app whose slider is titled "True β₁"."""

    async def start(self) -> None:
        titles = {
            m.get("attributes", {}).get("title"): m["id"]
            for m in self.models
            if m["name"].endswith("Slider")
        }
        self._slider, self.models = titles["True β₁"], []

    async def move(self, beta1: float) -> None:
        while not self._inbox.empty():
            self._inbox.get_nowait()
        change = {
            "kind": "ModelChanged",
            "model": {"id": self._slider},
            "attr": "value",
            "new": beta1,
        }
        await self._send("PATCH-DOC", {"events": [change]})
        await self._until('"ndarray"')


async def drag(visitor: Visitor, stop: asyncio.Event, waits: list[float], phase: float) -> None:
    """Ten moves a second, one request in flight, the newest value winning.

    Each move's wait ends with the reply to the request that carried it, or a later value.
    """
    due = time.perf_counter() + phase / 10
    for step in count(int(phase * 50)):
        await asyncio.sleep(due - time.perf_counter())
        if stop.is_set():
            return
        carried = [due]
        while (due := due + 0.1) <= time.perf_counter():
            carried.append(due)
        # Never the value that the slider has already, which would need no redraw.
        await visitor.move(0.2 + abs(step % 50 - 25) * 0.1 + random.random() / 100)
        waits += [time.perf_counter() - made for made in carried]


def zipped(content: bytes) -> bytes:
    return gzip.compress(content, 1)


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and value.get("type") == "object" and "id" in value:
        yield value
    for part in (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    ):
        yield from _objects(part)
