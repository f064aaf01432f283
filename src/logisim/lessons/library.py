"""Folders of lessons."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl

from logisim.errors import DataError
from logisim.lessons.lesson import Lesson, Step
from logisim.lessons.quantities import QUANTITIES, Facts
from logisim.lessons.reading import LessonError, read_lesson
from logisim.model import Simulation
from logisim.state import State

Library = Mapping[str, Lesson]
BUNDLED = Path(__file__).parent / "content"


@cache
def bundled_lessons() -> Library:
    return read_folder(BUNDLED, rehearse=False)  # the tests rehearse these


def read_folder(folder: Path, rehearse: bool = True) -> Library:
    """By key: the file's name, less any leading number. A fault is named with file and line."""
    lessons, faults = {}, []
    for path in sorted(folder.glob("*.md")):
        try:
            lesson = read_lesson(path.read_text(encoding="utf-8-sig"))
            for step in lesson.steps if rehearse else ():
                _rehearse(step)
        except (LessonError, UnicodeError) as fault:
            faults.append(f"{path}, {fault}")
        else:
            lessons[re.sub(r"^\d+-", "", path.stem)] = lesson
    if faults or not lessons:
        raise DataError("\n".join(faults) or f"There are no lessons (*.md) in {folder}.")
    return lessons


def _rehearse(step: Step) -> None:
    """Play the step against the simulation."""
    state = State(Simulation())
    problems = state.open_link(step.start)
    if step.goals and all(goal.holds(Facts(state)) for goal in step.goals):
        raise LessonError(step.line, "the goal is already met at the start")
    for problem in problems + state.apply(dict(parse_qsl(step.then, keep_blank_values=True))):
        raise LessonError(step.line, f"{problem.key}={problem.value}: {problem.reason}")
    facts = Facts(state)
    for condition in step.goals + step.checks:
        if not condition.holds(facts):
            name, low, high = condition
            value = QUANTITIES[name].value(facts)
            raise LessonError(step.line, f"{name} ends at {value}, not from {low:g} to {high:g}")
