import pytest
from ui.screen import Screen

JOURNEYS = {
    "odds": [("follow", "fit"), ("drag:probe", [0.31, 0.5]), ("step", "0,125"), ("probe", 17.5)],
    "roc": [("roc_plot", "cost"), ("cost_fp", 2), ("cost_fn", 7), ("do:best_threshold", "")],
    "fitting": [
        ("drag:left_grip", [0.2, 0.3]),
        ("drag:your_point", [0.4, 0.6]),
        ("show_best", False),
        ("do:step", ""),
        ("do:step", ""),
    ],
    "sampling": [("do:draw_1", ""), ("do:draw_100", ""), ("pile_plot", "intervals")],
    "calibration": [("check_on", "own"), ("do:new_sample", "")],
}
# A drag leaves axes and grips where they were, so a link need not reproduce the drawing.
DRAWING = ("_axes", "_labels", "_guides", "view_body", "data_controls")


def words(screen):
    return {slot: screen[slot] for slot in screen.frame.html if not slot.endswith(DRAWING)}


@pytest.mark.parametrize("start", ["scenario=spam", "scenario=ushape&squared=1"])
@pytest.mark.parametrize("view", JOURNEYS)
def test_a_link_brings_back_the_view(view, start):
    screen = Screen(f"{start}&view={view}")
    for key, value in JOURNEYS[view]:
        before = screen.frame.link
        kind, _, name = key.partition(":")
        if kind == "drag":
            screen.drag(name, *value)
        elif kind == "do":
            screen.do("press" if name == "new_sample" else "act", name)
        else:
            screen.send(key, value)
        assert screen.finish().frame.link != before
    link = screen.frame.link
    used = Screen("scenario=credit&view=sampling&draws=3&probe=9&cost_fn=5&guess0=1&check_on=own")
    for other in (Screen(link), used.do("open_link", link)):
        assert other.finish().frame.inputs == screen.frame.inputs
        assert words(other) == words(screen)
