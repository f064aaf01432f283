"""The right answers for one student, worked out from their name and nothing else."""

from collections.abc import Mapping
from typing import NamedTuple

from logisim.data.datasets import Dataset
from logisim.ui.homework.answers import choice_meant, numbers_meant
from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.lesson import Lesson, LessonError, Step
from logisim.ui.lessons.rehearsal import Rehearsal
from logisim.ui.page_settings import new_state


class Solution(NamedTuple):
    """One question on one student's sample."""

    step: Step
    start: Facts | None  # None, as is `end`, if the sample cannot be fitted
    end: Facts | None

    @property
    def value(self) -> float | None:
        if self.step.number is None or self.end is None:
            return None
        return self.step.number.quantity.value(self.end)

    @property
    def trouble(self) -> str:
        """Why this student cannot answer the question as it was set, if they cannot."""
        if self.end is None:
            return "their sample cannot be fitted"
        if self.step.number and self.value is None:
            return f"{self.step.number.name} does not exist for their sample"
        for check in self.step.checks if self.step.options else ():
            if not check.holds(self.end):
                return f"the check on line {check.line} fails for their sample"
        return ""

    def numbers(self, text: str) -> set[float]:
        if self.step.number is None or self.end is None:
            return set()
        return numbers_meant(self.step, text, self.end.sample.story)

    def is_right(self, text: str, scale: float = 1) -> bool | None:
        """None if the answer cannot be read."""
        if not self.step.number:
            place = choice_meant(self.step, text)
            return None if place is None else self.step.options[place].right
        if (value := self.value) is None or not (meant := self.numbers(text)):
            return None
        return any(self.step.number.is_near(scale * each, value) for each in meant)


class Key:
    def __init__(self, homework: Lesson, datasets: Mapping[str, Dataset]) -> None:
        self.homework = homework
        # One state for all the questions, so that those on the same rows share a fit.
        state = new_state(datasets=datasets)
        self._rehearsals = {
            number: Rehearsal(step, state=state) for number, step in homework.questions.items()
        }

    def solutions(self, student: str) -> dict[int, Solution]:
        played: dict[object, Solution] = {}  # most questions share their scene with another
        solutions = {}
        for number, rehearsal in self._rehearsals.items():
            step = rehearsal.step
            if (scene := (step.links, step.seed, step.subsample)) not in played:
                played[scene] = _solution(rehearsal.for_student(student))
            solutions[number] = played[scene]._replace(step=step)
        return solutions


def _solution(rehearsal: Rehearsal) -> Solution:
    try:
        return Solution(rehearsal.step, rehearsal.start, rehearsal.end)
    except LessonError:
        return Solution(rehearsal.step, None, None)
