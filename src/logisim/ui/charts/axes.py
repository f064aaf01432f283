"""Axes: their ranges, ticks and HTML."""

import math
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

import numpy as np

from logisim.data.sample import Sample
from logisim.formatting.numbers import exact, exact_percent, significant
from logisim.formatting.rounding import round_step, round_values
from logisim.formatting.text import shortened
from logisim.stats.logistic import Floats

Ticks = tuple[tuple[float, str], ...]


class Axis(NamedTuple):
    low: float
    high: float
    title: str
    ticks: Ticks

    def share(self, value: Any) -> Any:
        """0 at the low end and 1 at the high end."""
        return (value - self.low) / (self.high - self.low)

    def value(self, share: Any) -> Any:
        return self.low + share * (self.high - self.low)


@lru_cache(maxsize=256)
def number_axis(low: float, high: float, title: str, most_steps: int = 8) -> Axis:
    return Axis(low, high, title, tuple((v, _tick(v)) for v in round_values(low, high, most_steps)))


def reading_places(sample: Sample) -> Floats:
    return np.array([0.0, 1.0] if sample.levels else round_values(*sample.x_range, 100))


def covering_axis(low: float, high: float, title: str, most_steps: int = 5) -> Axis:
    """Widened to round ends, so that it stays put while the values move a little."""
    step = round_step(high - low, most_steps)
    ends = math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step
    return number_axis(*ends, title, most_steps + 2)


def _tick(value: float) -> str:
    text = exact(value)
    return text if len(text) <= 7 or float(f"{value:.2g}") != value else significant(value, 2)


@lru_cache(maxsize=64)
def percent_ticks(low: float = 0, high: float = 1, step: float = 0.25) -> Ticks:
    values = (low + step * count for count in range(round((high - low) / step) + 1))
    return tuple((value, exact_percent(value)) for value in values)


def x_axis(sample: Sample) -> Axis:
    if sample.levels:
        ticks = tuple((float(x), shortened(level)) for x, level in enumerate(sample.levels[:2]))
        return Axis(*sample.x_range, sample.story.x_axis, ticks)
    long_ticks = max(map(abs, sample.x_range)) >= 1e4
    return number_axis(*sample.x_range, sample.story.x_axis, 4 if long_ticks else 8)


@lru_cache(maxsize=256)
def axes_html(x: Axis, y: Axis) -> str:
    ticks = [
        f'<span class="{kind}" style="{side}:{axis.share(value):.3%}">{escape(text)}</span>'
        for axis, kind, side in ((x, "x-tick", "left"), (y, "y-tick", "bottom"))
        for value, text in axis.ticks
    ]
    grid = [f'<i class="gridline" style="bottom:{y.share(value):.3%}"></i>' for value, _ in y.ticks]
    titles = f'<p class="x-title">{escape(x.title)}</p><p class="y-title">{escape(y.title)}</p>'
    return "".join(ticks + grid) + titles


def forget_axes() -> None:
    """All visitors share these caches, and an axis holds names from a visitor's file."""
    number_axis.cache_clear()
    axes_html.cache_clear()
