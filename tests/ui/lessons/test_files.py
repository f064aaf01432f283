"""Instructors' own lessons: what is read, and how faults are reported."""

import re

import pytest
from ui.lessons.student import code_block, page
from ui.screen import Screen

from logisim import DataError
from logisim.cli import main
from logisim.ui.course import read_course
from logisim.ui.lessons.library import read_folder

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
        read_folder(tmp_path)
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
        read_folder(tmp_path / "missing")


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
