"""The Odds view in words: what does β₁ mean?"""

import math
from collections.abc import Iterable

from logisim.data.sample import Sample
from logisim.formatting.numbers import (
    NONE,
    chance,
    exact,
    exponential,
    fine_chance,
    multiplier,
    number,
    signed,
    significant,
)
from logisim.formatting.text import Caption, joined, shortened, strong
from logisim.results.analysis import Analysis
from logisim.results.probe import Move
from logisim.ui.wording import awkward
from logisim.ui.wording.sigmoid import whose, x_value

SCALE_NAMES = {"chance": "probability", "odds": "odds", "log_odds": "log-odds"}
_FITS = {"Fitted": "the fitted model", "Firth’s": "Firth’s fit", "Penalised": "the penalised fit"}


def caption(analysis: Analysis, move: Move | None, follows_truth: bool, group: str) -> Caption:
    sample = analysis.sample
    if move is None:
        return awkward.one_outcome(sample)
    model = "the true model" if follows_truth else _FITS[whose(analysis.fitted)]
    model += f", for {group}" if group else ""
    warnings = ""
    if not follows_truth:
        warnings = joined(awkward.stand_in(analysis), awkward.case_control(sample))
    unit = sample.story.x_unit
    if unit == "%":  # "a step of 1%" would read as a hundredth of x
        unit = " point" if move.step == 1 else " points"
    step, added = f"{exact(move.step)}{unit}", move.added_log_odds
    amount = strong(number(abs(added), min(sample.story.slope_decimals, 3)), "yours")
    sum_part = f"takes {amount} from" if added < 0 else f"adds {amount} to"
    straight = move.curve.is_line or move.curve.is_flat
    stepping = f"a step of {step} {'anywhere' if straight else 'here'}"
    if sample.levels and (move.x, move.end) == (0, 1):
        stepping = f"going from {' to '.join(shortened(level, 16) for level in sample.levels[:2])}"
    sentence = (
        f"In {model}, {stepping} {sum_part} the log-odds "
        f"and multiplies the odds by {strong(exponential(added), 'yours')}."
    )
    held = _other_groups(analysis, follows_truth)
    if extrapolation := _extrapolation(sample, move, follows_truth):
        return Caption(sentence, joined(extrapolation, warnings), True)
    if sample.levels:
        zero, one = map(shortened, sample.levels[:2])
        note = f"Here x = 0 is {zero} and x = 1 is {one}; the curve just joins them."
    elif not straight:
        note = "These log-odds are not a straight line, so all three changes depend on x."
    elif added == 0:
        note = "The curve is flat, so a step changes nothing on any scale."
    else:
        note = "What it does to the probability depends on where you stand. Drag the green dot."
    return Caption(sentence, joined(warnings, note, held), bool(warnings))


def _other_groups(analysis: Analysis, follows_truth: bool) -> str:
    sample = analysis.sample
    if not analysis.adjusted:
        held = sample.others if follows_truth else None
        return f"The curve holds {held.title} still." if held else ""
    if _slopes_differ(_true_terms(sample) if follows_truth else analysis.model.products):
        return "The other groups’ slopes differ, so their log-odds are not parallel."
    return "The groups’ log-odds are parallel, so the odds ratio is the same in each."


def _true_terms(sample: Sample) -> list[tuple[int, ...]]:
    terms = sample.true_model.terms if sample.true_model else {}
    return [factors for factors, coef in terms.items() if coef]


def _slopes_differ(terms: Iterable[tuple[int, ...]]) -> bool:
    """Whether any term multiplies x by another predictor."""
    return any(0 in factors and any(factors) for factors in terms)


def change(scale: str, move: Move) -> str:
    if scale == "odds":
        return multiplier(move.added_log_odds)
    if scale == "chance":
        return _small_change(move.added_chance, move.added_log_odds)
    return signed(move.added_log_odds)


def scale_slots(move: Move | None) -> dict[str, str]:
    """The numbers under each of the three plots."""
    if move is None:
        blank = {f"{scale}_step{part}": "" for scale in SCALE_NAMES for part in ("_note", "_name")}
        return blank | {f"{scale}_step": NONE for scale in SCALE_NAMES}
    formula = "β₁p(1 − p)" if move.curve.is_line else "dp/dx"
    slope = _small_change(move.curve.slope(move.x), move.curve.steepness(move.x)).lstrip("+")
    straight = move.curve.is_line or move.curve.is_flat
    everywhere = "the same at every x" if straight else "at this x only"
    notes = {
        "chance": f"Change {strong(change('chance', move))}; slope {formula} = {slope}",
        "odds": f"Odds ratio {strong(change('odds', move))}; risk ratio {_risk_ratio(move)}",
        "log_odds": f"Change {strong(change('log_odds', move))}, {everywhere}",
    }
    slots = {}
    for scale, name in SCALE_NAMES.items():
        slots[f"{scale}_step_name"] = (
            f"{name.capitalize()}, x = {exact(move.x)} → {exact(move.end)}"
        )
        slots[f"{scale}_step"] = " → ".join(_values(scale, move))
        slots[f"{scale}_step_note"] = notes[scale]
    return slots


def neuron(analysis: Analysis, move: Move) -> dict[str, object]:
    """The numbers in the diagram of one neuron."""
    curve, decimals = move.curve, analysis.sample.story.slope_decimals
    # With a product, a group's weight is not β₁; and β₂ can be a second predictor's.
    terms = [*analysis.model.products, *_true_terms(analysis.sample)]
    slope = "in this group" if _slopes_differ(terms) else "β₁"
    square, powers = ("of x²", "of each") if analysis.adjusted else ("β₂", "β₂, β₃…")
    inputs = [("x", exact(move.x), slope, number(curve.beta1, decimals))]
    if curve.beta2:
        inputs.append(("x²", significant(move.x**2), square, significant(curve.beta2, 3)))
    if curve.higher:
        rest = float(curve.weighted_sum(move.x)) - curve.beta0 - curve.beta1 * move.x
        inputs[1:] = [("x², x³…", "", powers, f"add {number(rest)}")]
    return {
        "inputs": inputs,
        "bias_name": "bias, with the rest held" if analysis.adjusted else "bias β₀",
        "bias": number(curve.beta0),
        "total": number(float(curve.weighted_sum(move.x))),
        "ceiling": exact(curve.ceiling) if curve.ceiling < 1 else "",
        "p": chance(move.chances[0]),
    }


def description(scale: str, move: Move | None) -> str:
    opening = f"The model on the {SCALE_NAMES[scale]} scale."
    if move is None:
        return opening
    before, after = _values(scale, move)
    return (
        f"{opening} From x = {exact(move.x)} to {exact(move.end)} it goes from {before} to {after}."
    )


def _values(scale: str, move: Move) -> list[str]:
    if scale == "chance":
        return [fine_chance(p) for p in move.chances]
    return [(exponential if scale == "odds" else number)(z) for z in move.log_odds]


def _small_change(value: float, direction: float) -> str:
    """A change in p can be too small for floating point, and still not be 0."""
    if abs(value) < 1e-9 and abs(direction) > 1e-12:
        return "almost 0"
    return signed(value, 3)


def _risk_ratio(move: Move) -> str:
    """Near 100 %, it can be too close to 1 for floating point, and still not be 1."""
    if abs(move.log_risk_ratio) < 1e-9 and abs(move.added_log_odds) > 1e-12:
        return multiplier(math.copysign(1e-9, move.added_log_odds))
    return multiplier(move.log_risk_ratio)


def _extrapolation(sample: Sample, move: Move, follows_truth: bool) -> str:
    low, high = sample.data_range
    outside = [x for x in (move.x, move.end) if not low <= x <= high]
    if not outside:
        return ""
    risk = (
        "Only a simulation can know the truth out here."
        if follows_truth
        else "Nothing in the sample can check the fit out here."
    )
    return (
        f"Extrapolation: x = {exact(outside[0])} lies outside the data, "
        f"which run from {x_value(sample.story, low)} to {x_value(sample.story, high)}. {risk}"
    )
