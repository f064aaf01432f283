"""Read a lesson's Markdown, as docs/lessons.md describes it. Nothing in a file is executed."""

import re
from collections.abc import Iterator, Mapping

from logisim.data.datasets import DATASETS, Dataset
from logisim.ui.lessons import rules
from logisim.ui.lessons.fields import (
    FIELD,
    FIELDS,
    MARKED_FIELDS,
    YES_OR_NO,
    add_to_scene,
    known_quantity,
    set_field,
    take_sampling_keys,
)
from logisim.ui.lessons.lesson import Fault, Lesson, LessonError, Lines, Option, Step
from logisim.ui.lessons.near_misses import LOOSE_FIELD, RULE, as_meant, doubt
from logisim.ui.lessons.quantities import PLACEHOLDER
from logisim.ui.lessons.rehearsal import Rehearsal
from logisim.ui.lessons.typesetting import block, inline

_OPTION = re.compile(r"- \[([ xX])\] (.+)")
_SECRET_FIELDS = ("solution", "check")
_FREE_TEXT_FIELDS = {"ask", "try", "pointer"}


def read_lesson(
    text: str, datasets: Mapping[str, Dataset] = DATASETS, rehearse: bool = True
) -> Lesson:
    """Every fault found is in the result. With `rehearse`, each step is played as well."""
    head, *sections = _sections(list(enumerate(map(str.rstrip, text.split("\n")), start=1)))
    (_, title), *rest = [(number, line) for number, line in head if line] or [(1, "")]
    if not title.startswith("# ") or not sections:
        fault = Fault(1, "a lesson is a “# Title” line, then at least one “## Step”")
        return Lesson("", "", [], faults=(fault,))
    reader = _Reader(datasets, rehearse)
    summary = reader.summary(rest)
    for number, line in [*head, *(section[0] for section in sections)]:
        if PLACEHOLDER.search(line):
            reader.faults.append(Fault(number, "a title or summary cannot hold a {placeholder}"))
    steps = [reader.step(section) for section in sections]
    faults = tuple(sorted(set(reader.faults)))
    return Lesson(title[2:], summary, steps, reader.marked, faults, tuple(t for _, t in head))


def public_form(text: str) -> str:
    """A marked homework without whatever tells its answers. Any other lesson stays as it is."""
    lesson = read_lesson(text, rehearse=False)
    lines = [*lesson.head, *(line for step in lesson.steps for line in step.public)]
    return "\n".join(lines) if lesson.marked else text


def _sections(lines: Lines) -> Iterator[Lines]:
    section: Lines = []
    for number, line in lines:
        if line.startswith("## "):
            yield section
            section = []
        section.append((number, line))
    yield section


class _Reader:
    def __init__(self, datasets: Mapping[str, Dataset], rehearse: bool) -> None:
        self.marked = False
        self.faults: list[Fault] = []
        self._datasets, self._rehearse = datasets, rehearse
        self._shared_start: Lines = []

    @property
    def _fields(self) -> set[str]:
        return {*FIELDS, *MARKED_FIELDS} if self.marked else set(FIELDS)

    def summary(self, lines: Lines) -> str:
        """What is left of the lines under the title, once their fields are taken in."""
        prose = []
        for (number, line), (_, meant) in zip(lines, as_meant(lines, ["start"]), strict=True):
            field = LOOSE_FIELD.fullmatch(line)
            if meant.startswith("start:"):
                self._shared_start.append((number, meant.removeprefix("start:")))
            elif field and field[1].lower() == "marked" and field[2].lower() in YES_OR_NO:
                self.marked = YES_OR_NO[field[2].lower()]
            else:
                prose.append(line)
                if reason := doubt(line, ["start", "marked"]):
                    self.faults.append(Fault(number, reason, is_warning=True))
        return " ".join(prose)

    def step(self, lines: Lines) -> Step:
        """Near-misses are read as meant, unless that breaks a step that works as it is written."""
        meant = as_meant(lines, self._fields)
        step, faults = self._read(meant, self._rehearse or (meant != lines and not self.marked))
        errors = [fault for fault in faults if not fault.is_warning]
        if errors and meant != lines and not self.marked:
            for plainer in (as_meant(lines, self._fields - _FREE_TEXT_FIELDS), lines):
                other, warnings = self._read(plainer, rehearse=True)
                if all(fault.is_warning for fault in warnings):
                    first = min(set(plainer) - set(meant))[0]
                    reason = f"this line is shown as text, because otherwise: {errors[0].text}"
                    rest = [warning for warning in warnings if warning.line != first]
                    step, faults = other, [Fault(first, reason, is_warning=True), *rest]
                    break
        self.faults += faults
        return step

    def _read(self, lines: Lines, rehearse: bool) -> tuple[Step, list[Fault]]:
        (first, heading), *rest = lines
        step, faults = Step(heading[3:], first, public=[heading]), []
        for number, value in self._shared_start:
            add_to_scene(step, "start", value, number)
        prose: list[list[str]] = [[""]]  # before the rule, and after it
        for number, line in rest:
            try:
                if warning := self._read_line(step, prose, line, number):
                    faults.append(Fault(number, warning, is_warning=True))
                for name in PLACEHOLDER.findall(line):
                    known_quantity(name, number)
            except LessonError as error:
                faults.append(error.fault)
        try:
            if self.marked:
                take_sampling_keys(step)
        except LessonError as error:
            faults.append(error.fault)
        step.intro, step.explanation = (block("\n".join(part)) for part in [*prose, []][:2])
        if all(fault.is_warning for fault in faults):
            faults += rules.of_marked_step(step) if self.marked else rules.of_step(step)
        if rehearse and all(fault.is_warning for fault in faults):
            faults += Rehearsal(step, datasets=self._datasets).faults()
        return step, faults

    def _read_line(self, step: Step, prose: list[list[str]], line: str, number: int) -> str:
        """Returns a warning, if the line deserves one."""
        is_explained, in_paragraph = len(prose) > 1, bool(prose[-1][-1])
        if line == RULE and not is_explained:
            prose.append([""])
        elif (field := FIELD.fullmatch(line)) and (field[1] in self._fields or not in_paragraph):
            name, allowed = field[1], MARKED_FIELDS if self.marked else FIELDS
            prose[-1].append("")
            if name not in allowed:
                kind = "a marked homework" if self.marked else "a lesson without “marked: yes”"
                where = f", the fields of {kind}" if name in (*FIELDS, *MARKED_FIELDS) else ""
                raise LessonError(number, f"“{name}:” is not one of {', '.join(allowed)}{where}")
            set_field(step, name, field[2] or "", number)
            if name not in _SECRET_FIELDS:
                step.public.append(line)
        elif option := _OPTION.fullmatch(line):
            step.options.append(Option(inline(option[2]), option[1] != " ", ""))
            step.public.append(f"- [ ] {option[2]}")
        elif line.lstrip().startswith("> ") and step.options and not is_explained:
            last = step.options[-1]
            reply = f"{last.reply} {inline(line.lstrip()[2:])}".strip()
            step.options[-1] = last._replace(reply=reply)
        else:
            prose[-1].append(line)
            if not is_explained:
                step.public.append(line)
            if line and self.marked and step.question and not is_explained:
                move = f"move it above “ask:”, or below “{RULE}” if it explains the answer"
                raise LessonError(number, f"students would see this text: {move}")
            return doubt(line, self._fields)
        return ""
