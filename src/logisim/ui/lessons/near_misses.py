"""Lines that are nearly a field, a choice or a rule, and would otherwise pass as prose."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from logisim.ui.lessons.fields import FIELD, SCENES, set_field
from logisim.ui.lessons.lesson import LessonError, Lines, Step

RULE = "---"
LOOSE_FIELD = re.compile(r"\s*([A-Za-z]+)\s*[:：]\s*(.*)")
_LOOSE_OPTION = re.compile(r"\s*(?:[-*+•–]|\w[.)])?\s*\[\s*([xX×✓*]?)\s*\](?![(\[:])\s*(\S.*)")
_LOOSE_RULE = re.compile(r"\s*(?:([-*_])(?:\s*\1){2,}|[—–][-—–]*)")
_LOOSE_REPLY = re.compile(r"\s*>\s*(\S.*)")
_LOOSE_HEADING = re.compile(r"\s*##[^#\s].*|\s+## .+|#(##+)? .+")


def as_meant(lines: Lines, fields: Collection[str]) -> Lines:
    """A step's lines, with each that can mean only one thing spelled the standard way."""
    has_rule = any(line == RULE for _, line in lines)
    mended: Lines = []
    for number, line in lines:
        before = mended[-1][1] if mended else ""
        in_reply = before.lstrip().startswith("> ") and _has_options(mended)
        if field := _as_field(line, fields):
            line = field
        elif option := _LOOSE_OPTION.fullmatch(line):
            line = f"- [{'x' if option[1] else ' '}] {option[2]}"
        elif not has_rule and _LOOSE_RULE.fullmatch(line):
            line, has_rule = RULE, True
        elif (reply := _LOOSE_REPLY.fullmatch(line)) and _has_options(mended):
            line = line if line.lstrip().startswith("> ") else f"  > {reply[1]}"
        elif in_reply and line[:1].isspace():
            line = f"  > {line.strip()}"
        mended.append((number, line))
    return mended


def doubt(line: str, fields: Collection[str]) -> str:
    """Why a line of prose may have been meant as something else, if it may."""
    if found := LOOSE_FIELD.fullmatch(line):
        if close := get_close_matches(found[1].lower(), fields, 1, cutoff=0.75):
            return f"“{found[1]}:” is shown as text. If it is a field, write “{close[0]}: …”"
    elif re.fullmatch(rf"\s*({'|'.join(fields)})\s*=?\s*(\w+=\S+|\w+ [-\d. ]+).*", line, re.I):
        return "this line is shown as text. If it is a field, put a colon after its name"
    if _LOOSE_HEADING.fullmatch(line):
        return "this line starts no step. If it should, begin it with “## ”"
    if re.match(r"\s*[-*+]\s*(\([ xX]?\)|\[[^\]]?\](?![(\[]))", line):
        return "this line is shown as text. If it is a choice, begin it with “- [ ] ” or “- [x] ”"
    return ""


def _has_options(lines: Lines) -> bool:
    texts = [line for _, line in lines]
    return RULE not in texts and any(text.startswith(("- [ ] ", "- [x] ")) for text in texts)


def _as_field(line: str, fields: Collection[str]) -> str:
    """Empty unless the value suits the field, so that “Goal: understand odds” stays prose."""
    found = LOOSE_FIELD.fullmatch(line)
    if not found or (name := found[1].lower()) not in fields or not found[2]:
        return ""
    value = re.sub(r"\s+=\s+", "=", found[2]) if name in SCENES else found[2]
    if FIELD.fullmatch(line):
        return f"{name}: {value}"
    if name == "pointer" and len(value.split()) > 1:
        return ""
    if name in SCENES and not all("=" in word for word in value.split()):
        return ""
    try:
        set_field(Step("", 0), name, value, 0)
    except LessonError:
        return ""
    return f"{name}: {value}"
