"""What only the static site does: its start, its failures, and life without its file server."""

import io
import re
import shutil
import subprocess
import sys
import threading
from contextlib import closing, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import openpyxl
import pytest
from browser.conftest import FLAGS
from browser.driver import assert_page_works
from browser.servers import PATIENCE, ROOT, SCRIPTS, wait_until
from playwright.sync_api import expect

from logisim import Simulation, fit_logistic
from logisim.cli import main
from logisim.data.scenarios import SCENARIOS

KEPT_VERSIONS = """async () => {
  const pages = (await caches.keys()).map((cacheName) => caches.match("./", { cacheName }));
  return navigator.serviceWorker.controller && (await Promise.all(pages)).filter(Boolean).length;
}"""
NEGATIVE = re.compile("^[-−]")
LESSON = "# Tilting\nA line.\n\n## One step\nLook.\n---\nSeen.\n"


class Files(ThreadingHTTPServer):
    """A file server that knows no types but HTML, CSS and JavaScript, and can hold files back."""

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=root))
        self.folder = root / "my course" / "~ada"
        self.url = f"http://localhost:{self.server_port}/my%20course/~ada/"
        self.packs_may_pass = threading.Event()
        self.packs_may_pass.set()
        self.asked = []
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()

    def close(self):
        self.packs_may_pass.set()
        self.shutdown()
        self.server_close()


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path.endswith(".bin"):
            self.server.packs_may_pass.wait(PATIENCE)
        with suppress(ConnectionError):
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # the browser's own cache must not help
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def files(running_host, tmp_path):
    with closing(Files(tmp_path)) as server:
        shutil.copytree(running_host("site").folder / "site", server.folder)
        yield server


@pytest.fixture
def page(new_context):
    """For a test that looks at the page before it is live, or that breaks it."""
    return new_context().new_page()


def live(page):
    page.locator("html[data-live]").wait_for(state="attached")


def slope(page):
    return page.locator("[data-readout=beta1]")


def wait_until_kept(page, versions=1):
    wait_until(lambda: page.evaluate(KEPT_VERSIONS) == versions, "the offline copy")


def separated_workbook():
    """Everyone exposed is a yes, which only the solver can establish."""
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["age", "exposed", "y"])
    for row in range(60):
        workbook.active.append([20 + row * 7 % 31, int(row < 9), int(row < 9 or row % 3 == 0)])
    workbook.save(saved)
    return {"name": "trial.xlsx", "mimeType": "application/zip", "buffer": saved.getvalue()}


def assert_rare_parts_work(app):
    app.choose("own")
    app.page.locator("input[type=file]").set_input_files(separated_workbook())
    app.click("Show these data")
    app.page.locator("#adjusted").click()
    app.click(app.page.get_by_role("checkbox", name="exposed"))
    app.press("Escape")
    expect(app.page.locator(".caption")).to_contain_text(
        re.compile("separat|no finite|every", re.I)
    )
    app.page.locator("[data-key=sheet][value=share]").dispatch_event("click")
    expect(app.dialog.locator("svg")).to_be_visible()
    assert app.notice == ""


def test_the_picture_comes_first_and_input_is_kept(files, page):
    files.packs_may_pass.clear()
    page.goto(files.url)
    page.locator("[data-plot] canvas").first.wait_for()
    sample = Simulation().sample
    assert slope(page).inner_text() == f"{fit_logistic(sample.x, sample.y).coef[1]:.2f}"
    expect(page.get_by_role("progressbar", name="Loading")).to_be_visible()
    assert page.locator("[data-live]").count() == 0
    page.locator("input[type=text][data-key=beta1]").fill("-3")
    page.keyboard.press("Enter")
    files.packs_may_pass.set()
    expect(slope(page)).to_have_text(NEGATIVE)
    expect(page.get_by_role("progressbar", name="Loading")).to_have_count(0)


@pytest.mark.parametrize("query", ["scenario=credit", "view=roc&n=50", "constructor"])
def test_another_scene_never_shows_the_opening_picture(files, page, query):
    files.packs_may_pass.clear()
    page.goto(f"{files.url}?{query}")
    wait_until(lambda: any(path.endswith(".bin") for path in files.asked), "the worker")
    assert not any("preview" in path for path in files.asked)
    assert slope(page).text_content() == ""
    assert SCENARIOS["standard"].title not in page.locator("body").inner_text()


def test_a_lessons_link_has_a_picture_of_its_own(files, page):
    files.packs_may_pass.clear()
    page.goto(f"{files.url}?lesson=odds")
    page.locator("[data-plot] canvas").first.wait_for()
    early = page.locator(".lesson").inner_text(), page.locator(".caption").inner_text()
    files.packs_may_pass.set()
    live(page)
    assert early == (page.locator(".lesson").inner_text(), page.locator(".caption").inner_text())


def test_all_of_it_works_with_the_file_server_off(files, new_context, open_url):
    context = new_context()
    first = open_url(files.url, context)
    wait_until_kept(first.page)
    files.close()
    assert_rare_parts_work(first)
    first.page.close()

    later = open_url(f"{files.url}?n=300", context)
    assert_page_works(later)
    assert_rare_parts_work(later)


def test_a_rebuilt_site_shows_at_the_next_visit(files, new_context, open_url, tmp_path):
    app = open_url(files.url, new_context())
    wait_until_kept(app.page)
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/tilt.md").write_text(LESSON)
    assert main(["site", str(files.folder), "--lessons", str(tmp_path / "lessons")]) == 0
    files.asked.clear()

    def visit():
        app.page.goto(f"{files.url}?lesson=tilt&lesson_step=1")
        app.settle()
        assert "One step" in app.text("lesson")

    visit()
    wait_until_kept(app.page, versions=2)
    assert all(path.endswith("course.bin") for path in files.asked if path.endswith(".bin"))
    files.close()
    visit()


def test_a_half_uploaded_site_says_so_and_is_not_kept(files, page, tmp_path):
    page.goto(files.url)
    live(page)
    wait_until_kept(page)
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/tilt.md").write_text(LESSON)
    main(["site", str(files.folder), "--lessons", str(tmp_path / "lessons")])
    next(files.folder.glob("static/*course.bin")).unlink()
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    files.close()
    page.reload()
    live(page)


def test_in_a_frame_over_plain_http_and_without_stack_switching(files, browser):
    """As in an older Safari. There is no service worker, and the solver is loaded at the start."""
    worker = next(files.folder.glob("static/*/worker.js"))
    hidden = "delete WebAssembly.Suspending; delete WebAssembly.promising;\n"
    worker.write_text(hidden + worker.read_text(encoding="utf-8"), encoding="utf-8")
    address = files.url.replace("localhost", "course.test")
    frame = f'<iframe src="{address}index.html?n=50" width="1200" height="700"></iframe>'
    (files.folder / "outer.html").write_text(frame)
    flags = [flag.replace("rules=", "rules=MAP course.test 127.0.0.1, ") for flag in FLAGS]
    path = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    with closing(browser.browser_type.launch(executable_path=path, args=flags)) as other:
        page = other.new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(f"{files.url}outer.html")
        inner = page.frames[1]
        live(inner)
        assert not inner.evaluate("isSecureContext")
        assert any(path.endswith("solver.bin") for path in files.asked)
        files.close()
        inner.locator("input[type=text][data-key=beta1]").fill("-3")
        page.keyboard.press("Enter")
        expect(slope(inner)).to_have_text(NEGATIVE)
        inner.locator("[data-key=sheet][value=share]").dispatch_event("click")
        expect(inner.get_by_role("alert")).to_contain_text("could not be downloaded")


@pytest.mark.parametrize("death", ["close()", "void Promise.reject(new Error('out of memory'))"])
def test_a_dead_worker_is_reported_and_the_link_survives(files, page, death):
    page.goto(f"{files.url}?beta1=-2")
    live(page)
    before = slope(page).inner_text()
    page.workers[0].evaluate(f"void setTimeout(() => {death})")
    expect(page.get_by_role("alert")).to_contain_text("has stopped")
    page.reload()
    expect(slope(page)).to_have_text(before)


def test_without_webassembly_the_page_says_so(files, page):
    page.add_init_script("delete window.WebAssembly")
    page.goto(f"{files.url}?n=77")
    expect(page.get_by_role("alert")).to_contain_text("needs WebAssembly")
    assert page.url.endswith("?n=77")


@pytest.mark.parametrize("lost", ["*/site.js", "*/worker.js", "*/pyodide.asm.js", "*wasm.bin"])
def test_a_missing_file_is_reported(files, page, lost):
    next(files.folder.glob(f"static/{lost}")).unlink()
    page.goto(files.url)
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")


def test_opened_as_a_file_it_says_what_to_do(files, page):
    page.goto((files.folder / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("web server")


def test_the_licences_go_with_it(files):
    text = (files.folder / "licences.txt").read_text(encoding="utf-8-sig")
    for words in ("Mozilla Public", "PYTHON SOFTWARE", "NumPy Developers", "OPEN FONT", "Bokeh"):
        assert words in text


def test_an_installed_wheel_builds_a_site(tmp_path, new_context, open_url):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    uv, environment = SCRIPTS / "uv", tmp_path / "environment"
    run(uv, "build", "--wheel", "--out-dir", tmp_path, ROOT)
    run(uv, "venv", "--python", sys.executable, environment)
    run(uv, "pip", "install", "--python", environment, *tmp_path.glob("*.whl"))
    with closing(Files(tmp_path)) as files:
        run(environment / SCRIPTS.name / "logisim", "site", files.folder)
        assert_page_works(open_url(files.url, new_context()))
