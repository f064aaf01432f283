"""Lessons and homework, as far as they live in the browser."""

import pytest
from playwright.sync_api import expect
from ui.lessons.student import LESSONS, code_block

from logisim import Simulation, fit_logistic, student_seed
from logisim.ui.parts import CONTROLS, READOUTS
from logisim.ui.views import VIEWS


@pytest.fixture
def newcomer(open_link):
    """Opens a link in a browser that holds no progress."""

    def open_(query=""):
        app = open_link(query)
        app.page.evaluate("localStorage.clear()")
        return app

    return open_


def panel(app):
    return app.page.get_by_role("region", name="Lesson")


def controls(app):
    found = app.page.locator(":is(aside, #view) :is(input, select, button:not(.play)):visible")
    return set(found.evaluate_all("all => all.map(e => e.dataset.key ?? e.value)"))


def open_lesson(app, key):
    app.click("Lessons")
    app.click(app.dialog.get_by_role("button", name=LESSONS[key].title))


def progress(app):
    app.click("Lessons")
    texts = app.dialog.locator(".progress").all_text_contents()
    app.click(app.dialog.get_by_role("button", name="Close"))
    return {key: text for key, text in zip(LESSONS, texts, strict=True) if text}


def give_name(app, name):
    app.page.get_by_label("Your name or student number").fill(name)
    app.press("Enter")


def results(app):
    app.click("Copy my results")
    expect(app.dialog.get_by_role("status")).to_have_text("Copied.")
    app.click("Close")
    return app.clipboard()


def test_controls_and_figures_wait_for_the_prediction(newcomer):
    app = newcomer("lesson=slope&lesson_step=2")
    figures, before = app.page.locator("[data-readout=odds_step]"), app.plot("odds").bounding_box()
    assert controls(app) == set()
    expect(figures).to_be_hidden()
    dot = app.plot("chance").locator("[data-handle=probe]")

    def drag_to(across):
        box = dot.bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        app.drag(middle, app.point("chance", across, 0.5))

    drag_to(0.2)
    app.click("The gain in probability")
    assert (controls(app), app.value("probe")) == ({"probe"}, 7.5)
    expect(figures).to_be_visible()
    assert app.plot("odds").bounding_box() == before
    drag_to(0.35)
    expect(panel(app)).to_contain_text("Not quite. That gain was 0.018 where you began")


def view_of(readout):
    return next((key for key, view in VIEWS.items() if readout in view.readouts), "odds")


def test_each_part_can_be_shown_alone(tmp_path, start_server, open_url):
    curve = {key: ("curve", {key}) for key in CONTROLS if key.startswith("show_")}
    widgets = curve | {
        "probe": ("odds", {"probe"}),
        "step": ("odds", {"step"}),
        **{key: ("roc", {key}) for key in ("roc_plot", "cost_fp", "cost_fn", "unseen")},
        "guess": ("fitting", {"guess0", "guess1"}),
        "newton": ("fitting", {"step"}),
        "method": ("fitting", {"method"}),
        "descent": ("fitting&method=descent", {"descend"}),
        **{key: ("fitting&method=descent", {key}) for key in ("rate", "standardise", "show_loss")},
        "draws": ("sampling", {"draw_1", "draw_100", "draw_1000"}),
        "pile_plot": ("sampling", {"pile_plot"}),
        **{key: ("calibration", {key}) for key in ("check_on", "check_plot")},
        "residuals_by": (
            "calibration&scenario=confounder&adjusted=1&check_plot=residuals",
            {"residuals_by"},
        ),
        "point": ("boundary&scenario=confounder&adjusted=1", {"point_x", "point_y"}),
        **{key: ("boundary", {key}) for key in ("degree", "ridge", "loss_plot")},
    }
    assert widgets.keys() == CONTROLS.keys()
    parts = widgets | {key: (view_of(key), set()) for key in READOUTS}
    shows = {key: {key} for key in parts} | {"loss_plot": {"loss_plot", "losses"}}  # it sits there
    steps = (
        f"## {key}\nstart: view={view}\nshow: {' '.join(shows[key])}\n"
        for key, (view, _) in parts.items()
    )
    (tmp_path / "parts.md").write_text("# Parts\n" + "".join(steps) + "## End", encoding="utf-8")
    server = start_server("logisim", "serve", "--port", 0, "--lessons", tmp_path)
    app = open_url(f"{server.url}?lesson=parts")
    for key, (_, wanted) in parts.items():
        shown = {
            name for name in READOUTS if app.page.locator(f"[data-part={name}]:visible").count()
        }
        assert (controls(app), shown) == (wanted, shows[key] & set(READOUTS))
        app.click("Next")


def test_leaving_restores_what_the_student_had_even_after_a_reload(newcomer):
    app = newcomer("scenario=credit&view=roc&n=80&seed=4")
    app.type("threshold", 0.35)
    app.expect_link(threshold=0.35)
    link, sentence, had = app.link, app.text("sentence"), controls(app)
    open_lesson(app, "real")
    app.click("Show me")
    app.click("Next")
    app.expect_link(lesson="real", lesson_step=2)
    app.reload()
    expect(panel(app)).to_contain_text("Ten degrees")
    app.click("Leave")
    app.expect_link(scenario="credit")
    assert (app.link, app.text("sentence"), controls(app)) == (link, sentence, had)
    expect(panel(app)).to_be_hidden()


def test_progress_lives_in_the_browser_alone(newcomer):
    app = newcomer("lesson=line")
    for _ in range(2):
        app.click("Show me")
        app.click("Next")
    app.expect_link(lesson_step=3)
    app.reload()
    assert progress(app) == {"line": "2 of 5 · resume"}
    for _ in range(2):
        app.click("Show me")
        app.click("Next")
    app.click("Show me")
    assert progress(app) == {"line": "✓ Done"}
    app.click("Finish")
    app.click("Forget my progress")
    assert set(app.dialog.locator(".progress").all_text_contents()) == {""}
    assert app.page.evaluate("localStorage.length") == 0


def test_results_hold_first_answers_and_only_what_is_on_show(newcomer):
    app = newcomer("lesson=odds&homework=ask&seed=7")
    give_name(app, "Ada Lovelace")
    app.page.get_by_label("Your answer").fill("0.8")
    app.press("Enter")
    app.click("Next")
    app.click("Show me")
    app.click("Back")
    app.page.get_by_label("Your answer").fill("4")
    app.press("Enter")
    expect(panel(app)).to_contain_text("Right.")
    name, link, *lines = results(app).splitlines()
    assert name == "Name: Ada Lovelace"
    assert f"&seed={student_seed('Ada Lovelace', 7)}&" in link
    first, second = lines[lines.index("First answers") + 1 :]
    assert first.endswith("for each fail? 0.8")
    assert second.endswith("(shown, not answered)")
    assert not any("odds ratio" in line or "AUC" in line for line in lines)
    app.click("Leave")
    expect(panel(app)).to_be_hidden()
    assert f"&seed={student_seed('Ada Lovelace', 7)}&" in results(app)


def test_the_documented_homework_hides_the_truth_and_hands_in_the_fit(newcomer):
    app = newcomer(code_block("teaching.md", "text").strip("?\n"))
    app.press("Escape")
    give_name(app, "Grace Hopper")
    seed = student_seed("Grace Hopper", 7)
    app.expect_link(seed=seed)
    sample = Simulation(scenario="study", beta0=-5, beta1=0.9, n=120, seed=seed).sample
    slope = f"{fit_logistic(sample.x, sample.y).coef[1]:.2f}"
    text = results(app)
    assert f"Fitted β₁: {slope} (95%: " in text
    assert "true odds ratio" not in text and "beta1" not in text
    assert not {"beta0", "beta1", "new_sample", "data"} & controls(app)
    app.page.goto(text.splitlines()[1])
    app.settle()
    assert app.text("beta1") == slope


def test_the_clicker_reveals_then_goes_on(newcomer):
    app = newcomer("lesson=lecture&lesson_step=4&present=1")
    expect(panel(app)).not_to_contain_text("The answer")
    app.press("PageDown")
    expect(panel(app)).to_contain_text("The answer: It slides left")
    app.press("PageDown")
    app.page.get_by_label("Your answer").focus()
    app.press("PageUp")
    expect(panel(app)).to_contain_text("The answer: It slides left")
    sentence = app.text("sentence")
    app.press("n")
    assert app.text("sentence") == sentence


def test_a_half_done_lesson_resumes_in_another_tab(newcomer, open_link):
    app = newcomer("lesson=line")
    for _ in range(2):
        app.click("Show me")
        app.click("Next")
    later = open_link()
    open_lesson(later, "line")
    expect(panel(later)).to_contain_text("3 of 5")


def test_a_link_that_holds_an_answer_records_nothing(newcomer, open_link):
    instructor = newcomer("lesson=odds")
    instructor.page.get_by_label("Your answer").fill("0.8")
    instructor.press("Enter")
    instructor.expect_link(lesson_answer=0.8)
    assert progress(instructor) != {}
    instructor.page.evaluate("localStorage.clear()")

    student = open_link(instructor.address().partition("?")[2])
    expect(panel(student)).to_contain_text("Answer given: 0.8")
    student.click("Lessons")
    student.press("Escape")
    assert progress(student) == {}
    student.click("Next")
    student.click("Lessons")
    student.click("Copy my results")
    assert (
        "First answers" not in student.page.get_by_role("textbox", name="My results").input_value()
    )
