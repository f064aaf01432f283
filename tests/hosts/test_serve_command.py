"""`logisim serve` as a process."""

import asyncio
import gzip
import json
import re
import signal
import subprocess
import sys
from contextlib import closing, suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from browser.servers import PATIENCE, SCRIPTS, Server, logisim_serve, wait_until
from tornado.websocket import websocket_connect


@pytest.fixture(scope="module")
def server():
    with closing(logisim_serve()) as running:
        wait_until(lambda: "logisim is at" in running.log, "the server to start")
        yield running


def fetch(url):
    request = Request(url, headers={"Accept-Encoding": "gzip"})
    with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
        return response.headers, gzip.decompress(response.read()).decode()


def test_it_listens_on_loopback_only_and_says_where(server):
    assert {address.ip for address in server.addresses} == {"127.0.0.1"}
    assert f"logisim is at {server.url}" in server.log


def test_scripts_are_compressed_and_kept_and_nothing_else_is_served(server):
    [folder] = re.findall(r'src="(.*)/bokeh.min.js"', fetch(server.url)[1])
    headers, script = fetch(f"{server.url}{folder}/bokeh.min.js")
    assert "immutable" in headers["Cache-Control"]
    assert "Bokeh Contributors" in script
    with pytest.raises(HTTPError, match="404") as refusal:
        fetch(f"{server.url}{folder}/..%2f..%2fhandlers.py")
    refusal.value.close()


def test_it_explains_a_port_that_is_taken(server):
    command = [SCRIPTS / "logisim", "serve", "--port", str(server.port)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert ended.returncode == 2
    assert f"port {server.port}" in ended.stderr
    assert "Traceback" not in ended.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="--procs needs fork")
def test_stopping_the_server_stops_all_its_processes(request):
    server = logisim_serve("--procs", 2)
    request.addfinalizer(server.close)
    wait_until(lambda: len(server.process.children()) == 2, "both processes")
    workers = server.process.children()

    def alive(worker):
        with suppress(psutil.NoSuchProcess):
            return worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE

    server.process.terminate()
    try:
        with suppress(TimeoutError):
            wait_until(lambda: not any(map(alive, workers)), "the workers to end")
        assert [worker.pid for worker in workers if alive(worker)] == []
    finally:
        for worker in filter(alive, workers):
            worker.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C is no signal there")
def test_ctrl_c_stops_it_while_work_runs_that_would_never_end(request):
    endless = (
        "import signal; from threading import Event; from logisim.cli import main; "
        "from logisim.ui.session import Session; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); "  # a background job ignores it
        "Session.is_slow = lambda *_: True; "
        "Session.handle_as_json = lambda *_: print('begun', flush=True) or Event().wait(); "
        "main()"
    )
    server = Server("python", "-c", endless, "serve", "--port", 0)
    request.addfinalizer(server.close)

    async def interrupt():
        with closing(await websocket_connect(f"ws://127.0.0.1:{server.port}/ws")) as page:
            await page.write_message(json.dumps({"commands": []}))
            wait_until(lambda: "begun" in server.log, "the work to begin")
            server.process.send_signal(signal.SIGINT)
            return server.process.wait(PATIENCE)

    assert asyncio.run(interrupt()) == 0
