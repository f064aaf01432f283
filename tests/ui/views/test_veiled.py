"""With the true values hidden, the page may depend on them only through the rows."""

import re
from urllib.parse import parse_qs

import numpy as np
import pytest
from ui.printable import check_printable
from ui.screen import Screen

from logisim.data.scenarios import SCENARIOS
from logisim.ui.views import VIEWS

BUSY = "veiled=1&n=60&sheet=statistics&draws=5&newton=1&pile_plot=intervals&show_line=1"


def everything(screen):
    """All that reaches the student, but for the link's scrambled part."""
    found = []
    for view in VIEWS:
        frame = screen.send("view", view).do("hover", True).finish().frame
        check_printable(screen)
        found.append(frame.packed())
        for kind in ("data", "fitted", "r", "python", "picture"):
            found.append(screen.do("export", kind).reply)
    return re.sub(r"truth=[\w-]+", "", repr(found))


def twins(scenario, query):
    """Two worlds, too close for any outcome to differ."""
    world = SCENARIOS[scenario]
    screens = [
        Screen(
            f"scenario={scenario}&beta0={world.beta0.value + nudge * world.beta0.step}"
            f"&beta1={world.beta1.value + nudge * world.beta1.step}&{query}"
        )
        for nudge in (0, 0.02)
    ]
    assert np.array_equal(screens[0].sample.y, screens[1].sample.y)
    return screens


@pytest.mark.parametrize(
    ("scenario", "terms"),
    [("standard", ""), ("credit", ""), ("ushape", "squared=1"), ("confounder", "adjusted=1")],
)
def test_two_truths_with_the_same_rows_look_the_same(scenario, terms):
    first, second = map(everything, twins(scenario, f"{BUSY}&{terms}"))
    assert first == second


def test_unveiled_they_do_not():
    first, second = map(everything, twins("standard", f"{BUSY}&veiled=0"))
    assert first != second


@pytest.mark.parametrize(
    "query",
    [
        "scenario=ceiling",
        "scenario=ushape",
        "scenario=confounder",
        "beta0=-10&n=10",
        "beta1=10&n=10&seed=2",
    ],
)
def test_nothing_speaks_of_a_truth_that_is_not_there(query):
    screen = Screen(f"veiled=1&draws=5&{query}")
    for view in VIEWS:
        check_printable(screen.send("view", view).finish())
        slots = [
            screen[slot] for slot in ("sentence", "note", "comparison") if slot in screen.frame.html
        ]
        said = " ".join([*slots, *screen.labels(), *screen.descriptions()])
        assert not re.search(r"\b(true(?! positive)|truth)\b", said, re.IGNORECASE)


def test_a_sample_with_one_outcome_has_no_estimate_to_mark():
    screen = Screen("veiled=1&beta0=-10&n=10&view=sampling&draws=5").finish()
    assert not any(label.startswith("sample") for label in screen.labels())


def test_the_link_scrambles_the_truth_and_brings_back_the_rows():
    screen = Screen("scenario=confounder&beta0=0.35&beta1=-1.25&confounding=0.45&veiled=1")
    link = screen.frame.link
    assert not {"beta0", "beta1", "confounding"} & {*parse_qs(link), *screen.frame.inputs}
    assert not re.search(r"0\.35|1\.25|0\.45", link)
    again = Screen(link)
    assert np.array_equal(again.sample.x, screen.sample.x)
    assert np.array_equal(again.sample.y, screen.sample.y)
    assert again.sample.truth is None


def test_a_pinned_true_curve_is_hidden_too():
    screen = Screen("beta1=2.35&show_fit=0").do("press", "pin")
    assert len(screen.layer("pinned")["x"]) > 0
    screen.send("veiled", True)
    assert len(screen.layer("pinned")["x"]) == 0
    assert "2.35" not in repr(screen.frame.inputs)
    assert len(screen.send("veiled", False).layer("pinned")["x"]) > 0


@pytest.mark.parametrize("view", VIEWS)
def test_hiding_the_truth_on_an_open_page_is_like_opening_it_hidden(view):
    query = f"scenario=ushape&view={view}"
    toggled, opened = Screen(query).do("press", "toggle_veil"), Screen(f"{query}&veiled=1")
    for slot in ("data_controls", "view_controls", "view_body"):
        assert toggled[slot] == opened[slot]
    assert "1.5x²" not in toggled["data_controls"]
