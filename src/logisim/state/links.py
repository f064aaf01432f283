"""The state as the query of a link, and back."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from logisim.errors import DataError
from logisim.state.setting import as_text, resolved
from logisim.state.settings import SAMPLE_KEYS
from logisim.state.state import State

# What the veil hides. A pinned curve may be the true one.
TRUE_KEYS = ("beta0", "beta1", "beta2", "beta3", "confounding", "pinned")
# Not "1", which a student could guess and add to a link.
_UNVEILING_WORD = "k7pq2x"
# Added to links by mail programs, course sites and Bokeh itself.
_NOT_OURS = ("utm_", "fbclid", "gclid", "bokeh-")
# The bare address opens calmly. Any other link keeps the layers that it has always had.
_OPENING = {"show_band": "0", "show_wrong": "0"}
_ALWAYS_WRITTEN = ("scenario", "beta0", "beta1", "n", "seed", "threshold", "view")


def read_link(query: str) -> dict[str, str]:
    """The changes that it asks for. Raises `DataError` if its scrambled truth is damaged."""
    pairs = parse_qsl(query.lstrip("?").replace("?", "&"), keep_blank_values=True)
    changes = {key: value for key, value in pairs if not key.startswith(_NOT_OURS)}
    if (truth := changes.pop("truth", None)) is None:
        return changes or dict(_OPENING)
    can_unveil = changes.get("can_unveil") == _UNVEILING_WORD
    return changes | {"veiled": "1", "can_unveil": "1" if can_unveil else "0"} | _unscrambled(truth)


def write_link(state: State, instead: Mapping[str, Any] | None = None) -> str:
    """It spells out the data, so that new defaults cannot alter it."""
    unused = SAMPLE_KEYS if state.real else ()
    always = {*_ALWAYS_WRITTEN, *state.scenario.coefficients}
    kept = {
        key: as_text(value)
        for key, value in (state.values() | dict(instead or {})).items()
        if key not in unused
        and (key in always or value != resolved(state.settings[key].default, state))
    }
    if kept.pop("veiled", None) and not state.real:
        true = {key: kept.pop(key) for key in TRUE_KEYS if key in kept}
        kept["truth"] = _scrambled(urlencode(true))
        if "can_unveil" in kept:
            kept["can_unveil"] = _UNVEILING_WORD
    return urlencode(state.source.values() | kept, safe=",")


def _scrambled(query: str) -> str:
    """Unreadable at a glance, and no more than that: a teaching aid, not a secret."""
    return urlsafe_b64encode(query.encode()[::-1]).decode().rstrip("=")


def _unscrambled(text: str) -> dict[str, str]:
    """The text is reversed, so a link that is cut short always loses the leading "beta0="."""
    try:
        query = urlsafe_b64decode(text + "==")[::-1].decode()
    except ValueError:
        query = ""
    values = dict(parse_qsl(query))
    is_whole = query.startswith("beta0=") and _scrambled(query) == text.rstrip("=")
    if not is_whole or not {"beta0", "beta1"} <= values.keys() <= set(TRUE_KEYS):
        raise DataError(
            "This link is cut short or damaged: its true values (truth=…) cannot be read, "
            "so none of it was used. Ask for the whole link."
        )
    return values
