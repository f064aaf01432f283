"""The machine-learning lessons' numbers are the page's, and their homework can be done."""

import pytest
from ui.screen import Screen

from logisim.data.datasets import DATASETS
from logisim.ui.course import read_checked
from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.library import BUNDLED
from logisim.ui.lessons.quantities import NAMES
from logisim.ui.marking.key import Key
from logisim.ui.marking.trial import trial

STUDENTS = [f"Student {number}" for number in range(10)]
# How a student works an answer out from the rounded numbers on show, in the order given.
BY_HAND = {
    "point_log_odds": ("fitted_beta0 fitted_beta1 fitted_beta2", lambda b, w, v: b + w - 2 * v),
    "f1": ("caught missed false_alarms", lambda tp, fn, fp: 2 / ((tp + fn) / tp + (tp + fp) / tp)),
}


@pytest.mark.parametrize("data", ["scenario=ring", "dataset=election&adjust=Age"])
def test_the_quantities_are_those_on_the_page(data):
    screen = Screen(f"view=boundary&{data}&degree=3&ridge=1").finish()
    facts = Facts(screen.state)
    slots = {"point_p": "point_chance", "point_log_odds": "point_sum"}
    for name in ("training_loss", "unseen_loss", "true_loss", *slots):
        assert NAMES[name].text(facts) == screen[slots.get(name, name)]


def test_every_student_can_get_full_marks_from_what_is_on_show():
    [path] = BUNDLED.glob("*homework-classifier.md")
    homework = read_checked(path, DATASETS)
    assert [*homework.faults, *trial(homework, DATASETS, STUDENTS)] == []
    answers = Key(homework, DATASETS)
    for student in STUDENTS:
        for solution in answers.solutions(student).values():
            if solution.step.number:
                name = solution.step.number[0]
                names, work = (name, float) if solution.step.read_off else BY_HAND[name]
                shown = (NAMES[each].text(solution.end).replace("−", "-") for each in names.split())
                assert solution.is_right(f"{work(*map(float, shown)):.2f}"), (student, name)
