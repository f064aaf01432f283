"""`panel serve` and `dashboard()`, and each private name that they use, over a real connection."""

import html
import json
import re
from contextlib import closing
from pathlib import Path

import pytest
from browser.driver import assert_page_works
from browser.relay import Relay
from browser.servers import APP, free_port, panel_serve
from playwright.sync_api import expect
from scipy.special import expit

TWO_DASHBOARDS, INSPECTOR = (
    Path(__file__).with_name(f"{n}.py") for n in ("two_dashboards", "inspector")
)


@pytest.fixture
def host():
    return "panel"


@pytest.fixture
def serve(start_server, request):
    def start(*scripts, **options):
        request.addfinalizer((server := panel_serve(*scripts, **options)).close)
        return server

    return start


def inspect(server, context):
    page = context.request.get(f"http://localhost:{server.port}/inspector").text()
    return json.loads(html.unescape(re.search("<title>(.*)</title>", page)[1]))


@pytest.mark.parametrize("script", [APP, TWO_DASHBOARDS], ids=lambda script: script.stem)
def test_replies_do_not_wait_for_nagles_algorithm(serve, context, open_url, script):
    server = serve(script, INSPECTOR)
    assert inspect(server, context)["sockets_without_delay"] == 0
    open_url(server.url)
    assert inspect(server, context)["sockets_without_delay"] == 1


def test_a_dashboard_leaves_its_process_as_it_found_it(serve, context, open_url):
    server = serve(TWO_DASHBOARDS, INSPECTOR)
    before = inspect(server, context)
    open_url(server.url).click("Steepen")
    after = inspect(server, context)
    assert after["patches"] == []
    for setting in ("collector", "switch_interval"):
        assert after[setting] == before[setting]


def test_no_style_comes_from_a_cdn_when_another_process_takes_the_connection(serve, open_url):
    """Under --num-procs this happens by chance; here it is made certain."""
    port = free_port()
    one, other = (serve(origin=f"localhost:{port}") for _ in range(2))
    with closing(Relay(port, one.port, websocket_port=other.port)) as relay:
        app = open_url(f"{relay.url}app")
        assert_page_works(app)
        assert app.foreign_requests() == []
        app.page.close()


def test_a_lost_connection_brings_the_page_back(serve, open_url):
    port = free_port()
    with closing(Relay(port, serve(origin=f"localhost:{port}").port)) as relay:
        app = open_url(f"{relay.url}app")
        app.type("n", 77)
        app.expect_link(n=77)
        with app.coming_back(relay.cut):
            relay.mend()
        app.forgive("status of 405")  # how `panel serve` answers the poll for its return
        assert app.value("n") == 77
        app.page.close()


def test_a_large_sample_is_answered_from_the_pool(open_link):
    app = open_link("n=100000")
    app.type("beta1", -2)
    assert app.readout("beta1") == pytest.approx(-2, abs=0.05)


def test_a_link_cannot_put_two_visitors_in_one_session(open_link, server, context):
    def visit():
        page = context.new_page()
        page.goto(f"{server.url}?bokeh-session-id=class&n=50", wait_until="commit")
        box = page.get_by_label("Typed value of n")
        expect(box).to_have_value("50")
        return box

    box = visit()
    box.fill("60")
    box.press("Enter")
    box.page.wait_for_url("**n=60**")
    visit()
    assert box.input_value() == "60"


def test_two_dashboards_follow_python_and_each_other(serve, open_url):
    app = open_url(url := serve(TWO_DASHBOARDS).url)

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
