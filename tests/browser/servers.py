"""Servers for the tests to talk to, on loopback only."""

import os
import shutil
import socket
import subprocess
import sysconfig
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
APP = ROOT / "src/logisim/app.py"
# Seconds; only a failing test waits this long. A busy WebKit can take over 30 to start the site.
PATIENCE = int(os.environ.get("LOGISIM_PATIENCE", "120"))


def installed(name, *folders):
    places = [ROOT / ".tools/conda/bin", os.environ["PATH"], *folders]
    return shutil.which(name, path=os.pathsep.join(map(str, places))) or missing(name)


def missing(name):
    """Skips the test, but in CI fails it."""
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    stop(f"{name} is not installed; .ci/run shows how")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.05)
    return result


class Server:
    """A running command. A program given by bare name is taken from the tests' environment."""

    def __init__(self, program, *arguments, env=None, path=""):
        self._folder = tempfile.TemporaryDirectory()  # away from the checkout
        self.folder = Path(self._folder.name)
        self._log = self.folder / "log"
        with self._log.open("w") as log:
            self.process = psutil.Popen(
                [SCRIPTS / program, *map(str, arguments)],
                cwd=self.folder,
                env=os.environ | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.addresses = wait_until(self._listening, f"{program} to listen")
        self.port = self.addresses[0].port
        self.url = f"http://localhost:{self.port}/{path}"

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def stop(self):
        if self.process.poll() is None:
            for process in [self.process, *self.process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()
            wait_until(self._port_is_free, "the port to close")

    def close(self):
        self.stop()
        log = self.log
        self._folder.cleanup()
        assert "Traceback" not in log, log

    def _listening(self):
        assert self.process.poll() is None, self.log
        sockets = self.process.net_connections("tcp")
        return [found.laddr for found in sockets if found.status == psutil.CONN_LISTEN]

    def _port_is_free(self):
        with suppress(OSError), socket.create_server(("127.0.0.1", self.port)):
            return True
        return False


def logisim_serve(*options):
    return Server("logisim", "serve", "--port", 0, *options)


def panel_serve(script=APP, *others, origin=None):
    place = ["--address", "127.0.0.1", "--port", (port := free_port())]
    allowed = ["--allow-websocket-origin", origin or f"localhost:{port}"]
    return Server("panel", "serve", script, *others, *place, *allowed, path=script.stem)


def file_server(path=""):
    """Serves whatever a test puts in its `folder`."""
    return Server("python", "-m", "http.server", "--bind", "127.0.0.1", 0, path=path)


def static_site(*options):
    """Served from a folder below the root, as on a course's own pages."""
    files = file_server("site/")
    try:
        subprocess.run([SCRIPTS / "logisim", "site", files.folder / "site", *options], check=True)
    except BaseException:
        files.close()
        raise
    return files


HOSTS = {"serve": logisim_serve, "panel": panel_serve, "site": static_site}
