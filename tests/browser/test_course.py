"""An instructor's whole way, as docs/course.md gives it, and lessons on a phone and in a deck."""

import html
import re
import zipfile
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from browser.servers import static_site
from playwright.sync_api import expect
from ui.homework.classroom import csv_rows
from ui.lessons.student import STEPS, page

from logisim.cli import main

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def block(language, place=0):
    return re.findall(rf"```{language}\n(.*?)```", page("course.md"), re.DOTALL)[place]


def make_course(folder):
    assert main(["new", str(folder)]) == 0
    random = np.random.default_rng(3)
    debt = random.uniform(5, 80, 400).round(1)
    repaid = np.where(random.logistic(size=400) < 0.05 * debt - 2.5, "no", "yes")
    pd.DataFrame({"debt": debt, "repaid": repaid}).to_csv(folder / "loans.csv", index=False)
    (folder / "loans.toml").write_text(block("toml", 1), encoding="utf-8")
    homework = block("markdown").replace("given: numbers", "given: numbers export", 1)
    (folder / "loans.md").write_text(homework, encoding="utf-8")
    assert main(["check", str(folder)]) == 0


def downloaded(app, button):
    with app.page.expect_download() as download:
        app.click(button)
    return download.value.path()


def do_homework(app, name, slip, choice):
    """With answers from statsmodels, on the rows that the page hands this student."""
    app.page.get_by_label("Your name or student number").fill(name)
    app.press("Enter")
    debt, defaulted = pd.read_csv(downloaded(app, "Save my data (CSV)")).to_numpy().T
    fit = sm.Logit(defaulted, sm.add_constant(debt)).fit(disp=0)
    expect(app.page.locator("[data-readout=beta1]")).to_be_in_viewport()
    assert len(debt) == 150 and app.readout("beta1") == pytest.approx(fit.params[1], abs=6e-4)
    for answer in (
        f"{fit.params[1]:.3f}".replace(".", ","),
        f"{fit.predict([1, 40])[0] + slip:.0%}",
    ):
        field = app.page.get_by_role("textbox")
        expect(field).to_have_value("")
        field.fill(answer)
        app.click("Next")
    app.click(app.page.get_by_role("radio").nth(choice))
    app.click("Hand in…")
    return downloaded(app, "Save as a file").read_text(encoding="utf-8")


def test_from_a_csv_to_the_gradebook(tmp_path, new_context, open_url, capsys):
    make_course(course := tmp_path / "course")
    students = {"Ada Lovelace": (0, 1), "Grace Hopper": (0.1, 1), "José Núñez": (0, 0)}
    computer, hand_ins = new_context(**PHONE), []
    with closing(static_site("--lessons", course)) as site:
        for name, (slip, choice) in students.items():
            app = open_url(f"{site.url}?lesson=loans", computer)
            hand_ins.append(do_homework(app, name, slip, choice))
            app.page.close()
    ada, grace, jose = hand_ins
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        archive.writestr("lovelaceada_1_2_loans.txt", ada)
        archive.writestr("hoppergrace_2_text.html", html.escape(grace).replace("\n", "<br>"))
        archive.writestr("José Núñez_3_assignsubmission_file/loans.txt", jose)
    capsys.readouterr()
    assert main(["mark", str(course / "loans.md"), str(tmp_path / "submissions.zip")]) == 0
    assert [list(row.values()) for row in csv_rows(capsys.readouterr().out)] == [
        ["Ada Lovelace", "4", "4", "1", "2", "1", ""],
        ["Grace Hopper", "2", "4", "1", "0", "1", ""],
        ["José Núñez", "3", "4", "1", "2", "0", ""],
    ]


def test_on_a_phone_the_wordiest_tasks_are_in_view_with_their_controls(
    server, new_context, open_url
):
    phone, steps = new_context(**PHONE), sorted(STEPS.values(), key=lambda each: len(each[2].task))
    for key, number, step in steps[-3:]:
        app = open_url(f"{server.url}?lesson={key}&lesson_step={number}", phone)
        if step.options:
            app.click(app.page.locator(".option").first)
        for part in app.page.locator(".task, .nudge, aside :is(input, button):visible").all():
            expect(part, f"{key} {number}").to_be_in_viewport(ratio=0.95)
        app.page.close()


def test_the_keyboard_has_a_place_after_leaving(open_link):
    app = open_link("lesson=curve")
    app.click("Leave")
    expect(app.button("Lessons")).to_be_focused()


def test_the_clicker_goes_back_to_the_deck_after_the_last_step(server, new_context, tmp_path):
    deck, last = (
        new_context().new_page(),
        max(n for key, n, _ in STEPS.values() if key == "lecture"),
    )
    link = f"{server.url}?lesson=lecture&lesson_step={last - 1}&present=1"
    (tmp_path / "deck.html").write_text(f'<iframe src="{link}" width="1200" height="680"></iframe>')
    deck.goto((tmp_path / "deck.html").as_uri())
    deck.evaluate("window.presses = 0; addEventListener('keydown', () => presses++)")
    frame = deck.frame_locator("iframe")
    expect(frame.locator(".app[data-live]")).to_be_visible()
    frame.locator("#step-title").click()
    for words in ("The answer", "Take these home"):
        deck.keyboard.press("PageDown")
        expect(frame.locator(".lesson")).to_contain_text(words)
    assert deck.evaluate("presses") == 0
    for _ in range(10):  # the focus takes a moment to cross between two sites
        deck.keyboard.press("PageDown", delay=50)
    assert deck.evaluate("presses") > 0
