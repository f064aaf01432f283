"""One visitor's work must not hold up another's, and their data must not outstay them."""

import gc
import gzip
import json
import threading
import weakref
from base64 import b64encode
from concurrent.futures import Future, ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from ui.screen import Screen

from logisim import Simulation
from logisim.hosts.panel import component as page
from logisim.results import analysis
from logisim.state.settings import VIEWS
from logisim.ui.charts import axes

PATIENCE = 60  # seconds; only a failing test waits
FILE = gzip.compress(b"secret,y\n" + b"".join(b"%d,%d\n" % (i, i % 3 == 0) for i in range(50)))
PART = {"start": 0, "total": len(FILE), "content": b64encode(FILE).decode(), "again": False}
UPLOAD = [["data:part", PART], ["data:upload", {"id": "1", "pasted": False, "again": False}]]


class Visit:
    """A whole page. Its jobs wait for the test to run them, and so does the event loop."""

    def __init__(self, monkeypatch, query=""):
        self.presenter = Screen(query).presenter
        self.replies, self.jobs = [], []
        self.page = page.Page(self.presenter, owns_url=True)
        loop = SimpleNamespace(session_context=True, add_next_tick_callback=lambda tick: tick())
        reply = self.page._reply_from_pool
        monkeypatch.setattr(self.page, "_reply_from_pool", lambda _, *job: reply(loop, *job))
        monkeypatch.setattr(self.page, "_send_msg", self.replies.append)
        monkeypatch.setattr(page, "_POOL", self)

    def submit(self, work, inputs):
        self.jobs.append((job := Future(), lambda: job.set_result(work(inputs))))
        return job

    def ask(self, *inputs):
        self.page._handle_msg(json.dumps({"id": 1, "inputs": inputs}))

    def finish(self):
        while self.jobs:
            self.jobs.pop()[1]()
        [reply], self.replies[:] = self.replies, []
        return json.loads(reply, parse_constant=pytest.fail)

    def close(self):
        self.page._let_go(self.state.sim.param.watch(print, "n"), None)


@pytest.fixture
def no_collector():
    """As on a busy server: see process.py."""
    gc.disable()
    yield
    gc.enable()


def test_one_visitor_s_fit_does_not_wait_for_another_s(monkeypatch):
    both_fitting, fit = threading.Barrier(2, timeout=PATIENCE), analysis.finite_fit

    def fit_together(*values, **named):
        both_fitting.wait()
        return fit(*values, **named)

    monkeypatch.setattr(analysis, "finite_fit", fit_together)
    with ThreadPoolExecutor(2) as pool:
        fits = pool.map(lambda n: Simulation(n=n).analysis.fitted, (200, 300))
        assert [len(fitted.scored.y) for fitted in fits] == [200, 300]


def test_a_small_move_is_answered_on_the_event_loop(monkeypatch):
    visit = Visit(monkeypatch)
    visit.ask(["beta1", 2], ["threshold", 0.3])
    assert not visit.jobs and visit.finish()["inputs"]["threshold"][0] == 0.3


@pytest.mark.parametrize("heavy", [["n", 20_000], ["link", "n=20000"]])
def test_what_follows_a_large_n_in_one_request_waits_for_the_pool(monkeypatch, heavy):
    visit = Visit(monkeypatch)
    visit.ask(heavy, ["do:export", "data"])
    assert visit.jobs and "download" not in visit.presenter.events
    assert len(visit.finish()["download"]["text"].splitlines()) == 20_001


@pytest.mark.parametrize(
    "inputs",
    [
        UPLOAD,
        [["beta1", 1]] * 1000,
        [["link", "lesson=sampling&view=sampling&n=10&draws=900"]],
        [["link", "lesson=sampling&lesson_step=2&view=curve"]],  # its text needs 500 refits
    ],
)
def test_long_work_is_left_to_the_pool(monkeypatch, inputs):
    visit = Visit(monkeypatch)
    visit.ask(*inputs)
    assert visit.jobs and not visit.replies
    assert "notice" not in visit.finish()


@pytest.mark.parametrize("query", ["", "n=10000"])
@pytest.mark.parametrize("bad", [["n"], 5, None, ["data:part", {}], ["lesson_answer", "\ud800"]])
def test_a_malformed_input_leaves_a_whole_page_answering(monkeypatch, query, bad):
    visit = Visit(monkeypatch, query)
    visit.ask(bad)
    assert visit.finish()["notice"]
    visit.ask(["n", 50])
    assert visit.finish()["inputs"]["n"] == [50, "50"]


def test_a_number_that_json_lacks_still_gets_a_reply(monkeypatch):
    visit = Visit(monkeypatch)
    frame = visit.presenter.frame()
    frame.overlays["sigmoid"]["handles"] = [["dot", float("nan"), 0, ""]]
    monkeypatch.setattr(visit.presenter, "frame", lambda _: frame)
    visit.ask()
    assert visit.finish() == {"notice": page.FAULT, "broken": True, "reply_to": 1}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("terms", ["squared=1", "scenario=confounder&adjusted=1&veiled=1"])
def test_a_drag_leaves_no_samples_behind(no_collector, view, terms):
    screen = Screen(f"view={view}&{terms}").send("beta1", 0.1)
    earlier = weakref.ref(screen.sample)
    screen.send("beta1", 0.2).send("beta1", 0.3)
    assert earlier() is None


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("ending", ["remove", "close"])
def test_a_file_goes_at_once_with_all_that_was_made_from_it(
    monkeypatch, no_collector, view, ending
):
    visit = Visit(monkeypatch, f"view={view}")
    visit.ask(*UPLOAD, ["data:use", ""])
    assert "secret" in json.dumps(visit.finish())
    state = visit.state
    traces = [weakref.ref(state.source.real.sheet), weakref.ref(state.analysis.sample)]
    if ending == "close":
        visit.close()
    else:
        visit.presenter.receive([["data:forget", ""]])
    assert axes.number_axis.cache_info().currsize == axes.axes_html.cache_info().currsize == 0
    visit.presenter.frame()
    assert [trace() for trace in traces] == [None, None]


def test_a_file_that_is_being_read_when_its_tab_closes_is_forgotten(monkeypatch):
    visit = Visit(monkeypatch)
    visit.ask(*UPLOAD, ["data:use", ""])
    visit.jobs[0][0].set_running_or_notify_cancel()
    visit.close()
    visit.finish()
    assert visit.state.source.own is None


def test_a_job_that_has_not_begun_goes_with_its_tab(monkeypatch):
    visit = Visit(monkeypatch, "n=10000")
    visit.ask()
    visit.close()
    assert visit.jobs[0][0].cancelled() and not visit.replies
