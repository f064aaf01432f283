"""One page's requests and replies as text, on an event loop that other pages share."""

import asyncio
import json
from collections.abc import Awaitable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from logisim.hosts.jobs import Job, Jobs
from logisim.hosts.memory import MemoryBudget
from logisim.stats.interruption import Interrupted
from logisim.ui.course import Course
from logisim.ui.session import Session

# Besides requests, a page sends these two. A ping gets one of the last two in return.
PING, STOP = "ping", "stop"
PONG, QUEUED = "pong", "queued"


@dataclass
class Shared:
    """What the pages of one process share."""

    course: Course
    jobs: Jobs = field(default_factory=Jobs)
    memory: MemoryBudget = field(default_factory=MemoryBudget)
    _newcomers: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def newcomers_turn(self) -> None:
        """Lets one through in each round of the event loop, after those who are already in."""
        async with self._newcomers:
            await asyncio.sleep(0)


class Conversation:
    def __init__(self, shared: Shared) -> None:
        self._claim = partial(shared.memory.claim, object())
        self.session = Session(course=shared.course, has_room=self._claim)
        self._shared = shared
        self._job: Job | None = None  # while it runs, only it may use the session
        self._answered = 0
        self._is_closed = False

    async def answer(self, text: str) -> str | Awaitable[str] | None:
        """A slow reply is given as something to wait for, and `STOP` has none.

        Raises `ValueError` for what no page of ours would send.
        """
        jobs, job = self._shared.jobs, self._job_under_way
        if text == PING:
            return QUEUED if job and jobs.is_waiting(job) else PONG
        if text == STOP:
            if job:
                jobs.stop(job)
            return None
        request = json.loads(text)
        if not isinstance(request, dict) or not isinstance(request.get("commands"), list):
            raise ValueError("not a request")
        if self._answered < 2:  # the first picture, and the same again at the plots' real sizes
            await self._shared.newcomers_turn()
        if self._job_under_way:
            raise ValueError("a page never asks twice at once")
        if self._is_closed:
            return None
        self._answered += 1
        if not self.session.is_slow(request):
            self._job = None
            return self._handle(request)
        self._job = jobs.submit(partial(self._handle, request))
        return self._reply_of(self._job, request)

    def close(self) -> None:
        self._is_closed = True
        if job := self._job_under_way:
            self._shared.jobs.stop(job)
            job.result.add_done_callback(lambda _: self._let_go())
        else:
            self._let_go()
        self._job = None

    def _handle(self, request: dict[str, Any]) -> str:
        try:
            return self.session.handle_as_json(request)
        finally:
            self._claim(self.session.file_memory)

    def _let_go(self) -> None:
        self.session.close()
        self._claim(0)

    @property
    def _job_under_way(self) -> Job | None:
        return self._job if self._job and not self._job.result.done() else None

    async def _reply_of(self, job: Job, request: dict[str, Any]) -> str:
        try:
            return await asyncio.wrap_future(job.result)
        except Interrupted as reason:
            return json.dumps({"reply_to": request.get("id"), "notice": str(reason)})
