"""For `panel serve`, beside other apps: reports on the process that serves them."""

import gc
import json
import os
import socket
import sys
from pathlib import Path

import panel as pn
import psutil

import logisim

OURS = str(Path(logisim.__file__).parent)
LIBRARIES = ("bokeh", "panel", "param", "tornado")


def patches():
    """Functions of ours that sit in another library's classes or modules."""
    modules = [m for name, m in sys.modules.copy().items() if name.split(".")[0] in LIBRARIES]
    classes = [v for module in modules for v in vars(module).values() if isinstance(v, type)]
    for owner in [*modules, *(c for c in classes if not c.__module__.startswith("logisim"))]:
        for name, value in vars(owner).items():
            function = value.fget if type(value) is property else value
            function = function.__func__ if type(value) in (classmethod, staticmethod) else function
            if type(function) is type(patches) and function.__code__.co_filename.startswith(OURS):
                yield f"{owner.__name__}.{name}"


def sockets_without_delay():
    for connection in psutil.Process().net_connections("tcp"):
        with socket.socket(fileno=os.dup(connection.fd)) as copy:
            yield copy.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) != 0


report = {
    "patches": list(patches()),
    "collector": [gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()],
    "switch_interval": sys.getswitchinterval(),
    "sockets_without_delay": sum(sockets_without_delay()),
}
pn.pane.Str("").servable(title=json.dumps(report))
