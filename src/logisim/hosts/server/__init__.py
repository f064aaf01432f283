"""`logisim serve`: the page on a server of its own, compressed, and on localhost by default."""

import os
import re
import socket
from collections.abc import Sequence
from pathlib import Path

import panel as pn
from tornado.ioloop import PeriodicCallback
from tornado.process import task_id

from logisim.document import TITLE, whole_page
from logisim.hosts import process
from logisim.hosts.panel import internals as panel_internals
from logisim.hosts.server import assets
from logisim.hosts.server.session_limit import SessionLimit
from logisim.model import Simulation
from logisim.state.state import State
from logisim.ui.lessons.library import bundled_lessons, read_folder
from logisim.ui.session import Session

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
    most_sessions: int,
    address: str = LOOPBACK,
    procs: int = 1,
    prefix: str = "",
    origins: Sequence[str] = (),
    lessons: Path | None = None,
    open_browser: bool = False,
) -> None:
    """Runs until interrupted."""
    library = {**bundled_lessons(), **(read_folder(lessons) if lessons else {})}
    port = port or free_port(0)
    prefix = f"/{prefix.strip('/')}".rstrip("/")
    host = "localhost" if address in (LOOPBACK, "0.0.0.0", "::", "::1") else address
    own_names = [f"{name}:{port}" for name in {"localhost", LOOPBACK, host} if ":" not in name]
    # Bokeh takes a bare name to mean port 80, where people also mean this server's port.
    own_names += [f"{name}:{port}" for name in origins if ":" not in name]
    assets.compress_the_large_ones()
    Session(State(Simulation()), library).frame()  # no visitor waits for a template to compile
    parent = os.getpid()
    try:
        server = pn.serve(
            {"/": lambda: whole_page(library)},
            port=port,
            address=address,
            num_procs=procs,
            prefix=prefix,
            websocket_origin=[*own_names, *origins],
            title=TITLE,
            location=False,
            compress_response=True,
            websocket_compression_level=6,
            websocket_max_message_size=2**20,  # a file comes in parts
            # A closed laptop says no goodbye, and would keep its place for a quarter of an hour.
            websocket_ping_interval=120,
            check_unused_sessions_milliseconds=1000,
            unused_session_lifetime_milliseconds=10_000,
            # The page needs neither, and large campus cookies would break its websocket.
            include_cookies=[],
            include_headers=["Host"],
            start=False,
            show=False,
            verbose=False,
        )
    except OSError as error:
        raise OSError(f"Cannot listen on {address}, port {port}: {error.strerror}.") from None
    door, under = SessionLimit(lambda: server.get_sessions("/"), most_sessions), re.escape(prefix)
    rules = [*door.rules(under), (under + assets.PATTERN, assets.Asset)]
    panel_internals.route_first(server, rules)
    process.tune_for_serving()
    server.start()
    if procs > 1:  # Tornado's workers would outlive a parent that is told to stop
        PeriodicCallback(
            lambda: None if os.getppid() == parent else server.io_loop.stop(), 500
        ).start()
    if not task_id():
        print(f"logisim is at http://{host}:{port}{prefix}/ (Ctrl+C stops it)", flush=True)
    if open_browser:
        server.io_loop.add_callback(server.show, "/")
    server.io_loop.start()
