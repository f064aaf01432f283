"""Read a lesson's Markdown, as docs/lessons.md describes it. Nothing in a file is executed."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from logisim.lessons.lesson import Condition, Lesson, Option, Step
from logisim.lessons.quantities import QUANTITIES
from logisim.settings import HIDEABLE

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_FIELD = re.compile(r"(start|show|ask|number|try|goal|then|check):\s*(.*)")
_OPTION = re.compile(r"- \[([ x])\] (.+)")
# Images are off because the page asks nothing of any other host.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")

Lines = list[tuple[int, str]]


class LessonError(ValueError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def read_lesson(text: str) -> Lesson:
    lines = list(enumerate(map(str.rstrip, text.splitlines()), start=1))
    for number, line in lines:
        for name in PLACEHOLDER.findall(line):
            _quantity(name, number)
    head, *sections = _sections(lines)
    title, *summary = [line for _, line in head if line] or [""]
    if not title.startswith("# ") or not sections:
        raise LessonError(1, "a lesson is a “# Title” line, then at least one “## Step”")
    return Lesson(title[2:], " ".join(summary), [_step(s) for s in sections])


def _sections(lines: Lines) -> Iterator[Lines]:
    section: Lines = []
    for number, line in lines:
        if line.startswith("## "):
            yield section
            section = []
        section.append((number, line))
    yield section


def _step(lines: Lines) -> Step:
    (first, heading), *rest = lines
    step = Step(heading[3:], first)
    prose: list[list[str]] = [[]]  # before the rule, and after it
    for number, line in rest:
        if line == "---" and len(prose) == 1:
            prose.append([])
        elif field := _FIELD.fullmatch(line):
            _set_field(step, field[1], field[2], number)
        elif option := _OPTION.fullmatch(line):
            step.options.append(Option(_inline(option[2]), option[1] == "x", ""))
        elif line.startswith("  > ") and step.options:
            last = step.options[-1]
            step.options[-1] = last._replace(reply=f"{last.reply} {_inline(line[4:])}".strip())
        else:
            prose[-1].append(line)
    step.intro, step.explanation = (_MARKDOWN.render("\n".join(p)) for p in [*prose, []][:2])
    if problem := _what_is_missing(step):
        raise LessonError(first, problem)
    return step


def _set_field(step: Step, name: str, value: str, line: int) -> None:
    match name:
        case "start" | "then":
            setattr(step, name, "&".join(value.split()))
        case "ask":
            step.question = _inline(value)
        case "try":
            step.task = _inline(value)
        case "show":
            step.controls = tuple(value.split())
            if unknown := set(step.controls) - HIDEABLE.keys():
                raise LessonError(line, f"“{unknown.pop()}” is not one of {', '.join(HIDEABLE)}")
        case "number":
            quantity, (margin,) = _name_and_numbers(value, 1, "NAME MARGIN", line)
            step.number = quantity, margin
        case _:
            quantity, (low, high) = _name_and_numbers(value, 2, "NAME MINIMUM MAXIMUM", line)
            (step.goals if name == "goal" else step.checks).append(Condition(quantity, low, high))


def _name_and_numbers(text: str, count: int, form: str, line: int) -> tuple[str, list[float]]:
    name, *words = text.split() or [""]
    if len(words) != count or not all(re.fullmatch(r"-?\d*\.?\d+", word) for word in words):
        raise LessonError(line, f"expected {form}")
    return _quantity(name, line), [float(word) for word in words]


def _quantity(name: str, line: int) -> str:
    if name not in QUANTITIES:
        raise LessonError(line, f"there is no quantity called “{name}”")
    return name


def _what_is_missing(step: Step) -> str:
    if bool(step.question) != (bool(step.options) + bool(step.number)):
        return "“ask:” goes with either choices or “number:”"
    if step.options and sum(option.right for option in step.options) != 1:
        return "exactly one choice must be marked [x]"
    if any(not option.right and not option.reply for option in step.options):
        return "each wrong choice needs a reply, on an indented “>” line"
    if bool(step.task) != bool(step.goals) or (step.goals and not step.then):
        return "“try:” goes with “goal:”, and with a “then:” that reaches it"
    return ""


def _inline(text: str) -> str:
    return str(_MARKDOWN.renderInline(text))
