"""The observed outcomes: yeses above the 100 % line and noes below 0 %."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from logisim.data.sample import MAX_DOTS, Sample
from logisim.formatting.text import shortened
from logisim.stats.logistic import Bools, Floats
from logisim.ui.charts import palette
from logisim.ui.charts.axes import Axis, percent_ticks
from logisim.ui.charts.canvas import Layer, boxes, kinds, marks
from logisim.ui.charts.painter import Painter

STRIP_PIXELS = 38
LANE_PIXELS = 15
BARS = 80


class Lanes(NamedTuple):
    """Splits both strips, so that each group's outcomes have a row of their own."""

    lane: np.ndarray  # of each row, from the inside out; −1 leaves the row out
    names: tuple[str, ...]


def _one_lane(sample: Sample) -> Lanes:
    return Lanes(np.zeros(len(sample.y), dtype=np.intp), ("",))


def outcome_layers() -> dict[str, Layer]:
    return {
        "yes_bars": boxes(palette.YES, "fill"),
        "no_bars": boxes(palette.NO, "fill"),
        "dots": dot_layer(0.72, hollow=0.0),
    }


def dot_layer(solid: float, hollow: float) -> Layer:
    """Given the opacity of a right call's colour, and of the paper within a wrong call's ring."""
    outcomes = ("square", palette.NO), ("circle", palette.YES)
    return kinds(
        *(marks(shape, color, "size", solid, line_alpha=0.0) for shape, color in outcomes),
        *(
            marks(shape, palette.PAPER, "size", hollow, line_color=color)
            for shape, color in outcomes
        ),
    )


def draw_dots(
    painter: Painter, x: Floats, y: Floats, size: Floats | float, yes: Bools, wrong: Bools
) -> None:
    size = size * np.where(yes, 1.0, 0.886)  # a square of the circle's area
    kind = yes + 2 * wrong
    painter.draw("dots", x=x, y=y, size=size.astype(np.float32), kind=kind.astype(np.float32))


def strip_height(low: float, high: float, pixels: float, lanes: int = 1) -> float:
    """The room to add at each end of an axis from `low` to `high`, in its own units."""
    strip = min(max(STRIP_PIXELS, LANE_PIXELS * (lanes + 0.5)), (0.1 + 0.02 * lanes) * pixels)
    return (high - low) * strip / (pixels - 2 * strip)


def chance_axis(sample: Sample, pixels: float, lanes: int = 1) -> tuple[Axis, float]:
    """0 to 100 % with a strip for the outcomes at each end, and that strip's height."""
    strip = strip_height(0, 1, pixels, lanes)
    return Axis(-strip, 1 + strip, f"Chance of {sample.story.event}", percent_ticks()), strip


def paint_losses(painter: Painter, sample: Sample, strip: float, losses: Floats) -> None:
    """Each row as large as its share of the log-likelihood; many rows as bars of their sum."""
    if sample.n > MAX_DOTS:
        _bars(painter, sample, strip, np.zeros_like(sample.y), _one_lane(sample), losses)
    else:
        sizes = np.clip(_dot_size(painter, sample) * 1.15 * np.sqrt(losses), 2, 26)
        _dots(painter, sample, strip, np.zeros_like(sample.y), _one_lane(sample), sizes)
    _keep_clear(painter, strip)


def paint_outcomes(
    painter: Painter, sample: Sample, strip: float, wrong: Bools | None, lanes: Lanes | None = None
) -> None:
    """`wrong` marks the rows to draw hollow, or pale. A negative `strip` lies within 0 to 100 %."""
    wrong, lanes = np.zeros_like(sample.y) if wrong is None else wrong, lanes or _one_lane(sample)
    if sample.n > MAX_DOTS:
        _bars(painter, sample, strip, wrong, lanes)
    else:
        size = min(_dot_size(painter, sample), 9 if len(lanes.names) == 1 else 6) + 0.5
        _dots(painter, sample, strip, wrong, lanes, np.full(sample.n, size))
    start, height = _lane_extent(strip, lanes)
    for place, name in enumerate(lanes.names):
        middle = start + height * (place + 0.5)
        if name and height * painter.pixels_up > 9:
            painter.margin_label(shortened(name, 10), 1 + middle, "yes")
            painter.margin_label(shortened(name, 10), -middle, "no")
    _keep_clear(painter, strip)


def _lane_extent(strip: float, lanes: Lanes) -> tuple[float, float]:
    """Where the first lane begins, and each one's height. Names keep clear of the axis's ticks."""
    count = len(lanes.names)
    start = strip * 0.5 / (count + 0.5) if count > 1 else 0.0
    return start, (strip - start) / count


def _keep_clear(painter: Painter, strip: float) -> None:
    painter.avoid_box(painter.x.low, 1, painter.x.high, 1 + strip)
    painter.avoid_box(painter.x.low, -strip, painter.x.high, 0)


def label_outcomes(painter: Painter, sample: Sample, rising: bool) -> None:
    """In the corners that the curve leaves free."""
    yes, no = sample.story.yes, sample.story.no
    top, bottom = ("nw ne", "se sw") if rising else ("ne nw", "sw se")
    text = f"↑ {sample.events:,} {yes.label}"
    painter.label(text, "yes", painter.corners(0, 1, top), bold=True)
    text = f"↓ {sample.n - sample.events:,} {no.label}"
    painter.label(text, "no", painter.corners(0, 1, bottom), bold=True)


def _dot_size(painter: Painter, sample: Sample) -> int:
    crowding = sample.n / painter.width
    return 9 if crowding < 0.15 else 8 if crowding < 0.3 else 6 if crowding < 0.6 else 5


def _dots(
    painter: Painter, sample: Sample, strip: float, wrong: Bools, lanes: Lanes, sizes: Floats
) -> None:
    start, height = _lane_extent(strip, lanes)
    offset = start + height * (lanes.lane + 0.2 + 0.64 * sample.jitter)
    # The rows of one category would stand in a single file, so they are spread sideways too.
    x = sample.x + 0.3 * (sample.jitter * 1000 % 1 - 0.5) if sample.levels else sample.x
    y = np.where(sample.y, 1 + offset, -offset).astype(np.float32)  # only x can need more digits
    rows = lanes.lane >= 0
    draw_dots(painter, x[rows], y[rows], sizes[rows], sample.y[rows], wrong[rows])


def _bars(
    painter: Painter,
    sample: Sample,
    strip: float,
    wrong: Bools,
    lanes: Lanes,
    losses: Floats | None = None,
) -> None:
    """A histogram of each outcome, with the wrong calls stacked palely on top.

    Counts get a scale for each outcome, or a rare one would vanish; losses share one.
    """
    low, high = sample.x_range
    bars = round(6 * (high - low)) if sample.levels else BARS  # then one is centred on each level
    width = (high - low) / bars
    bins = ((sample.x - low) / width + 1).clip(0, bars + 1).astype(np.intp)
    amounts = losses
    if sample.weights is not None:
        amounts = sample.weights if losses is None else sample.weights * losses
    count = len(lanes.names)
    cells = 4 * ((lanes.lane + 1) * (bars + 2) + bins) + 2 * sample.y + wrong
    sums = np.bincount(cells, amounts, minlength=4 * (count + 1) * (bars + 2))
    # By lane, bar, outcome and wrong. Rows in no lane, or off the axis, are cut.
    counts = sums.reshape(count + 1, -1, 2, 2)[1:, 1:-1].reshape(-1, 2, 2)
    totals = counts.sum(axis=2)
    tallest = np.maximum(totals.max(axis=0 if losses is None else None), 1e-9)
    start, height = _lane_extent(strip, lanes)
    # Even one row gets a bar that can be seen.
    heights = np.where(totals > 0, np.maximum(totals / tallest, 0.05), 0) * 0.9 * height
    solid = heights * np.divide(
        counts[..., 0], totals, out=np.zeros(totals.shape), where=totals > 0
    )
    left, right, fill, lane = _bar_frames(low, high, bars, count)
    floor = start + height * (lane + 0.06)
    for outcome, layer, base, way in ((1, "yes_bars", 1, 1), (0, "no_bars", 0, -1)):
        bottom = np.concatenate([np.zeros(len(solid)), solid[:, outcome]])
        top = np.concatenate([solid[:, outcome], heights[:, outcome]])
        drawn = bottom != top
        painter.draw(
            layer,
            left=left[drawn],
            right=right[drawn],
            bottom=base + way * (floor + bottom)[drawn],
            top=base + way * (floor + top)[drawn],
            fill=fill[drawn],
        )


@lru_cache(maxsize=16)
def _bar_frames(low: float, high: float, bars: int, lanes: int) -> tuple[Floats, ...]:
    """Each bar's sides, opacity and lane: first the right calls' bars, and then the wrong ones'."""
    edges, gap = np.linspace(low, high, bars + 1), 0.06 * (high - low) / bars
    left, right = (np.tile(side, 2 * lanes) for side in (edges[:-1] + gap, edges[1:] - gap))
    lane = np.tile(np.repeat(np.arange(lanes, dtype=np.float64), bars), 2)
    return left, right, np.repeat([0.85, 0.3], bars * lanes), lane
