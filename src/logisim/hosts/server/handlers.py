"""The page, its websocket and the health check."""

import asyncio
from collections.abc import Awaitable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from tornado.web import RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from logisim.data.tables.limits import MB
from logisim.hosts.conversation import Conversation, Shared
from logisim.hosts.server.assets import Asset, AssetHandler

POLICY_VIOLATION, TRY_AGAIN_LATER = 1008, 1013  # close codes


@dataclass
class Sessions:
    """The open pages of one process."""

    shared: Shared
    limit: int
    open: set[Conversation] = field(default_factory=set)

    @property
    def is_full(self) -> bool:
        return len(self.open) >= self.limit


class PageHandler(AssetHandler):
    def initialize(self, sessions: Sessions, page: Asset, full_page: Asset) -> None:
        self._sessions, self._page, self._full_page = sessions, page, full_page

    async def get(self) -> None:
        await self._sessions.shared.newcomers_turn()
        if self._sessions.is_full:
            self.set_status(503)
            self.set_header("Retry-After", 5)
            self.send(self._full_page, "no-store")
        else:
            self.send(self._page, "no-cache")

    head = get


class HealthHandler(RequestHandler):
    def initialize(self, sessions: Sessions) -> None:
        self._sessions = sessions

    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        each, shared = self._sessions, self._sessions.shared
        pages = {"open_pages": len(each.open), "limit": each.limit, "full": each.is_full}
        files = {
            "file_mb": round(shared.memory.used / MB),
            "file_mb_limit": shared.memory.total // MB,
        }
        self.write(pages | shared.jobs.health() | files)

    head = get


class SocketHandler(WebSocketHandler):
    def initialize(self, sessions: Sessions, origins: Collection[str]) -> None:
        self._sessions, self._origins = sessions, origins
        self._conversation: Conversation | None = None
        self._slow_reply: asyncio.Task[None] | None = None

    async def prepare(self) -> None:
        await self._sessions.shared.newcomers_turn()

    def check_origin(self, origin: str) -> bool:
        """A name without a port allows every port."""
        parts = urlsplit(origin.lower())
        is_allowed = not {"*", parts.netloc, parts.hostname}.isdisjoint(self._origins)
        return is_allowed or super().check_origin(origin)

    def open(self, *_: str, **__: str) -> None:
        if self._sessions.is_full:
            self.close(TRY_AGAIN_LATER)
            return
        self.set_nodelay(True)  # Nagle's algorithm would hold the end of a reply for 40 ms
        self._conversation = Conversation(self._sessions.shared)
        self._sessions.open.add(self._conversation)

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads no further until this returns, so a client that never reads is held up."""
        if self._conversation is None:
            return
        try:
            reply = await self._conversation.answer(str(message))
        except ValueError, RecursionError:
            self.close(POLICY_VIOLATION)
            return
        if reply is None:
            return
        if isinstance(reply, str):
            await self._send(reply)
            return
        if self._slow_reply:
            await self._slow_reply
        # Not awaited, so that pings are answered and a close is noticed meanwhile.
        self._slow_reply = asyncio.create_task(self._send_when_done(reply))

    def on_close(self) -> None:
        if self._conversation:
            self._sessions.open.discard(self._conversation)
            self._conversation.close()
        self._conversation = self._slow_reply = None

    async def _send_when_done(self, reply: Awaitable[str]) -> None:
        await self._send(await reply)

    async def _send(self, text: str) -> None:
        with suppress(WebSocketClosedError):
            await self.write_message(text)
