"""No test here touches the mouse."""

import pytest
from browser.tour import tab_to
from playwright.sync_api import expect

from logisim.ui.views import VIEWS


def has_focus(locator):
    return locator.evaluate("element => element.matches(':focus')")


@pytest.mark.parametrize("view", VIEWS)
def test_tab_reaches_every_control_and_each_has_a_name(open_link, view):
    app = open_link(f"view={view}")
    controls = app.page.locator(
        ":is(input, select, button, [data-overlay][tabindex]):not([tabindex='-1'], :disabled)"
        ":not(.play, [type=radio]:not(:checked))"  # arrow keys move within a radio group
    ).filter(visible=True)
    assert controls.count() > 10
    for control in controls.all():
        tab_to(app, control)
        assert control.evaluate("element => element.matches(':focus-visible')")
        expect(control).not_to_have_accessible_name("")
    tab_to(app, app.page.locator(".play[value=beta1]"))  # shown only beside the focus


def test_the_controls_work_by_keyboard(open_link):
    app = open_link("seed=1")
    tab_to(app, app.page.locator("#scenario"))
    app.press("ArrowDown")
    app.expect_link(scenario="study")

    for key, after in [("beta0", -3.95), ("beta1", 1.02), ("n", 220)]:
        tab_to(app, app.slider(key))
        app.press("ArrowRight")
        assert app.value(key) == after
    assert app.slider("n").get_attribute("aria-valuetext") == "220"

    tab_to(app, app.button("New sample"))
    app.press("Enter", "Space")
    app.expect_link(seed=3)

    tab_to(app, app.box("threshold"))
    app.page.keyboard.type("0.35")
    app.press("Tab", "ArrowLeft")
    assert app.value("threshold") == 0.34

    tab_to(app, app.button("Layers"))
    app.press("Enter")
    tab_to(app, app.layer("True curve"))
    app.press("Space")
    assert len(app.source("true_curve")["x"]) == 0

    tab_to(app, app.button("Reset"))
    app.press("Enter")
    app.expect_link(scenario="standard", seed=1, n=200)


def test_arrow_keys_go_round_the_views_and_keep_the_focus(app):
    tabs = app.page.get_by_role("tab").all()
    tab_to(app, tabs[0])
    for tab in [*tabs[1:], tabs[0]]:
        sentence = app.text("sentence")
        app.press("ArrowRight")
        assert has_focus(tab)
        assert tab.get_attribute("aria-selected") == "true"
        assert app.text("sentence") != sentence
    for key, tab in [("ArrowLeft", tabs[-1]), ("Home", tabs[0]), ("End", tabs[-1])]:
        app.press(key)
        assert has_focus(tab)
        app.expect_link(view=tab.get_attribute("value"))


def test_dialogs_open_and_close_and_hand_the_focus_back(app):
    for name, closing_key in [("Formulas", "Escape"), ("All statistics", "Enter")]:
        tab_to(app, app.button(name))
        app.press("Enter")
        expect(app.dialog).to_have_accessible_name(name)
        assert has_focus(app.button("Close"))
        app.press(closing_key)
        expect(app.dialog).to_be_hidden()
        assert has_focus(app.button(name))


def test_the_curve_can_be_read_with_arrow_keys(open_link):
    app = open_link("scenario=study")
    assert "Chance of passing" in app.plot().get_attribute("aria-label")
    tab_to(app, app.plot())
    places = [app.reading()[0]]
    for key in ("ArrowRight", "End", "ArrowLeft", "Home"):
        app.press(key)
        places.append(app.reading()[0])
    assert places == [f"x = {x} h" for x in (5, 5.1, 10, 9.9, 0)]
    app.press("Escape")
    assert app.page.locator(".reading:visible").count() == 0


def test_a_switch_works_with_arrow_keys(open_link):
    app = open_link("view=roc")
    tab_to(app, app.page.get_by_role("radio", name="ROC curve"))
    app.press("ArrowRight", "ArrowRight")
    app.expect_link(roc_plot="cost")
    assert "best threshold in the long run" in app.text("sentence")
