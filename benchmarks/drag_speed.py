"""Drag True β₁ in Chromium: on `logisim serve`, on `panel serve app.py`, and on the baseline.

uv run python benchmarks/drag_speed.py [N]
"""

import asyncio
import random
import shutil
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psutil
from playwright.async_api import Browser, async_playwright
from serving import cpu_seconds, serving

import logisim

HERE = Path(__file__).parent
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
JUMPS, DRAG_SECONDS, MOVES_A_SECOND, VISITS = 15, 3, 60, 3
SWING = 0.12  # of the slider's track, each way


async def visit(browser: Browser, url: str, server: psutil.Process) -> dict[str, float]:
    async with await browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        await context.add_init_script(path=HERE / "drag_probe.js")
        page = await context.new_page()
        await page.goto(url)
        first = await (await page.wait_for_function("seen.redraws[0]")).json_value()
        await page.wait_for_timeout(500)
        # The baseline's sliders have no names, and Bokeh draws their tracks.
        track = page.locator("#beta1").or_(page.locator(".noUi-base").nth(1))
        box, mouse = await track.bounding_box(), await context.new_cdp_session(page)

        async def move(offset: float, kind: str = "mouseMoved") -> None:
            place = {
                "x": box["x"] + (0.575 + offset) * box["width"],
                "y": box["y"] + box["height"] / 2,
            }
            held = {"button": "left", "buttons": 1, "clickCount": 1}
            await mouse.send("Input.dispatchMouseEvent", {"type": kind, **place, **held})

        async def since_last_asked() -> list[list[float]]:
            return await page.evaluate("[seen.moves.splice(0), seen.redraws.splice(0)]")

        await move(0, "mousePressed")
        waits = []
        for jump in range(JUMPS):
            await asyncio.sleep(0.1 + random.random() / 60)  # to land anywhere within a frame
            await since_last_asked()
            await move((-1) ** jump * SWING * random.uniform(0.4, 1))
            await page.wait_for_function("seen.redraws.length")
            moves, redraws = await since_last_asked()
            waits.append(redraws[0] - moves[0])

        start, cpu, sent = time.monotonic(), cpu_seconds(server), []
        for step in range(DRAG_SECONDS * MOVES_A_SECOND):
            await asyncio.sleep(start + step / MOVES_A_SECOND - time.monotonic())
            # A hand does not wait for the page.
            sent.append(asyncio.create_task(move(SWING * (abs(step % 40 - 20) / 10 - 1))))
        await asyncio.gather(*sent)
        _, redraws = await since_last_asked()
        return {
            "Latency (ms)": median(waits),
            "Redraws a second": len(redraws) / DRAG_SECONDS,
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
            browser = await playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=FLAGS
            )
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
