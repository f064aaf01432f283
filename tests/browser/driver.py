"""The page, worked as a student works it. Every action returns once the page has answered."""

import re
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from browser.servers import PATIENCE
from playwright.sync_api import expect

SLIDERS = {"beta0": "True β₀", "beta1": "True β₁", "n": "n", "threshold": "Threshold"}
# link.js writes a change once the page has rested for 120 ms, and timers run in order.
ADDRESS_AT_REST = "new Promise((resolve) => setTimeout(() => resolve(location.href), 150))"


class App:
    """`page` is Playwright's own, for whatever is not here."""

    def __init__(self, page, url):
        self.page = page
        self.errors, self.requests = [], []
        self._host = urlsplit(url).netloc
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: self.requests.append(socket.url))
        page.goto(url)
        self.settle()

    def settle(self):
        trouble = self.page.evaluate("limit => probe.settled(limit)", 1000 * PATIENCE)
        assert trouble is None

    def foreign_requests(self):
        parts = map(urlsplit, self.requests)
        return [p.geturl() for p in parts if p.netloc not in (self._host, "")]

    def forgive(self, *signs):
        self.errors[:] = [error for error in self.errors if not any(s in error for s in signs)]

    @contextmanager
    def coming_back(self, break_it):
        """The page must say that it is offline, and load again by itself once the block is done."""
        with self.page.expect_event("load", timeout=3000 * PATIENCE):
            break_it()
            expect(self.page.get_by_role("alert")).to_contain_text("Offline")
            yield
        self.settle()
        # Logged by each poll, and by a request that was sent as the connection went.
        self.forgive("net::ERR", "not connected", "already in CLOSING or CLOSED state")

    # Finding things

    def slider(self, key):
        return self.page.get_by_role("slider", name=re.compile(rf"^{SLIDERS[key]}(\W|$)"))

    def box(self, key):
        return self.page.locator(f"input[type=text][data-key={key}]")

    def tab(self, name):
        return self.page.get_by_role("tab", name=name, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def plot(self, name="sigmoid"):
        return self.page.locator(f"[data-overlay={name}]")

    def handle(self, name):
        return self.page.locator(f"[data-handle={name}]")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def notice(self):
        """Empty while none is shown."""
        alert = self.page.get_by_role("alert")
        return alert.inner_text() if alert.is_visible() else ""

    # Reading

    def text(self, slot):
        return self.page.locator(f"[data-slot={slot}]").first.text_content()

    def readout(self, name):
        return float(self.page.locator(f"[data-readout={name}]").text_content())

    def value(self, key):
        return float(self.box(key).input_value().replace("−", "-").replace(",", ""))

    def sources(self, name):
        """The columns of every Bokeh source with this name."""
        found = self.page.evaluate("name => probe.sources(name)", name)
        return [{key: np.array(column) for key, column in source.items()} for source in found]

    def source(self, name):
        [only] = self.sources(name)
        return only

    def look(self, layer, name):
        """A property of a layer's glyph, such as "line_color"."""
        return self.page.evaluate("asked => probe.look(...asked)", [layer, name])

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def position(self, handle):
        """The middle of a draggable dot, in pixels."""
        box = self.handle(handle).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def point(self, plot, across, up):
        """The pixel at these shares of a plot, from its bottom left."""
        box = self.plot(plot).bounding_box()
        return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

    def reading(self):
        """The hover table, as {row: {column: text}}, and the place that it is for."""
        rows = self.page.locator(".reading:visible tr").all_inner_texts()
        (place, *heads), *body = (row.split("\t") for row in rows)
        return place, {name: dict(zip(heads, cells, strict=True)) for name, *cells in body}

    def misfits(self):
        return self.page.evaluate("probe.misfits()")

    def expect_link(self, **wanted):
        """Waits, because the address is written at most a few times a second."""

        for key, value in wanted.items():
            expect(self.page).to_have_url(re.compile(rf"[?&]{key}={re.escape(str(value))}(&|$)"))

    def address(self):
        """Unlike `page.url`, it holds the last change."""
        return self.page.evaluate(ADDRESS_AT_REST)

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.address()).query))

    # Acting

    def click(self, target):
        """`target` is a locator, or the name of a button."""
        (self.button(target) if isinstance(target, str) else target).click()
        self.settle()

    def share(self, name):
        """Presses one of the header's buttons for sharing, such as "Copy link"."""
        if not self.button(name).is_visible():
            self.click("Share")
        self.click(name)

    def layer(self, name):
        """The tick box of one of the Curve view's layers, brought within reach."""
        box = self.page.get_by_role("checkbox", name=name, exact=True)
        if not box.is_visible():
            self.click("Layers")
        return box

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def type(self, key, text):
        self.box(key).fill(str(text))
        self.press("Enter")

    def slide(self, key, *keys):
        self.slider(key).focus()
        self.press(*keys)

    def choose(self, scenario):
        self.page.locator("#scenario").select_option(scenario)
        self.settle()

    def hover(self, across, up=0.9, plot="sigmoid"):
        self.page.mouse.move(*self.point(plot, across, up))
        self.settle()

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=5)
        mouse.up()
        self.settle()

    def along(self, key, share):
        """The pixel at this share of a slider's track."""
        box = self.slider(key).bounding_box()
        return box["x"] + share * box["width"], box["y"] + box["height"] / 2

    def reload(self):
        self.address()  # or the reload could lose the last change
        self.page.reload()
        self.settle()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.settle()


def assert_page_works(app):
    """The least that any way of serving has to deliver: curves, fonts, and a slider that acts."""
    before = app.source("fitted_curve")["y"]
    assert before[0] < 0.1 < 0.9 < before[-1]
    app.type("beta1", -3)
    after = app.source("fitted_curve")["y"]
    assert after[-1] < 0.1 < 0.9 < after[0]
    assert app.readout("beta1") < 0
    app.expect_link(beta1=-3)
    fonts = app.page.evaluate("[...document.fonts].map(font => [font.family, font.status])")
    assert dict(fonts)["Inter"] == "loaded"
    assert "error" not in dict(fonts).values()
