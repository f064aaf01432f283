"""The simulator as a whole web page: the component, plus a head, fonts and the visitor's link."""

from urllib.parse import urlencode

import panel as pn

from logisim import panel_internals, web
from logisim.lessons.library import Library
from logisim.model import Simulation
from logisim.page import Page
from logisim.presenter import Presenter
from logisim.state import State

TITLE = "Logistic regression · logisim"
FONTS_URL = panel_internals.publish_folder("logisim", web.FONTS)
TEMPLATE = web.joined_files("document.html")


def whole_page(library: Library | None = None) -> pn.Template:
    """A page for the current visitor."""
    pn.extension()  # without it, the page loads every library that Panel knows
    presenter = Presenter(State(Simulation()), library)
    presenter.open_link(urlencode(pn.state.session_args or {}, doseq=True, safe="?="))
    template = pn.Template(TEMPLATE)
    template.add_variable("fonts", FONTS_URL)
    template.add_panel("page", Page(presenter, owns_url=True, sizing_mode="stretch_both"))
    return template
