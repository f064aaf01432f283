"""One page's requests and replies as text, on an event loop that other pages share."""

import asyncio
import json
from concurrent.futures import Executor, Future, ThreadPoolExecutor

from logisim.ui.session import Session

PING, PONG = "ping", "pong"


def new_pool() -> Executor:
    """Slow work takes turns here, and leaves the event loop to everyone else."""
    return ThreadPoolExecutor(max_workers=3, thread_name_prefix="logisim")


class Conversation:
    def __init__(self, session: Session, pool: Executor) -> None:
        self.session = session
        self._pool = pool
        self._job: Future[str] | None = None  # while there is one, only it may use the session

    def answer(self, text: str) -> str | asyncio.Future[str]:
        """At once if that is quick. Raises `ValueError` for what no page of ours would send."""
        if text == PING:
            return PONG
        request = json.loads(text)
        if not isinstance(request, dict) or not isinstance(request.get("commands"), list):
            raise ValueError("not a request")
        if self._job and not self._job.done():
            raise ValueError("a page never asks twice at once")
        if not self.session.is_slow(request):
            self._job = None
            return self.session.handle_as_json(request)
        self._job = self._pool.submit(self.session.handle_as_json, request)
        return asyncio.wrap_future(self._job)

    def close(self) -> None:
        job, self._job = self._job, None
        if job:
            job.cancel()
            job.add_done_callback(lambda _: self.session.close())
        else:
            self.session.close()
