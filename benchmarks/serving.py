"""A server on loopback for a benchmark to talk to."""

import socket
import subprocess
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil


@contextmanager
def serving(program: str, *arguments: object) -> Iterator[tuple[str, psutil.Popen]]:
    """Runs `program serve ARGUMENTS`, and gives its address and its process."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [Path(sysconfig.get_path("scripts")) / program, "serve", *map(str, arguments)]
    command += ["--address", "127.0.0.1", "--port", str(port)]
    if program == "panel":
        command += ["--log-level", "error"]
    server = psutil.Popen(command, stdout=subprocess.DEVNULL)
    try:
        while server.poll() is None and not _answers(port):
            time.sleep(0.1)
        yield f"http://localhost:{port}/", server
    finally:
        for process in [server, *server.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


def cpu_seconds(server: psutil.Process) -> float:
    return sum(sum(p.cpu_times()[:2]) for p in [server, *server.children()])


def _answers(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
