"""The 2 × 2 table under the plot, for a two-way predictor on its own."""

from typing import Any

from logisim.formatting.numbers import NONE, interval, multiplier, percent, ratio_interval, signed
from logisim.formatting.text import capitalised, shortened
from logisim.results.analysis import Analysis
from logisim.results.two_by_two import Estimate, two_by_two


def table_and_ratios(analysis: Analysis) -> dict[str, Any] | None:
    sample, story = analysis.sample, analysis.sample.story
    if len(sample.levels) != 2 or analysis.adjusted:
        return None
    table = two_by_two(sample)
    reference, other = (shortened(level, 16) for level in sample.levels)
    gap, low, high = (100 * value for value in table.risk_difference)
    return {
        "heads": [capitalised(story.yes.label), capitalised(story.no.label), "Share"],
        "rows": [
            (name, f"{yes:,}", f"{no:,}", percent(yes / (yes + no)))
            for name, yes, no in ((other, *table[:2]), (reference, *table[2:]))
        ],
        "figures": [
            ("Odds ratio", *_ratio(table.log_odds_ratio)),
            ("Risk ratio", *_ratio(table.log_risk_ratio)),
            ("Risk difference", f"{signed(gap, 1)} points", f"95%: {interval(low, high, 1)}"),
        ],
        "against": f"{other} against {reference}",
    }


def _ratio(log: Estimate | None) -> tuple[str, str]:
    if log is None:
        return NONE, "a cell is empty"
    return multiplier(log.value), f"95%: {ratio_interval(log.low, log.high)}"
