"""The machine-learning lessons' numbers are the page's."""

import pytest
from ui.screen import Screen

from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.quantities import NAMES


@pytest.mark.parametrize("data", ["scenario=ring", "dataset=election&adjust=Age"])
def test_the_quantities_are_those_on_the_page(data):
    screen = Screen(f"view=boundary&{data}&degree=3&ridge=1").finish()
    facts = Facts(screen.state)
    slots = {"point_p": "point_chance", "point_log_odds": "point_sum"}
    for name in ("training_loss", "unseen_loss", "true_loss", *slots):
        assert NAMES[name].text(facts) == screen[slots.get(name, name)]
