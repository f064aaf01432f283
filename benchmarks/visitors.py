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
    """A subclass says how its page joins, and how a slider is moved."""

    def __init__(self, http: aiohttp.ClientSession, url: str) -> None:
        self._http, self._url, self._ids = http, url, count()
        self._inbox: asyncio.Queue[str] = asyncio.Queue()

    async def fetch_page(self) -> str:
        async with self._http.get(self._url, raise_for_status=True) as response:
            return await response.text()

    async def join(self, with_files: bool = False) -> Visitor:
        page = await self.fetch_page()
        for path in set(re.findall(r'(?:src|href)="(static/[^"]+)"', page)) if with_files else ():
            address = f"{self._url.rpartition('/')[0]}/{path}"
            async with self._http.get(
                address, auto_decompress=False, raise_for_status=True
            ) as file:
                await file.read()
        await self.start(page)
        return self

    async def leave(self) -> None:
        await self._socket.close()
        await self._listener

    async def start(self, page: str) -> None:
        raise NotImplementedError

    async def move(self, beta1: float) -> None:
        """Returns when the new picture has come."""
        raise NotImplementedError

    async def _connect(self, **how: Any) -> None:
        address = f"{self._url.rstrip('/')}/ws"
        self._socket = await self._http.ws_connect(address, max_msg_size=0, **how)
        self._listener = asyncio.create_task(self._listen())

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


def setting(key: str, value: object) -> dict[str, object]:
    return {"type": "set", "key": key, "value": value}


class Student(Visitor):
    async def start(self, page: str) -> None:
        await self._connect()
        await self.ask({"type": "open_link", "value": ""}, everything=True)
        await self.ask({"type": "resize", "key": "sigmoid", "width": 860, "height": 390})

    async def move(self, beta1: float) -> None:
        reply = await self.ask(setting("beta1", beta1))
        assert "columns" in reply and "notice" not in reply, reply[:500]

    async def ask(self, *commands: dict[str, object], **more: Any) -> str:
        await self._socket.send_str(json.dumps({"id": 1, "commands": commands, **more}))
        return await self._until("reply_to")

    async def finish(self, *commands: dict[str, object]) -> None:
        """Asks, and goes on for as long as the view has work left."""
        reply = await self.ask(*commands)
        while '"again": 0' in reply:
            reply = await self.ask({"type": "press", "value": "go_on"})

    async def upload(self, zipped: bytes) -> bool:
        """Whether the server took the file."""
        for start in range(0, len(zipped), PART_BYTES):
            content = b64encode(zipped[start : start + PART_BYTES]).decode()
            part = {"start": start, "total": len(zipped), "content": content, "again": False}
            await self.ask({"type": "file_part", **part})
        await self.ask({"type": "file_sent", "id": "file", "pasted": False, "again": False})
        return "dataset=own" in await self.ask({"type": "press_data", "value": "use"})


class BaselineStudent(Visitor):
    """Speaks Bokeh's protocol, to a plain Panel app whose slider is titled "True β₁"."""

    async def start(self, page: str) -> None:
        token = re.search(r'"token":"([^"]+)"', page)[1]
        await self._connect(protocols=["bokeh", token], compress=15)
        await self._until('"ACK"')
        await self._send("PULL-DOC-REQ", {})
        [self._slider] = (
            model["id"]
            for model in _objects(json.loads(await self._until('{"doc"')))
            if model["name"].endswith("Slider") and model["attributes"]["title"] == "True β₁"
        )
        ready = {
            "type": "event",
            "name": "document_ready",
            "values": {"type": "map", "entries": []},
        }
        sent = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": ready}
        await self._send("PATCH-DOC", {"events": [sent]})

    async def move(self, beta1: float) -> None:
        while not self._inbox.empty():
            self._inbox.get_nowait()
        change = {"kind": "ModelChanged", "model": {"id": self._slider}, "attr": "value"}
        await self._send("PATCH-DOC", {"events": [change | {"new": beta1}]})
        await self._until('"ndarray"')

    async def _send(self, kind: str, content: dict[str, Any]) -> None:
        for part in ({"msgid": str(next(self._ids)), "msgtype": kind}, {}, content):
            await self._socket.send_str(json.dumps(part))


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
