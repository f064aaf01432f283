"""What travels to the browser."""

import pytest
from ui.screen import Screen

from logisim.ui.frame import changes
from logisim.ui.views import VIEWS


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


def test_a_request_gets_one_reply_with_only_what_changed():
    screen = Screen()
    assert screen.request().reply == {"reply_to": None, "again": None, "whole": False}
    reply = screen.send("threshold", 0.3).reply
    assert screen.sim.threshold == 0.3
    assert set(reply["inputs"]) == {"threshold"}
    assert "beta1" not in reply["html"]
    assert "beta1" in screen.session.handle({"everything": True})["html"]


def test_a_change_from_python_goes_through_the_state():
    screen, replies = Screen("view=sampling&draws=5&guess1=2"), []
    screen.state.follow_python(lambda: replies.append(screen.session.handle({})))
    screen.sim.beta1 = -2
    [reply] = replies
    assert (reply["inputs"]["beta1"], reply["inputs"]["draws"]) == ((-2, "−2.00"), (0, "0"))
    screen.sim.scenario = "spam"
    assert [screen.request().setting(key) for key in ("guess1", "cost_fp", "beta1")] == [0, 9, 0.25]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("data", ["draws=900&newton=2", "dataset=election&draws=900"])
def test_painting_changes_nothing(view, data):
    screen = Screen(f"view={view}&{data}")
    values = screen.state.values()
    assert (
        screen.session.frame().packed() == screen.session.frame().packed() == screen.frame.packed()
    )
    assert screen.state.values() == values
