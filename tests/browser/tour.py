"""The places that a test of the whole page has to see, and a quick way to reach them."""

from functools import cache
from typing import NamedTuple

from axe_playwright_python.sync_playwright import Axe
from ui.lessons.student import LESSONS, Student

from logisim.state.settings import DIALOG
from logisim.ui import views

VIEWS = [f"view={view}" + ("&draws=20" if view == "sampling" else "") for view in views.VIEWS]
DIALOGS = [
    *(
        f"{DIALOG.key}={name}"
        for name in ("statistics", "formulas", "data", "lessons", "share", "keys")
    ),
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
    for key, lesson in LESSONS.items():
        for number, step in enumerate(lesson.steps, 1):
            student = Student(f"lesson={key}&lesson_step={number}")
            wrong = next((k for k, option in enumerate(step.options) if not option.right), 0)
            kind = "choice" if step.options else "number" if step.number else "plain"
            for move in (("answer", str(wrong)), ("move", "reveal"), None):
                link, view, phase = student.frame.link, student.setting("view"), student.phase
                stops.append(Stop(link, key, view, phase, kind, len(student.panel)))
                if phase == "explain":
                    break
                student.do(*move)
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
          button.dataset.send = "open_link";
          button.click();
          button.remove();
        }""",
        query,
    )
    app.settle()


def tab_to(app, target):
    for _ in range(80):
        if target.evaluate("element => element.matches(':focus')"):
            return app.settle()
        app.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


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
