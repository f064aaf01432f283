"""The places that a test of the whole page has to see, and a quick way to reach them."""

from functools import cache
from typing import NamedTuple

from axe_playwright_python.sync_playwright import Axe

from logisim.model import Simulation
from logisim.state import settings
from logisim.state.state import State
from logisim.ui.lessons.library import bundled_lessons
from logisim.ui.session import Session

VIEWS = [f"view={view}" + "&draws=20" * (view == "sampling") for view in settings.VIEWS]
SHEETS = [
    *(f"sheet={sheet}" for sheet in settings.Display.param.sheet.objects if sheet != "none"),
    "homework=ask",
]
# All of axe's usual rules, and the one for WCAG 2.2 that it leaves off.
AXE = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}


class Stop(NamedTuple):
    link: str
    lesson: str
    view: str
    phase: str
    kind: str
    letters: int


@cache
def lesson_stops():
    """Every phase of every step of every lesson."""
    stops = []
    for key, lesson in bundled_lessons().items():
        for number, step in enumerate(lesson.steps, 1):
            presenter = Session(State(Simulation()))
            presenter.open_link(f"lesson={key}&lesson_step={number}")
            wrong = next((k for k, option in enumerate(step.options) if not option.right), 0)
            kind = "choice" if step.options else "number" if step.number else "plain"
            for move in (["lesson:answer", wrong], ["lesson:reveal", ""], None):
                panel = presenter.frame().html["lesson"]
                phase = next(p for p in ("predict", "try", "explain") if f'phase="{p}"' in panel)
                state = presenter.state
                link = state.link(state.values())
                stops.append(Stop(link, key, state.display.view, phase, kind, len(panel)))
                if phase == "explain":
                    break
                presenter.receive([move])
    return list(dict.fromkeys(stops))


def wordiest_stops(*traits):
    """The link with the most text, for each mix of these fields of `Stop`."""
    by_length = sorted(lesson_stops(), key=lambda stop: stop.letters)
    found = {tuple(getattr(stop, trait) for trait in traits): stop.link for stop in by_length}
    return list(found.values())


def visit(app, query):
    """Opens a link the way that Reset does, which spares loading the page again."""
    app.page.locator(".app").evaluate(
        """(root, value) => {
          const button = root.appendChild(document.createElement("button"));
          button.value = value;
          button.dataset.key = "link";
          button.click();
          button.remove();
        }""",
        query,
    )
    app.settle()


def faults(app, queries, find):
    """What `find` has against each of these links, where it has anything."""
    found = {}
    for query in queries:
        visit(app, query)
        found[query] = find(app)
    return {query: fault for query, fault in found.items() if fault}


def violations(app):
    if not app.page.evaluate("'axe' in window"):
        app.page.evaluate(Axe().axe_script)
    found = app.page.evaluate("async options => (await axe.run(options)).violations", AXE)
    return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]
