"""Drag True β₁ in Chromium: on `logisim serve`, on `panel serve app.py`, and on the baseline.

uv run python benchmarks/drag_speed.py [N]
"""

import asyncio
import random
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psutil
from hand import LAUNCH, VIEWPORT, Hand
from playwright.async_api import Browser, async_playwright
from serving import cpu_seconds, serving

import logisim

HERE = Path(__file__).parent
JUMPS, DRAG_SECONDS, VISITS = 15, 3, 3


async def visit(browser: Browser, url: str, server: psutil.Process) -> dict[str, float]:
    async with await browser.new_context(viewport=VIEWPORT) as context:
        await context.add_init_script(path=HERE / "drag_probe.js")
        page = await context.new_page()
        await page.goto(url)
        first = await (await page.wait_for_function("seen.redraws[0]")).json_value()
        await page.wait_for_timeout(500)
        # The baseline's sliders have no names, and Bokeh draws their tracks.
        track = page.locator("#beta1").or_(page.locator(".noUi-base").nth(1))
        hand = await Hand.pressing(track)

        async def since_last_asked() -> list[list[float]]:
            return await page.evaluate("[seen.moves.splice(0), seen.redraws.splice(0)]")

        waits = []
        for jump in range(JUMPS):
            await asyncio.sleep(0.1 + random.random() / 60)  # to land anywhere within a frame
            await since_last_asked()
            await hand.move((-1) ** jump * random.uniform(0.4, 1))
            await page.wait_for_function("seen.redraws.length")
            moves, redraws = await since_last_asked()
            waits.append(redraws[0] - moves[0])

        cpu = cpu_seconds(server)
        seconds = await hand.drag(DRAG_SECONDS)
        _, redraws = await since_last_asked()
        return {
            "Latency (ms)": median(waits),
            "Redraws a second": len(redraws) / seconds,
            "Server CPU a redraw (ms)": 1000 * (cpu_seconds(server) - cpu) / len(redraws),
            "First curve (ms)": first,
        }


async def main(n: str = "200") -> None:
    hosts = {
        "baseline": ("baseline", "panel", HERE / "baseline.py"),
        "`logisim serve`": ("", "logisim"),
        "`panel serve`": ("app", "panel", Path(logisim.__file__).with_name("app.py")),
    }
    results: dict[str, list[dict[str, float]]] = {name: [] for name in hosts}
    with ExitStack() as stack:
        servers = {name: stack.enter_context(serving(*rest)) for name, (_, *rest) in hosts.items()}
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(**LAUNCH)
            for _ in range(1 + VISITS):  # the first round only warms the servers
                for name, (url, server) in servers.items():
                    link = f"{url}{hosts[name][0]}?n={n}&seed=1"
                    results[name].append(await visit(browser, link, server))
    print(f"| n = {n} | " + " | ".join(hosts) + " |")
    for measure in results["baseline"][0]:
        figures = (median(each[measure] for each in visits[1:]) for visits in results.values())
        print(f"| {measure} | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
