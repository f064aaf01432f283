"""Tries a homework on many students, so that none gets a question without an answer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from logisim.data.datasets import Dataset
from logisim.ui.lessons.lesson import Fault, Lesson
from logisim.ui.lessons.rehearsal import Rehearsal
from logisim.ui.page_settings import new_state

GUESSABLE = 0.5  # the share of a class for whom one number may be right, before it is remarked on


def trial(
    homework: Lesson, datasets: Mapping[str, Dataset], students: Sequence[str]
) -> Iterator[Fault]:
    state = new_state(datasets=datasets)
    for step in homework.steps:
        rehearsal, values = Rehearsal(step, state=state), []
        failures: dict[int, dict[str, str]] = defaultdict(dict)  # by line, then by student
        for student in students:
            own = rehearsal.for_student(student)
            for fault in (faults := own.faults()):
                failures[fault.line].setdefault(student, fault.text)
            if step.number and not faults:
                values.append(step.number.quantity.value(own.end) or 0.0)
        for line, failed in failures.items():
            student, text = next(iter(failed.items()))
            yield Fault(
                line, f"for {len(failed)} of {len(students)} students, such as “{student}”: {text}"
            )
        if step.number and len(values) >= 20 and len(set(values)) > 1:
            middle = sorted(values)[len(values) // 2]
            near = sum(abs(value - middle) <= step.number.margin for value in values)
            if near > GUESSABLE * len(values):
                text = (
                    f"the margin is so wide that {middle:.3g} is right for {near} of {len(values)}"
                )
                yield Fault(step.lines["number"], f"{text} students", is_warning=True)
