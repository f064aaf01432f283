"""Keeps the numbers that a marked homework asks for off the page."""

import re
from collections.abc import Collection, Iterator
from html import escape

from logisim.formatting.text import without_tags
from logisim.state import source
from logisim.state.links import read_link
from logisim.state.settings import SAMPLE_KEYS
from logisim.ui.frame import Frame
from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.lesson import Lesson, Step
from logisim.ui.lessons.quantities import NAMES

HIDDEN = "?"
# Each line: some slots, and the quantities that they print. In any other slot a number is hidden
# by its value. In these, that would now and then hide an equal one that a question needs.
_PRINTED = {
    "beta0 beta0_note linear_part neuron your_beta best_score_note": "fitted_beta0",
    "beta1 beta1_note linear_part neuron your_beta best_score_note log_odds_step_note": (
        "fitted_beta1 your_beta1"
    ),
    "linear_part neuron": "fitted_beta2 fitted_beta3",
    "neuron log_odds_step_note": "beta0 beta1",
    "ratio ratio_note odds_step_note": (
        "odds_ratio crude_odds_ratio step_odds_ratio step_odds_gain"
    ),
    "ratio_note": "odds_ratio_low odds_ratio_high",
    "odds_step_note": "true_odds_ratio step_risk_ratio",
    "half": "half boundary",
    "auc auc_note own_fit_auc": "auc",
    "tp sensitivity_note precision_note": "caught",
    "fn": "missed",
    "fp": "false_alarms",
    "sensitivity_note": "yeses",
    "specificity_note": "noes",
    "sensitivity": "sensitivity",
    "specificity": "specificity",
    "precision": "precision",
    "accuracy": "accuracy",
    "accuracy_note": "always_no",
    "best_threshold": "best_threshold",
    "chance_step neuron": "probe_p probe_chance",
    "chance_step": "next_p next_chance",
    "chance_step_note": "step_change probe_slope probe_variance true_steepest",
    "odds_step": "probe_odds next_odds",
    "log_odds_step neuron": "probe_log_odds",
    "log_odds_step": "next_log_odds",
    "your_score your_score_note best_score best_score_note trail": (
        "loglik deviance your_loglik your_deviance your_gap"
    ),
    "trail trail_note": "newton_steps",
    "median median_note": "pile_median pile_mean pile_low pile_high pile_width",
    "unfitted unfitted_note median_note": "pile_separated",
    "coverage coverage_note": "coverage",
    "own_fit_brier": "brier",
    "own_fit_mcfadden": "mcfadden",
    **{f"fresh_fit_{score}": f"fresh_{score}" for score in ("auc", "brier", "mcfadden")},
    **{f"fresh_truth_{score}": f"true_{score}" for score in ("auc", "brier", "mcfadden")},
}
_LISTED = {"tn", *" ".join(_PRINTED).split()}
_NO_RESULTS = re.compile(r".*_(axes|guides|name|controls)|view_body|decision")
_TAG_OR_NUMBER = re.compile(
    r"<[^>]*>|&#?\w+;|(?<![\w.])(?<!threshold )(?!95%|50% point)(\d[\d,]*(?:\.\d+)?)(%?)"
)


def printed_in(name: str) -> set[str]:
    name = name.removeprefix("start_").removeprefix("now_")
    return {s for slots, names in _PRINTED.items() if name in names.split() for s in slots.split()}


def to_work_out(homework: Lesson, step: Step) -> Iterator[Step]:
    """The questions whose answers `step` could give away, because they are about its rows."""
    for question in homework.questions.values():
        if question.number and not question.read_off and _rows(question) == _rows(step):
            yield question


def conceal(frame: Frame, homework: Lesson, step: Step, now: Facts) -> None:
    """Sentences and readings go altogether, because they hold the conclusions too."""
    names = {question.number.name for question in to_work_out(homework, step) if question.number}
    slots = {slot for name in names for slot in printed_in(name)}
    if step.number and step.read_off:
        slots -= printed_in(step.number.name)
        names.discard(step.number.name)
    values = [value for name in names for value in _printed_values(name, now)]
    for slot, markup in frame.html.items():
        if slot in slots:
            frame.html[slot] = _without_numbers(markup)
        elif slot not in _LISTED and not _NO_RESULTS.fullmatch(slot):
            frame.html[slot] = _without_numbers(markup, values)
    frame.html["sentence"] = f'<span class="muted">{escape(homework.title)}</span>'
    if 'class="awkward"' not in frame.html["note"]:
        frame.html["note"] = ""
    for chart in frame.charts.values():
        chart.readings = []
        chart.description = without_tags(_without_numbers(escape(chart.description), values))


def _rows(step: Step) -> object:
    scene = read_link(step.start)
    keys = (source.KEYS[0],) if source.KEYS[0] in scene else SAMPLE_KEYS
    return [scene.get(key) for key in keys], step.seed, step.subsample


def _printed_values(name: str, facts: Facts) -> list[float]:
    if (value := NAMES[name].value(facts)) is None:
        return []
    return [abs(value) / 100 if NAMES[name].unit == "%" else abs(value)]


def _without_numbers(markup: str, values: Collection[float] | None = None) -> str:
    """All of them, or those that are one of `values`, rounded."""

    def shown(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        scale = 100 if found[2] else 1
        printed, decimals = float(found[1].replace(",", "")), len(found[1].partition(".")[2])
        # A bare whole number is a count or a constant, and so is never a rounded value.
        rounding = 0.501 / 10**decimals if decimals or found[2] or printed >= 100 else 1e-9
        if values is None or any(abs(printed - scale * value) <= rounding for value in values):
            return HIDDEN + found[2] + ("," if found[1].endswith(",") else "")
        return found[0]

    return _TAG_OR_NUMBER.sub(shown, markup)
