"""Why a link's key, or a typed value, was not used."""

from collections.abc import Sequence
from typing import NamedTuple

from logisim.formatting.text import shortened

MAX_NAMED = 8


class Problem(NamedTuple):
    key: str
    label: str  # empty if the reason is a whole sentence
    value: str
    reason: str


def link_notice(problems: Sequence[Problem]) -> str:
    if not problems:
        return ""
    named = [f"{shortened(p.key)}={shortened(p.value)} ({p.reason})" for p in problems[:MAX_NAMED]]
    more = f", and {len(problems) - MAX_NAMED} more" if len(problems) > MAX_NAMED else ""
    return f"Left out of this link: {'; '.join(named)}{more}. The rest of it was applied."


def input_notice(problems: Sequence[Problem]) -> str:
    return " ".join(
        f"{shortened(p.label)} {p.reason}, so “{shortened(p.value)}” was not used."
        if p.label
        else p.reason
        for p in problems
    )
