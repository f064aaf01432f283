from urllib.parse import parse_qs

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ui.screen import Screen

from logisim import Simulation
from logisim.data.scenarios import SCENARIOS
from logisim.state.links import read_link, write_link
from logisim.ui.page_settings import new_state
from logisim.ui.views import VIEWS


def opened(query=""):
    state = new_state()
    assert state.apply(read_link(query), afresh=True) == []
    return state


def link(state):
    return write_link(state)


@given(st.data())
def test_a_link_reopens_the_state_that_it_was_made_from(data):
    scenario = data.draw(st.sampled_from(list(SCENARIOS)))
    state = opened()
    choices = {
        **{key: st.floats(*limits) for key, limits in SCENARIOS[scenario].limits.items()},
        "view": st.sampled_from(list(VIEWS)),
        "sheet": st.sampled_from(["none", "statistics", "formulas", "lessons", "share"]),
        **{key: st.booleans() for key, value in state.values().items() if isinstance(value, bool)},
        "n": st.integers(10, 100_000),
        "threshold": st.floats(0, 1),
        "seed": st.integers(0, 2**32 - 1),
    }
    changes = data.draw(st.fixed_dictionaries({"scenario": st.just(scenario)}, optional=choices))
    assert state.apply(changes) == []
    assert {key: state.values()[key] for key in changes} == pytest.approx(changes, abs=1e-12)

    elsewhere = opened("scenario=spam&n=11&show_line=1&view=roc")
    assert elsewhere.apply(read_link(link(state)), afresh=True) == []
    assert elsewhere.values() == state.values()


def test_a_link_spells_out_the_data_even_at_their_defaults():
    spelled = {"scenario", "beta0", "beta1", "n", "threshold", "seed", "view"}
    assert spelled <= set(parse_qs(link(opened())))
    assert "show_" not in link(opened("view=curve"))


def test_the_scenario_decides_the_ranges_wherever_it_stands_in_the_link():
    state = opened("beta1=0.2&threshold=0.4&scenario=credit")
    assert [state.values()[key] for key in ("beta0", "beta1", "threshold")] == [-3, 0.2, 0.4]
    assert [
        problem.key for problem in state.apply(read_link("beta1=2&scenario=credit"), afresh=True)
    ] == ["beta1"]
    assert state.apply(read_link("beta1=2"), afresh=True) == []


def test_good_values_are_set_together_and_bad_ones_are_returned():
    sim, seen = Simulation(), []
    state = new_state(sim)
    sim.param.watch(lambda *_: seen.append((sim.beta0, sim.n)), ["beta0", "beta1", "n"])
    problems = state.apply({"beta0": 1, "beta1": 99, "colour": "red", "n": 50})
    assert [problem.key for problem in problems] == ["beta1", "colour"]
    assert seen == [(1, 50)]
    assert sim.beta1 == 1.5


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("beta1", "−2,5", -2.5),
        ("beta1", "+.5", 0.5),
        ("beta1", "1E-3", 0.001),
        ("n", "100,000", 100_000),
        ("n", "1 000", 1000),
        ("n", "1e3", 1000),
        ("cost_fn", "10,000", 10_000),
        ("cost_fn", "1,234.5", 1234.5),
        ("cost_fn", "0,125", 0.125),
        ("cost_fn", "1.125", 1.125),
        ("guess0", "−1,500", -1500),
        ("guess1", "1.5×10⁻⁵", 1.5e-5),
        ("threshold", "10%", 0.1),
        ("threshold", "2,5 %", 0.025),
        ("view", "ROC", "roc"),
        ("show_fit", "False", False),
    ],
)
def test_values_are_read_as_people_write_them(key, text, value):
    state = opened()
    assert state.apply({key: text}) == []
    assert state.values()[key] == value


@pytest.mark.parametrize(
    ("key", "text"),
    [
        *(("cost_fn", text) for text in ("10.000", "2.500", "1,2,3", "10²", "5%", "1.000,5")),
        *(("n", "10.000"), ("n", "1,5"), ("beta1", "1,500"), ("threshold", "10")),
    ],
)
def test_what_could_mean_two_things_is_refused(key, text):
    assert [problem.key for problem in opened().apply({key: text})] == [key]


@given(st.data())
def test_every_field_reads_what_the_page_writes_in_it(data):
    screen = Screen("scenario=credit")
    ranges = {"cost_fp": (1, 1e6), "probe": (-9e3, 9e3), "guess0": (-1e4, 1e4), "beta0": (-9, 9)}
    key = data.draw(st.sampled_from(list(ranges)))
    value = round(data.draw(st.floats(*ranges[key])), data.draw(st.integers(0, 5)))
    _, written = screen.send(key, value).frame.inputs[key]
    assert screen.send(key, 1).send(key, written).setting(key) == value


@pytest.mark.parametrize("cut", range(24))
def test_a_damaged_truth_never_opens_as_another(cut):
    whole = "OS4wPTFhdGViJjUtPTBhdGVi"
    assert Screen(f"scenario=study&truth={whole}").sim.beta1 == 0.9
    for truth in (whole[:cut], "%%%" + whole[:cut]):
        screen = Screen().do("open_link", f"scenario=study&homework=ask&truth={truth}")
        assert "damaged" in screen.notice
        assert (screen.setting("scenario"), screen.setting("homework")) == ("standard", "off")


@pytest.mark.parametrize("key", ["beta1", "n", "threshold", "seed", "view", "show_fit"])
def test_nonsense_is_refused_and_changes_nothing(key):
    state = opened()
    before = state.values()
    for raw in ("", "nan", "inf", "1e999", "1_0", "0x10", "١٠", "-11", "1.2.3", None, [1], {}):
        assert [problem.key for problem in state.apply({key: raw})] == [key], raw
    assert state.values() == before


@given(
    st.lists(st.tuples(st.sampled_from(list(opened().values())) | st.text(), st.text()), max_size=9)
)
def test_any_link_leaves_a_state_that_can_be_linked_to(pairs):
    state = opened()
    state.apply(read_link("&".join(f"{key}={value}" for key, value in pairs)), afresh=True)
    assert opened(link(state)).values() == state.values()


def test_minus_zero_is_zero():
    screen = Screen("beta0=-0&beta1=-1e-99")
    assert [screen.frame.inputs[key][1] for key in ("beta0", "beta1")] == ["0.00", "0.00"]


def test_a_notice_stays_short_however_long_the_link():
    query = "&".join(f"{'k' * 500}{count}={'v' * 500}" for count in range(100))
    notice = Screen().do("open_link", query).notice
    assert "92 more" in notice
    assert len(notice) < 1000
