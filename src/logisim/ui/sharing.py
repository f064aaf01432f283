"""The Share dialog: a link, an iframe and a QR code for the page as a class should see it."""

from html import escape
from typing import Any
from urllib.parse import urlencode, urlsplit

from markupsafe import Markup

from logisim.state.links import write_link
from logisim.state.setting import as_text
from logisim.state.settings import CAN_UNVEIL, HOMEWORK, LESSON, LESSON_STEP, VEILED
from logisim.state.source import OWN
from logisim.state.state import State
from logisim.ui.commands import Share
from logisim.ui.page_settings import HIDE, HIDEABLE

OPTIONS = {
    "present": "Open in Present mode",
    "homework": "Homework: ask for a name, and give each student their own sample",
    "veiled": "Hide the true values (a teaching aid, not a secret)",
}


class Sharing:
    """The ticks start as the open link has them. They change the shared link, never this page."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._changed: dict[str, list[str]] = {}

    def start_afresh(self) -> None:
        self._changed = {}

    def tick(self, command: Share) -> None:
        known = HIDEABLE if command.key == "share_hide" else OPTIONS
        self._changed[command.key] = [key for key in known if key in command.value.split(",")]

    def ticks(self) -> dict[str, list[str]]:
        state = self._state
        # Present is left unticked, because a presenter shares with phones, not with projectors.
        options = {"homework": state[HOMEWORK] != "off", "veiled": state[VEILED]}
        ticks = {
            "share_hide": list(state[HIDE]),
            "share_options": [key for key, is_on in options.items() if is_on],
        } | self._changed
        if self._is_veil_fixed and "veiled" not in ticks["share_options"]:
            ticks["share_options"] = [*ticks["share_options"], "veiled"]
        return ticks

    def dialog(self, address: str) -> dict[str, Any]:
        state, link = self._state, f"{address[:500]}?{self._query()}"
        frame = 'title="Logistic regression" width="100%" height="720" allow="clipboard-write"'
        offered = ["present"] if state.real and not state[LESSON] else OPTIONS
        return {
            "link": link,
            "iframe": f'<iframe src="{escape(link)}" {frame}></iframe>',
            "qr": _qr_code(link),
            "hideable": HIDEABLE,
            "options": {key: OPTIONS[key] for key in offered},
            "fixed": ["veiled"] if self._is_veil_fixed else [],
            "is_local": urlsplit(address).hostname in ("localhost", "127.0.0.1"),
            "own_file": state.source.key == OWN,
            "in_lesson": bool(state[LESSON]),
        }

    @property
    def _is_veil_fixed(self) -> bool:
        """Unticking it would print the true values in the link."""
        return self._state[VEILED] and not self._state[CAN_UNVEIL]

    def _query(self) -> str:
        state, ticks = self._state, self.ticks()
        options = ticks["share_options"]
        chosen = {
            "hide": tuple(ticks["share_hide"]),
            "present": "present" in options,
            "homework": "ask" if "homework" in options else "off",
            "veiled": "veiled" in options,
        }
        if not state[LESSON]:
            return write_link(state, chosen | {"sheet": "none", "can_unveil": False})
        # Only the step, so that those who open it start it afresh and give their own answer.
        step = {"lesson": state[LESSON], "lesson_step": state[LESSON_STEP]}
        ticked = {key: value for key, value in chosen.items() if value and value != "off"}
        return urlencode({key: as_text(value) for key, value in (step | ticked).items()}, safe=",")


def _qr_code(link: str) -> Markup:
    import segno  # only this dialog needs it

    try:
        code = segno.make_qr(link, error="l")
    except segno.DataOverflowError:
        return Markup("<p>This link is too long for a QR code.</p>")
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="QR code of the link"))
