"""Moving through a lesson: links, the clicker, answers and homework."""

import numpy as np
import pytest
from ui.lessons.student import LESSONS, Student

from logisim import Simulation, student_seed


@pytest.mark.parametrize("key", LESSONS)
def test_each_steps_link_reopens_it(key):
    student, other = Student(f"lesson={key}"), Student()
    for number in range(1, len(LESSONS[key].steps) + 1):
        for link in (student.frame.link, f"lesson={key}&lesson_step={number}"):
            other.do("open_link", link)
            assert (other.panel, other.frame.link) == (student.panel, student.frame.link)
        student.do("move", "reveal").finish()
        other.do("open_link", student.frame.link).finish()
        assert (other.panel, other["sentence"]) == (student.panel, student["sentence"])
        assert not other.notice
        student.do("move", "next")


def test_a_link_keeps_what_the_student_moved():
    student = Student("lesson=curve&lesson_step=2").do("answer", str(0)).send("beta1", 0.7)
    again = Student(student.frame.link)
    assert (again.place, again.sim.beta1) == (("curve", 2, "try"), 0.7)
    assert "Answer given: It will lie along 0%" in again.panel


@pytest.mark.parametrize(
    ("link", "words"),
    [("lesson=nope", "must be one of curve, line"), ("lesson=line&lesson_step=9", "from 1 to 5")],
)
def test_a_bad_link_is_named(link, words):
    assert words in Student().do("open_link", link).notice


def test_the_clicker_goes_through_the_lecture_and_back():
    hall, seen = Student("lesson=lecture&present=1"), []
    while not seen or seen[-1][0] != hall.place:
        seen.append((hall.place, hall.panel))
        assert ("The answer" in hall.panel) == (hall.setting("lesson_answer") != "")
        hall.do("move", "advance")
    steps = LESSONS["lecture"].steps
    assert len(seen) == len(steps) + sum(bool(step.question) for step in steps)
    for earlier in reversed(seen[:-1]):
        hall.do("move", "back")
        assert (hall.place, hall.panel) == earlier
    assert hall.setting("present")


def test_an_answer_cannot_be_changed():
    student = Student("lesson=curve").do("answer", str(0)).do("answer", str(1))
    assert "Not quite." in student.panel


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("73", "Right."),
        ("73%", "Right."),
        (" 73,1 %", "Right."),
        ("0.73", "Not quite."),
        ("−73", "Not quite."),
    ],
)
def test_numbers_as_people_type_them(typed, verdict):
    assert verdict in Student("lesson=odds&lesson_step=4").do("answer", str(typed)).panel


@pytest.mark.parametrize("typed", ["lots", "nan", "1e999", "<b>", "{auc}"])
def test_what_is_no_number_costs_no_attempt(typed):
    student = Student("lesson=odds").do("answer", str(typed))
    assert student.phase == "predict"
    assert "must be a number" in student.notice


def test_leaving_the_goal_takes_the_explanation_away():
    student = Student("lesson=curve&lesson_step=6").send("beta0", -7.2)
    assert "the 50% point is at 7.20 hours" in student.panel
    assert student.send("beta0", -9).phase == "try"


def test_a_step_without_a_task_is_explained_as_it_was_set():
    hall = Student("lesson=lecture&lesson_step=2").do("move", "reveal")
    before = hall.panel
    assert hall.send("n", 5000).panel == before
    assert "With 200 students" in before


def test_the_seed_follows_the_name_and_not_its_typing():
    seed = student_seed("José Núñez", 7)
    assert student_seed("  jose\u0301   NÚÑEZ ", 7) == seed
    assert seed not in (student_seed("Jose Nunez", 7), student_seed("José Núñez", 8))
    assert student_seed("Ada Lovelace", 7) == 4176654096  # handed-out homework must not change


def test_homework_waits_for_a_name_and_then_keeps_its_sample():
    student = Student("homework=ask&seed=7").send("sheet", "none").do("name_student", "  ")
    assert student.setting("sheet") == "homework"
    student.do("name_student", "Ada").do("press", "new_sample")
    assert student.setting("sheet") == "none"
    assert np.array_equal(student.sample.y, Simulation(seed=student_seed("Ada", 7)).sample.y)
    assert "Ada" not in student.message()


def test_a_lesson_set_as_homework_speaks_of_the_students_own_sample():
    student = Student("lesson=sampling&lesson_step=2&homework=ask&seed=7")
    student.do("name_student", "Ada").finish()
    own = Student(f"view=sampling&n=100&draws=500&seed={student_seed('Ada', 7)}").finish()
    assert student.setting("draws") == 500
    assert own["sentence"].split("run from ")[1].split(";")[0] in student.panel


@pytest.mark.parametrize("key", ["fitting", "real"])
def test_a_students_seed_outlives_steps_with_other_data_and_reloads(key):
    student = Student(f"lesson={key}&homework=ask&seed=7").do("name_student", "Ada")
    assert np.array_equal(student.sample.y, Student(f"lesson={key}").sample.y)
    reloaded = Student(student.frame.link)
    assert reloaded.do("open_lesson", "curve").sim.seed == student_seed("Ada", 7)
    student.do("move", "leave")
    assert (student.panel, student.setting("homework")) == ("", "on")
    assert student.sim.seed == student_seed("Ada", 7)


@pytest.mark.parametrize(
    ("link", "typed", "said"),
    [
        ("lesson=slope&lesson_step=6", "×2.7", "You said: 2.7 "),
        ("lesson=odds", "1,200", "You said: 1,200 "),
        ("lesson=curve&lesson_step=5", "4 h", "You said: 4 "),
    ],
)
def test_a_typed_answer_keeps_its_value(link, typed, said):
    assert said in Student(link).do("answer", typed).panel


def test_an_answer_in_a_link_is_not_recorded_as_the_students():
    teacher = Student("lesson=curve&lesson_step=2").do("answer", "1")
    assert "answer" in teacher.reply["progress"][0]
    student = Student(teacher.frame.link)
    assert "progress" not in student.reply
    [record] = student.send("beta1", 0).reply["progress"]
    assert record["done"] and "answer" not in record


def test_a_half_done_lesson_opens_at_the_first_step_to_do():
    assert Student().do("open_lesson", "line", done=[1, 2, 4]).place[:2] == ("line", 3)
    assert Student().do("open_lesson", "line", done=[1, 2, 3, 4, 5]).place[:2] == ("line", 1)


def test_a_late_second_tap_does_nothing():
    student = Student("lesson=curve").do("move", "reveal")
    for move in ("next", "reveal"):
        student.do("move", move, position="curve 1 explain")
    assert student.place == ("curve", 2, "predict")
