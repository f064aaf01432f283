"""Everything fits a small laptop's screen."""

import pytest

SCREENS = [(1366, 768), (1280, 720), (1024, 700)]
STATES = {
    "opening": "",
    "every layer": "scenario=credit&show_groups=1&show_line=1",
    "separated": "beta1=10&n=10&seed=2&threshold=1&show_line=1",
    "one outcome": "scenario=screening&beta0=-10&n=10",
    "nearly separated": "beta1=10&n=60&seed=30&show_line=1",
    "boundary off the plot": "scenario=spam&beta0=-1&beta1=0&show_line=1",
    "largest": "scenario=screening&n=100000&threshold=0.125&show_groups=1",
    "too few events": "dataset=challenger&squared=1&draws=100",
    "adjusted": "dataset=berkeley&adjust=Department&roc_plot=cost",
    "a narrow x": "dataset=beetles",
    "confounded": "scenario=confounder&adjusted=1&threshold=0.99",
    "veiled and separated": "veiled=1&beta1=10&n=18&seed=6&draws=100",
    "two predictors": "scenario=ring&degree=3&ridge=1",
    "a 2 × 2 table": "dataset=streptomycin",
    "long notice": "&".join(f"{'key' * 10}{count}={'value' * 10}" for count in range(12)),
}


@pytest.mark.parametrize("query", STATES.values(), ids=STATES)
def test_nothing_scrolls_or_overflows(open_link, query):
    app, found = open_link(query), []
    for tab in app.page.get_by_role("tab").all():
        tab.press("Enter")  # a notice may lie over the tabs
        view = tab.text_content()
        for screen in SCREENS:
            app.resize(*screen)
            found += [f"{view} at {screen}: {misfit}" for misfit in app.misfits()]
    assert found == []


def test_the_plot_stays_put_when_the_caption_changes(open_link):
    app = open_link("show_line=1&seed=2")
    place = app.plot().bounding_box()
    for key, value in [("beta1", 0), ("n", 10), ("beta1", 10), ("threshold", 1), ("beta0", -10)]:
        app.type(key, value)
        assert app.plot().bounding_box() == pytest.approx(place, abs=1), app.text("note")


@pytest.mark.parametrize("name", ["Formulas", "All statistics"])
def test_a_dialog_fits_one_screen(app, name):
    app.click(name)
    for width, height in SCREENS[:2]:
        app.resize(width, height)
        hidden = app.dialog.evaluate(
            "s => [s.scrollWidth - s.clientWidth, s.scrollHeight - s.clientHeight]"
        )
        box = app.dialog.bounding_box()
        assert hidden == [0, 0]
        assert 0 <= box["y"] < box["y"] + box["height"] <= height


def test_on_a_phone_the_plot_and_the_dragged_slider_are_in_sight_together(app):
    app.resize(390, 800)
    app.slider("threshold").scroll_into_view_if_needed()
    plot, slider = app.plot().bounding_box(), app.slider("threshold").bounding_box()
    assert plot["height"] > 150
    assert 0 <= plot["y"] < plot["y"] + plot["height"] < slider["y"] < 800 - slider["height"]


@pytest.mark.parametrize(
    ("query", "screen"),
    [("", (1100, 700)), ("", (390, 844)), ("present=1", (1280, 720)), ("homework=on", (1280, 720))],
)
def test_a_notice_covers_nothing(open_link, query, screen):
    app = open_link(f"{query}&n=many")
    app.resize(*screen)
    notice = app.page.locator(".notice").bounding_box()
    for part in ("header", "main", "aside"):
        box = app.page.locator(f".app > {part}").bounding_box()
        assert box["y"] + box["height"] <= notice["y"] <= screen[1] - notice["height"]


def test_on_a_phone_the_tabs_stay_while_the_view_scrolls(open_link):
    app = open_link("dataset=penguins&view=calibration")
    app.resize(390, 800)
    place = app.tab("Curve").bounding_box()
    app.button("Formulas").scroll_into_view_if_needed()
    assert app.plot("reliability").bounding_box()["y"] < 0
    assert app.tab("Curve").bounding_box() == pytest.approx(place, abs=1)
    app.click(app.tab("Curve"))
    assert app.plot().bounding_box()["y"] > place["y"] + place["height"]


def test_a_window_that_is_too_small_counts_as_a_misfit(app):
    """Or the tests above would prove nothing."""
    app.resize(1280, 400)
    assert any("overflows" in misfit for misfit in app.misfits())
