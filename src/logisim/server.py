"""`logisim serve`: the page on a server of its own, compressed, and on localhost by default."""

import gc
import socket
from collections.abc import Sequence
from pathlib import Path

import panel as pn
from threadpoolctl import threadpool_limits

from logisim.document import TITLE, whole_page
from logisim.lessons.library import bundled_lessons, read_folder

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
    address: str = LOOPBACK,
    procs: int = 1,
    prefix: str = "",
    origins: Sequence[str] = (),
    lessons: Path | None = None,
    open_browser: bool = False,
) -> None:
    """Runs until interrupted."""
    threadpool_limits(1)  # the sums are small; more threads only spin, and starve other visitors
    library = {**bundled_lessons(), **(read_folder(lessons) if lessons else {})}
    port = port or free_port(0)
    prefix = f"/{prefix.strip('/')}".rstrip("/")
    host = "localhost" if address in (LOOPBACK, "0.0.0.0", "::", "::1") else address
    own_names = [f"{name}:{port}" for name in {"localhost", LOOPBACK, host} if ":" not in name]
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
            # The page needs neither, and large campus cookies would break its websocket.
            include_cookies=[],
            include_headers=["Host"],
            start=False,
            show=False,
            verbose=False,
        )
    except OSError as error:
        raise OSError(f"Cannot listen on {address}, port {port}: {error.strerror}.") from None
    print(f"logisim is at http://{host}:{port}{prefix}/ (Ctrl+C stops it)", flush=True)
    gc.collect()
    gc.freeze()  # Panel collects after each visit; this spares it the libraries' own objects
    server.start()
    if open_browser:
        server.io_loop.add_callback(server.show, "/")
    server.io_loop.start()
