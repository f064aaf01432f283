"""A marked homework on the page."""

import re

import numpy as np
import pytest
from ui.homework.classroom import HOMEWORK, course_with, csv_rows, hand_in_of, sit, true_answers
from ui.screen import Screen, plain

from logisim import DataError, Simulation, student_seed
from logisim.ui.course import public_files, read_course
from logisim.ui.frame import Frame
from logisim.ui.homework.concealing import conceal
from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.lesson import AskedNumber, Lesson, Step
from logisim.ui.lessons.quantities import QUANTITIES
from logisim.ui.views import VIEWS


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return course_with(tmp_path_factory.mktemp("course"), week1_md=HOMEWORK)


def test_the_sample_comes_from_the_name_whatever_the_link_says(course):
    own = Simulation(scenario="study", n=150, seed=student_seed("Ada Lovelace", 7)).sample
    link = "lesson=week1&lesson_step=3&view=roc&n=5000&seed=1&homework=on&present=1&sheet=share"
    for page in (Screen(link, course), Screen("", course).send("lesson", "week1")):
        assert "Your name" in page["dialog_body"] and page.setting("sheet") != "none"
        page.do("name_student", " ada  LOVELACE\u200b")
        assert np.array_equal(page.sample.y, own.y)
        assert (page.setting("view"), page.setting("present")) == ("curve", False)
        assert re.fullmatch(r"lesson=week1&lesson_step=\d", page.frame.link)


def test_only_what_the_step_offers_can_be_changed(course):
    page = sit(course, step=3)
    before = page.state.values()
    page.set(n=500, seed=3, beta1=2, view="odds", present=True, dataset="penguins", show_line=True)
    page.set(lesson_answer="0", hide="", sheet="share").do("choose_data", "credit")
    for key in ("new_sample", "toggle_fit", "toggle_veil", "pin"):
        page.do("press", key)
    page.do("move", "reveal").do("answer", "1").do("name_student", "Grace")
    assert page.state.values() == before
    for kind in ("data", "fitted", "r", "python", "picture"):
        assert not page.do("export", kind).reply.keys() & {"download", "picture"}
    assert "results" not in page.do("results", student="", answers=[]).reply
    page.set(threshold=0.3, view="roc")
    assert (page.setting("threshold"), page.setting("view")) == (0.3, "roc")
    assert page.do("move", "next").drag("sigmoid_dot", 0.9, 0.9).setting("threshold") == 0.5


def test_what_is_to_be_worked_out_is_in_no_step_and_no_dialog(course):
    answers = true_answers("Ada Lovelace")
    hidden = re.compile(rf"\b({answers[2]}|{float(answers[3]):.2f}|{answers[3]})\b")
    for step in range(1, 7):
        page = sit(course, step=step).do("hover", True)
        for key, value in (("view", "curve"), ("view", "roc"), ("sheet", "statistics")):
            page.send(key, value)
            texts = [*map(plain, page.frame.html.values()), *page.descriptions()]
            assert not [text for text in texts if hidden.search(text)], (step, value)
            assert not any(chart.readings for chart in page.frame.charts.values())
        assert not re.search("EXPLAINED|REPLIED|Right\\.|Not quite", page.message())
    page = sit(course, step=2)
    assert (page["beta0"], page["half"], page["auc"]) == (answers[1], "? h", "?")


def test_no_quantity_is_printed_in_any_view_when_it_is_asked_for():
    """A number counts as printed if it is there for two samples, and so is no coincidence."""
    scene = "scenario=groups&interaction=1&follow=fit&threshold=0.35&cost_fn=7&probe=4.5&draws=20"

    def places(seed):
        page = Screen(f"{scene}&seed={seed}")
        views = [page.send("view", view).finish().frame for view in VIEWS]
        frames, facts = [*views, page.send("sheet", "statistics").frame], Facts(page.state)
        for name in QUANTITIES.keys() - facts.settings.keys() - {"threshold_percent", "separated"}:
            shown = re.escape(QUANTITIES[name].text(facts).lstrip("−"))
            step = Step("", 1, question="?", number=AskedNumber(name, 0))
            for frame in frames:
                html = {s: text for s, text in frame.html.items() if re.search(shown, text)}
                part = Frame({"note": ""} | html)
                conceal(part, Lesson("", "", [step]), step, facts)
                for slot, markup in part.html.items():
                    is_result = not slot.endswith(("_axes", "_name", "_controls", "view_body"))
                    if is_result and re.search(rf"(?<![\d.]){shown}(?![\d.%])", plain(markup)):
                        yield name, slot

    assert set(places(1)) & set(places(2)) == set()


def test_answers_can_be_changed_until_they_are_handed_in(course):
    page = sit(course, step=2).set(answer_1="lots", answer_4="A", answer_5="Two\nlines <b>")
    assert "cannot be marked yet" in page["lesson"]
    assert "Noted" in page.set(answer_1="−4,5", answer_4="B")["lesson"]
    text = "homework: week1\nstudent: Ada Lovelace\n1: −4,5\n2:\n3:\n4: B\n5: Two lines <b>\n"
    assert hand_in_of(page) == text
    assert "Question 2 Question 3" in page["dialog_body"]
    assert hand_in_of(page.set(handed_in="1", answer_4="A")) == text


def test_the_next_student_starts_with_nothing(course):
    page = sit(course, step=2).send("answer_1", "-4")
    [ada] = page.reply["homework"]
    page.send("homework", "ask")
    assert "Ada" not in page.message() and page.setting("answer_1") == ""
    [grace] = page.do("name_student", "Grace").reply["homework"]
    assert grace["paper"] != ada["paper"] and "-4" not in hand_in_of(page)
    page.do("move", "leave")
    assert (page.setting("seed"), page["lesson"]) == (Simulation().seed, "")


def test_a_subsample_is_what_is_drawn_fitted_and_saved(tmp_path):
    text = (
        "# T\nmarked: yes\n## S\nstart: dataset=penguins subsample=80\ngiven: terms export\nask: ?"
    )
    course = course_with(tmp_path, week1_md=text)
    whole = Screen("dataset=penguins").sample
    ada, grace = sit(course), sit(course, "Grace")
    assert ada.sample.n == 80 and not np.array_equal(ada.sample.x, grace.sample.x)
    assert set(zip(ada.sample.x, ada.sample.y, strict=True)) < set(
        zip(whole.x, whole.y, strict=True)
    )
    drawn = ada.sample.x.tolist()
    assert drawn[:4] == [17.4, 18.0, 19.3, 21.2], "a homework that was handed out must not change"
    rows = csv_rows(ada.send("adjust", "Species").do("export", "data").reply["download"]["text"])
    assert [float(row["Bill depth (mm)"]) for row in rows] == drawn and "Species" in rows[0]


def test_the_public_form_tells_nothing_and_plays_the_same(tmp_path, course):
    (tmp_path / "week1.md").write_text(HOMEWORK, encoding="utf-8")
    [text] = public_files(tmp_path).values()
    assert not re.search(rb"EXPLAINED|REPLIED|\[x\]|check", text)
    (tmp_path / "week1.md").write_bytes(text)
    public = read_course(tmp_path, public=True)
    for step in range(1, 7):
        assert sit(public, step=step).message() == sit(course, step=step).message()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("No question here.", "It is {half}.", "line 5: this step prints the answer"),
        ("* [x]", "* [ ]", "exactly one choice"),
        ("marks: 2", "marks: many", "line 18: “marks:” takes a whole number"),
        ("marks: 2", "then: n=10", "the fields of a marked homework"),
        ("---\n", "", "students would see this text"),
        ("seed=7", "seed=x", "line 3: seed=x: must be a whole number"),
        ("seed=7", "subsample=50", "line 3: subsample= needs a dataset="),
        ("scenario=study", "dataset=challenger subsample=50", "only 23 usable rows"),
        ("roc curve", "new_sample", "cannot offer"),
        ("marked: yes", "", "a lesson without “marked: yes”"),
    ],
)
def test_a_homeworks_faults_are_named(tmp_path, old, new, words):
    with pytest.raises(DataError, match=re.escape(words)):
        course_with(tmp_path, week1_md=HOMEWORK.replace(old, new))
