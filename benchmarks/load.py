"""A lecture hall against one server, on loopback. docs/speed.md has the method.

uv run python benchmarks/load.py [PART...] [--baseline benchmarks/baseline.py]
"""

import argparse
import asyncio
import io
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import numpy as np
import psutil
from serving import cpu_seconds, serving
from visitors import BaselineStudent, Student, Visitor, drag, setting, zipped

from logisim.ui.views import VIEWS

HALL, DRAGGERS, TOLERABLE = 300, 20, 0.2
PARTS = ("hall", "storm", "uploads", "heavy", "capacity", "memory")
Join = Callable[..., Awaitable[Visitor]]


@asynccontextmanager
async def dragging(visitors: Sequence[Visitor]) -> AsyncIterator[list[float]]:
    stop, waits = asyncio.Event(), []
    tasks = [asyncio.create_task(drag(one, stop, waits, random.random())) for one in visitors]
    yield waits
    stop.set()
    await asyncio.gather(*tasks)


def report(what: str, waits: list[float]) -> None:
    median, high, longest = 1000 * np.quantile(waits, [0.5, 0.95, 1])
    print(
        f"{what}: median {median:.0f} ms, 95% {high:.0f} ms, longest {longest:.0f} ms", flush=True
    )


def megabytes(server: psutil.Process) -> float:
    """Memory that processes share is counted once."""
    return sum(p.memory_full_info().pss for p in [server, *server.children()]) / 1e6


async def fill(join: Join, count: int) -> list[Visitor]:
    visitors = []
    while len(visitors) < count:
        visitors += await asyncio.gather(*(join() for _ in range(min(10, count - len(visitors)))))
    return visitors


async def hall(join: Join, server: psutil.Process) -> None:
    async def arrive(after: float) -> tuple[Visitor, float]:
        await asyncio.sleep(after)
        began = time.perf_counter()
        return await join(with_files=True), time.perf_counter() - began

    early = await fill(join, 5)
    before, start, cpu = megabytes(server), time.perf_counter(), cpu_seconds(server)
    async with dragging(early) as waits:
        arrivals = await asyncio.gather(*(arrive(random.uniform(0, 2)) for _ in range(HALL)))
    each = 1000 * (cpu_seconds(server) - cpu) / HALL
    print(f"{HALL} came within 2 s, and were all in after {time.perf_counter() - start:.1f} s")
    print(f"  server CPU, the drags included: {each:.1f} ms each")
    report("  5 already there, dragging", waits)
    print(f"  memory: {(megabytes(server) - before) / HALL:.2f} MB a page")

    visitors = [visitor for visitor, _ in arrivals]
    async with dragging(visitors[:DRAGGERS]) as waits:
        for place in range(DRAGGERS, DRAGGERS + 10):
            await visitors[place].leave()
            (visitors[place], _), _ = await asyncio.gather(arrive(0), asyncio.sleep(1))
    report(f"{DRAGGERS} dragging, one leaving and one joining each second", waits)


async def storm(join: Join, server: psutil.Process) -> None:
    async def fetch(visitor: Visitor) -> None:
        for _ in range(30):
            await visitor.fetch_page()

    visitors = await fill(join, 5)
    async with dragging(visitors) as waits:
        await asyncio.gather(*(fetch(visitors[0]) for _ in range(HALL)))
    report(f"5 dragging, while {HALL} clients each fetch the page 30 times", waits)


async def uploads(join: Join, server: psutil.Process) -> None:
    file, students, start = zipped(largest_csv()), await fill(join, 22), megabytes(server)
    taken = await asyncio.gather(*(student.upload(file) for student in students))
    print(f"22 of the largest CSV file at once: {sum(taken)} taken, the rest refused")
    held = megabytes(server)
    await asyncio.gather(*(student.leave() for student in students), asyncio.sleep(2))
    print(f"  memory: {start:.0f} MB, then {held:.0f} MB, and {megabytes(server):.0f} MB after")


async def heavy(join: Join, server: psutil.Process) -> None:
    async def large_drag(student: Student) -> None:
        await student.ask(setting("n", 100_000))
        for step in range(100):
            await student.move(1 + step / 100)

    async def every_view(student: Student) -> None:
        for view in VIEWS:
            await student.finish(setting("view", view))
        await student.ask(setting("sheet", "statistics"))
        await student.ask({"type": "export", "value": "fitted"})

    async def upload(student: Student, file: bytes) -> None:
        assert await student.upload(file)
        await student.ask(setting("adjust", "2,3,4"))
        await every_view(student)

    text, workbook = zipped(largest_csv()), zipped(largest_workbook())
    actions = {
        "nothing": lambda s: asyncio.sleep(5),
        "a drag at n = 100,000": large_drag,
        "every view at n = 100,000": lambda s: _both(s.ask(setting("n", 100_000)), every_view(s)),
        "1,000 refits at n = 100,000": lambda s: s.finish(
            setting("n", 100_000), setting("view", "sampling"), setting("draws", 1000)
        ),
        "a 10 MB CSV file, then every view": lambda s: upload(s, text),
        "a 10 MB workbook, then every view": lambda s: upload(s, workbook),
    }
    others = await fill(join, 20)
    print("20 dragging, while one more does")
    for name, action in actions.items():
        student, start = await join(), time.perf_counter()
        async with dragging(others) as waits:
            await action(student)
        report(f"  {name} ({time.perf_counter() - start:.1f} s)", waits)
        await student.leave()


async def _both(first: Awaitable[object], second: Awaitable[object]) -> None:
    await first
    await second


def largest_rows() -> list[list[object]]:
    luck = np.random.default_rng(0)
    x = luck.normal(size=(199_999, 6)).round(4)
    outcomes = luck.logistic(size=len(x)) < x[:, 0]
    return [
        ["y", *"abcdef"],
        *([int(y), *row] for y, row in zip(outcomes, x.tolist(), strict=True)),
    ]


def largest_csv() -> bytes:
    return "\n".join(",".join(map(str, row)) for row in largest_rows()).encode()


def largest_workbook() -> bytes:
    import openpyxl

    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in largest_rows()[:185_000]:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


async def capacity(join: Join, server: psutil.Process) -> int:
    """The most draggers that keep the 95th percentile tolerable, in steps of about a tenth."""
    visitors, held, count = [], 0, 4
    while count <= HALL:
        visitors += await fill(join, count - len(visitors))
        for _ in range(2):  # a second try, so that one hiccup does not end the climb
            async with dragging(visitors) as waits:
                await asyncio.sleep(5)
            if passed := np.quantile(waits, 0.95) < TOLERABLE:
                break
        if not passed:
            break
        held, count = (
            count,
            2 * count
            if np.quantile(waits, 0.95) < 0.03 and count < 30
            else count + max(count // 10, 1),
        )
    print(f"holds {held} draggers with 95% of moves under {1000 * TOLERABLE:.0f} ms", flush=True)
    return held


async def memory(join: Join, server: psutil.Process) -> None:
    async def visit() -> None:
        visitor = await join()
        await visitor.move(2)
        await visitor.leave()

    print(f"memory at the start: {megabytes(server):.0f} MB")
    for done in range(10, 3001, 10):
        await asyncio.gather(*(visit() for _ in range(10)), asyncio.sleep(0.1))
        if done % 250 == 0:
            print(f"  after {done:,} visits: {megabytes(server):.0f} MB", flush=True)


async def run(part: Callable, kind: type[Visitor], path: str, *command: object) -> int | None:
    connections = aiohttp.TCPConnector(limit=0)
    with serving(*command) as (url, server):
        async with aiohttp.ClientSession(connector=connections) as http:
            return await part(lambda **how: kind(http, url + path).join(**how), server)


def main() -> None:
    parser = argparse.ArgumentParser(description="Load a logisim server as a lecture hall would.")
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"of {', '.join(PARTS)}")
    parser.add_argument("--procs", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--baseline", type=Path, help="a plain Panel app to compare capacity with")
    args = parser.parse_args()
    random.seed(0)
    for part in (hall, storm, uploads, heavy, capacity, memory):
        if part.__name__ not in args.parts:
            continue
        ours = asyncio.run(run(part, Student, "", "logisim", "--procs", args.procs))
        if part is capacity and (app := args.baseline):
            print("the baseline", end=" ")
            command = "panel", app, "--num-procs", args.procs
            theirs = asyncio.run(run(part, BaselineStudent, app.stem, *command))
            print(f"  ratio: {ours / max(theirs, 1):.1f}")


if __name__ == "__main__":
    main()
