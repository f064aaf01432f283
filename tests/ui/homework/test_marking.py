"""`logisim mark`, on hand-ins as they arrive."""

import csv
import html
import re
import zipfile

import openpyxl
import pytest
import statsmodels.api as sm
from ui.homework.classroom import HOMEWORK, csv_rows, hand_in, true_answers

from logisim import Simulation, student_seed
from logisim.cli import main
from logisim.ui.marking import collecting

ADA, GRACE, JOSE = "Ada Lovelace", "Grace Hopper", "José Núñez"


@pytest.fixture
def mark(tmp_path, monkeypatch, capsys):
    """Marks some files, given by name and content, and returns the rows."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week1.md").write_text(HOMEWORK, encoding="utf-8")
    (tmp_path / "in").mkdir()

    def run(files, *options):
        for name, content in files.items():
            (tmp_path / "in" / name).write_bytes(
                content.encode() if isinstance(content, str) else content
            )
        assert main(["mark", "week1.md", "in", *options]) == 0
        return csv_rows(capsys.readouterr().out)

    return run


def totals(rows):
    return {row["student"]: row["total"] for row in rows}


def test_marks_agree_with_statsmodels(mark):
    wrong = {2: float(true_answers(GRACE)[2]) + 0.03, 4: "a", 5: "=1+1, because\nit wraps"}
    ada, grace = mark(
        {"a.txt": f"Hello!\n\n{hand_in(ADA)}\nThanks", "g.txt": hand_in(GRACE, wrong)}
    )
    assert list(ada) == ["student", "total", "out_of", "q1", "q2", "q3", "q4", "q5", "remarks"]
    assert list(ada.values()) == [ADA, "5", "6", "1", "2", "1", "1", "0", ""]
    written, remark = "'=1+1, because it wraps", "q5: to be marked by hand, out of 1"
    assert list(grace.values()) == [GRACE, "2", "6", "1", "0", "1", "0", written, remark]


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        (1, lambda v: v.replace("-", "−").replace(".", ",")),
        (1, lambda v: v.replace("-", "– ")),
        (2, lambda v: v.replace(".", ",") + "0"),
        (2, lambda v: f"{v} h"),
        (3, lambda v: f"{100 * float(v):.1f} %"),
        (3, lambda v: v[1:]),
        (4, lambda v: "(b)"),
    ],
)
def test_answers_as_people_type_them(mark, question, typed):
    [row] = mark({"a.txt": hand_in(ADA, {question: typed(true_answers(ADA)[question])})})
    assert (row["total"], row["remarks"]) == ("5", "")


@pytest.mark.parametrize(
    ("text", "total", "remark"),
    [
        (hand_in(ADA, {1: "about four"}), "4", "q1: “about four” is not a number"),
        (hand_in(ADA, {4: "E"}), "4", "q4: “E” is not one of the choices"),
        (hand_in(ADA, {3: 100 * float(true_answers(ADA)[3])}), "4", "has no % sign"),
        (hand_in(ADA) + "4: A", "4", "q4: answered more than once"),
        (hand_in(ADA) + "9: A", "5", "no question 9"),
        (hand_in(ADA).replace("4: B\n", ""), "4", "q4: its line is missing"),
        (hand_in(ADA, homework="week2"), "", "is for the homework “week2”"),
        (hand_in(ADA).replace("student", "name"), "", "no “student:” line"),
        ("The dog ate it.", "", "unreadable"),
        ("", "", "it is empty"),
        (b"%PDF\0\1\2\xff" * 20, "", "unreadable"),
    ],
)
def test_nothing_unusual_passes_in_silence(mark, text, total, remark):
    [row] = mark({"a.txt": text})
    assert row["total"] == total and remark in row["remarks"]


def test_a_second_hand_in_and_anothers_answers_are_remarked_on(mark):
    files = {"a1.txt": hand_in(ADA, {4: "A"}), "a2.txt": hand_in("ada lovelace")}
    ada, grace, jose = mark(files | {"g": hand_in(GRACE, true_answers(ADA)), "j": hand_in(JOSE)})
    assert ada["total"] == "5" and re.search("a2.txt is marked.*a1.txt.* score 4", ada["remarks"])
    assert "3 of 3 numbers are right for ada lovelace" in grace["remarks"]
    assert jose["remarks"] == ""


def test_the_zips_of_canvas_and_moodle(mark, tmp_path):
    def page(name, between):
        return f"<p>{between.join(map(html.escape, hand_in(name).splitlines()))}</p>"

    with zipfile.ZipFile("in/all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("lovelaceada_1_text.html", f"<h1>Week 1: Ada</h1>{page(ADA, '</p><p>')}")
        archive.writestr("G_2_assignsubmission_onlinetext/onlinetext.html", page(GRACE, "<br />"))
        archive.writestr("../../escape.txt", hand_in(JOSE).encode("utf-16"))
        archive.writestr("__MACOSX/._x.txt", b"\0")
        archive.writestr("essay.pdf", b"%PDF")
        archive.writestr("huge.txt", bytes(collecting.MAX_FILE_BYTES + 1))
    rows = mark({})
    assert totals(rows) == {ADA: "5", GRACE: "5", JOSE: "5", "(essay.pdf)": "", "(huge.txt)": ""}
    assert not list(tmp_path.parent.glob("escape.txt"))


def test_a_zip_past_the_limit_is_refused(mark, monkeypatch, capsys):
    monkeypatch.setattr(collecting, "MAX_UNPACKED_BYTES", 100)
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("a.txt", "x" * 101)
    assert main(["mark", "week1.md", "all.zip"]) == 2
    assert "more than the limit" in capsys.readouterr().err


@pytest.mark.parametrize("kind", [",", ";", "xlsx"])
def test_a_forms_table(mark, kind):
    answers = [hand_in(ADA), hand_in(GRACE).replace("\n", " "), "I forgot"]
    rows = [["Time", "Paste it, all of it"], *(["1/5/2027 10:00", text] for text in answers)]
    if kind == "xlsx":
        book = openpyxl.Workbook()
        list(map(book.active.append, rows))
        book.save(name := "in/form.xlsx")
    else:
        with open(name := "in/form.csv", "w", encoding="utf-8", newline="") as file:  # noqa: PTH123
            csv.writer(file, delimiter=kind).writerows(rows)
    assert totals(mark({})) == {ADA: "5", GRACE: "5", f"({name}, row 4)": ""}


@pytest.mark.parametrize(
    "roster",
    [
        "Lovelace, Ada\nHopper, Grace, 77\nNunez, Jose\n",
        "Student,ID,Section\n  Points Possible,,\n"
        '"Lovelace, Ada",1,A\n"Hopper, Grace",77,A\n"Nunez, Jose",3,B',
        "First name;Last name;ID number\nAda;Lovelace;1\nGrace;Hopper;77\nJose;Nunez;3\n",
    ],
)
def test_a_roster_matches_names_and_numbers(mark, tmp_path, roster):
    (tmp_path / "class.csv").write_text(roster, encoding="utf-8")
    files = {"g": hand_in("77"), "j": hand_in(JOSE), "x": hand_in("Ada Lovlace")}
    ada, grace, jose, stranger = mark(files, "--roster", "class.csv")
    assert (ada["total"], ada["remarks"]) == ("", "missing: no hand-in")
    assert "Hopper" in grace["student"] and grace["total"] == jose["total"] == "5"
    assert re.match(r"not on the roster \(is it .*Lovelace", stranger["remarks"])


def test_a_name_stays_text_in_the_gradebook_and_in_a_file_name(mark, tmp_path):
    [row] = mark({"a": hand_in("=cmd|../../x")}, "--feedback", "out")
    assert row["student"] == "'=cmd|../../x"
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        "feedback-cmd-x.txt",
        "summary.html",
    }


def test_feedback_and_the_summary(mark, tmp_path):
    names = [ADA, *(f"Student {number}" for number in range(29))]
    mark({name: hand_in(name, {2: "1", 4: "A"}) for name in names}, "--feedback", "out")
    feedback = (tmp_path / "out/feedback-ada-lovelace.txt").read_text(encoding="utf-8")
    for words in ("2 of 6", f"it is {true_answers(ADA)[2]}", "REPLIED", "The answer: B. That"):
        assert words in feedback
    caught = 0
    for name in names:
        sample = Simulation(scenario="study", n=150, seed=student_seed(name, 7)).sample
        low, high = sm.Logit(sample.y * 1.0, sm.add_constant(sample.x)).fit(disp=0).conf_int()[1]
        caught += low <= 1 <= high
    summary = (tmp_path / "out/summary.html").read_text(encoding="utf-8")
    assert f"{caught} of the class’s 30 intervals hold the true odds ratio, 2.72" in summary
    assert "A. This <b>(30)" in summary and "Ada" not in summary
