"""Pictures made in advance, to show until the worker answers."""

import json
from urllib.parse import urlencode

from logisim.ui.course import Course
from logisim.ui.session import Session
from logisim.ui.views import VIEWS

_PICTURE = ("whole", "broken", "link", "html", "inputs", "parts", "charts")


def previews(course: Course) -> dict[str, bytes]:
    """By the exact query that each is the picture of: a light reply and a dark one, as JSON."""
    queries = [
        "",
        *(urlencode({"view": key}) for key in VIEWS),
        *(urlencode({"lesson": key}) for key in course.offered_lessons),
    ]
    found = {}
    for query in queries:
        light, dark = (_reply(course, query, is_dark) for is_dark in (False, True))
        found[query] = json.dumps({"light": light, "dark": dark}).encode()
        if not query:  # the page writes this into the address, so a reload asks for it
            found[str(light["link"])] = found[query]
    return found


def _reply(course: Course, query: str, dark: bool) -> dict[str, object]:
    commands = [
        {"type": "browser", "dark": dark, "address": ""},
        {"type": "open_link", "value": query},
    ]
    reply = Session(course=course).handle({"everything": True, "commands": commands})
    return {key: reply[key] for key in _PICTURE} | {"preview": True}
