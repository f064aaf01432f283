"""Count the redraws of a drag in each view, on `logisim serve` and on the static site.

uv run python benchmarks/redraw_speed.py
"""

import asyncio
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from hand import LAUNCH, VIEWPORT, Hand
from playwright.async_api import Browser, async_playwright
from serving import serving
from site_speed import Network

from logisim.hosts.site.build import site_files
from logisim.hosts.site.folder import write_site
from logisim.ui.views import VIEWS

ROUNDS, SECONDS = 3, 2
# Each is a link, and the slider to drag.
DRAGS = [
    *((f"view={view}", "beta1") for view in VIEWS),
    ("n=100000", "beta1"),
    ("scenario=groups&interaction=1", "beta1"),
    ("dataset=penguins&adjust=Species&show_groups=1", "threshold"),
    ("scenario=plane&view=boundary", "beta1"),
    ("scenario=ring&view=boundary&degree=6", "beta1"),
]

# A redraw is a frame in which the view differs from the frame before.
COUNT_REDRAWS = """view => {
  let hasChanged = false;
  const anything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(() => (hasChanged = true)).observe(view, anything);
  window.redraws = 0;
  (function look() {
    if (hasChanged) redraws += 1;
    hasChanged = false;
    requestAnimationFrame(look);
  })();
}"""


async def redraws_a_second(browser: Browser, url: str, slider: str) -> float:
    async with await browser.new_context(viewport=VIEWPORT, service_workers="block") as context:
        page = await context.new_page()
        await page.goto(url)
        await page.locator(".app[data-live]").wait_for()
        await page.locator("main").evaluate(COUNT_REDRAWS)
        hand = await Hand.pressing(page.locator(f"#{slider}"))
        rates = []
        for _ in range(ROUNDS):
            await page.evaluate("redraws = 0")
            seconds = await hand.drag(SECONDS)
            rates.append(await page.evaluate("redraws") / seconds)
        return median(rates)


async def main(hosts: dict[str, str]) -> None:
    print(f"| link | slider | {' | '.join(hosts)} |")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**LAUNCH)
        for link, slider in DRAGS:
            rates = [
                f"{await redraws_a_second(browser, f'{url}?{link}', slider):.0f}"
                for url in hosts.values()
            ]
            print(f"| `{link}` | {slider} | {' | '.join(rates)} |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, serving("logisim") as (served, _):
        write_site(Path(folder), site_files(None))
        asyncio.run(main({"served": served, "site": Network(Path(folder)).url}))
