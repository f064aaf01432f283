"""The page without a browser: what one frame would put on show."""

import html
import json
import re

import numpy as np

from logisim import Simulation
from logisim.state.state import State
from logisim.ui.session import Session


def plain(markup):
    spaced = re.sub(r"</(td|th|p|dt|dd|span|small|h2)>", " ", markup)
    return " ".join(html.unescape(re.sub("<[^>]*>", "", spaced)).split())


def table_rows(markup):
    """{first cell: the other cells} for every row."""
    rows = re.findall("<tr.*?</tr>", markup, re.DOTALL)
    cells = ([plain(c) for c in re.findall("<t[dh].*?</t[dh]>", row, re.DOTALL)] for row in rows)
    return {first: rest for first, *rest in cells}


class Screen:
    """`screen["sentence"]` is the text in that slot."""

    def __init__(self, query=""):
        self.query = query
        self.presenter = Session(State(Simulation()))
        self.sim = self.presenter.state.sim
        self.presenter.open_link(query)
        assert not self.notice
        self._redraw()

    def __repr__(self):
        return f"Screen({self.query!r})"

    def send(self, key, value=""):
        self.presenter.receive([[key, value]])
        self._redraw()
        return self

    def _redraw(self):
        self.frame = self.presenter.frame()
        self.message()  # a frame that cannot be sent leaves the browser waiting for ever

    def finish(self):
        """Answer each request to go on, as the browser does."""
        for _ in range(1000):
            if self.frame.again is None:
                return self
            self.send("do:go_on")
        raise AssertionError("the view never finished")

    def __getitem__(self, slot):
        return plain(self.frame.html[slot])

    @property
    def notice(self):
        return self.presenter.events.get("notice", "")

    @property
    def analysis(self):
        return self.presenter.state.analysis

    @property
    def sample(self):
        return self.analysis.sample

    def setting(self, key):
        return self.frame.inputs[key][0]

    def layer(self, name):
        [columns] = (c for source, c in self.frame.columns.items() if source.name == name)
        return {
            key: column if key in ("xs", "ys") else np.asarray(column)  # outlines differ in length
            for key, column in columns.items()
        }

    def labels(self):
        slots = (markup for slot, markup in self.frame.html.items() if slot.endswith("_labels"))
        return [plain(span) for markup in slots for span in re.findall("<span.*?</span>", markup)]

    def descriptions(self):
        return [overlay["description"] for overlay in self.frame.overlays.values()]

    def readings(self, plot="sigmoid"):
        """{"x = 5 h": {"True": [log-odds, odds, p], ...}}, once `reading` has been sent."""
        found = {}
        for *_, tip in self.frame.overlays[plot]["readings"]:
            (place, heads), *body = table_rows(tip).items()
            found[place] = {head: [row[at] for _, row in body] for at, head in enumerate(heads)}
        return found

    def message(self):
        """Strict JSON, as the browser's parser demands."""
        return json.dumps(self.frame.packed(), allow_nan=False)
