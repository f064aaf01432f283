"""The page without a browser: what one frame would put on show."""

import html
import json
import re

import numpy as np

from logisim import Simulation
from logisim.ui.session import FAULT, Session


def plain(markup):
    spaced = re.sub(r"</(td|th|p|dt|dd|span|small|h2)>", " ", markup)
    return " ".join(html.unescape(re.sub("<[^>]*>", "", spaced)).split())


def table_rows(markup):
    """{first cell: the other cells} for every row."""
    rows = re.findall("<tr.*?</tr>", markup, re.DOTALL)
    cells = ([plain(c) for c in re.findall("<t[dh].*?</t[dh]>", row, re.DOTALL)] for row in rows)
    return {first: rest for first, *rest in cells}


def command(type, *value, **fields):
    return {"type": type, **({"value": value[0]} if value else {}), **fields}


class WatchedSession(Session):
    """Keeps the frame that its last reply was made from."""

    def frame(self, with_view=True):
        assert with_view, "the view failed; the log says where"
        self.painted = super().frame()
        return self.painted


class Screen:
    """`screen["sentence"]` is the text in that slot."""

    def __init__(self, query="", course=None):
        self.query = query
        self.sim = Simulation()
        self.session = WatchedSession(self.sim, course)
        self.state = self.session.state
        self.do("open_link", query)
        assert not self.notice

    def __repr__(self):
        return f"Screen({self.query!r})"

    def send(self, key, value):
        """Change one setting."""
        return self.do("set", value, key=key)

    def do(self, type, *value, **fields):
        """Give one of the commands in ui/commands.py."""
        return self.request(command(type, *value, **fields))

    def set(self, **values):
        """Change several settings in one request."""
        return self.request(*(command("set", value, key=key) for key, value in values.items()))

    def drag(self, handle, across, up):
        return self.do("drag", key=handle, across=across, up=up)

    def resize(self, width, height):
        size = {"width": width, "height": height}
        return self.request(*(command("resize", key=name, **size) for name in self.frame.charts))

    def handles(self):
        return sorted({name for chart in self.frame.charts.values() for name, *_ in chart.handles})

    def request(self, *commands):
        self.reply = self.session.handle({"commands": commands})
        json.dumps(self.reply, allow_nan=False)  # as strict as the browser's parser
        assert "error" not in self.reply
        assert self.notice != FAULT
        self.frame = self.session.painted
        return self

    def finish(self):
        """Answer each request to go on, as the browser does."""
        for _ in range(1000):
            if self.reply["again"] is None:
                return self
            self.do("press", "go_on")
        raise AssertionError("the view never finished")

    def __getitem__(self, slot):
        return plain(self.frame.html[slot])

    @property
    def notice(self):
        return self.reply.get("notice", "")

    @property
    def analysis(self):
        return self.state.analysis

    @property
    def sample(self):
        return self.analysis.sample

    def setting(self, key):
        return self.frame.inputs[key][0]

    def layer(self, name):
        [columns] = (c.columns[name] for c in self.frame.charts.values() if name in c.columns)
        return {
            key: column if key in ("xs", "ys") else np.asarray(column)  # outlines differ in length
            for key, column in columns.items()
        }

    def dots(self, marker):
        """The columns of the rows drawn as a "circle" or a "square", and which are hollow."""
        [style] = (c.styles["dots"] for c in self.frame.charts.values() if "dots" in c.styles)
        dots = self.layer("dots")
        shapes, edges = (
            np.take(style[look]["by_kind"], dots["kind"].astype(int))
            for look in ("marker", "line_alpha")
        )
        return {
            key: column[shapes == marker] for key, column in (dots | {"hollow": edges > 0}).items()
        }

    def labels(self):
        slots = (markup for slot, markup in self.frame.html.items() if slot.endswith("_labels"))
        return [plain(span) for markup in slots for span in re.findall("<span.*?</span>", markup)]

    def descriptions(self):
        return [chart.description for chart in self.frame.charts.values()]

    def message(self):
        return json.dumps(self.frame.packed())

    def readings(self, plot="sigmoid"):
        """{"x = 5 h": {"True": [log-odds, odds, p], ...}}, once `hover` has been sent."""
        found = {}
        for *_, tip in self.frame.charts[plot].readings:
            (place, heads), *body = table_rows(tip).items()
            found[place] = {head: [row[at] for _, row in body] for at, head in enumerate(heads)}
        return found
