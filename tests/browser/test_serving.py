"""Every way of starting the page."""

import shlex
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from bokeh.settings import settings
from browser.driver import assert_page_works
from browser.relay import Relay
from browser.servers import PATIENCE, ROOT, SCRIPTS, free_port, wait_until
from playwright.sync_api import expect
from scipy.special import expit

from logisim.cli import USUAL_PORT

INLINE = ("data:", "blob:")
needs_fork = pytest.mark.skipif(sys.platform == "win32", reason="--procs needs fork")


def panel_serve(start_server, script):
    return start_server("panel", "serve", script, "--address", "127.0.0.1", "--port", free_port())


def test_serve_listens_on_loopback_only_and_compresses(server):
    assert {address.ip for address in server.addresses} == {"127.0.0.1"}
    request = Request(server.url, headers={"Accept-Encoding": "gzip"})
    with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
        assert response.headers["Content-Encoding"] == "gzip"
    assert f"logisim is at {server.url}" in server.log


def test_serve_explains_a_port_that_is_taken(server):
    command = [SCRIPTS / "logisim", "serve", "--port", str(server.port)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert ended.returncode == 2
    assert f"port {server.port}" in ended.stderr
    assert "Traceback" not in ended.stderr


def test_logisim_alone_finds_a_free_port_and_opens_the_browser(start_server, open_url, tmp_path):
    opened = tmp_path / "opened"
    record = f"import sys; print(sys.argv[1], file=open({str(opened)!r}, 'w'))"
    with ExitStack() as stack:
        with suppress(OSError):  # taken already, which serves as well
            stack.enter_context(socket.create_server(("127.0.0.1", USUAL_PORT)))
        browser = f"{shlex.join([sys.executable, '-c', record])} %s"
        server = start_server("logisim", env={"BROWSER": browser})
        url = wait_until(lambda: opened.exists() and opened.read_text().strip(), "the browser")
    assert server.port != USUAL_PORT
    assert url in (server.url, f"http://127.0.0.1:{server.port}/")
    assert_page_works(open_url(url))


@needs_fork
def test_serve_under_a_prefix_with_two_processes(start_server, open_url):
    port = free_port()
    server = start_server("logisim", "serve", "--port", port, "--prefix", "/stats", "--procs", 2)
    app = open_url(f"http://localhost:{port}/stats/")
    assert_page_works(app)
    assert all(f":{port}/stats/" in url for url in app.requests if not url.startswith(INLINE))
    assert len(server.process.children()) == 2
    # Course pages often leave the last slash off.
    assert open_url(f"http://localhost:{port}/stats?n=50").value("n") == 50


def test_a_page_works_when_another_process_takes_its_connection(start_server, open_url):
    """Under --procs or a load balancer this happens by chance; here it is made certain."""
    port = free_port()
    command = "logisim", "serve", "--port", 0, "--allow-origin", f"localhost:{port}"
    one, other = start_server(*command), start_server(*command)
    with closing(Relay(port, one.port, websocket_port=other.port)) as relay:
        app = open_url(relay.url)
        assert_page_works(app)
        app.page.close()


@needs_fork
def test_stopping_the_server_stops_all_its_processes(start_server):
    server = start_server("logisim", "serve", "--port", 0, "--procs", 2)
    wait_until(lambda: server.log.count("logisim is at") > 0, "the server to start")
    wait_until(lambda: len(server.process.children()) == 2, "both processes")
    workers = server.process.children()

    def alive(worker):
        with suppress(psutil.NoSuchProcess):
            return worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE

    server.process.terminate()
    try:
        with suppress(TimeoutError):
            wait_until(lambda: not any(map(alive, workers)), "the workers to end", patience=15)
        assert [worker.pid for worker in workers if alive(worker)] == []
    finally:
        for worker in filter(alive, workers):
            worker.kill()


def test_panel_serve_shows_the_same_page(start_server, open_url):
    server = panel_serve(start_server, ROOT / "src/logisim/app.py")
    app = open_url(f"{server.url}app?n=150")
    assert app.value("n") == 150
    assert_page_works(app)


def test_two_dashboards_follow_python_and_each_other(start_server, open_url):
    server = panel_serve(start_server, Path(__file__).with_name("two_dashboards.py"))
    app = open_url(url := f"{server.url}two_dashboards")

    def expect_both(key, text, beta0, beta1):
        for index in (0, 1):
            expect(app.box(key).nth(index)).to_have_value(text)
        curves = app.sources("true_curve")
        assert len(curves) == 2
        for curve in curves:
            assert curve["y"] == pytest.approx(expit(beta0 + beta1 * curve["x"]))

    expect_both("beta1", "1.00", -4, 1)
    app.click("Steepen")
    expect_both("beta1", "5.00", -4, 5)
    app.click("Spam")
    expect_both("beta1", "0.25", -4, 0.25)

    app.slider("n").last.press("Home")
    expect_both("n", "10", -4, 0.25)
    expect(app.page.get_by_text("Python has n = 10", exact=True)).to_be_visible()

    app.click(app.tab("ROC").last)
    assert app.tab("Curve").first.get_attribute("aria-selected") == "true"
    assert len(app.sources("roc_curve")) == 1
    assert app.page.url == url  # the address belongs to the page's owner


def test_scripts_are_compressed_and_kept_and_nothing_else_is_served(server, context):
    script = context.request.get(f"{server.url}static/js/bokeh.min.js?v=1")
    assert script.headers["content-encoding"] == "gzip"
    assert "immutable" in script.headers["cache-control"]
    assert script.body() == (settings.bokehjs_path() / "js/bokeh.min.js").read_bytes()
    outside = context.request.get(
        f"{server.url}static/extensions/logisim/a%2f..%2f..%2fscripts/page.js"
    )
    assert outside.status in (403, 404)
