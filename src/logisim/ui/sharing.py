"""The Share sheet: a link, an iframe and a QR code for the page as a class should see it."""

from html import escape
from typing import Any
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from logisim.state.settings import HIDEABLE
from logisim.state.source import OWN
from logisim.state.state import State

OPTIONS = {
    "present": "Open in Present mode",
    "homework": "Homework: ask for a name, and give each student their own sample",
    "veiled": "Hide the true values (a teaching aid, not a secret)",
}


class Sharing:
    """What is ticked here changes the shared link only, never this page."""

    def __init__(self) -> None:
        self.address = ""  # of the page, as the browser knows it
        self.ticked: dict[str, list[str]] = {"hide": [], "options": []}

    def take(self, what: str, value: str) -> None:
        if what == "address":
            self.address = value[:500]
        elif what in self.ticked:
            known = HIDEABLE if what == "hide" else OPTIONS
            self.ticked[what] = [key for key in known if key in value.split(",")]

    def sheet(self, state: State) -> dict[str, Any]:
        values, options = state.values(), self.ticked["options"]
        values |= {
            "sheet": "none",
            "hide": list(dict.fromkeys(values["hide"] + self.ticked["hide"])),
            "present": "present" in options,
            "homework": "ask" if "homework" in options else "off",
            "veiled": "veiled" in options or values["veiled"],
        }
        link = f"{self.address}?{state.link(values)}"
        frame = 'title="Logistic regression" width="100%" height="720" allow="clipboard-write"'
        simulated = state.source.real is None
        return {
            "link": link,
            "iframe": f'<iframe src="{escape(link)}" {frame}></iframe>',
            "qr": _qr_code(link),
            "hideable": HIDEABLE,
            "options": {
                key: text for key, text in OPTIONS.items() if simulated or key == "present"
            },
            "is_local": urlsplit(self.address).hostname in ("localhost", "127.0.0.1"),
            "own_file": state.source.key == OWN,
        }


def _qr_code(link: str) -> Markup:
    try:
        code = segno.make_qr(link, error="l")
    except segno.DataOverflowError:
        return Markup("<p>This link is too long for a QR code.</p>")
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="QR code of the link"))
