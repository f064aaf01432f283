"""The labels, keys and readings of the plot of chance against x, which several views show."""

from logisim.data.curve import Curve
from logisim.data.sample import MAX_DOTS, Sample, Story
from logisim.formatting.numbers import (
    chance,
    chance_percent,
    exact,
    exact_percent,
    exponential,
    fixed,
    number,
    percent,
)
from logisim.formatting.text import as_html, counted, listed, shortened
from logisim.results.analysis import Analysis, Fitted
from logisim.results.group_curves import Grouping, cells_of
from logisim.stats.logistic import Floats, sigmoid


def whose(fitted: Fitted | None) -> str:
    if fitted and fitted.is_firth:
        return "Firth’s"
    return "Penalised" if fitted and fitted.fit.wald_ci is None else "Fitted"


def fitted_label(fitted: Fitted, banded: bool, group: str = "") -> str:
    name = f"{whose(fitted)}: {group}" if group else f"{whose(fitted)} curve"
    return f"{name}, with 95% band" if banded else name


def threshold_label(threshold: float) -> str:
    return f"threshold {exact_percent(threshold)}"


def boundary_label(story: Story, x: float, way: int, group: str = "") -> str:
    """`way` is 1 if yes is predicted to the right of `x`, and −1 if to the left."""
    call = f"{group}: “{story.yes.call}”" if group else f"predict “{story.yes.call}”"
    return (
        f"{call} from {x_value(story, x)} →" if way > 0 else f"← {call} up to {x_value(story, x)}"
    )


def x_value(story: Story, x: float) -> str:
    if story.x_decimals is not None and abs(x) < 1e15:
        return f"{fixed(x, story.x_decimals)}{story.x_unit}"
    return f"{number(x, 2 if abs(x) < 10 else 1)}{story.x_unit}"


def group_key(analysis: Analysis, grouping: Grouping | None) -> str:
    shares = f"◇ Share of {analysis.sample.story.yes.noun.many}"
    if grouping is None:
        return f"{shares} in each of {len(analysis.group_shares.sizes)} groups"
    return f"{shares}, tied to its own group’s curve" if grouping.is_exact else ""


def category_key(with_fit: bool) -> str:
    return "◇ Share, with 95% interval" + ("; ● fitted chance" if with_fit else "")


def category_description(analysis: Analysis, with_fit: bool) -> str:
    sample, (places, seen) = analysis.sample, cells_of(analysis)
    levels = [
        f"{shortened(sample.levels[int(place)])} {percent(share)}"
        + (f" (fitted {chance_percent(said)})" if with_fit else "")
        for place, share, said in zip(places, seen.shares, seen.means, strict=True)
    ]
    return f"Share of {sample.story.yes.noun.many} by {sample.story.x_name}: {listed(levels)}."


def landmark_label(sample: Sample, x: float) -> str:
    low, high = sample.data_range
    return f"{exact(x)}{sample.story.x_unit}" + ("" if low <= x <= high else ": no data here")


def held_key(analysis: Analysis, grouping: Grouping | None, max_lanes: int) -> list[str]:
    if grouping is None:
        return []
    keys = [f"Outcomes: {grouping.focus.label} only"] if len(grouping.groups) > max_lanes else []
    held = [shortened(predictor.name, 18) for predictor in analysis.sample.predictors[2:]]
    if held:
        names = listed(held) if len(held) <= 2 else f"{len(held)} more columns"
        keys.append(f"Held at mean or reference: {names}")
    return keys


def outcome_key(analysis: Analysis, any_wrong: bool) -> list[str]:
    wrong = "wrong calls, from all predictors" if analysis.adjusted else "wrong calls"
    if analysis.sample.n <= MAX_DOTS:
        return [f"Hollow marks: {wrong}"] * any_wrong
    return [f"Pale bars: {wrong}"] * any_wrong + ["Each outcome’s bars have their own scale"]


def description(
    sample: Sample, truth: Curve | None, fitted: Fitted | None, grouping: Grouping | None
) -> str:
    low, high = sample.x_range
    story = sample.story
    parts = [
        f"Chance of {story.event} against {story.x_name}, from {exact(low)} to {exact(high)}, "
        f"for {counted(sample.events, story.yes.noun)} "
        f"and {counted(sample.n - sample.events, story.no.noun)}."
    ]
    if grouping:
        parts.append(f"Of {len(grouping.groups)} groups, this is for {grouping.focus.label}.")
    for name, curve in _named_curves(truth, fitted).items():
        left, right = map(chance, curve.chance(sample.x_range))
        parts.append(f"{name} curve: from {left} on the left to {right} on the right.")
    return " ".join(parts)


def readings(
    story: Story, x: Floats, truth: Curve | None, fitted: Fitted | None, group: str = ""
) -> list[str]:
    """For each x, a small table of log-odds, odds and p, as HTML."""
    curves = _named_curves(truth, fitted)
    heads = "".join(f'<th class="{"plain" if n == "True" else "fit"}">{n}</th>' for n in curves)
    title = f"<caption>{as_html(group)}</caption>" if group else ""
    tips = []
    for at, *log_odds in zip(x, *(c.log_odds(x).tolist() for c in curves.values()), strict=True):
        rows = {
            "log-odds": map(number, log_odds),
            "odds": map(exponential, log_odds),
            "p": map(chance, sigmoid(log_odds).tolist()),
        }
        body = "".join(
            f"<tr><th>{name}</th>{''.join(f'<td>{as_html(cell)}</td>' for cell in cells)}</tr>"
            for name, cells in rows.items()
        )
        place = as_html(f"x = {exact(float(at))}{story.x_unit}")
        tips.append(f"<table>{title}<tr><th>{place}</th>{heads}</tr>{body}</table>")
    return tips


def _named_curves(truth: Curve | None, fitted: Fitted | None) -> dict[str, Curve]:
    curves = {whose(fitted): fitted.curve} if fitted else {}
    return curves | ({"True": truth} if truth else {})
