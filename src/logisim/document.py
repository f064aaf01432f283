"""The simulator as the whole of a page that Panel serves."""

import argparse
import json
from functools import cache
from pathlib import Path
from urllib.parse import quote

import panel as pn

from logisim.hosts.panel import internals
from logisim.hosts.panel.component import RECONNECT, WholePage
from logisim.hosts.web_page import render
from logisim.ui.course import Course, read_course

_FOLDER = Path(internals.__file__).parent
_TEMPLATE = (_FOLDER / "page.html").read_text(encoding="utf-8")
_VARIABLES = {
    "head": render("head.html"),
    "refused": render("refused.html"),
    # An app cannot add files to Panel's server, so the one that this script imports is inlined.
    "import_map": json.dumps(
        {"imports": {"./reconnect.js": f"data:text/javascript,{quote(RECONNECT)}"}}
    ),
    "connection_script": (_FOLDER / "connection.js").read_text(encoding="utf-8"),
}


@cache
def served_course(*arguments: str) -> Course:
    """From what follows `panel serve app.py --args`. Read once, for all visitors."""
    parser = argparse.ArgumentParser(prog="app.py")
    parser.add_argument("--lessons", type=Path, metavar="DIR")
    return read_course(parser.parse_args(arguments).lessons)


def whole_page(course: Course) -> pn.Template:
    """A page for the current visitor."""
    pn.extension()  # without it, the page loads every library that Panel knows
    if pn.state.curdoc:
        internals.keep_styles_local(pn.state.curdoc)
    template = pn.Template(_TEMPLATE)
    for name, value in _VARIABLES.items():
        template.add_variable(name, value)
    template.add_panel("page", WholePage(course))
    return template
