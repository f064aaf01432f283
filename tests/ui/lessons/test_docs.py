"""What docs/lessons.md and docs/teaching.md say is what the program does."""

import re

import pytest
from ui.lessons.student import LESSONS, Student, code_block, page
from ui.screen import table_rows

from logisim.ui.lessons.fields import FIELDS
from logisim.ui.lessons.quantities import QUANTITIES
from logisim.ui.parts import PARTS

HOMEWORK = code_block("teaching.md", "text").strip()


def table(name, heading):
    section = page(name).split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [line[2:-2].split(" | ") for line in section.splitlines() if line.startswith("| ")][2:]


def named(heading):
    rows = table("lessons.md", heading)
    return {name: rest[-1] for first, *rest in rows for name in re.findall(r"`(\w+):?`", first)}


def test_the_format_tables():
    assert named("Quantities") == {name: q.meaning for name, q in QUANTITIES.items()}
    assert named("Parts").keys() == set(PARTS)
    assert tuple(named("Fields")) == FIELDS


def test_the_lists_of_lessons_and_keys():
    links = [link for link, _ in table("teaching.md", "Lessons")]
    assert links == [f"`?lesson={key}`" for key in LESSONS if key != "lecture"]
    sheet = table_rows(Student("sheet=keys").frame.html["dialog_body"])
    assert {keys: [does] for keys, does in table("teaching.md", "Present mode")} == sheet


@pytest.mark.parametrize(("column", "gap", "last"), [(0, 0, 50), (1, 1, None)])
def test_the_time_plan_covers_every_minute_and_step(column, gap, last):
    reached = 0
    for row in table("teaching.md", "The lecture"):
        first, final = map(int, row[column].split("–"))
        assert first == reached + gap
        reached = final
    assert reached == (last or len(LESSONS["lecture"].steps))


def test_the_documented_python_gives_the_fit_on_the_students_page():
    student, names = Student(HOMEWORK).do("name_student", "ADA LOVELACE"), {}
    exec(code_block("teaching.md", "python"), names)
    assert student.sample.truth is None and "beta1" not in student.frame.link
    shown = [student["beta0"], student["beta1"]]
    assert shown == [f"{coef:.2f}" for coef in names["fit"].coef] == ["-4.49", "0.79"]
