"""The tab's copy of a visitor's file: what it survives, and what it must not."""

import gzip
import shutil
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from browser.conftest import FLAGS
from browser.driver import App
from browser.test_own_data import CRUDE, CSV, choose_file, drop, expect_slope, is_simulated, show
from playwright.sync_api import expect

RECORDS = """() => new Promise((resolve) => {
    const opening = indexedDB.open("logisim");
    opening.onsuccess = () => {
        const counting = opening.result.transaction("files").objectStore("files").count();
        counting.onsuccess = () => resolve(counting.result);
    };
})"""
SECRET = b"Rumpelstiltskin"


@pytest.fixture
def app(server, new_context, open_url):
    """In a browser of its own, where no other test has left a copy."""
    return open_url(server.url, new_context())


@pytest.fixture
def flipped(app):
    drop(app, CSV)
    app.dialog.get_by_label("Counts as yes").select_option(label="no")
    app.settle()
    return app


def expect_records(app, count):
    app.settle()
    app.page.wait_for_function(f"async () => await ({RECORDS})() === {count}")
    assert app.page.evaluate(RECORDS) == count


def test_choices_survive_the_open_chooser_other_data_and_back(flipped, server):
    flipped.expect_link(sheet="data")
    flipped.reload()
    expect(flipped.dialog.get_by_role("status")).to_contain_text("“passed” is “no”")
    show(flipped)
    flipped.choose("beetles")
    flipped.expect_link(dataset="beetles")
    flipped.reload()
    expect(flipped.button("Remove data")).to_be_visible()
    flipped.choose("own")
    flipped.expect_link(dataset="own")
    flipped.page.goto("about:blank")
    flipped.page.go_back()
    expect_slope(flipped, -CRUDE[1])


def test_a_cancelled_file_is_gone_and_the_one_in_use_stays(flipped):
    show(flipped)
    expect_records(flipped, 2)  # the file, and what was said of it
    drop(flipped, b"dose,died\n1,0\n2,1\n3,0\n4,1\n")
    expect(flipped.dialog.get_by_role("columnheader")).to_have_text(["dose", "died"])
    expect_records(flipped, 3)
    flipped.press("Escape")
    expect_records(flipped, 2)
    flipped.reload()
    expect_slope(flipped, -CRUDE[1])
    flipped.click("Remove data")
    expect_records(flipped, 0)


def test_a_page_that_comes_back_late_is_offered_nothing(flipped):
    show(flipped)
    flipped.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 301_000; }")
    flipped.page.goto("about:blank")
    flipped.page.go_back()
    expect_records(flipped, 0)
    assert is_simulated(flipped) and "never includes" in flipped.notice


def test_an_upload_that_is_cut_off_says_so(app):
    app.choose("own")
    app.page.evaluate("() => { FileReader.prototype.readAsDataURL = () => {}; }")  # it stalls
    choose_file(app, CSV)
    app.page.wait_for_function("sessionStorage.length > 0")
    app.reload()
    expect(app.dialog.get_by_role("status")).to_contain_text("cut off")


def test_without_encryption_no_copy_is_kept_and_the_dialog_says_so(server, new_context, open_url):
    plain_http = new_context()
    plain_http.add_init_script("delete Crypto.prototype.subtle")
    app = open_url(server.url, plain_http)
    drop(app, CSV)
    expect(app.dialog.get_by_text("cannot keep a safe copy")).to_be_visible()
    show(app)
    assert app.page.evaluate("async () => (await indexedDB.databases()).length") == 0
    assert app.page.evaluate("sessionStorage.length") == 0


def test_the_privacy_line_is_true_of_its_host(app, host):
    app.choose("own")
    said = app.dialog.inner_text()
    assert ("never leaves this computer" in said) == (host == "site")
    assert ("The server holds" in said) == (host != "site")
    assert "safe copy" not in said


def test_the_profile_holds_neither_the_file_nor_its_key(browser, server, tmp_path):
    noise = np.random.default_rng(1).integers(10**9, size=9000)
    content = SECRET + b",passed\n" + "".join(f"{n},{n % 2}\n" for n in noise).encode()
    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    launch = browser.browser_type.launch_persistent_context
    with closing(launch(tmp_path, executable_path=program, args=FLAGS)) as context:
        context.add_init_script(path=Path(__file__).with_name("probe.js"))
        app = App(context.new_page(), server.url)
        app.choose("own")
        choose_file(app, content)
        show(app)
        expect_records(app, 2)
        app.click("Remove data")
        expect_records(app, 0)
    traces = [SECRET, gzip.compress(content)[10:40], b"logisim-key"]
    traces += [trace.decode("latin-1").encode("utf-16-le") for trace in traces]
    files = [path for path in tmp_path.rglob("*") if path.is_file() and "Cache" not in str(path)]
    assert files and not [path for path in files if any(t in path.read_bytes() for t in traces)]
