"""One visitor's work must not hold up another's, and their data must not outstay them."""

import asyncio
import gc
import gzip
import json
import weakref
from base64 import b64encode
from concurrent.futures import Future

import pytest
from ui.screen import Screen, command

from logisim.hosts.conversation import Conversation
from logisim.ui.charts import axes
from logisim.ui.session import FAULT
from logisim.ui.views import VIEWS

FILE = gzip.compress(b"secret,y\n" + b"".join(b"%d,%d\n" % (i % 17, i % 3 == 0) for i in range(50)))
UPLOAD = [
    command("file_part", start=0, total=len(FILE), content=b64encode(FILE).decode(), again=False),
    command("file_sent", id="1", pasted=False, again=False),
    command("press_data", "use"),
]


class Visit:
    """A conversation whose pool waits for the test to run its jobs."""

    def __init__(self, query=""):
        self.session, self.jobs = Screen(query).session, []
        self.conversation = Conversation(self.session, self)

    def submit(self, work, request):
        self.jobs.append((job := Future(), lambda: job.set_result(work(request))))
        return job

    def ask(self, *commands, meanwhile=lambda: None):
        async def answer():
            reply = self.conversation.answer(json.dumps({"id": 1, "commands": commands}))
            if isinstance(reply, str):
                return reply
            meanwhile()
            job, run = self.jobs[-1]
            if job.cancelled():
                return "null"
            run()
            return await reply

        return json.loads(asyncio.run(answer()), parse_constant=pytest.fail)


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


def test_a_small_move_is_answered_on_the_event_loop():
    visit = Visit()
    reply = visit.ask(command("set", 2, key="beta1"), command("set", 0.3, key="threshold"))
    assert not visit.jobs and reply["inputs"]["threshold"][0] == 0.3


@pytest.mark.parametrize(
    "heavy", [command("set", "20,000", key="n"), command("open_link", "n=2e4")]
)
def test_what_follows_a_large_n_in_one_request_waits_for_the_pool(heavy):
    visit = Visit()
    reply = visit.ask(heavy, command("export", "data"))
    assert visit.jobs and len(reply["download"]["text"].splitlines()) == 20_001


@pytest.mark.parametrize(
    "commands",
    [
        UPLOAD,
        [command("set", 1, key="beta1")] * 1000,
        [command("open_link", "lesson=sampling&view=sampling&n=10&draws=900")],
        [
            command("open_link", "lesson=sampling&lesson_step=2&view=curve")
        ],  # 500 refits for its text
    ],
)
def test_long_work_is_left_to_the_pool(commands):
    visit = Visit()
    assert "notice" not in visit.ask(*commands)
    assert visit.jobs


@pytest.mark.parametrize("query", ["", "n=10000"])
@pytest.mark.parametrize(
    "bad",
    [
        *(["n"], 5, None, {"type": "fly"}, command("file_part"), command("press", "fly")),
        *(command("act", "fly"), command("set", [1], key="n"), command("set", 1, key="n", more=1)),
        command("drag", key="sigmoid_dot", across=float("nan"), up=0),
    ],
)
def test_an_unknown_command_is_an_error_and_the_page_goes_on(query, bad):
    visit = Visit(query)
    assert visit.ask(bad)["error"]
    assert visit.ask(command("set", 50, key="n"))["inputs"]["n"] == [50, "50"]


def test_a_number_that_json_lacks_still_gets_a_reply(monkeypatch):
    visit = Visit()
    frame = visit.session.frame()
    frame.charts["sigmoid"].handles = [("dot", float("nan"), 0, "")]
    monkeypatch.setattr(visit.session, "frame", lambda _: frame)
    assert visit.ask() == {"notice": FAULT, "broken": True, "reply_to": 1}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("terms", ["squared=1", "scenario=confounder&adjusted=1&veiled=1"])
def test_a_drag_leaves_no_samples_behind(no_collector, view, terms):
    screen = Screen(f"view={view}&{terms}").send("beta1", 0.1)
    earlier = weakref.ref(screen.sample)
    screen.send("beta1", 0.2).send("beta1", 0.3)
    assert earlier() is None


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("ending", ["remove", "close"])
def test_a_file_goes_at_once_with_all_that_was_made_from_it(no_collector, view, ending):
    visit = Visit(f"view={view}")
    assert "secret" in json.dumps(visit.ask(*UPLOAD))
    state = visit.session.state
    traces = [weakref.ref(state.real.sheet), weakref.ref(state.analysis.sample)]
    if ending == "close":
        visit.conversation.close()
        assert axes.number_axis.cache_info().currsize == axes.axes_html.cache_info().currsize == 0
    else:
        visit.ask(command("press_data", "forget"))
    assert [trace() for trace in traces] == [None, None]


def test_a_file_that_is_being_read_when_its_tab_closes_is_forgotten():
    visit = Visit()

    def close_while_running():
        visit.jobs[0][0].set_running_or_notify_cancel()
        visit.conversation.close()

    assert "secret" in json.dumps(visit.ask(*UPLOAD, meanwhile=close_while_running))
    assert visit.session.state.source.own is None


def test_a_job_that_has_not_begun_goes_with_its_tab():
    visit = Visit("n=10000")
    assert visit.ask(meanwhile=visit.conversation.close) is None
