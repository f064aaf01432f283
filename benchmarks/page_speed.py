"""Time what a student does, in Chromium: changes of view, exports and lesson steps.

uv run python benchmarks/page_speed.py
"""

import argparse
import time
from contextlib import nullcontext
from statistics import median

from hand import LAUNCH, VIEWPORT
from playwright.sync_api import Page, sync_playwright
from serving import serving

from logisim.ui.lessons.library import bundled_lessons

# From a click until every answer has come, and every plot has been painted.
TIME_CLICK = """async button => {
  const [app, start] = [document.querySelector(".app"), performance.now()];
  button.click();
  do await new Promise(requestAnimationFrame);
  while (!app.isSettled || !Bokeh.documents.every((plots) => plots.is_idle));
  return performance.now() - start;
}"""
PAGE_DOWN = 'document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "PageDown"}))'
LINKS = ("n=200", "n=100000", "dataset=election")


def open_link(page: Page, url: str) -> None:
    page.goto(url)
    page.locator(".app[data-live]").wait_for(timeout=60_000)
    page.wait_for_timeout(500)


def switch_times(page: Page, rounds: int) -> dict[str, float]:
    tabs = page.get_by_role("tab").all()
    here = [tab.get_attribute("aria-selected") for tab in tabs].index("true")
    times: dict[str, list[float]] = {tab.inner_text(): [] for tab in tabs}
    for tab in rounds * (tabs[here + 1 :] + tabs[: here + 1]):
        times[tab.inner_text()].append(tab.evaluate(TIME_CLICK))
        page.wait_for_timeout(300)  # so that one switch's leftovers are not billed to the next
    return {name: median(taken) for name, taken in times.items()}


def click_time(page: Page, selector: str) -> float:
    taken = page.locator(selector).first.evaluate(TIME_CLICK)
    page.wait_for_timeout(300)
    return taken


def time_link(page: Page, url: str) -> dict[str, str]:
    open_link(page, url)
    rows = {f"opening {name}": f"{ms:.0f} ms" for name, ms in switch_times(page, 1).items()}
    for kind in ("picture", "fitted", "r"):
        start = time.perf_counter()
        with page.expect_download():
            page.locator(f"#export :is([value={kind}], [data-command={kind}])").dispatch_event(
                "click"
            )
        rows[f"export: {kind}"] = f"{1000 * (time.perf_counter() - start):.0f} ms"
        page.wait_for_timeout(500)
    rows["All statistics"] = f"{click_time(page, '[value=statistics]'):.0f} ms"
    page.keyboard.press("Escape")
    return rows


def lesson_times(page: Page, url: str) -> list[float]:
    """Every reveal and next step of the first four lessons, as a clicker goes through them."""
    times = []
    for key, lesson in list(bundled_lessons().items())[:4]:
        open_link(page, f"{url}?lesson={key}&present=1")
        last = f'.lesson-bar[data-position="{key} {len(lesson.steps)} explain"]'
        while not page.locator(last).count():
            times.append(page.evaluate(f"({TIME_CLICK})({{click: () => {PAGE_DOWN}}})"))
            page.wait_for_timeout(50)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the page in Chromium.")
    parser.add_argument("links", nargs="*", default=LINKS, help="default: %(default)s")
    parser.add_argument("--url", help="a page that is already served, such as a static site")
    args = parser.parse_args()
    links, host = args.links, nullcontext((args.url, None)) if args.url else serving("logisim")

    with host as (url, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(**LAUNCH).new_page(viewport=VIEWPORT)
        columns = [time_link(page, f"{url}?{link}") for link in links]
        print("| | " + " | ".join(f"`{link}`" for link in links) + " |")
        for name in columns[0]:
            print(f"| {name} | " + " | ".join(column.get(name, "") for column in columns) + " |")
        times = lesson_times(page, url)
        print(
            f"{len(times)} lesson steps: median {median(times):.0f} ms, longest {max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
