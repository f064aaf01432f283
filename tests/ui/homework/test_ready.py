"""The bundled homeworks."""

import math

import pytest
from ui.homework.classroom import sit

from logisim.data.datasets import DATASETS
from logisim.ui.course import Course, read_checked
from logisim.ui.lessons.library import BUNDLED, bundled_lessons
from logisim.ui.lessons.quantities import NAMES
from logisim.ui.marking.key import Key
from logisim.ui.marking.trial import trial

STUDENTS = [f"Student {number}" for number in range(25)]
# How a student works each answer out from the rounded numbers on show, in the order given.
BY_HAND = {
    "odds_ratio": ("fitted_beta1", math.exp),
    "half": ("fitted_beta0 fitted_beta1", lambda b0, b1: -b0 / b1),
    "probe_p": ("fitted_beta0 fitted_beta1", lambda b0, b1: 1 / (1 + math.exp(-b0 - 6 * b1))),
    "sensitivity": ("caught missed", lambda tp, fn: round(100 * tp / (tp + fn))),
    "precision": ("caught false_alarms", lambda tp, fp: round(100 * tp / (tp + fp))),
    "best_threshold": ("cost_fp cost_fn", lambda fp, fn: 100 * fp / (fp + fn)),
    "group_odds_ratio": ("fitted_beta2", math.exp),
    "second_odds_ratio": ("fitted_beta1 fitted_beta3", lambda b1, b3: math.exp(b1 + b3)),
    "interaction_drop": ("deviance_without_interaction deviance", lambda a, b: a - b),
    "point_log_odds": ("fitted_beta0 fitted_beta1 fitted_beta2", lambda b, w, v: b + w - 2 * v),
    "f1": ("caught missed false_alarms", lambda tp, fn, fp: 2 / ((tp + fn) / tp + (tp + fp) / tp)),
}


@pytest.mark.parametrize(
    "key", ["homework-fit", "homework-costs", "homework-groups", "homework-classifier"]
)
def test_every_student_can_get_full_marks_from_what_is_on_show(key):
    [path] = BUNDLED.glob(f"*{key}.md")
    homework = read_checked(path, DATASETS)
    assert [*homework.faults, *trial(homework, DATASETS, STUDENTS)] == []
    answers = Key(homework, DATASETS)
    for student in STUDENTS:
        for solution in answers.solutions(student).values():
            if solution.step.number:
                name = solution.step.number.name
                names, work = (name, float) if solution.step.read_off else BY_HAND[name]
                shown = (NAMES[each].text(solution.end).replace("−", "-") for each in names.split())
                assert solution.is_right(f"{work(*map(float, shown)):.2f}"), (student, name)


def test_they_open_by_link_and_wait_to_be_listed():
    assert sit(None, key="homework-fit")["beta0"] == "-4.49"
    assert "homework-fit" in bundled_lessons().keys() - Course().offered_lessons.keys()
