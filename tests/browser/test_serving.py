"""Every way of starting the page."""

import shlex
import socket
import sys
from contextlib import ExitStack, suppress

import pytest
from browser.driver import assert_page_works
from browser.servers import free_port, wait_until

from logisim.cli import USUAL_PORT

INLINE = ("data:", "blob:")
needs_fork = pytest.mark.skipif(sys.platform == "win32", reason="--procs needs fork")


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
