"""The simulator as a whole web page: the component, plus a head, fonts and the visitor's link."""

from functools import cache
from urllib.parse import urlencode
from zlib import crc32

import jinja2
import panel as pn

from logisim.hosts.panel import internals as panel_internals
from logisim.hosts.panel.component import Page
from logisim.model import Simulation
from logisim.state.state import State
from logisim.ui import web
from logisim.ui.lessons.library import Library
from logisim.ui.session import Session

TITLE = "Logistic regression · logisim"
FONTS_URL = panel_internals.publish_folder("logisim", web.FONT_FOLDER)
FONTS = {
    # With a version in its address, a browser may keep a file for good.
    family: (f"{FONTS_URL}/{file.name}?v={crc32(file.read_bytes())}", weights)
    for family, (file, weights) in web.FONTS.items()
}
VARIABLES = {
    "fonts": FONTS,
    "connection_script": web.joined_files("document/connection.js"),
    "plain_style": web.joined_files("document/plain.css"),
}
TEMPLATE = web.joined_files("document/page.html")


@cache
def full_page() -> str:
    """What is shown in its place while the server has no room."""
    return str(jinja2.Template(web.joined_files("document/full.html")).render(VARIABLES))


def whole_page(library: Library | None = None) -> pn.Template:
    """A page for the current visitor."""
    pn.extension()  # without it, the page loads every library that Panel knows
    if pn.state.curdoc:
        panel_internals.keep_styles_local(pn.state.curdoc)
    presenter = Session(State(Simulation()), library)
    presenter.open_link(urlencode(pn.state.session_args or {}, doseq=True, safe="?="))
    template = pn.Template(TEMPLATE)
    for name, value in VARIABLES.items():
        template.add_variable(name, value)
    template.add_panel("page", Page(presenter, owns_url=True, sizing_mode="stretch_both"))
    return template
