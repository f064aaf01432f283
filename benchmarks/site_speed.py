"""Measure the static site in Chromium: its weight, its start, its memory and its latency.

uv run python benchmarks/site_speed.py
"""

import argparse
import asyncio
import gzip
import threading
import time
from collections.abc import Coroutine
from contextlib import closing, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psutil
from aiohttp import web
from hand import LAUNCH, VIEWPORT
from playwright.sync_api import Browser, Page, sync_playwright
from serving import serving

from logisim.hosts.site.build import site_files
from logisim.hosts.site.folder import write_site

# The moments at which the first plot has been painted, and at which the page answers input.
WATCH_START = """window.moments = {};
(function look() {
  const painted = window.Bokeh?.documents?.some((each) => each.is_idle);
  if (painted) moments.picture ??= performance.now();
  if (document.documentElement?.hasAttribute("data-live")) moments.live = performance.now();
  else setTimeout(look, 10);
})()"""

# From a move of the slider until the frame after the one in which the fitted slope changed.
TIME_MOVE = """async (slider, value) => {
  const readout = document.querySelector("[data-readout=beta1]");
  const [before, start] = [readout.textContent, performance.now()];
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  while (readout.textContent === before) {
    if (performance.now() - start > 10000) throw new Error("The move was never shown");
    await new Promise(requestAnimationFrame);
  }
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}"""
IS_KEPT = "async () => Boolean(await caches.match('./'))"


class Network:
    """A file server that compresses text as GitHub Pages does, and slow links, all on loopback."""

    def __init__(self, folder: Path) -> None:
        self.sent: dict[str, int] = {}  # the size of each file that has been asked for
        self._files = {}
        for path in filter(Path.is_file, folder.rglob("*")):
            content = path.read_bytes()
            zipped = content if path.suffix == ".bin" else gzip.compress(content, 6)
            self._files[f"/{path.relative_to(folder).as_posix()}"] = zipped
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.url = self._listen(self._file_server())

    def slowed(self, url: str, round_trip: float, megabits: float) -> str:
        """The address of a link to `url`, whose connections share one bandwidth downstream."""
        free_at = 0.0

        async def carry(reader, writer, is_downstream: bool) -> None:
            nonlocal free_at
            due = 0.0
            with suppress(OSError):
                while data := await reader.read(2**15):
                    due = self._loop.time()
                    if is_downstream:
                        due = free_at = max(free_at, due) + 8 * len(data) / (megabits * 1e6)
                        # Reading no faster than the link keeps it fair between connections.
                        await asyncio.sleep(due - self._loop.time() - 0.02)
                    self._loop.call_at(due + round_trip / 2, writer.write, data)
            self._loop.call_at(due + round_trip, writer.close)

        async def join(from_browser, to_browser) -> None:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
            await asyncio.gather(
                carry(from_browser, to_server, False), carry(from_server, to_browser, True)
            )

        return self._listen(asyncio.start_server(join, "127.0.0.1", 0))

    async def _file_server(self) -> asyncio.Server:
        return await self._loop.create_server(web.Server(self._file), "127.0.0.1", 0)

    async def _file(self, request: web.BaseRequest) -> web.Response:
        name = "/index.html" if request.path == "/" else request.path
        if name not in self._files:
            return web.Response(status=404)
        self.sent[name] = len(self._files[name])
        types = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
        headers = {"Cache-Control": "max-age=600"}
        if not name.endswith(".bin"):
            headers["Content-Encoding"] = "gzip"
        kind = types.get(Path(name).suffix, "application/octet-stream")
        return web.Response(body=self._files[name], content_type=kind, headers=headers)

    def _listen(self, starting: Coroutine) -> str:
        server = asyncio.run_coroutine_threadsafe(starting, self._loop).result()
        return f"http://localhost:{server.sockets[0].getsockname()[1]}/"


def new_page(browser: Browser, **options: str) -> Page:
    """With an empty cache."""
    page = browser.new_page(viewport=VIEWPORT, **options)
    page.add_init_script(WATCH_START)
    return page


def visit(page: Page, url: str) -> dict[str, float]:
    page.goto(url)
    page.wait_for_function("moments.live", polling=200, timeout=120_000)
    return page.evaluate("({ picture: moments.live, ...moments })")


def start_times(browser: Browser, url: str, visits: int) -> str:
    found = []
    for _ in range(visits):
        with closing(new_page(browser, service_workers="block")) as page:
            found.append(visit(page, url))
    picture, live = (median(each[key] for each in found) / 1000 for key in ("picture", "live"))
    return f"picture after {picture:.2f} s, live after {live:.2f} s"


def megabytes_of_the_tab() -> float:
    """Of the largest renderer, which holds the page and its worker; shared pages count in part."""
    sizes = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(child.cmdline()):
                memory = child.memory_full_info()
                sizes.append(getattr(memory, "pss", memory.uss))
    return max(sizes) / 1e6


def move_time(page: Page) -> float:
    slider, times = page.get_by_role("slider", name="True β₁"), []
    for move in range(21):
        times.append(slider.evaluate(TIME_MOVE, 0.5 + move % 2 + move / 50))
        page.wait_for_timeout(60 + move)  # so that moves fall anywhere within a frame
    return median(times)


def report(what: str, figure: str, target: str = "") -> None:
    print(f"| {what} | {figure} | {target} |", flush=True)


def measure(browser: Browser, network: Network, visits: int) -> None:
    print("| what | measured | target |\n| --- | --- | --- |")
    report("first visit, loopback", start_times(browser, network.url, visits), "1 s, 3 s")
    report("download until live", f"{sum(network.sent.values()) / 1e6:.2f} MB", "10 MB")
    broadband = network.slowed(network.url, 0.02, 20)
    report("first visit, 20 Mbit/s and 20 ms", start_times(browser, broadband, visits))

    network.sent.clear()
    with closing(new_page(browser)) as page:
        visit(page, network.url)
        deadline = time.monotonic() + 30
        while not page.evaluate(IS_KEPT) and time.monotonic() < deadline:
            page.wait_for_timeout(200)
        assert page.evaluate(IS_KEPT), "the site was not kept for offline use"
        weight = sum(network.sent.values())  # each once, as a browser with a disk cache asks
        report("with all that is kept for offline use", f"{weight / 1e6:.2f} MB", "10 MB")
        report("memory of the tab, once live", f"{megabytes_of_the_tab():.0f} MB")
        report(
            "next visit", f"live after {visit(page, f'{network.url}?n=200')['live'] / 1000:.2f} s"
        )

        for tab in page.get_by_role("tab").all():
            tab.click()
            move_time(page)
        report("memory of the tab, after moves in every view", f"{megabytes_of_the_tab():.0f} MB")

    lag = {}
    with serving("logisim") as (served, _):
        for host, url in {"site": network.url, "served": served}.items():
            with closing(new_page(browser, service_workers="block")) as page:
                visit(page, network.slowed(url, 0.1, 1000))
                page.wait_for_timeout(1000)
                lag[host] = move_time(page)
    report(
        "a move's latency, 100 ms round trip",
        f"{lag['site']:.0f} ms, served {lag['served']:.0f} ms: {lag['served'] / lag['site']:.1f}×",
        "4×",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the static site in Chromium.")
    parser.add_argument("--visits", type=int, default=3, help="to take the median of")
    visits = parser.parse_args().visits

    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_site(Path(folder), site_files(None))
        browser = playwright.chromium.launch(**LAUNCH)
        measure(browser, Network(Path(folder)), visits)


if __name__ == "__main__":
    main()
