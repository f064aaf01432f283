"""Read a lesson's Markdown, as docs/lessons.md describes it. Nothing in a file is executed."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from logisim.ui.lessons.lesson import Condition, Lesson, Option, Step
from logisim.ui.lessons.quantities import NAMES, PLACEHOLDER
from logisim.ui.parts import PARTS

FIELDS = ("start", "given", "show", "ask", "number", "then", "try", "goal", "solution", "check")
_FIELD = re.compile(r"([a-z]+):(?:\s+(.*))?")
_OPTION = re.compile(r"- \[([ xX])\] (.+)")
_POWER = re.compile(r"\^([^\s^<>]+)\^")
_TIGHT_SPACE = re.compile(" (?=[−+×=] |°)|(?<= [−+×=]) ")
# Images are off because the page asks nothing of any other host.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")

Lines = list[tuple[int, str]]


class LessonError(ValueError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def read_lesson(text: str) -> Lesson:
    lines = list(enumerate(map(str.rstrip, text.split("\n")), start=1))
    head, *sections = _sections(lines)
    for number, line in lines:
        for name in PLACEHOLDER.findall(line):
            _quantity(name, number)
            if number <= len(head) or line.startswith("## "):
                raise LessonError(number, "a title or summary cannot hold a {placeholder}")
    title, *rest = [line for _, line in head if line] or [""]
    if not title.startswith("# ") or not sections:
        raise LessonError(1, "a lesson is a “# Title” line, then at least one “## Step”")
    common = " ".join(line.removeprefix("start:") for line in rest if line.startswith("start:"))
    summary = " ".join(line for line in rest if not line.startswith("start:"))
    return Lesson(title[2:], summary, [_step(section, common) for section in sections])


def _sections(lines: Lines) -> Iterator[Lines]:
    section: Lines = []
    for number, line in lines:
        if line.startswith("## "):
            yield section
            section = []
        section.append((number, line))
    yield section


def _step(lines: Lines, common_start: str) -> Step:
    (first, heading), *rest = lines
    step = Step(heading[3:], first, start="&".join(common_start.split()))
    prose: list[list[str]] = [[""]]  # before the rule, and after it
    for number, line in rest:
        in_paragraph = bool(prose[-1][-1])
        if line == "---" and len(prose) == 1:
            prose.append([""])
        elif (field := _FIELD.fullmatch(line)) and (field[1] in FIELDS or not in_paragraph):
            _set_field(step, field[1], field[2] or "", number)
            prose[-1].append("")
        elif option := _OPTION.fullmatch(line):
            step.options.append(Option(_inline(option[2]), option[1] != " ", ""))
        elif line.lstrip().startswith("> ") and step.options and len(prose) == 1:
            last = step.options[-1]
            reply = f"{last.reply} {_inline(line.lstrip()[2:])}".strip()
            step.options[-1] = last._replace(reply=reply)
        else:
            prose[-1].append(line)
    step.intro, step.explanation = (_block("\n".join(part)) for part in [*prose, []][:2])
    if problem := _what_is_missing(step):
        raise LessonError(first, problem)
    return step


def _set_field(step: Step, name: str, value: str, line: int) -> None:
    if name in step.lines and name not in ("goal", "check"):
        raise LessonError(line, f"this step already has “{name}:”, on line {step.lines[name]}")
    step.lines[name] = line
    match name:
        case "start" | "then" | "solution":
            setattr(step, name, "&".join([getattr(step, name), *value.split()]).lstrip("&"))
        case "ask":
            step.question = _inline(value)
        case "try":
            step.task = _inline(value)
        case "given" | "show":
            setattr(step, name, tuple(value.split()))
            if unknown := [part for part in value.split() if part not in PARTS]:
                raise LessonError(line, f"“{unknown[0]}” is not one of {', '.join(PARTS)}")
        case "number":
            quantity, (margin,) = _name_and_numbers(value, 1, "NAME MARGIN", line)
            step.number = quantity, abs(margin)
        case "goal" | "check":
            quantity, (low, high) = _name_and_numbers(value, 2, "NAME MINIMUM MAXIMUM", line)
            conditions = step.goals if name == "goal" else step.checks
            conditions.append(Condition(quantity, low, high, line))
        case _:
            raise LessonError(line, f"“{name}:” is not one of {', '.join(FIELDS)}")


def _name_and_numbers(text: str, count: int, form: str, line: int) -> tuple[str, list[float]]:
    name, *words = text.split() or [""]
    if len(words) != count or not all(re.fullmatch(r"-?\d*\.?\d+", word) for word in words):
        raise LessonError(line, f"expected {form}")
    return _quantity(name, line), [float(word) for word in words]


def _quantity(name: str, line: int) -> str:
    if name not in NAMES:
        raise LessonError(line, f"there is no quantity called “{name}”")
    return name


def _what_is_missing(step: Step) -> str:
    if bool(step.question) != (bool(step.options) + bool(step.number)):
        return "“ask:” goes with either choices or “number:”"
    if step.options and sum(option.right for option in step.options) != 1:
        return "exactly one choice must be marked [x]"
    if any(not option.right and not option.reply for option in step.options):
        return "each wrong choice needs a reply, on an indented “>” line"
    if step.then and not step.question:
        return "“then:” needs an “ask:” to follow"
    if not bool(step.task) == bool(step.goals) == bool(step.solution):
        return "“try:”, “goal:” and “solution:” go together"
    if step.task and not step.show + step.given:
        return "“try:” needs a “show:” line, with the controls to try"
    return ""


def _inline(text: str) -> str:
    return _typeset(_MARKDOWN.renderInline(text))


def _block(text: str) -> str:
    return _typeset(_MARKDOWN.render(text))


def _typeset(html: str) -> str:
    """Raises powers, and keeps a formula on one line."""
    return _TIGHT_SPACE.sub("\u00a0", _POWER.sub(r"<sup>\1</sup>", html))
