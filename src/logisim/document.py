"""The simulator as the whole of a page that Panel serves."""

import argparse
import json
from functools import cache
from pathlib import Path
from urllib.parse import quote

import panel as pn

from logisim.hosts.conversation import Shared
from logisim.hosts.memory import DEFAULT_MEGABYTES, MemoryBudget
from logisim.hosts.panel import internals
from logisim.hosts.panel.component import RECONNECT, WholePage
from logisim.hosts.web_page import render
from logisim.ui.course import read_course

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
def shared_by_visitors(*arguments: str) -> Shared:
    """From what follows `panel serve app.py --args`. Made once in a process."""
    parser = argparse.ArgumentParser(prog="app.py")
    parser.add_argument("--lessons", type=Path, metavar="DIR")
    parser.add_argument("--file-memory", type=int, default=DEFAULT_MEGABYTES, metavar="MB")
    args = parser.parse_args(arguments)
    return Shared(read_course(args.lessons), memory=MemoryBudget(args.file_memory))


def whole_page(shared: Shared | None = None) -> pn.Template:
    """A page for the current visitor."""
    pn.extension()  # without it, the page loads every library that Panel knows
    if pn.state.curdoc:
        internals.keep_styles_local(pn.state.curdoc)
    template = pn.Template(_TEMPLATE)
    for name, value in _VARIABLES.items():
        template.add_variable(name, value)
    template.add_panel("page", WholePage(shared or shared_by_visitors()))
    return template
