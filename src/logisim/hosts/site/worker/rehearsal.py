"""Uses the page while a site is built, so that packing.py sees what it imports."""

import pkgutil
from contextlib import suppress
from importlib import import_module

import logisim
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.sheet import read_sheet
from logisim.ui.course import Course
from logisim.ui.session import Session
from logisim.ui.views import VIEWS


def usual_visit() -> None:
    lesson = next(iter(Course().lessons))
    _open(*(f"view={key}" for key in VIEWS), f"lesson={lesson}", "sheet=statistics")


def rare_visit() -> None:
    for module in pkgutil.walk_packages(logisim.__path__, "logisim."):
        # The top modules are entry points, or else imported by those in the folders.
        if module.name.count(".") > 1 and not module.name.startswith("logisim.hosts."):
            with suppress(ModuleNotFoundError):  # it needs Arrow, say, so the page never uses it
                import_module(module.name)
    dataset = next(iter(Course().datasets))
    _open(*(f"view={key}&dataset={dataset}" for key in VIEWS), "sheet=share")
    read_sheet("größe,y\n1,0\n2,1\n".encode("cp1252"), PAGE_LIMITS)  # has to guess the encoding


def _open(*links: str) -> None:
    session = Session()
    for link in links:
        session.handle_as_json({"commands": [{"type": "open_link", "value": link}]})
