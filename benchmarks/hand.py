"""Chromium, and a hand that drags a slider with the browser's own mouse events."""

import asyncio
import shutil
import time
from dataclasses import dataclass
from typing import Self

from playwright.async_api import CDPSession, FloatRect, Locator

LAUNCH = {
    "executable_path": shutil.which("chromium"),
    "args": ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
}
VIEWPORT = {"width": 1366, "height": 768}
MOVES_A_SECOND = 60
MIDDLE, SWING = 0.575, 0.15  # as shares of the slider's track


@dataclass
class Hand:
    mouse: CDPSession
    track: FloatRect

    @classmethod
    async def pressing(cls, track: Locator) -> Self:
        page = track.page
        hand = cls(await page.context.new_cdp_session(page), await track.bounding_box())
        await hand.move(0, "mousePressed")
        return hand

    async def move(self, side: float, kind: str = "mouseMoved") -> None:
        """From −1 to 1 across its swing."""
        place = {
            "x": self.track["x"] + (MIDDLE + SWING * side) * self.track["width"],
            "y": self.track["y"] + self.track["height"] / 2,
        }
        held = {"button": "left", "buttons": 1, "clickCount": 1}
        await self.mouse.send("Input.dispatchMouseEvent", {"type": kind, **place, **held})

    async def drag(self, seconds: int) -> float:
        """To and fro, never waiting for the page. Returns the seconds that it took."""
        start, sent = time.monotonic(), []
        for step in range(seconds * MOVES_A_SECOND):
            await asyncio.sleep(start + step / MOVES_A_SECOND - time.monotonic())
            sent.append(asyncio.create_task(self.move(abs(step % 40 - 20) / 10 - 1)))
        await asyncio.gather(*sent)
        return time.monotonic() - start
