"""Instructors' own lessons: what is read, and how faults are reported."""

import re

import pytest
from ui.lessons.student import code_block, page
from ui.screen import Screen

from logisim import DataError
from logisim.cli import main
from logisim.ui.course import read_course
from logisim.ui.lessons.reading import read_lesson

EXAMPLE = code_block("lessons.md", "markdown")
ASK = "ask: Which?\n- [x] This"


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("The AUC is {aucc}.", 4, "no quantity called “aucc”"),
        ("{__import__('os')}", 4, "no quantity called"),
        ("## The AUC is {auc}", 4, "cannot hold a {placeholder}"),
        ("shw: beta1", 4, "“shw:” is not one of start"),
        ("show: beta1 beta7", 4, "“beta7” is not one of"),
        ("show: n\nshow: beta1", 5, "already has “show:”, on line 4"),
        ("check: auc > 0.5", 4, "expected NAME MINIMUM MAXIMUM"),
        ("ask: How much?\nnumber: auc", 5, "expected NAME MARGIN"),
        ("ask: Which?", 3, "either choices or “number:”"),
        (f"{ASK}\n- [x] That", 3, "exactly one choice"),
        (f"{ASK}\n- [ ] That", 3, "each wrong choice needs a reply"),
        ("then: beta1=0", 3, "needs an “ask:”"),
        ("try: Move it\ngoal: beta1 0 1", 3, "go together"),
        ("try: Move it\ngoal: beta1 0 1\nsolution: beta1=1", 3, "needs a “show:”"),
        ("\nstart: beta1=99", 5, "beta1=99: must be a number from −10 to 10"),
        (f"{ASK}\nthen: colour=red", 6, "colour=red: is not a setting"),
        ("show: n\ntry: Go\ngoal: n 100 300\nsolution: n=150", 6, "met before the student"),
        ("show: n\ntry: Go\ngoal: n 10 30\nsolution: n=50", 6, "n is 50; it should be from 10"),
        (f"{ASK}\ncheck: auc 0 0.5", 6, "auc is 0.8"),
        ("start: dataset=challenger\ncheck: true_half 0 9", 5, "true_half does not exist"),
        ("start: beta1=0\nIt is {true_half}.", 3, "true_half does not exist"),
    ],
)
def test_a_fault_is_reported_with_file_and_line(tmp_path, body, line, words):
    path = tmp_path / "bad.md"
    path.write_text(f"# Title\n\n## Step\n{body}\n", encoding="utf-8")
    with pytest.raises(DataError, match=f"^{re.escape(str(path))}, line {line}: ") as fault:
        read_course(tmp_path)
    assert words in str(fault.value)


def test_serve_names_every_faulty_file_and_does_not_start(tmp_path, capsys):
    (tmp_path / "1-good.md").write_text(EXAMPLE, encoding="utf-8")
    (tmp_path / "2-good.md").write_text(EXAMPLE, encoding="utf-8")
    (tmp_path / "empty.md").touch()
    (tmp_path / "latin.md").write_bytes("# Café".encode("latin-1"))
    (tmp_path / "wrong.md").write_text(EXAMPLE.replace("10 20", "20 30"), encoding="utf-8")
    assert main(["serve", "--port", "0", "--lessons", str(tmp_path)]) == 2
    twice, empty, latin, wrong = capsys.readouterr().err.splitlines()
    assert twice.endswith("2-good.md, line 1: another file already has the key “good”")
    assert "empty.md, line 1: a lesson is" in empty
    assert "latin.md" in latin and "utf-8" in latin
    assert ".md, " + wrong.partition("wrong.md, ")[2] + "\n" in page("lessons.md")


def test_a_folder_without_lessons_is_named(tmp_path):
    with pytest.raises(DataError, match="no lessons"):
        read_course(tmp_path / "missing")


def own_lesson(folder, text):
    (folder / "03-own.md").write_bytes(text.encode())
    return Screen("lesson=own", read_course(folder))


def test_the_documented_example_plays_even_when_saved_by_notepad(tmp_path):
    screen = own_lesson(tmp_path, "\ufeff" + EXAMPLE.replace("\n", "\r\n"))
    screen.do("answer", "1").send("beta1", 3)
    assert "It went from 82% to 95.3%." in screen.frame.html["lesson"]
    screen.do("move", "next").do("answer", "7.4")
    panel = screen.frame.html["lesson"]
    assert "Right." in panel and "e<sup>β₁</sup>" in panel


def test_a_lessons_text_stays_text(tmp_path):
    markup = "<script>alert(1)</script> ![a](https://example.org/a.png) [b](javascript:alert(1))"
    screen = own_lesson(
        tmp_path, f"# {markup}\n{markup}\n## {markup}\n{markup}\nask: {markup}\n- [x] {markup}"
    )
    screen.send("sheet", "lessons")
    html = screen.frame.html
    for part in (html["lesson"], html["dialog_body"]):
        assert "&lt;script&gt;" in part
        assert not re.search('<script|<img|href="javascript', part)


STANDARD = """# T
start: beta1=1
## Step
show: beta1
ask: Which?
- [x] This
- [ ] That
  > No, not that.
then: view=odds
check: auc 0.5 1
---
Because.
"""


def meaning(lesson):
    return [
        {**vars(step), "public": None, "lines": None, "checks": len(step.checks)}
        for step in lesson.steps
    ]


@pytest.mark.parametrize(
    ("standard", "slip"),
    [
        ("then: view=odds", "then:view=odds"),
        ("then: view=odds", "Then : view = odds"),
        ("check:", "Check:"),
        ("show:", "  SHOW:"),
        ("ask:", "Ask:"),
        ("start:", "Start:"),
        ("- [ ]", "* [ ]"),
        ("- [ ]", "-[]"),
        ("- [x]", "  + [X]"),
        ("- [x]", "1. [x]"),
        ("  > No,", ">No,"),
        ("No, not", "No,\n    not"),
        ("---", "----"),
        ("---", "* * *"),
        ("---", " ___"),
        ("---", "—"),
    ],
)
def test_a_slip_is_read_as_meant(standard, slip):
    lesson = read_lesson(STANDARD.replace(standard, slip))
    assert (lesson.faults, meaning(lesson)) == ((), meaning(read_lesson(STANDARD)))


@pytest.mark.parametrize(
    "line",
    [
        "Goal: understand odds",
        "Try: moving the slider",
        "Ask: why is it curved?",
        "Check: auc 0 0.1",
        "Start: here=there",
        "* [ ] bring a calculator",
        "Chek: auc 0.5 1",
        "then view=odds",
        "##Next step",
    ],
)
def test_what_opened_as_prose_still_does_with_a_warning(line):
    for rehearse in (True, False):  # a static site must read it as the server does
        lesson = read_lesson(f"# T\n## Step\nSome text.\n{line}\n", rehearse=rehearse)
        assert [(fault.line, fault.is_warning) for fault in lesson.faults] == [(4, True)]
        assert line.removeprefix("* ") in lesson.steps[0].intro


def test_ordinary_prose_gets_no_warning():
    prose = "Note: see [x](https://example.org).\n\n> A quote\n\n- a list\n\n***\n---\nWhy: so."
    assert read_lesson(f"# T\n## Step\n{prose}").faults == ()


def test_a_solution_on_a_hidden_control_gets_a_warning():
    text = "# T\n## Step\nshow: n\ntry: Go\ngoal: beta1 2 4\nsolution: beta1=3"
    [(line, words, is_warning)] = read_lesson(text).faults
    assert (line, is_warning) == (6, True) and "changes beta1" in words


def test_a_bad_shared_key_is_blamed_once_on_its_own_line():
    [fault] = read_lesson("# T\nstart: n=50\nstart: colour=red\n## A\nstart: n=60\n## B").faults
    assert (fault.line, fault.text) == (3, "colour=red: is not a setting here")


def test_every_fault_in_a_file_is_listed():
    text = "# T\n## A\nshow: x\n{y}\n## B\ncheck: auc 0 0.1\ncheck: n 0 1"
    assert [fault.line for fault in read_lesson(text).faults] == [3, 4, 6, 7]
