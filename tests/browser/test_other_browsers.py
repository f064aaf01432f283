"""A tour in Firefox and in WebKit, which every iPhone uses. It leaves .tools/screenshots."""

import io
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from browser import webdrivers
from browser.servers import HOSTS, ROOT, file_server
from PIL import ImageColor
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from logisim.ui.charts import palette
from logisim.ui.views import VIEWS

CHALLENGER = ROOT / "src/logisim/data/sets/challenger.csv"

pytestmark = pytest.mark.parametrize("host", HOSTS)


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    with getattr(webdrivers, request.param)() as running:
        yield request.param, running


@pytest.fixture(scope="module")
def course_pages():
    with closing(file_server()) as running:
        yield running


@pytest.fixture
def visitor(driver, host, server, course_pages):
    name, running = driver
    return webdrivers.Visitor(running, f"{name}-{host}", server.url, course_pages)


def where(picture, colour):
    """The rows and the columns of the pixels that have this colour."""
    return np.nonzero(np.abs(np.array(picture, int) - ImageColor.getrgb(colour)).max(axis=2) < 12)


def test_every_view_is_drawn_and_fits(visitor):
    visitor.open("draws=20")
    for key, view in VIEWS.items():
        if not visitor.all("[role=tab]", view.title):
            continue  # it needs other data
        visitor.click(view.title, "[role=tab]")
        picture = visitor.screenshot(key)
        assert visitor.misfits() == [], key
        for plot in map(visitor.box, visitor.all("[data-overlay]")):
            inside = np.array(
                picture.crop([plot[side] for side in ("left", "top", "right", "bottom")])
            )
            assert (np.ptp(inside, axis=2) > 40).sum() > 100, f"a plot of {key} has no colour"


def test_a_slider_a_box_and_a_dot_answer(visitor):
    visitor.open()
    x, y = visitor.middle(visitor.find("[type=range][data-key=beta1]"))
    visitor.drag((x + 15, y), (x - 20, y), (x - 50, y))
    assert float(visitor.text("[data-readout=beta1]")) < -2
    visitor.type("beta1", 2)
    assert float(visitor.text("[data-readout=beta1]")) == pytest.approx(2, abs=0.7)
    x, y = visitor.middle(visitor.find("[data-handle=sigmoid_dot]"))
    visitor.drag((x, y), (x + 20, y - 30), (x + 60, y - 90))
    assert float(visitor.find("[type=range][data-key=threshold]").get_property("value")) > 0.6


def test_formulas_terms_and_dialogs(visitor):
    visitor.open("scenario=credit")
    base, power = (visitor.style(part, "fontSize") for part in ("msup > mi", "msup > mrow mn"))
    assert float(power.removesuffix("px")) < 0.8 * float(base.removesuffix("px"))
    assert visitor.misfits() == []
    assert visitor.style("dfn", "textDecorationLine") == "underline"
    assert visitor.style("dfn", "textDecorationStyle") == "dotted"
    for name in ("Formulas", "All statistics", "Lessons"):
        visitor.click(name)
        visitor.screenshot(name.split()[-1].lower())
        dialog = visitor.box(visitor.find("dialog"))
        visitor.drag((dialog["x"] + 8, dialog["y"] + 40))
        assert visitor.all("dialog")
        visitor.drag((5, 300))
        assert not visitor.all("dialog")


@pytest.mark.parametrize("size", [(390, 844), (768, 1024)], ids=["phone", "tablet"])
def test_a_lesson_on_a_small_screen(visitor, size):
    visitor.open_small("", *size)
    visitor.screenshot(f"small-{size[0]}")
    for tab in visitor.all("[role=tab]")[::-1]:
        visitor.drag(visitor.middle(tab))
        assert visitor.run("return probe.scrollsSideways()") == []
    visitor.click("Lessons")
    visitor.click(None, ".lessons button")
    for step in (1, 2, 3):
        assert f"{step} of" in visitor.text(".lesson-bar")
        if visitor.all(".option"):
            visitor.click(None, ".option")
        if visitor.all("button:enabled", "Show me"):
            visitor.click("Show me")
        plot = visitor.box(visitor.find("[data-overlay]"))
        assert 0 <= plot["left"] < plot["left"] + 200 < plot["right"] <= size[0]
        assert visitor.box(visitor.find("button", "Next"))["bottom"] <= size[1]
        visitor.screenshot(f"lesson-{size[0]}")
        visitor.click("Next")


def test_present(visitor):
    visitor.open("present=1")
    visitor.screenshot("present")
    assert visitor.misfits() == []
    visitor.press("3")
    assert visitor.text("[role=tab][aria-selected=true]") == "ROC"
    visitor.screenshot("present-roc")
    assert visitor.misfits() == []
    visitor.press(Keys.ESCAPE)
    visitor.click("Present")
    assert not visitor.all("button", "Lessons")

    visitor.open("present=1&lesson=lecture&lesson_step=4")
    visitor.press(Keys.PAGE_DOWN)
    assert "The answer" in visitor.text(".lesson")
    visitor.screenshot("present-lesson")
    assert visitor.misfits() == []


def test_a_real_file_goes_in_and_the_exports_come_out(visitor):
    flights = pd.read_csv(CHALLENGER)
    x, y = flights.iloc[:, -2], flights.iloc[:, -1]
    fit = sm.Logit((y == y.max()).astype(int), sm.add_constant(x)).fit(disp=0)
    visitor.open()
    Select(visitor.find("#scenario")).select_by_value("own")
    visitor.find("[type=file]").send_keys(str(CHALLENGER))
    visitor.find("button:enabled", "Show these data")
    visitor.screenshot("upload")
    visitor.click("Show these data")
    assert float(visitor.text("[data-readout=beta1]")) == pytest.approx(
        fit.params.iloc[1], abs=0.005
    )

    name, content = visitor.export("Data with fitted")
    assert name.endswith(".csv")
    assert pd.read_csv(io.BytesIO(content)).iloc[:, -1].tolist() == pytest.approx(
        fit.predict(), abs=1e-4
    )
    assert b"glm(" in visitor.export("R code")[1]
    assert b"import " in visitor.export("Python code")[1]


def test_the_picture_fills_a_slide(visitor):
    visitor.open()
    slide = visitor.keep("picture", visitor.export("Picture")[1])
    assert slide.size == (1920, 1080)
    rows, columns = where(slide, palette.FITTED)
    assert 0 < columns.min() < 300 < 1700 < columns.max() < 1919
    assert 0 < rows.min() < 300 < 800 < rows.max() < 1079
    rows, _ = where(slide, palette.INK)
    assert rows.min() < 100 < 980 < rows.max() < 1079, "the sentence, and the axis's title"
