"""A marked homework's answers, as far as they live in the browser."""

import pytest
from browser.tour import violations
from playwright.sync_api import expect

LINK = "?lesson=homework-fit"


@pytest.fixture
def computer(new_context):
    return new_context()


def give_name(app, name):
    app.page.get_by_label("Your name or student number").fill(name)
    app.press("Enter")
    app.settle()


def field(app):
    return app.page.locator(".turn [type=text]")


def reload(app):
    app.reload()
    expect(app.page.locator("#dialog")).to_be_hidden()


def test_answers_survive_a_reload_and_are_final_once_copied(server, computer, open_url):
    app = open_url(server.url + LINK, computer)
    give_name(app, "Ada Lovelace")
    field(app).press_sequentially("-4.49")
    app.settle()
    reload(app)
    expect(field(app)).to_have_value("-4.49")
    assert not violations(app)
    app.click("Hand in…")
    assert not violations(app)
    app.click("Copy")
    expect(app.page.locator(".hand-in")).to_contain_text("Copied.")
    copied = app.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("homework: homework-fit\nstudent: Ada Lovelace\n1: -4.49\n2:\n")
    reload(app)
    expect(field(app)).to_be_disabled()
    app.click("Hand in…")
    app.click("Remove from this computer")
    give_name(app, "Ada Lovelace")
    expect(field(app)).to_have_value("")
    expect(field(app)).to_be_enabled()


def test_two_students_at_one_computer(server, computer, open_url):
    app = open_url(server.url + LINK, computer)
    give_name(app, "Ada")
    field(app).fill("1")
    app.click("Not you?")
    give_name(app, "Grace")
    expect(field(app)).to_have_value("")
    field(app).fill("2")
    app.settle()
    app.page.goto(server.url + LINK)
    app.settle()
    expect(app.page.get_by_label("Your name or student number")).to_have_value("")
    give_name(app, "ADA")
    expect(field(app)).to_have_value("1")


def test_without_storage_the_student_is_told_and_can_still_hand_in(server, computer, open_url):
    computer.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    app = open_url(server.url + LINK, computer)
    give_name(app, "Ada")
    field(app).fill("-4")
    app.click("Hand in…")
    assert "cannot keep your answers" in app.page.locator(".notice").text_content()
    expect(app.page.locator(".hand-in pre")).to_contain_text("1: -4")
