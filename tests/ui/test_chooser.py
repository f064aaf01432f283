"""The data dialog and the sidebar for real data, against statsmodels."""

import gc
import io
import tracemalloc
import weakref

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import statsmodels.formula.api as smf
from ui.student_with_file import Student

from logisim.data.datasets import DATASETS
from logisim.results.real_data import rare_levels

RNG = np.random.default_rng(10)
TRIAL = pd.DataFrame(
    {
        "age": RNG.integers(20, 70, 90),
        "site": RNG.integers(1, 4, 90),
        "school": RNG.choice(["Arts", "Law", "Maths"], 90),
    }
)
TRIAL["cured"] = (RNG.logistic(size=90) < (TRIAL.age - 45) / 15).astype(int)
CSV = TRIAL.to_csv(index=False)
CODED = TRIAL.assign(age=[999] * 3 + TRIAL.age[3:].tolist())


def expect_fit(student, formula, data=TRIAL):
    np.testing.assert_allclose(student.coef, smf.logit(formula, data).fit(disp=0).params, rtol=1e-6)


def test_an_ordinary_file_asks_nothing_and_shows_four_menus():
    student = Student(CSV)
    assert student.verdict == f"Yes means “cured” is “1”: {TRIAL.cured.sum()} of 90."
    assert student.frame.html["dialog_body"].count("<select") == 4 and not student.answers
    expect_fit(student.use(), "cured ~ age")


@pytest.mark.parametrize(
    ("answer", "data"), [("It means missing", TRIAL[3:]), ("It is a real value", CODED)]
)
def test_a_missing_code_is_settled_by_one_click(answer, data):
    student = Student(CODED.to_csv(index=False))
    assert "“age” holds “999”" in student.verdict and "--" not in student.verdict
    expect_fit(student.answer(answer).use(), "cured ~ age", data)
    expect_fit(student.reloaded(), "cured ~ age", data)
    assert "999" not in student.frame.link


def test_an_answer_for_one_column_does_not_silence_another():
    student = Student(CODED.assign(site=TRIAL.site.replace(3, -99)).to_csv(index=False))
    student.answer("It is a real value").use().do("pick", "1", key="adjust")
    assert "“site” holds “-99”" in student.verdict  # the sidebar opened the chooser to ask
    student.answer("It means missing").use()
    expect_fit(student, "cured ~ age + site", CODED[TRIAL.site != 3])


def test_a_typed_code_and_one_bad_cell():
    student = Student(CSV + "4O,1,Law,1\n0,1,Law,0\n")
    assert "“4O” on line 92" in student.verdict
    student.answer("It means missing").open_settings().do("pick", "4O, 0", key="pick_codes_0")
    expect_fit(student.use(), "cured ~ age")


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [("Leave out “yse”", None), ("“yse” is yes too", 1), ("All but “yes” are no", 0)],
)
def test_a_third_outcome(answer, outcome):
    words = TRIAL.assign(cured=TRIAL.cured.map({1: "yes", 0: "no"})).to_csv(index=False)
    student = Student(words + "33,1,Law,yse\n")
    assert "“yse”, on line 92" in student.verdict
    meant = pd.concat([TRIAL, pd.DataFrame({"age": [33], "cured": [outcome]}, dtype=float)])
    expect_fit(student.answer(answer).use(), "cured ~ age", meant)
    assert "against “no”" in student["data_controls"]
    expect_fit(student.reloaded(), "cured ~ age", meant)


def test_counts_do_not_outlive_their_outcome():
    student = Student("dose,sex,yes,no\n1,m,2,8\n2,f,4,6\n3,m,7,3\n4,f,9,1\n5,f,9,1\n")
    assert student.verdict == "Yes means one counted in “yes”, and not in “no”: 31 of 50."
    student.pick("counts", "Out of no")
    assert student.answer("It counts the noes").verdict.endswith("31 of 50.")
    student.pick("outcome", "sex").answer("Yes is “f”")
    assert student.verdict == "Yes means “sex” is “f”: 3 of 5."
    assert student.pick("counts", "Cases are in yes").verdict.endswith("by “yes”: 22 of 31.")


def test_another_worksheet_and_header_survive_a_reload():
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        TRIAL[:40].to_excel(writer, sheet_name="pilot", index=False)
        TRIAL.set_axis([1, 2, 3, 4], axis=1).to_excel(writer, sheet_name="main", index=False)
    student = Student(book.getvalue()).open_settings().pick("worksheet", "main")
    student.pick("header", "On line 1").pick("outcome", "4").pick("predictor", "1")
    expect_fit(student.use().reloaded(), "cured ~ age")


def test_a_file_that_cannot_be_read_yet_waits_for_its_answer():
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        pd.DataFrame(np.ones((9, 201))).to_excel(writer, sheet_name="wide", index=False)
        TRIAL.to_excel(writer, sheet_name="trial", index=False)
    student = Student(book.getvalue())
    assert "was not opened" in student.verdict and "Remove data" in student["dialog_body"]
    expect_fit(student.answer("Read “trial”").use(), "cured ~ age")


def test_categories_references_and_logs_travel_as_positions():
    student = Student(CSV).open_settings().do("pick", "1", key="pick_adjust")
    student.pick("kind_0", "Natural log").pick("kind_1", "Categories").pick("reference_1", "3")
    formula = "cured ~ np.log(age) + C(site, Treatment(3))"
    expected = smf.logit(formula, TRIAL).fit(disp=0).params.to_numpy()[[0, 3, 1, 2]]
    for each in (student.use(), student.reloaded()):
        np.testing.assert_allclose(each.coef, expected, rtol=1e-6)
    assert "category=1&log=0&reference=1%3A2" in student.frame.link
    exported = pd.read_csv(io.StringIO(student.do("export", "data").reply["download"]["text"]))
    np.testing.assert_allclose(exported["log(age)"], np.log(TRIAL.age))


def test_an_earlier_link_is_not_coloured_by_later_choices():
    student = Student(CSV).use()
    link = student.frame.link
    expect_fit(student.send("log", "0").do("open_link", link), "cured ~ age")


def test_only_positive_numbers_have_a_log():
    student = Student(CSV + "0,1,Law,1\n").open_settings().pick("kind_0", "Natural log")
    assert student.verdict.endswith("“age” is “0” on line 92.")


def test_a_bundled_set_takes_the_same_settings_by_name():
    link = "dataset=penguins&adjust=Species&log=Bill+depth+(mm)&reference=Species:Gentoo"
    data = pd.read_csv(DATASETS["penguins"].path).dropna(subset="Sex")
    data = data.assign(male=(data.Sex == "male") * 1, depth=np.log(data["Bill depth (mm)"]))
    expected = smf.logit("male ~ depth + C(Species, Treatment('Gentoo'))", data).fit(disp=0)
    student = Student(query=Student(query=link).frame.link)
    np.testing.assert_allclose(student.coef, expected.params.to_numpy()[[0, 3, 1, 2]], rtol=1e-6)
    assert "Own slopes" in student["data_controls"]
    assert len(Student(query="dataset=berkeley&predictor=Department").coef) == 6


def test_a_rare_category_is_named_and_left_out():
    student = Student(CSV + "30,1,Other,1\n50,2,Other,1\n").use().do("pick", "2", key="adjust")
    assert list(rare_levels(student.state.real)) == ["school: Other has 2 rows, both yes"]
    assert 'value="2:3">Leave out<' in student.frame.html["data_controls"]
    student.do("pick", "2:3", key="without")
    expected = smf.logit("cured ~ age + school", TRIAL).fit(disp=0).params.to_numpy()
    np.testing.assert_allclose(student.reloaded().coef, expected[[0, 3, 1, 2]], rtol=1e-6)
    assert "Without school: Other" in student["data_controls"]
    assert student.do("pick", "", key="adjust").sample.n == 92  # no filter that cannot be seen


def test_choices_survive_a_reload_on_other_data_and_in_the_open_chooser():
    student = Student(CSV).pick("event", "0")
    assert student.reloaded().verdict == student.verdict
    flipped = student.use().coef
    student = student.do("choose_data", "beetles").reloaded()
    assert "Remove data" in student["data_controls"]
    np.testing.assert_allclose(student.do("choose_data", "own").coef, flipped)

    student = student.upload(CODED.to_csv(index=False)).answer("It means missing").reloaded()
    np.testing.assert_allclose(student.coef, flipped)
    expect_fit(student.use(), "cured ~ age", TRIAL[3:])
    student = student.do("press_data", "edit").pick("predictor", "site").reloaded()
    expect_fit(student.use(), "cured ~ site")


def test_a_cancelled_file_is_gone():
    student = Student(CSV)
    trace = weakref.ref(student.session._data_menu.chooser.sheet)
    student.send("sheet", "none").do("press_data", "cancel")
    gc.collect()
    assert trace() is None and student.kept == {}


def test_the_page_holds_at_most_five_times_a_large_file():
    """One-digit cells cost the most each, and the most rows make the largest fit."""
    text = np.full((200_000, 50), ord(","), np.uint8)
    text[:, ::2], text[:, -1] = ord("0") + RNG.integers(0, 10, (200_000, 25)), ord("\n")
    text[:, -2] = ord("0") + text[:, -2] % 2
    header = ",".join(f"x{at}" for at in range(25)).encode() + b"\n"
    Student(header + text[:22_000].tobytes()).use()  # imports are not the file's cost
    gc.collect()
    tracemalloc.start()
    try:
        before = pa.total_allocated_bytes()
        student = Student(header + text.tobytes()).use().do("press_data", "edit")
        student.files.clear()  # the tab's copy
        gc.collect()
        held = tracemalloc.get_traced_memory()[0] + pa.total_allocated_bytes() - before
    finally:
        tracemalloc.stop()
    assert student.sample.n == 200_000 and held <= 5 * text.size
