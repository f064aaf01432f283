"""The page without a mouse, without sight, in the dark and without motion."""

import re

import pytest
from browser.tour import DIALOGS, VIEWS, faults, tab_to, violations, visit, wordiest_stops
from playwright.sync_api import expect

from logisim.ui.charts import palette
from logisim.ui.lessons.library import bundled_lessons
from logisim.ui.wording.glossary import TERMS


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(app, scheme):
    app.page.emulate_media(color_scheme=scheme)
    others = ["dataset=berkeley", "n=10&beta0=10&view=roc", "present=1", "beta1=wrong"]
    lessons = wordiest_stops("phase", "kind") if scheme == "light" else wordiest_stops("phase")
    assert faults(app, VIEWS + DIALOGS + lessons + others, violations) == {}


def test_axe_sees_into_the_page(app):
    app.page.locator(".sentence").evaluate("sentence => sentence.style.color = '#ddd'")
    assert "color-contrast" in dict(violations(app))


def test_a_lesson_can_be_completed_with_the_keyboard_alone(app):
    page, lesson = app.page, next(iter(bundled_lessons().values()))
    bar = page.locator(".lesson-bar")

    def use(target):
        tab_to(app, target)
        app.press("Enter")

    def solve_with_a_slider():
        for slider in page.get_by_role("slider").all():
            tab_to(app, slider)
            start = slider.input_value()
            for key in ["Home", *["PageUp"] * 10]:
                app.press(key)
                if bar.get_attribute("data-phase") == "explain":
                    expect(slider).to_be_focused()
                    return True
            tab_to(app, app.box(slider.get_attribute("id")))
            page.keyboard.type(start)
            app.press("Enter")
        return False

    use(app.button("Lessons"))
    use(page.locator(".lessons button").first)
    solved = 0
    for step in lesson.steps:
        expect(page.locator("#step-title")).to_have_text(step.title)
        expect(page.locator(".lesson-text")).to_be_focused()
        if step.options:
            use(page.locator(".option").nth([o.right for o in step.options].index(True)))
        elif step.number:
            tab_to(app, page.get_by_role("textbox", name="Your answer"))
            app.press("1", "Enter")
        if bar.get_attribute("data-phase") == "try":
            if not solved and solve_with_a_slider():
                solved += 1
            else:
                use(app.button("Show me"))
        expect(bar).to_have_attribute("data-phase", "explain")
        use(page.locator(".lesson-moves .primary"))
    assert solved
    expect(page.locator(".lessons .progress").first).to_have_text("✓ Done")
    use(app.button("Forget my progress"))


def test_arrow_keys_pass_over_hidden_tabs(open_link):
    app = open_link("hide=odds,calibration,boundary")
    tab_to(app, app.tab("Curve"))
    app.press("ArrowRight")
    app.expect_link(view="roc")
    app.press("End")
    app.expect_link(view="sampling")


def test_every_plot_has_a_text_that_follows_its_state(app):
    def texts(query):
        visit(app, query)
        plots = app.page.locator(".plot").get_by_role("img").all()
        assert len(plots) == app.page.locator(".plot").count()
        return [plot.get_attribute("aria-label") for plot in plots]

    for view in [*VIEWS, "view=roc&roc_plot=cost", "view=sampling&draws=20&pile_plot=intervals"]:
        changed = f"{view}&beta0=1&beta1=-2&guess1=1"
        for before, after in zip(texts(view), texts(changed), strict=True):
            assert before and after and before != after, view


def test_the_result_is_announced_once_the_drag_has_ended(open_with_clock):
    app = open_with_clock()
    spoken, mouse = app.page.locator(".spoken"), app.page.mouse
    mouse.move(*app.along("beta1", 0.6))
    mouse.down()
    for share in (0.4, 0.3):
        mouse.move(*app.along("beta1", share))
        app.settle()
        app.page.clock.fast_forward(5000)
    assert spoken.text_content() == ""
    mouse.up()
    expect(spoken).to_contain_text(app.text("sentence"))
    expect(spoken).to_have_attribute("aria-live", "polite")
    app.type("threshold", 0.8)
    expect(spoken).to_contain_text("80%")


def test_a_term_is_explained_on_hover_and_on_focus(app):
    term, tip = app.page.locator("footer [data-term=auc]"), app.page.get_by_role("tooltip")
    term.hover()
    expect(tip).to_have_text(TERMS["auc"])
    tip.hover()
    expect(tip).to_be_in_viewport(ratio=1)
    app.page.mouse.move(300, 20)
    expect(tip).to_be_hidden()
    term.focus()
    expect(tip).to_have_text(TERMS["auc"])
    app.press("Escape")
    expect(tip).to_be_hidden()


def test_page_and_plots_follow_the_system_into_the_dark_and_back(app):
    for scheme, paper, fitted in (
        ("dark", "rgb(27, 30, 41)", palette.ON_DARK[palette.FITTED]),
        ("light", "rgb(255, 255, 255)", palette.FITTED),
    ):
        app.page.emulate_media(color_scheme=scheme)
        app.settle()
        expect(app.page.locator(".app main")).to_have_css("background-color", paper)
        assert app.look("fitted_curve", "line_color") == fitted


def test_with_reduced_motion_a_slider_plays_in_a_few_jumps(open_with_clock):
    app = open_with_clock()
    app.page.emulate_media(reduced_motion="reduce")
    app.slider("beta0").evaluate(
        "slider => { window.moves = 0; slider.addEventListener('input', () => moves++) }"
    )
    app.slider("beta0").hover()
    app.page.get_by_role("button", name=re.compile("Play True β₀")).click()
    app.page.clock.run_for(8000)
    app.settle()
    assert app.value("beta0") == 10
    assert 3 < app.page.evaluate("moves") < 10
