import os
import shutil
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import pytest
from browser.driver import App
from browser.relay import Relay
from browser.servers import HOSTS, PATIENCE, Server, free_port, missing
from playwright.sync_api import expect, sync_playwright

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--no-first-run",
    # A request to another host fails the test; this keeps it from leaving the machine too.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="package")
def running_host():
    """The shared server for one of `HOSTS`, started when it is first wanted."""
    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(closing(HOSTS[name]())))


@pytest.fixture
def host():
    """A test names others with `parametrize("host", ...)`, and a whole run with LOGISIM_HOST."""
    return os.environ.get("LOGISIM_HOST", "serve")


@pytest.fixture
def server(running_host, host):
    return running_host(host)


@pytest.fixture
def start_server():
    """For a test that needs a server of its own. Takes the arguments of `Server`."""
    with ExitStack() as stack:
        yield lambda *command, **more: stack.enter_context(closing(Server(*command, **more)))


@pytest.fixture(scope="package")
def browser():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        path = next(filter(None, found), playwright.chromium.executable_path)
        if not Path(path).exists():
            missing("Chromium")
        with closing(playwright.chromium.launch(executable_path=path, args=FLAGS)) as running:
            yield running


def _new_context(browser, **options):
    usual = {
        "viewport": {"width": 1280, "height": 720},
        "permissions": ["clipboard-read", "clipboard-write"],
    }
    context = browser.new_context(**usual | options)
    context.set_default_timeout(1000 * PATIENCE)
    context.add_init_script(path=Path(__file__).with_name("probe.js"))
    return context


@pytest.fixture(scope="package")
def context(browser):
    """Shared, so that Bokeh is fetched and compiled once."""
    return _new_context(browser)


@pytest.fixture
def new_context(browser):
    """For a test that needs an empty cache, or other settings. Takes Playwright's options."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(_new_context(browser, **options)))


@pytest.fixture
def open_url(context, start_server):
    """Opens a page. Any JavaScript error, or request to another host, then fails the test.

    It asks for `start_server` so that pages close before their servers do.
    """
    apps = []

    def open_(url, within=context):
        apps.append(App(within.new_page(), url))
        return apps[-1]

    yield open_
    for page in context.pages:
        page.close()
    assert [error for app in apps for error in app.errors] == []
    assert [url for app in apps for url in app.foreign_requests()] == []


@pytest.fixture
def open_link(server, open_url):
    """Opens a query, such as "scenario=study&view=roc", on the shared server."""
    already = len(server.log)
    yield lambda query="": open_url(f"{server.url}?{query}" if query else server.url)
    assert "Traceback" not in server.log[already:], server.log[already:]


@pytest.fixture
def open_with_clock(server, new_context, open_url):
    """As `open_link`, with a clock that the test can wind on. It must not reach other tests."""

    def open_(query=""):
        app = open_url(f"{server.url}?{query}", new_context())
        app.page.clock.install()
        return app

    return open_


@pytest.fixture
def app(open_link):
    """The page as it first opens."""
    return open_link()


@pytest.fixture
def relay(start_server):
    """A server, reached through a link that the test can cut."""
    port = free_port()
    server = start_server("logisim", "serve", "--port", 0, "--allow-origin", f"localhost:{port}")
    with closing(Relay(port, server.port)) as running:
        yield running
