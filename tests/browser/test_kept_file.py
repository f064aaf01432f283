"""The tab's copy of a visitor's file: what it survives, and what it must not."""

import shutil
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from browser import webdrivers
from browser.conftest import FLAGS
from browser.driver import App
from browser.servers import wait_until
from browser.test_own_data import CRUDE, CSV, choose_file, drop, expect_slope, is_simulated, show
from playwright.sync_api import expect

# The first bytes of each record's ciphertext.
RECORDS = """() => new Promise((resolve) => {
    const opening = indexedDB.open("logisim");
    opening.onsuccess = () => {
        const all = opening.result.transaction("files").objectStore("files").getAll();
        const start = ({ sealed }) => [...new Uint8Array(sealed, 0, 16)];
        all.onsuccess = () => resolve(all.result.map(start));
        opening.result.close();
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
    wait_until(lambda: len(app.page.evaluate(RECORDS)) == count, f"{count} records")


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


def test_the_profile_holds_nothing_of_a_removed_file(browser, server, tmp_path):
    """Not even its ciphertext, because a reload may have left the key on the disk."""
    content = CSV.replace(b"campus", SECRET)
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    launch = browser.browser_type.launch_persistent_context
    options = {"executable_path": next(filter(None, found), None), "args": FLAGS}
    with closing(launch(tmp_path, **options)) as context:
        context.add_init_script(path=Path(__file__).with_name("probe.js"))
        app = App(context.new_page(), server.url)
        drop(app, content)
        show(app)
        app.reload()
        expect_records(app, 2)
        traces = [SECRET, *map(bytes, app.page.evaluate(RECORDS))]
        app.click("Remove data")
        expect_records(app, 0)
    traces += [trace.decode("latin-1").encode("utf-16-le") for trace in traces]
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert files
    assert [path for path in files if any(t in path.read_bytes() for t in traces)] == []


def test_webkit_keeps_a_file_of_the_largest_size(server, tmp_path):
    noise = np.random.default_rng(1).bytes  # which does not compress
    rows = (b"%s,%s" % (line, b64encode(noise(960))) for line in CSV.splitlines()[1:] * 100)
    (path := tmp_path / "large.csv").write_bytes(b"\n".join([b"hours,campus,passed,note", *rows]))
    assert 9.8 < path.stat().st_size / 2**20 < 10
    with webdrivers.webkit() as driver:
        visitor = webdrivers.Visitor(driver, "webkit", server.url, None)
        visitor.open("sheet=data")
        visitor.find("[type=file]").send_keys(str(path))
        visitor.find("button:enabled", "Show these data")
        visitor.click("Show these data")
        wait_until(lambda: "dataset=own" in driver.current_url, "the link")
        visitor.reload()
        slope = f"{CRUDE[1]:.2f}"
        wait_until(lambda: visitor.text("[data-readout=beta1]") == slope, "the file's fit")
