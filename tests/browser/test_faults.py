"""Whatever goes wrong between a page and its server, a student is told, and loses nothing."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from browser.driver import assert_page_works
from browser.relay import Relay, SlowLink
from browser.servers import ROOT, free_port
from playwright.sync_api import expect

from logisim.ui.lessons.library import bundled_lessons

CSV = "dose,cured\n" + "".join(
    f"{i},{'yes' if i % 3 == 0 or i > 30 else 'no'}\n" for i in range(40)
)
CLOCK = "{ const { now } = Date; Date.now = () => now() + Number(sessionStorage.slept ?? 0); }"


def upload(app, content=CSV):
    app.choose("own")
    file = {"name": "trial.csv", "mimeType": "text/csv", "buffer": content.encode()}
    app.page.locator("input[type=file]").set_input_files(file)
    app.click("Show these data")


def test_a_restart_brings_back_the_settings_and_the_way_to_reset(start_server, open_url):
    server = start_server("logisim", "serve", "--port", 0)
    app = open_url(server.url)
    app.type("beta1", 4)
    app.click(app.tab("ROC"))
    app.expect_link(beta1=4, view="roc")
    sentence = app.text("sentence")

    with app.coming_back(server.stop):
        start_server("logisim", "serve", "--port", server.port)
    assert (app.text("sentence"), app.value("beta1"), app.notice) == (sentence, 4, "")
    app.click("Reset")
    assert app.value("beta1") == 1.5


def test_a_dropped_connection_brings_back_the_lesson_step(relay, open_url):
    app = open_url(f"{relay.url}?lesson={next(iter(bundled_lessons()))}&lesson_step=2")
    app.expect_link(lesson_step=2, view=app.link.get("view", "curve"))
    step = app.text("lesson")
    with app.coming_back(relay.cut):
        relay.mend()
    assert app.text("lesson") == step


def test_an_hour_asleep_loses_no_upload(relay, new_context, open_url):
    """The connection dies without a word, as it does when the lid is closed."""
    context = new_context()
    context.add_init_script(CLOCK)
    app = open_url(relay.url, context)
    upload(app)
    app.type("threshold", 0.3)
    app.expect_link(dataset="own", threshold=0.3)
    before = app.text("sentence"), app.readout("beta1")

    def sleep():
        relay.go_silent()
        app.page.evaluate("sessionStorage.slept = 3600e3")

    with app.coming_back(sleep):
        relay.mend()
    expect(app.page.locator("[data-slot=sentence]")).to_have_text(before[0])
    assert (app.readout("beta1"), app.value("threshold")) == (before[1], 0.3)


def test_a_file_outlasts_a_reload_while_the_server_is_away(relay, open_url):
    app = open_url(relay.url)
    upload(app)
    app.expect_link(dataset="own")
    sentence = app.text("sentence")
    relay.cut()
    expect(app.page.get_by_role("alert")).to_contain_text("Offline")
    app.page.locator("#threshold").dispatch_event("change")  # as when a drag is cut short
    assert "Offline" in app.notice
    with pytest.raises(Exception, match="net::ERR"):
        app.page.reload()
    relay.mend()
    app.page.wait_for_timeout(500)  # for the browser's error page
    app.page.reload()
    expect(app.page.locator("[data-slot=sentence]")).to_have_text(sentence)
    app.forgive("net::ERR")


def test_a_file_on_its_way_back_is_not_called_missing(app):
    upload(app)
    app.expect_link(dataset="own")
    link = SlowLink(app)
    with link.holding_replies(after=1):
        app.page.reload()
        expect(app.slider("beta1")).to_be_visible()  # the first picture
        assert "Opening your file again" in app.notice
    expect(app.button("Remove data")).to_be_visible()
    assert not app.notice


def test_a_file_of_many_parts_and_a_large_sample_come_through_the_pool(open_link):
    app = open_link("n=100000&view=roc")
    assert app.readout("beta1") == pytest.approx(1.5, abs=0.05)
    random = np.random.default_rng(0)
    x = random.normal(size=60_000)
    y = random.random(len(x)) < 1 / (1 + np.exp(2 * x))
    upload(app, "x,y\n" + "".join(f"{a},{int(b)}\n" for a, b in zip(x, y, strict=True)))
    assert app.readout("beta1") == pytest.approx(-2, abs=0.06)


def test_a_full_server_says_so_and_lets_the_next_one_in(start_server, context, open_url):
    server = start_server("logisim", "serve", "--port", 0, "--max-sessions", 1)
    first = open_url(server.url)
    health = context.request.get(f"{server.url}health").json()
    assert health.items() >= {"open_pages": 1, "limit": 1, "full": True, "jobs": 0}.items()

    second = context.new_page()
    assert second.goto(f"{server.url}?n=77").status == 503
    expect(second.get_by_role("heading")).to_contain_text("full for the moment")
    assert_page_works(first)
    first.page.close()
    expect(second.locator("input[type=text][data-key=n]")).to_have_value("77")


@pytest.mark.parametrize(
    ("command", "path", "option"),
    [
        (("logisim", "serve"), "", "--allow-origin"),
        (("panel", "serve", ROOT / "src/logisim/app.py"), "app", "--allow-websocket-origin"),
    ],
)
def test_a_refused_origin_names_the_option_to_set(start_server, context, command, path, option):
    server = start_server(*command, "--address", "127.0.0.1", "--port", free_port())
    with closing(Relay(free_port(), server.port)) as relay, closing(context.new_page()) as page:
        page.goto(relay.url + path)
        expect(page.get_by_text(f"{option} localhost:{relay.port}")).to_be_visible()


def test_a_slow_link_shows_progress_and_builds_no_backlog(app):
    link = SlowLink(app)
    with link.holding_replies():
        app.page.mouse.move(*app.along("beta1", 0.1))
        app.page.mouse.down()
        app.page.mouse.move(*app.along("beta1", 0.9), steps=30)
        app.page.mouse.up()
        expect(app.page.get_by_role("progressbar", name="Working")).to_be_visible()
        assert len(link.requests) == 1
    expect(app.page.get_by_role("progressbar", name="Working")).to_be_hidden()
    assert [len(request["commands"]) for request in link.requests] == [1, 1]
    curve = app.source("true_curve")
    assert app.value("beta1") > 7
    assert curve["y"] == pytest.approx(1 / (1 + np.exp(-app.value("beta1") * curve["x"])), abs=1e-6)


def test_ten_quick_presses_on_a_slow_link_all_count(open_link):
    app = open_link("view=sampling")
    with SlowLink(app).holding_replies():
        app.button("Draw 100 more").click(click_count=10)
    expect(app.page.locator("[data-readout=drawn]")).to_have_text("1,000")


def test_a_fault_in_one_view_leaves_the_rest_working(start_server, open_url):
    script = Path(__file__).with_name("faulty_roc.py")
    server = start_server("python", script, "serve", "--port", 0)
    app = open_url(server.url)
    app.click(app.tab("ROC"))
    assert app.text("sentence") == "This view could not be drawn."
    expect(app.plot("roc")).to_be_hidden()
    app.type("beta1", 5)
    assert app.readout("beta1") > 3

    app.click(app.tab("Curve"))
    expect(app.plot()).to_be_visible()
    assert_page_works(app)
    assert "ZeroDivisionError" in server.log
    assert "a visitor's value" not in server.log
