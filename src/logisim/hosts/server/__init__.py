"""`logisim serve`: the page on a server of its own, compressed, and on localhost by default."""

import asyncio
import logging
import os
import re
import socket
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.process import fork_processes
from tornado.web import Application, RedirectHandler

from logisim.hosts.conversation import Shared
from logisim.hosts.memory import DEFAULT_MEGABYTES, MemoryBudget
from logisim.hosts.process import tune_for_serving
from logisim.hosts.server.assets import Asset, FileHandler
from logisim.hosts.server.handlers import HealthHandler, PageHandler, Sessions, SocketHandler
from logisim.hosts.web_page import render, web_page
from logisim.ui.course import read_course

LOOPBACK = "127.0.0.1"


def free_port(wanted: int) -> int:
    """`wanted` if nothing answers there, and otherwise one that the system picks."""
    try:
        probe = socket.create_server((LOOPBACK, wanted))
    except OSError:
        probe = socket.create_server((LOOPBACK, 0))
    with probe:
        return int(probe.getsockname()[1])


def serve(
    port: int,
    max_sessions: int,
    address: str = LOOPBACK,
    procs: int = 1,
    prefix: str = "",
    origins: Sequence[str] = (),
    lessons: Path | None = None,
    file_memory: int = DEFAULT_MEGABYTES,
    open_browser: bool = False,
) -> None:
    """Runs until interrupted."""
    prefix = f"/{prefix.strip('/')}".rstrip("/")
    shared = Shared(read_course(lessons), memory=MemoryBudget(file_memory))
    app = application(Sessions(shared, max_sessions), prefix, origins)
    try:
        sockets = bind_sockets(port, address, backlog=1024)  # a hall arrives all at once
    except OSError as error:
        raise OSError(f"Cannot listen on {address}, port {port}: {error.strerror}.") from None
    tune_for_serving()
    logging.getLogger("tornado.access").setLevel(logging.ERROR)
    host = "localhost" if address in (LOOPBACK, "0.0.0.0", "::", "::1") else address
    url = f"http://{host}:{sockets[0].getsockname()[1]}{prefix}/"
    print(f"logisim is at {url} (Ctrl+C stops it)", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    with suppress(KeyboardInterrupt):
        parent = os.getpid()
        if procs > 1:
            fork_processes(procs)
        asyncio.run(_listen(app, sockets, parent))


def application(sessions: Sessions, prefix: str = "", origins: Sequence[str] = ()) -> Application:
    page = web_page(
        sessions.shared.course, Path(__file__).with_name("websocket.js"), render("refused.html")
    )
    pages = {
        "page": Asset.of("page.html", page.html.encode()),
        "full_page": Asset.of("full.html", render("server/full.html").encode()),
    }
    files = {name: Asset.of(name, content) for name, content in page.files.items()}
    under, shared = re.escape(prefix), {"sessions": sessions}
    return Application(
        [
            (f"{under}/", PageHandler, shared | pages),
            (f"{under}/ws", SocketHandler, shared | {"origins": {o.lower() for o in origins}}),
            (f"{under}/health", HealthHandler, shared),
            (
                f"{under}/{page.folder}/(.+)",
                FileHandler,
                {"files": files, "shared": sessions.shared},
            ),
            (under or "/", RedirectHandler, {"url": f"{prefix}/", "permanent": False}),
        ],
        websocket_max_message_size=2**20,  # a file comes in parts
        # A closed laptop says no goodbye, and would keep its place for a quarter of an hour.
        websocket_ping_interval=120,
    )


async def _listen(app: Application, sockets: list[socket.socket], parent: int) -> None:
    HTTPServer(app, max_body_size=2**16, idle_connection_timeout=120).add_sockets(sockets)
    # Tornado's workers would outlive a parent that is told to stop.
    while parent in (os.getpid(), os.getppid()):
        await asyncio.sleep(0.5)
