"""One visitor's work must not hold up another's, and their data must not outstay them."""

import asyncio
import gc
import gzip
import json
import threading
import time
import weakref
from base64 import b64encode

import pytest
from ui.screen import Screen, command

from logisim.hosts.conversation import Conversation, Shared
from logisim.hosts.jobs import TOO_SLOW, Jobs
from logisim.stats.interruption import ON_CHECKPOINT, Interrupted, checkpoint
from logisim.ui.charts import axes
from logisim.ui.course import Course
from logisim.ui.session import FAULT
from logisim.ui.views import VIEWS

FILE = gzip.compress(b"secret,y\n" + b"".join(b"%d,%d\n" % (i % 17, i % 3 == 0) for i in range(50)))
UPLOAD = [
    command("file_part", start=0, total=len(FILE), content=b64encode(FILE).decode(), again=False),
    command("file_sent", id="1", pasted=False, again=False),
    command("press_data", "use"),
]


class Visit:
    def __init__(self, query="", shared=None):
        self.shared = shared or Shared(Course())
        self.conversation = Conversation(self.shared)
        self.session = self.conversation.session
        self.session.handle({"commands": [command("open_link", query)]})

    def ask(self, *commands):
        return asyncio.run(self.answer(*commands))

    async def answer(self, *commands):
        reply = await self.conversation.answer(json.dumps({"id": 1, "commands": commands}))
        self.was_slow = not isinstance(reply, str)
        return json.loads(await reply if self.was_slow else reply, parse_constant=pytest.fail)


def without_end(visit, monkeypatch):
    """Makes its requests run until they are stopped. The event says that one has begun."""
    begun = threading.Event()

    def work(_):
        while True:
            begun.set()
            checkpoint()
            time.sleep(0.001)

    monkeypatch.setattr(visit.session, "handle_as_json", work)
    return begun


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


def test_a_small_move_is_answered_on_the_event_loop():
    visit = Visit()
    reply = visit.ask(command("set", 2, key="beta1"), command("set", 0.3, key="threshold"))
    assert not visit.was_slow and reply["inputs"]["threshold"][0] == 0.3


@pytest.mark.parametrize(
    "heavy", [command("set", "20,000", key="n"), command("open_link", "n=2e4")]
)
def test_what_follows_a_large_n_in_one_request_waits_for_the_pool(heavy):
    visit = Visit()
    reply = visit.ask(heavy, command("export", "data"))
    assert visit.was_slow and len(reply["download"]["text"].splitlines()) == 20_001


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
    assert visit.was_slow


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


@pytest.mark.parametrize("ending", ["stop", "close"])
def test_slow_work_ends_with_its_inputs_or_its_tab(monkeypatch, ending):
    async def run():
        visit = Visit()
        await visit.answer(*UPLOAD)
        begun = without_end(visit, monkeypatch)
        asking = asyncio.create_task(visit.answer())
        await asyncio.to_thread(begun.wait)
        assert visit.shared.jobs.health()["jobs"] == 1
        if ending == "stop":
            await visit.conversation.answer("stop")
        else:
            visit.conversation.close()
        assert await asking == {"reply_to": 1, "notice": ""}
        assert visit.shared.jobs.health()["jobs"] == 0
        return visit

    visit = asyncio.run(run())
    assert wait_for(lambda: (visit.session.state.source.own is None) == (ending == "close"))


def test_endless_jobs_leave_room_for_a_short_one_and_those_behind_are_told(monkeypatch):
    async def run():
        shared = Shared(Course())
        hogs = [Visit("n=10000", shared) for _ in range(6)]
        begun = [without_end(hog, monkeypatch) for hog in hogs]
        asking = [asyncio.create_task(hog.answer()) for hog in hogs]
        for each in begun:
            await asyncio.to_thread(each.wait)
        assert (
            "beta1"
            in (await Visit("n=10000", shared).answer(command("set", 2, key="beta1")))["html"]
        )
        assert "queued" in [await hog.conversation.answer("ping") for hog in hogs]
        for hog in hogs:
            hog.conversation.close()
        await asyncio.gather(*asking)

    asyncio.run(run())


def test_a_job_that_runs_past_its_bound_is_stopped_with_a_reason(monkeypatch):
    visit = Visit("n=10000", Shared(Course(), Jobs(max_seconds=0.01)))
    without_end(visit, monkeypatch)
    assert visit.ask()["notice"] == TOO_SLOW


def wait_for(condition):
    return any(condition() or time.sleep(0.01) for _ in range(1000))


def test_a_file_is_refused_once_the_memory_is_spent_and_taken_once_it_is_free():
    shared = Shared(Course())
    first, second = Visit(shared=shared), Visit(shared=shared)
    first.ask(*UPLOAD)
    shared.memory.total = int(1.9 * shared.memory.used)
    assert "memory for files is in use" in second.ask(*UPLOAD)["html"]["dialog_body"]
    assert (bool(first.session.state.real), bool(second.session.state.real)) == (True, False)
    first.conversation.close()
    assert shared.memory.used == 0
    second.ask(*UPLOAD)
    assert second.session.state.real


def test_a_real_fit_stops_at_a_checkpoint_and_the_page_goes_on():
    def stop():
        raise Interrupted

    screen = Screen()
    with ON_CHECKPOINT.set(stop), pytest.raises(Interrupted):
        screen.send("beta1", -2)
    assert screen.request()["beta1"] == Screen("beta1=-2")["beta1"]
