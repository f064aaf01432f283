"""Firefox and WebKit, through Selenium. Playwright drives only its own builds of them."""

import base64
import os
import subprocess
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import psutil
from browser.servers import PATIENCE, ROOT, installed, wait_until
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.service import Service as WebKitService

PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8")
SCREENSHOTS = ROOT / ".tools/screenshots"

FIND = """const [selector, name] = arguments;
return probe.findAll(selector).filter((each) =>
  each.getClientRects().length && (name === null || each.textContent.trim().startsWith(name)))"""
# WebKit's driver has no folder for downloads, so they are caught on their way out of the page.
CATCH_DOWNLOADS = """window.caught = null;
HTMLAnchorElement.prototype.click = async function () {
  const reader = new FileReader();
  reader.onload = () => (window.caught = [this.download, reader.result]);
  reader.readAsDataURL(await (await fetch(this.href)).blob());
}"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr")
    options.add_argument("-headless")
    service = FirefoxService(installed("geckodriver"))
    with _supervised(webdriver.Firefox(options, service)) as driver:
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = installed("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-4.*"))
    options.add_argument("--automation")
    program = installed("WebKitWebDriver")
    command = [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = WebKitService(program, env=env)
            with _supervised(webdriver.WebKitGTK(options, service)) as driver:
                yield driver
        finally:
            screen.terminate()


@contextmanager
def _supervised(driver):
    """A frozen page blocks its driver too, so each call has a limit and the end is by force."""
    driver.command_executor.client_config.timeout = 2 * PATIENCE
    driver.set_script_timeout(1.5 * PATIENCE)
    started = psutil.Process(driver.service.process.pid)
    try:
        yield driver
    finally:
        processes = [started, *started.children(recursive=True)]
        with suppress(Exception):
            driver.quit()
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()


class Visitor:
    """Every action returns once the page has answered."""

    def __init__(self, driver, name, url, course_pages):
        self.driver, self._name, self._url, self._course_pages = driver, name, url, course_pages

    def open(self, query=""):
        """On a laptop's screen of 1280 × 720."""
        self.driver.get(f"{self._url}?{query}")
        wait_until(self._fit_window, "the window to take its size")
        self._arrive()

    def open_small(self, query, width, height):
        """In a course's iframe, because no window goes as narrow as a phone."""
        frame = f'<iframe src="{self._url}?{query}" width={width} height={height} frameborder=0>'
        page = self._course_pages.folder / f"{abs(hash(frame))}.html"
        page.write_text(f'<body style="margin: 0">{frame}</iframe>')
        self.driver.get(self._course_pages.url + page.name)
        wait_until(lambda: self._fit_window(1280, 1050), "the window to take its size")
        self.driver.switch_to.frame(0)
        self._arrive()

    def reload(self):
        self.driver.refresh()
        self._arrive()

    def _fit_window(self, width=1280, height=720):
        inner = self.run("return [innerWidth, innerHeight]")
        if inner != [width, height]:
            outer = self.driver.get_window_size()
            self.driver.set_window_size(
                outer["width"] + width - inner[0], outer["height"] + height - inner[1]
            )
        return inner == [width, height]

    def _arrive(self):
        self.run(f"{PROBE}; {CATCH_DOWNLOADS}; localStorage.clear()")
        self.settle()

    def run(self, script, *values):
        return self.driver.execute_script(script, *values)

    def settle(self):
        trouble = self.run("return probe.settled(arguments[0])", 1000 * PATIENCE)
        assert trouble is None, trouble

    def all(self, selector, name=None):
        """Those on show whose text starts with `name`."""
        return self.run(FIND, selector, name)

    def find(self, selector, name=None):
        return wait_until(lambda: self.all(selector, name), f"{selector} {name or ''}")[0]

    def text(self, selector):
        return self.run("return arguments[0].textContent", self.find(selector))

    def style(self, selector, name):
        return self.run(
            "return getComputedStyle(arguments[0])[arguments[1]]", self.find(selector), name
        )

    def box(self, element):
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", element)

    def misfits(self):
        return self.run("return probe.misfits()")

    def middle(self, element):
        self.run("arguments[0].scrollIntoView({ block: 'nearest' })", element)
        box = self.box(element)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, name, selector="button"):
        self.drag(self.middle(self.find(selector, name)))

    def drag(self, start, *path):
        """With no path, a click."""
        actions = ActionChains(self.driver, duration=0)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*start).pointer_down()
        for point in path:
            mouse.move_to_location(*point)
        mouse.pointer_up()
        actions.perform()
        self.settle()

    def press(self, *keys):
        for key in keys:
            ActionChains(self.driver).send_keys(key).perform()
            self.settle()

    def type(self, key, text):
        self.run(
            "arguments[0].focus(); arguments[0].select()", self.find(f"[type=text][data-key={key}]")
        )
        self.press(str(text) + Keys.ENTER)

    def export(self, name):
        """The file's name and its bytes."""
        self.run("window.caught = null")
        self.click("Export")
        self.click(name)
        file_name, address = wait_until(lambda: self.run("return window.caught"), name)
        return file_name, base64.b64decode(address.partition("base64,")[2])

    def screenshot(self, name):
        return self.keep(name, self.driver.get_screenshot_as_png())

    def keep(self, name, png):
        """For a person to look at afterwards."""
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        (SCREENSHOTS / f"{self._name}-{name}.png").write_bytes(png)
        return Image.open(BytesIO(png)).convert("RGB")
