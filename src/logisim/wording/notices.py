"""Why a link's key, or a typed value, was not used."""

from collections.abc import Sequence
from typing import NamedTuple

MOST_NAMED = 8


class Problem(NamedTuple):
    key: str
    label: str
    value: str
    reason: str


def link_notice(problems: Sequence[Problem]) -> str:
    if not problems:
        return ""
    named = [f"{_short(p.key)}={_short(p.value)} ({p.reason})" for p in problems[:MOST_NAMED]]
    more = f", and {len(problems) - MOST_NAMED} more" if len(problems) > MOST_NAMED else ""
    return f"Left out of this link: {'; '.join(named)}{more}. The rest of it was applied."


def input_notice(problems: Sequence[Problem]) -> str:
    return " ".join(
        f"{_short(p.label)} {p.reason}, so “{_short(p.value)}” was not used." for p in problems
    )


def _short(text: str) -> str:
    return text if len(text) <= 30 else f"{text[:29]}…"
