"""What docs/lessons.md and docs/teaching.md say is what the program does."""

import csv
import math
import re
import runpy

import pytest
from logisim.ui.lessons.parts import PARTS
from ui.lessons.student import LESSONS, Student, code_block, page
from ui.screen import table_rows

from logisim.ui.lessons.quantities import QUANTITIES
from logisim.ui.lessons.reading import FIELDS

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


def on_the_page(name):
    """The answers as the homework link shows them to this student."""
    student = Student(HOMEWORK).do("name_student", name)
    assert student.sample.truth is None and "beta1" not in student.frame.link
    shown = {key: student[key].strip("× h") for key in ("beta0", "beta1", "ratio", "half", "auc")}
    shown["low"], shown["high"] = student["ratio_note"].split(": ")[1].split(" to ")
    student.send("view", "odds").send("probe", 6)
    shown["chance_at_6"] = student["chance_step"].split()[0]
    student.send("view", "roc").send("cost_fn", 3).do("act", "best_threshold")
    return shown | {"spotted": student["tp"].split()[0], "flagged": student["fp"].split()[0]}


def test_the_answer_key_agrees_with_each_students_page(tmp_path, monkeypatch, capsys):
    names = ["Ada Lovelace", "Núñez, José", "20270042"]
    (tmp_path / "class.txt").write_text("\n".join(names) + "\n\n", encoding="utf-8")
    (tmp_path / "key.py").write_text(code_block("teaching.md", "python"), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    runpy.run_path("key.py")
    rows = list(csv.DictReader(capsys.readouterr().out.splitlines()))
    assert [row.pop("name") for row in rows] == names
    assert len({row["beta1"] for row in rows}) == len(names)
    for name, row in zip(names, rows, strict=True):
        shown = on_the_page(name.upper())
        assert shown.keys() == row.keys()
        for column, text in shown.items():
            last_digit = 10 ** -len(text.partition(".")[2])
            assert float(row[column]) == pytest.approx(float(text), abs=0.56 * last_digit), column


def test_the_worked_solutions():
    solutions = page("teaching.md").split("### Solutions")[1].split("###")[0].replace("−", "-")
    numbers = re.findall(r"-?\d+(?:\.\d+)?", solutions)
    assert [text for text in on_the_page("Ada Lovelace").values() if text not in numbers] == []
    sim = Student(HOMEWORK).sim
    assert (sim.beta0, sim.beta1) == (-5, 0.9)
    assert f"{math.exp(sim.beta1):.2f}" in numbers
