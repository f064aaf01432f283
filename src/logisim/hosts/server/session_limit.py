"""Who is let in: the limit on sessions, and the health check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bokeh.server.session import ServerSession
from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher, PathMatches, Rule
from tornado.web import RequestHandler

from logisim.document import full_page


@dataclass(frozen=True)
class SessionLimit:
    sessions: Callable[[], Sequence[ServerSession]]
    limit: int

    @property
    def open_pages(self) -> int:
        return sum(session.connection_count > 0 for session in self.sessions())

    @property
    def is_full(self) -> bool:
        """A session also waits a little for a page that is loading, or that has just left."""
        return self.open_pages >= self.limit or len(self.sessions()) >= 2 * self.limit + 10

    def rules(self, prefix: str) -> list[Rule]:
        """`prefix` is a regular expression."""
        door = {"door": self}
        page, sessions = f"{prefix}/?", f"{prefix}/?(ws|autoload.js)?"
        return [
            Rule(PathMatches(f"{prefix}/health"), _Health, door),
            Rule(_When(sessions, lambda _: self.is_full), _Full),
            Rule(_When(page, lambda request: request.method == "HEAD"), _Health, door),
        ]


class _When(Matcher):
    def __init__(self, path: str, holds: Callable[[HTTPServerRequest], bool]) -> None:
        self._path, self._holds = PathMatches(path), holds

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        return {} if self._path.match(request) is not None and self._holds(request) else None


class _Health(RequestHandler):
    def initialize(self, door: SessionLimit) -> None:
        self._door = door

    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        door = self._door
        self.write({"open_pages": door.open_pages, "limit": door.limit, "full": door.is_full})

    head = get


class _Full(RequestHandler):
    def get(self) -> None:
        self.set_status(503)
        self.set_header("Cache-Control", "no-store")
        self.set_header("Retry-After", 5)
        self.write(full_page())

    head = get
