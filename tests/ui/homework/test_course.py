"""A course's folder: its data sets, its menus, `logisim new` and `logisim check`."""

import re

import numpy as np
import openpyxl
import pytest
import statsmodels.api as sm
from ui.homework.classroom import HOMEWORK, course_with, sit
from ui.lessons.student import page
from ui.screen import Screen

from logisim import DataError
from logisim.cli import main
from logisim.hosts.command_line import check_command
from logisim.ui.course import public_files, read_course
from logisim.ui.layout import shell

DEBT = np.random.default_rng(1).uniform(5, 80, 300).round(1)
DEFAULTED = np.random.default_rng(2).logistic(size=300) < 0.05 * DEBT - 2.5
ROWS = [(debt, "no" if y else "yes") for debt, y in zip(DEBT.tolist(), DEFAULTED, strict=True)]
LOANS = "debt,repaid\n" + "".join(f"{debt},{repaid}\n" for debt, repaid in ROWS)
SLOPE = sm.Logit(DEFAULTED * 1.0, sm.add_constant(DEBT)).fit(disp=0).params[1]


@pytest.fixture(autouse=True)
def small_class(monkeypatch):
    monkeypatch.setattr(check_command, "STUDENTS", 12)


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", page("course.md"), re.DOTALL)


def slope(screen):
    return screen.analysis.fitted.curve.beta1


def test_the_documented_course(tmp_path):
    course = course_with(
        tmp_path, loans_csv=LOANS, loans_toml=blocks("toml")[1], loans_md=blocks("markdown")[0]
    )
    screen = Screen("", course).do("choose_data", "loans")
    assert slope(screen) == pytest.approx(SLOPE) and "“defaulted”" in screen["data_controls"]
    assert slope(Screen(screen.frame.link, course)) == pytest.approx(SLOPE)
    assert sit(course, key="loans").sample.n == 150
    assert main(["check", str(tmp_path)]) == 0


def test_any_file_that_the_reader_opens_needs_no_toml(tmp_path):
    european = "Survey\n\n" + LOANS.replace(",", ";").replace(".", ",").replace("debt", "dette €")
    (tmp_path / "1-French Loans.CSV").write_bytes(european.encode("cp1252"))
    book = openpyxl.Workbook()
    list(map(book.active.append, [("debt", "repaid"), *ROWS]))
    book.save(tmp_path / "book.xlsx")
    course = read_course(tmp_path)
    assert list(course.offered_datasets)[:2] == ["french loans", "book"]
    for key in ("French+Loans", "book"):
        assert slope(Screen(f"dataset={key}", course)) == pytest.approx(-SLOPE)


def test_a_course_sets_its_title_and_menus(tmp_path):
    menus = 'title = "<Stats>"\nscenarios = []\ndatasets = ["loans"]\nlessons = ["week1", "odds"]'
    course = course_with(tmp_path, course_toml=menus, loans_csv=LOANS, week1_md=HOMEWORK)
    assert "&lt;Stats&gt;" in shell(course) and "penguins" not in shell(course)
    assert list(course.offered_lessons) == ["week1", "odds"]
    assert Screen("", course).setting("data") == "loans"
    assert Screen("beta1=2", course).setting("data") == "standard"


def test_stray_files_are_not_published(tmp_path, caplog):
    marks = "student,total,out_of,q1\n" + "".join(f"S{n},{n % 7},9,{n % 2}\n" for n in range(40))
    course = course_with(tmp_path, week1_md=HOMEWORK, marks_csv=marks, notes_txt="Buy chalk.")
    assert not {"marks", "notes"} & course.datasets.keys()
    assert list(public_files(tmp_path)) == ["week1.md"]
    assert "marks.csv: warning: not offered" in caplog.text


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("course_toml", '\nlessons = ["week9"]', "line 2: “week9” is not one of the lessons"),
        ("course_toml", "title = Stats", "course.toml, line 1: "),
        ("loans_toml", '[story]\nevent = "x"\nrow = "x"', "line 3: “row” is not one of rows"),
        ("loans_toml", '[choice]\npredictors = "debt"', "line 2: “predictors” takes a list"),
        ("loans_toml", '\n[choice]\npredictors = ["dept"]', "line 2: There is no column “dept”"),
        ("loans_toml", '[story.yes]\nnoun = ["one"]', "has two forms"),
    ],
)
def test_a_tomls_faults_are_named(tmp_path, name, text, words):
    with pytest.raises(DataError, match=re.escape(words)):
        course_with(tmp_path, loans_csv=LOANS, **{name: text})


def test_a_new_course_is_faultless_and_overwrites_nothing(tmp_path, capsys):
    folder = str(tmp_path / "stats")
    assert main(["new", folder]) == main(["check", folder]) == 0
    assert capsys.readouterr().out.endswith("No faults.\n")
    assert main(["new", folder]) == 2


def test_check_finds_a_question_that_only_some_cannot_answer(tmp_path, capsys):
    text = "# T\nmarked: yes\n## S\nstart: n=20 beta1=3\nask: ?\nnumber: deviance 0.1"
    course_with(tmp_path, week1_md=text)
    assert main(["check", str(tmp_path)]) == 2
    assert re.search(r"line 3: for \d+ of 12 students.*deviance does not", capsys.readouterr().err)
