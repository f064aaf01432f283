"""The docs name what the code has."""

import re
from pathlib import Path

from logisim.data.datasets import DATASETS
from logisim.state import source
from logisim.ui.page_settings import new_state

DOCS = Path(__file__).parents[2] / "docs"


def rows(name):
    """The cells of each table row, as the names in backticks that they hold."""
    lines = (DOCS / name).read_text(encoding="utf-8").splitlines()
    cells = (line.split("|")[1:-1] for line in lines if line.startswith("|"))
    return [[re.findall("`(.+?)`", cell) for cell in row] for row in cells]


def test_every_link_key_is_listed_with_its_choices():
    state = new_state()
    listed = {key: set(values) for keys, values in rows("links.md") for key in keys}
    assert listed.keys() == {*state.values(), *source.KEYS}
    assert listed["dataset"] >= {*DATASETS, source.OWN}
    for key, setting in state.settings.items():
        for problem in state.apply({key: "?"}):
            _, _, options = problem.reason.partition("must be one of ")
            assert listed[key] >= set(options.split(", ")) - {"", "none", "off"}, setting.label
