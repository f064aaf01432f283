"""Round numbers, for axes and for the steps of inputs."""

import math


def round_step(span: float, most_steps: int) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that covers `span` in so many steps."""
    power = 10.0 ** math.floor(math.log10(span / most_steps))
    return next(k * power for k in (1, 2, 5, 10) if k * power * most_steps >= span * 0.999)


def round_values(low: float, high: float, most_steps: int) -> list[float]:
    step = round_step(high - low, most_steps)
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [snapped(multiple * step, step) for multiple in multiples]


def snapped(value: float, step: float) -> float:
    """The nearest multiple of `step`, without the stray digits that binary arithmetic adds."""
    return float(f"{round(value / step) * step:.15g}")
