"""Links and lesson files of release 0.1 open as they did.

The lecture is that release's own file, and links.jsonl is what its page showed for each link.
Never write either again from later code.
"""

import json
from pathlib import Path

import pytest
from ui.screen import Screen

from logisim.data.datasets import DATASETS
from logisim.ui.course import read_checked

HERE = Path(__file__).parent
LAYERS = [
    f"show_{name}"
    for name in ["band", "best", "fit", "groups", "line", "threshold", "truth", "wrong"]
]
LINKS = [json.loads(line) for line in (HERE / "links.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("then", LINKS, ids=lambda then: then["link"][:60])
def test_a_link_shows_what_it_showed(then):
    screen = Screen(then["link"])
    if "student" in then:
        screen.do("name_student", then["student"])
    x, y = screen.finish().sample.x, screen.sample.y
    assert [len(y), x.sum(), x @ y, y.sum()] == pytest.approx(then["rows"], rel=1e-8)
    assert {key: screen.setting(key) for key in then["settings"]} == then["settings"]
    assert {slot: screen[slot] for slot in then["numbers"]} == then["numbers"]
    assert [key for key in LAYERS if screen.setting(key)] == then["layers"]


def test_a_lesson_file_still_passes_its_own_checks():
    lecture = read_checked(HERE / "lecture.md", DATASETS)
    assert (len(lecture.steps), lecture.faults) == (21, ())
