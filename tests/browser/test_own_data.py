"""A visitor's own file: from dropping it to taking the fit away, and who else can see it."""

import csv
import io
import runpy
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from PIL import Image
from playwright.sync_api import expect

from logisim.ui.charts import palette

RNG = np.random.default_rng(4)
HOURS = RNG.uniform(0, 9, 80).round(1)
PASSED = RNG.logistic(size=80) < HOURS - 4
EXAM = pd.DataFrame(
    {
        "Übung": HOURS,
        "campus": RNG.choice(["north", "south", "west"], 80),
        "passed": np.where(PASSED, "Yes", "no"),
    }
)
CSV = EXAM.to_csv(index=False).encode()
CRUDE = sm.Logit(PASSED, sm.add_constant(HOURS)).fit(disp=0).params
DUMMIES = pd.get_dummies(EXAM.iloc[:, :2], drop_first=True, dtype=float)
ADJUSTED = sm.Logit(PASSED, sm.add_constant(DUMMIES)).fit(disp=0).params


def drop(app, content):
    files = app.page.evaluate_handle(
        """bytes => {
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(bytes)], "exam"));
            return files;
        }""",
        list(content),
    )
    app.page.locator("#view").dispatch_event("drop", {"dataTransfer": files})


def choose_file(app, content):
    file = {"name": "exam", "mimeType": "text/plain", "buffer": content}
    app.page.get_by_label("Choose a file").set_input_files(file)


def show(app):
    app.click("Show these data")
    app.expect_link(dataset="own")


def expect_slope(app, slope):
    expect(app.page.locator("[data-readout=beta1]")).to_have_text(f"{slope:.2f}")


def adjust_for(app, name):
    app.page.locator("#adjusted").click()
    app.click(app.page.get_by_role("checkbox", name=name))
    app.press("Escape")


def export(app, name, folder):
    app.button("Export").click()
    with app.page.expect_download() as download:
        app.button(name).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def run_exported_python(app, folder):
    export(app, "Data (CSV)", folder)
    script = export(app, "Python code", folder)
    with chdir(folder):
        return runpy.run_path(script)["fit"].params


def is_simulated(app):
    return app.slider("beta1").is_visible()


@pytest.fixture
def exam(app):
    drop(app, CSV)
    show(app)
    expect_slope(app, CRUDE[1])
    return app


def test_from_a_dropped_file_to_code_that_runs(app, tmp_path):
    saved = "Exam results\n\n" + EXAM.to_csv(index=False, sep=";", decimal=",") + "NA;west;no\n"
    drop(app, saved.encode("cp1252"))
    expect(app.dialog.get_by_role("columnheader")).to_have_text(list(EXAM))
    verdict = app.dialog.get_by_role("status")
    expect(verdict).to_contain_text(f"Yes means “passed” is “Yes”: {PASSED.sum()} of 80.")
    expect(verdict).to_contain_text("1 row was left out because “Übung” is missing (line 84).")
    show(app)
    expect_slope(app, CRUDE[1])
    assert not is_simulated(app)
    adjust_for(app, "campus")
    expect_slope(app, ADJUSTED["Übung"])
    np.testing.assert_allclose(run_exported_python(app, tmp_path), ADJUSTED, rtol=1e-6)


def test_pasted_cells_and_the_other_value_as_yes(app):
    app.choose("own")
    cells = EXAM.to_csv(index=False, sep="\t")
    app.page.evaluate("cells => navigator.clipboard.writeText(cells)", cells)
    app.press("ControlOrMeta+v")
    app.dialog.get_by_label("Counts as yes").select_option(label="no")
    expect(app.dialog.get_by_role("status")).to_contain_text("“passed” is “no”")
    show(app)
    expect_slope(app, -CRUDE[1])


def test_a_workbook(app):
    EXAM.to_excel(workbook := io.BytesIO(), index=False, startrow=2, startcol=1)
    app.choose("own")
    choose_file(app, workbook.getvalue())
    show(app)
    expect_slope(app, CRUDE[1])


def test_a_refused_file_leaves_what_was_loaded(exam):
    exam.click("Columns")
    for content, reason in [
        (b"x,y\n1,0\n2,1,5\n3,0\n", "Line 3 has 3 cells"),
        (b"x," * 200 + b"y\n" + b"1," * 200 + b"1\n", "201 columns; the limit is 200"),
        (b"x,y\n" + b"1,0\n2,1\n" * 100_001, "limit of 200,000 rows"),
        (bytes(10 * 2**20 + 1), "limit of 10 MB"),
    ]:
        choose_file(exam, content)
        expect(exam.dialog).to_contain_text(reason)  # outside the dialog it would lie behind it
        expect(exam.dialog.get_by_role("columnheader")).to_have_text(list(EXAM))
    exam.press("Escape")
    expect_slope(exam, CRUDE[1])
    exam.reload()
    expect_slope(exam, CRUDE[1])


def test_a_file_that_the_browser_cannot_read_is_named_as_such(app):
    app.choose("own")
    app.page.evaluate(
        """() => {
            const fail = (stream) => stream.error(new DOMException("", "NotFoundError"));
            File.prototype.stream = () => new ReadableStream({ start: fail });  // as for a folder
        }"""
    )
    choose_file(app, CSV)
    expect(app.dialog.get_by_role("status")).to_contain_text("could not read it")


def test_a_reload_keeps_the_data_until_they_are_removed(exam):
    exam.page.evaluate("localStorage.clear()")  # other tests' progress through lessons
    adjust_for(exam, "campus")
    exam.expect_link(adjust=1)
    address = exam.address()
    for _ in range(2):
        exam.page.reload()
        expect_slope(exam, ADJUSTED["Übung"])
    exam.click("Remove data")
    assert is_simulated(exam)
    assert exam.page.evaluate("JSON.stringify([sessionStorage, localStorage]).length") < 100
    exam.page.evaluate("address => history.replaceState(null, '', address)", address)
    exam.page.reload()
    exam.settle()
    assert is_simulated(exam)


def test_a_link_holds_no_data_and_a_new_tab_finds_none(exam, open_url, server):
    adjust_for(exam, "campus")
    exam.share("Copy link")
    assert "data are not included" in exam.notice
    link = exam.page.evaluate("navigator.clipboard.readText()")
    assert "dataset=own" in link
    for word in ("bung", "campus", "passed", "Yes"):
        assert word not in link + server.log
    other = open_url(link)
    assert is_simulated(other) and "never includes" in other.notice
    other.choose("own")
    assert other.dialog.get_by_role("columnheader").count() == 0


def test_names_and_labels_stay_text(app, tmp_path):
    names = ["<img src=x onerror=alert(1)>", "=1+1", 'a"b']
    labels = {"Yes": "<u>{{7*7}}", "no": "</script>", "north": "@A1"}
    drop(app, EXAM.replace(labels).set_axis(names, axis=1).to_csv(index=False).encode())
    expect(app.dialog.get_by_role("columnheader")).to_have_text(names)
    app.dialog.get_by_label("Counts as yes").select_option(label=labels["Yes"])
    expect(app.dialog.get_by_role("status")).to_contain_text('“a"b” is “<u>{{7*7}}”')
    markup = app.page.locator(".app :is(img, u, script)")
    assert markup.count() == 0
    show(app)
    adjust_for(app, "=1+1")
    for tab in app.page.get_by_role("tab").all():
        app.click(tab)
        assert markup.count() == 0
    app.click(app.tab("Curve"))
    expect(app.page.locator("#view")).to_contain_text(names[0])
    app.click("All statistics")
    assert markup.count() == 0
    app.press("Escape")

    np.testing.assert_allclose(run_exported_python(app, tmp_path), ADJUSTED, rtol=1e-6)
    with (tmp_path / "logisim-data.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    assert header == [names[0], "'=1+1", 'a"b (1 = <u>{{7*7}})']
    assert {row[1] for row in rows} == {"'@A1", "south", "west"}


def test_an_exported_file_opens_in_excel_with_its_accents(exam, tmp_path):
    saved = export(exam, "Data with fitted chances (CSV)", tmp_path)
    assert saved.read_bytes().startswith('"Übung"'.encode("utf-8-sig"))
    chances = 1 / (1 + np.exp(-CRUDE[0] - CRUDE[1] * HOURS))
    np.testing.assert_allclose(pd.read_csv(saved)["fitted chance"], chances, rtol=1e-6)


def test_the_slide_is_the_same_from_any_window(exam, tmp_path):
    slides = []
    for window in ((1920, 1080), (390, 800)):
        exam.resize(*window)
        before = exam.plot().bounding_box()
        with Image.open(export(exam, "Picture for a slide (PNG)", tmp_path)) as slide:
            assert slide.size == (1920, 1080)
            slides.append(np.asarray(slide.convert("RGB")))
        exam.settle()
        assert exam.plot().bounding_box()["width"] == before["width"]
    assert (slides[0] != slides[1]).mean() < 0.001
    fitted_colour = (slides[0] == tuple(bytes.fromhex(palette.FITTED[1:]))).all(axis=2)
    assert fitted_colour.any(axis=0).mean() > 0.8  # the curve runs across the slide
