"""A page for the next lecture: how each question went, and the class's intervals."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from logisim.data.datasets import Dataset
from logisim.formatting.numbers import exponential
from logisim.formatting.text import without_tags
from logisim.state.links import read_link
from logisim.ui import web
from logisim.ui.homework.answers import choice_meant
from logisim.ui.lessons.facts import Facts, UndefinedError
from logisim.ui.lessons.lesson import Lesson, Step, letter
from logisim.ui.lessons.quantities import PLACEHOLDER
from logisim.ui.marking.marks import Marked
from logisim.ui.page_settings import new_state
from logisim.ui.wording.slope import per_step


class Interval(NamedTuple):
    """Of the log of an odds ratio."""

    estimate: float
    low: float
    high: float


def summary_page(homework: Lesson, rows: list[Marked], datasets: Mapping[str, Dataset]) -> str:
    scored = [row for row in rows if row.solutions]
    questions = [_question(n, step, scored) for n, step in homework.questions.items()]
    plots = (_plot(n, step, scored, datasets) for n, step in homework.questions.items() if scored)
    plot = next(filter(None, plots), None)
    return web.render("marking/summary", "page", homework.title, len(scored), questions, plot)


def _question(number: int, step: Step, rows: list[Marked]) -> dict[str, Any]:
    chosen = Counter(choice_meant(step, row.answers[number]) for row in rows)
    return {
        "number": number,
        "text": _for_anyone(step.question),
        "right": None if step.is_written else sum(row.right.get(number, False) for row in rows),
        "blank": sum(not row.answers[number] for row in rows),
        "options": [
            (letter(place), _for_anyone(option.text), option.right, chosen[place])
            for place, option in enumerate(step.options)
        ],
    }


def _for_anyone(html: str) -> str:
    return PLACEHOLDER.sub("…", without_tags(html))


def _plot(
    number: int, step: Step, rows: list[Marked], datasets: Mapping[str, Dataset]
) -> dict[str, Any] | None:
    """Each student's interval for the odds ratio of x, if this question's model has a true one."""
    ends = [end for row in rows if (end := row.solutions[number].end)]
    intervals = sorted(filter(None, map(_interval, ends)))
    if not intervals or not ends[0].analysis.has_one_slope:
        return None
    story = ends[0].sample.story
    if step.subsample:
        whole = new_state(datasets=datasets)
        whole.apply(read_link(step.links[-1]), afresh=True)
        truth = all_rows.estimate if (all_rows := _interval(Facts(whole))) else None
    else:
        true_coef = ends[0].analysis.true_coef
        truth = None if true_coef is None else float(true_coef[1]) * story.ratio_step
    if truth is None:
        return None
    _, lows, highs = np.array(intervals).T
    # One nearly separated sample must not squeeze all the others.
    reach = min(max(truth - lows.min(), highs.max() - truth), 2.5 * np.median(highs - lows))
    reach = 1.05 * float(max(reach, abs(intervals[len(intervals) // 2].estimate - truth)))

    def across(value: float) -> float:
        return round(min(max(50 + 50 * (value - truth) / reach, 0), 100), 2)

    ticks = {float(f"{math.exp(truth + reach * share):.3g}") for share in (-0.8, -0.4, 0.4, 0.8)}
    return {
        "number": number,
        "axis": f"Odds ratio for {story.x_name}{per_step(story.ratio_step)} (log scale)",
        "truth": exponential(truth),
        "is_subsample": bool(step.subsample),
        "ticks": [(across(math.log(tick)), f"{tick:g}") for tick in sorted(ticks)],
        "intervals": [(*map(across, each), each.low <= truth <= each.high) for each in intervals],
        "caught": int(np.sum((lows <= truth) & (truth <= highs))),
        "without": len(rows) - len(intervals),
    }


def _interval(facts: Facts) -> Interval | None:
    try:
        coef, limits = facts.ml.coef, facts.ml.wald_ci
    except UndefinedError:
        return None
    if coef is None or limits is None:
        return None
    return Interval(*(facts.sample.story.ratio_step * float(v) for v in (coef[1], *limits[1])))
