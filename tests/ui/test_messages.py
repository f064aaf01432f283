"""What travels to the browser."""

import json

import pytest
from ui.screen import Screen

from logisim import Simulation, dashboard
from logisim.hosts.panel.component import FAULT
from logisim.ui.frame import changes
from logisim.ui.views import VIEWS


@pytest.fixture
def wire(monkeypatch):
    """A dashboard's simulation, a way to ask it something, and all that it has sent."""
    sim, sent = Simulation(), []
    page = dashboard(sim)
    monkeypatch.setattr(page, "_send_msg", lambda text: sent.append(json.loads(text)))

    def ask(*inputs, **more):
        before = len(sent)
        page._handle_msg(json.dumps({"id": before, "inputs": inputs, **more}))
        [reply] = sent[before:]
        assert reply["reply_to"] == before
        return reply

    return sim, ask, sent


@pytest.mark.parametrize("view", VIEWS)
def test_a_message_does_not_grow_with_n(view):
    query = f"view={view}&show_groups=1&show_line=1&sheet=statistics"
    sizes = {n: len(Screen(f"{query}&n={n}").message()) for n in (600, 5000, 100_000)}
    assert sizes[100_000] < 1.2 * sizes[5000]
    assert max(sizes.values()) < 80_000


def test_changes_hold_only_what_differs():
    old = {"html": {"a": "1", "b": "2"}, "columns": {"s": {"x": [1], "y": [2]}}}
    new = {"html": {"a": "1", "b": "2"}, "columns": {"s": {"x": [1], "y": []}, "t": {"x": [3]}}}
    assert changes(new, old) == {"columns": {"s": {"y": []}, "t": {"x": [3]}}}
    assert changes(new, new) == {}


def test_a_request_gets_one_reply_with_only_what_changed(wire):
    sim, ask, _ = wire
    assert ask() == {"reply_to": 0, "again": None}
    reply = ask(["threshold", 0.3])
    assert sim.threshold == 0.3
    assert set(reply["inputs"]) == {"threshold", "link"}
    assert "beta1" not in reply["html"]
    assert "beta1" in ask(everything=True)["html"]


def test_a_change_from_python_is_sent_unasked(wire):
    sim, _, sent = wire
    sim.beta1 = -2
    assert [message["inputs"]["beta1"] for message in sent] == [[-2, "−2.00"]]


@pytest.mark.parametrize("bad", [["drag:sigmoid_dot", "x"], ["size:sigmoid", ["nan", 1]], ["n"]])
def test_a_malformed_input_is_answered_and_the_page_goes_on(wire, bad):
    _, ask, _ = wire
    assert ask(bad)["notice"] == FAULT
    assert ask(["n", 50])["inputs"]["n"] == [50, "50"]
