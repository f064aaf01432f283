"""The veil, Share's ticks and hidden controls."""

import html
import re

from ui.lessons.student import Student


def shared_link(page):
    page.send("sheet", "share")
    return html.unescape(re.search(r"<code>[^?]*\?([^<]*)", page.frame.html["dialog_body"])[1])


def test_a_presenter_can_lift_their_own_veil_but_not_a_links():
    hall = Student("present=1&beta1=2.25").do("press", "toggle_veil")
    assert hall.sample.truth is None
    assert Student(hall.frame.link).do("press", "toggle_veil").sample.truth.beta1 == 2.25
    for link in (shared_link(hall), "veiled=1"):
        student = Student(link).send("present", True).do("press", "toggle_veil")
        assert student.sample.truth is None and "hidden" in student.notice


def test_shares_ticks_start_as_the_open_link_has_them():
    page = Student("hide=n,roc&veiled=1&homework=on").send("sheet", "share")
    assert page.setting("share_hide") == "n,roc"
    assert page.setting("share_options") == "homework,veiled"
    assert Student(shared_link(page.do("share", "", key="share_options"))).sample.truth is None


def test_shares_ticks_last_through_a_lessons_steps():
    teacher = Student("lesson=lecture&lesson_step=15").do("answer", "0").send("sheet", "share")
    teacher.do("share", "threshold", key="share_hide").do("share", "veiled", key="share_options")
    link = html.unescape(re.search(r"<code>[^?]*\?([^<]*)", teacher.frame.html["dialog_body"])[1])
    student = Student(link)
    assert student.phase == "predict"
    for _ in range(3):
        student.do("move", "advance")
        assert student.sample.truth is None
        assert student.frame.parts["threshold"] == student.frame.parts["beta1"] == "gone"


def test_a_hidden_controls_dot_cannot_be_dragged():
    for link, moves in (("", True), ("hide=threshold", False), ("lesson=roc", False)):
        page = Student(link).drag("sigmoid_dot", 0.7, 0.9)
        assert (page.setting("threshold") != 0.5) == moves, link
