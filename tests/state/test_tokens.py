"""A choice of columns survives its link, and nothing said of one outcome sticks to another."""

from dataclasses import replace

import pytest

from logisim.data.tables.choice import NO_COUNT, Choice
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.sheet import read_sheet
from logisim.state.tokens import NOTHING_CHOSEN, changed_choice, differences

SHEET = read_sheet(
    'grade,won,lost,n,"site: a, b",dose\nA,1,2,3,"x, y",1\nB,2,2,4,z,2\nC,0,5,5,z,4\nD,3,1,4,w,8\n',
    PAGE_LIMITS,
)
SITE = "site: a, b"
LABELLED = Choice("grade", ("dose", SITE), "A", more_events=("B",), against=("C",), count="n")
CHOICES = [
    LABELLED,
    Choice("grade", (SITE,), "D", count=NO_COUNT, without=((SITE, "x, y"), (SITE, "w"))),
    Choice("won", ("dose",), failures="lost", logs=("dose",)),
    Choice("won", (SITE, "dose"), trials="n", categories=("dose",), references=(("dose", "4"),)),
    Choice("lost", ("dose",), trials="n"),
]


@pytest.mark.parametrize("by_name", [True, False])
def test_a_link_leads_from_any_choice_to_any_other(by_name):
    for start in (NOTHING_CHOSEN, *CHOICES):
        for goal in CHOICES:
            link = differences(SHEET, start, goal, by_name)
            assert changed_choice(SHEET, start, link, by_name) == goal
            assert by_name or set("".join(link.values()).replace("none", "")) <= set("0123456789,:")


def test_a_new_outcome_or_way_of_counting_clears_the_old_one():
    def changed(choice, **changes):
        return changed_choice(SHEET, choice, changes, by_name=True)

    plain = Choice("won", ("dose", SITE))
    assert changed(LABELLED, outcome="won") == plain
    assert changed(LABELLED, trials="n") == replace(plain, outcome="grade", trials="n")
    assert changed(replace(plain, failures="lost"), trials="n") == replace(plain, trials="n")
    assert changed(replace(plain, failures="lost"), outcome="n") == replace(plain, outcome="n")
    assert changed(LABELLED, outcome="grade", trials="") == LABELLED
