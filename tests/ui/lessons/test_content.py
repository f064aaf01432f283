"""The bundled lessons, played to their ends and held against the simulation."""

import re
from collections import Counter
from urllib.parse import parse_qsl

import numpy as np
import pytest
from ui.lessons.student import LESSONS, STEPS, Student
from ui.screen import plain

from logisim import student_seed
from logisim.state.links import read_link
from logisim.ui.layout import N_STOPS
from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.quantities import NAMES, PLACEHOLDER
from logisim.ui.lessons.rehearsal import Rehearsal
from logisim.ui.page_settings import new_state


def answers(step):
    """(what to send, whether it is right, words that the reply must hold)"""
    if step.number:
        name, margin = step.number
        value = NAMES[name].value(Rehearsal(step).end)
        return [(value + 2 * margin, False, "The answer"), (value - margin / 2, True, "")]
    ordered = sorted(enumerate(step.options), key=lambda pair: pair[1].right)
    return [(k, o.right, max(PLACEHOLDER.split(plain(o.reply))[::2], key=len)) for k, o in ordered]


def assert_readable(student):
    assert not student.notice
    assert not re.search(r"[{}—*^]|\bnan\b|\binf\b", student.panel), student.panel


@pytest.mark.parametrize("key", LESSONS)
def test_every_answer_to_every_step(key):
    student = Student().do("open_lesson", key)
    for number, step in enumerate(LESSONS[key].steps, start=1):
        opening = student.frame.link
        for answer, right, reply in answers(step) or [(None, None, "")]:
            student.do("open_link", opening)
            assert_readable(student)
            if step.question:
                assert student.place == (key, number, "predict")
                assert (student["sentence"], student["note"]) == ("Make your prediction first.", "")
                student.do("answer", str(answer))
            if step.goals:
                assert student.phase == "try"
                assert not re.search("Right\\.|Not quite|The answer", student.panel)
                for setting, value in parse_qsl(step.solution):
                    student.send(setting, value)
            assert student.place == (key, number, "explain")
            assert_readable(student)
            assert ("✓ Right." in student.panel) == (right is True)
            assert ("Not quite." in student.panel) == (right is False)
            assert reply in student.panel
        facts = Facts(student.state, Rehearsal(step).start)
        assert [check for check in step.checks if not check.holds(facts)] == []
        if number == len(LESSONS[key].steps):
            assert "Finish" in student.panel
        student.do("move", "next")


@pytest.mark.parametrize("key", LESSONS)
def test_the_answers_hold_for_other_students(key):
    for step in LESSONS[key].steps:
        for seed in (1, *(student_seed(name) for name in ("Ada", "Grace", "Florence"))):
            assert Rehearsal(step, seed).faults() == [], step.title


def test_no_bundled_lesson_gets_a_warning():
    assert [fault for lesson in LESSONS.values() for fault in lesson.faults] == []


@pytest.mark.parametrize("name", [name for name, (*_, step) in STEPS.items() if step.goals])
def test_a_thumb_can_finish_each_task_on_a_slider(name):
    key, number, step = STEPS[name]
    student = Student(f"lesson={key}&lesson_step={number}")
    student.do("answer", "0")
    [(setting, target), *_] = parse_qsl(step.solution)
    if not re.fullmatch(r"beta\d|threshold|probe", setting):
        return
    way = "Raise" if float(target) > student.setting(setting) else "Lower"
    for _ in range(60):
        if student.phase == "try":
            button = re.search(rf'value="([^"]+)" aria-label="{way}', student.frame.html["lesson"])
            student.send(setting, button[1])
    assert student.phase == "explain"


def test_a_task_shows_the_number_that_it_is_about():
    student = Student("lesson=curve&lesson_step=6").send("beta0", -5.5)
    assert "It now crosses at 5.50." in student.panel


def test_the_lecture_marks_sam_and_holds_the_scores_back():
    hall = Student("lesson=lecture")
    assert re.search(r'left: 50.00%"><b[^>]*>Sam<', hall.frame.html["sigmoid_guides"])
    assert "B Sam will probably pass" in hall.panel
    assert list(Student("lesson=lecture&lesson_step=11").frame.charts) == ["sigmoid"]


def reachable(step, state):
    """The settings that each of a step's controls can make."""
    world = state.scenario
    ranges = {
        "beta0": np.arange(world.beta0.low, world.beta0.high + 1e-9, world.beta0.step),
        "beta1": np.arange(world.beta1.low, world.beta1.high + 1e-9, world.beta1.step),
        "n": N_STOPS[:62],
        "threshold": np.linspace(0, 1, 101),
        "probe": np.linspace(*world.x_range, 101),
        "newton": range(31),
        "cost_fn": range(1, 40),
    }
    return [{key: round(v, 6)} for key in step.show if key in ranges for v in ranges[key]]


@pytest.mark.parametrize("name", [name for name, (*_, step) in STEPS.items() if step.goals])
def test_the_answer_holds_wherever_the_goal_is_met(name):
    *_, step = STEPS[name]
    rehearsal, state = Rehearsal(step), new_state()
    state.apply(read_link(rehearsal.links[1]), afresh=True)
    used = PLACEHOLDER.findall(step.explanation + "".join(o.reply for o in step.options))
    met = 0
    for change in reachable(step, state) or [dict(parse_qsl(step.solution))]:
        assert state.apply(change) == []
        facts = Facts(state, rehearsal.start)
        if all(goal.holds(facts) for goal in step.goals):
            met += 1
            assert [check for check in step.checks if not check.holds(facts)] == [], change
            assert None not in [NAMES[quantity].value(facts) for quantity in used], change
    assert met


def test_every_question_is_checked_and_no_position_is_a_safe_bet():
    steps = [step for *_, step in STEPS.values() if step.question]
    assert [step.title for step in steps if not step.checks] == []
    places = Counter(k for step in steps for k, option in enumerate(step.options) if option.right)
    assert max(places.values()) < 0.45 * places.total()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("curve-5", "is 0 at x = 4."),
        ("odds-1", "The answer: 4 "),
        ("odds-4", "log-odds 1, odds 2.72, probability 0.731"),
        ("slope-1", "2.72 for each hour"),
        ("slope-3", "The answer: 62% (C)"),
        ("slope-5", "log-odds are −0.50 and the chance is 0.378"),
        ("slope-5", "raises the odds by 5.1%"),
        ("slope-6", "The answer: 7.39"),
        ("costs-2", "The answer: 20% (A)"),
        ("real-1", "The fitted β₁ is −0.23"),
        ("real-4", "odds ratio of 0.54"),
    ],
)
def test_the_textbook_numbers(name, words):
    key, number, _ = STEPS[name]
    assert words in Student(f"lesson={key}&lesson_step={number}").do("move", "reveal").panel
