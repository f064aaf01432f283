"""Tables that a visitor might bring, on any scale and with any accident, in every view."""

import numpy as np
import pandas as pd
import pytest
from ui.claims import check_claims
from ui.oracle import Facts, reference_fit
from ui.printable import check_printable
from ui.printed import assert_shows, span
from ui.screen import Screen

from logisim.data.tables.choice import Choice
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.sheet import read_sheet
from logisim.results.real_data import open_real_data
from logisim.ui.views import VIEWS

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

RNG = np.random.default_rng(0)
X = RNG.normal(size=60).round(3)
Y = RNG.random(60) < 1 / (1 + np.exp(-1.5 * X))
TABLES = {
    "milliseconds": {"y": Y, "x": 1.7e12 + 1e9 * X},
    "nanometres": {"y": Y, "x": 1e-9 * X},
    "years": {"y": Y, "x": 2000 + (3 * X).round()},
    "a far outlier": {"y": Y, "x": np.append(X[1:], 1e7)},
    "exactly flat": {"y": [0, 1] * 15, "x": np.repeat([1, 2, 3], 10)},
    "one yes": {"y": np.arange(60) == 7, "x": X},
    "four rows": {"y": [0, 1, 0, 1], "x": [1, 2, 3, 4]},
    "two rows": {"y": [0, 1], "x": [1, 2]},
    "touching": {"y": [0] * 10 + [1] * 10, "x": [*range(10), *range(9, 19)]},
    "a pure group on the axis": {"y": Y | (X > 0), "x": np.where(X > 0, "b", "a")},
    "a pure category": {"y": Y | (X > 1), "x": X[::-1], "g": np.where(X > 1, "b", "a")},
    "a rare category": {"y": Y, "x": X, "g": ["a"] * 57 + ["b"] * 3},
    "a rare x": {"y": [0, 1] * 15, "x": ["a"] * 28 + ["b"] * 2},
}


def opened(columns):
    text = pd.DataFrame(columns).astype({"y": int}).to_csv(index=False)
    choice = Choice("y", tuple(columns)[1:], "1")
    screen = Screen()
    screen.state.apply(
        {
            "source": screen.state.source.showing(
                open_real_data(read_sheet(text, PAGE_LIMITS), choice, None)
            )
        }
    )
    return screen.send("threshold", 0.5)


@pytest.mark.parametrize("name", TABLES)
def test_every_view_is_whole(name):
    screen = opened(TABLES[name])
    for squared in range(1 + screen.state.source.real.can_bend):
        changes = {"squared": squared, "draws": 12, "show_line": 1, "show_groups": 1, "newton": 30}
        screen.set(**changes)
        check_printable(screen.send("sheet", "statistics"))
        screen.send("sheet", "none")
        for view in VIEWS:
            check_printable(screen.send("view", view).do("hover", True).finish())
    assert not screen.notice


@pytest.mark.parametrize("name", ["milliseconds", "nanometres", "years"])
def test_the_50_per_cent_point_has_digits_enough_to_find_it_on_the_axis(name):
    screen = opened(TABLES[name])
    x = screen.sample.x
    beta0, beta1 = reference_fit((x - x.mean()) / x.std(), screen.sample.y).params
    low, high = map(float, span(screen["half"]))
    assert low <= x.mean() - x.std() * beta0 / beta1 <= high
    assert high - low < np.ptp(x) / 50


def test_one_pure_category_is_not_blamed_on_the_slope():
    screen = opened(TABLES["a pure category"])
    assert "can match some of the rows perfectly" in screen["sentence"]
    assert "steeper" not in screen["note"]
    assert screen["beta1_name"] == "Firth’s β₁"


def test_the_reasons_for_having_no_fit_add_up():
    screen = opened(TABLES["a rare x"]).send("view", "sampling").send("draws", 100).finish()
    x, y, *_ = screen.sample.population.repeats(0, 100, 30)
    kinds = np.array([len(set(yes[at == 1])) for at, yes in zip(x, y, strict=True)])
    assert_shows(screen["unfitted_note"], np.sum(kinds == 1), 0, np.sum(kinds == 0))
    assert_shows(screen["unfitted"], np.sum(kinds < 2))


def test_a_wald_interval_that_overstates_the_evidence_is_called_a_close_call():
    screen = opened({"y": [1] * 2 + [0] * 8 + [1] * 8 + [0] * 182, "x": [1] * 10 + [0] * 190})
    assert "only_wald_is_clear" in check_claims(screen["note"], Facts(screen))
