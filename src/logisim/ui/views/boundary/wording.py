"""The Boundary view in words: where does the model say yes, and does that hold on new rows?"""

import numpy as np

from logisim.data.sample import MAX_DOTS
from logisim.data.simulate import FRESH_ROWS
from logisim.formatting.numbers import NONE, chance, number, percent, significant
from logisim.formatting.text import Caption, joined, listed, shortened, strong
from logisim.results.analysis import Analysis, Scored
from logisim.results.cross_validation import FOLDS
from logisim.results.plane import Plane
from logisim.results.polynomials import bendable, with_degree
from logisim.results.unseen import Unseen, accuracy, log_loss
from logisim.results.validation_curve import Candidate
from logisim.stats.logistic import sigmoid
from logisim.ui.views.boundary.plane_chart import Boundary
from logisim.ui.wording import awkward

CLOSE_TO_THE_TRUTH = 0.03  # in log loss


def caption(
    plane: Plane, boundary: Boundary | None, unseen: Unseen, asked: Candidate, threshold: float
) -> Caption:
    analysis, sample = plane.analysis, plane.analysis.sample
    if analysis.fitted is None or boundary is None:
        return awkward.one_outcome(sample)
    calls = analysis.fitted.scored.ranking.confusion(threshold)
    right = strong(f"{calls.tp + calls.tn:,} of {sample.n:,}", "fit")
    story, place = sample.story, strong(where(plane, boundary), "threshold")
    sentence = f"The fit predicts “{story.yes.call}” {place}, and gets {right} {story.rows} right."
    warnings = joined(_stand_in(analysis, asked), awkward.case_control(sample))
    note = joined(warnings, _scope(plane), _verdict(unseen), "" if warnings else _key(plane))
    return Caption(sentence, note, awkward=bool(warnings))


def where(plane: Plane, boundary: Boundary) -> str:
    assert plane.fitted is not None
    lines, fitted = boundary.lines, plane.fitted.log_odds
    if not lines:
        return "all over this plot" if boundary.calls_corner_yes else "nowhere on this plot"
    if plane.across.levels or (plane.up.levels and plane.uses_second):
        return "group by group"
    if not plane.uses_second and len(lines) > 1:
        return f"on alternate sides of {len(lines)} cuts"
    if not plane.uses_second:
        return f"to the {'left' if boundary.calls_corner_yes else 'right'} of one cut"
    if plane.analysis.degree == 1:
        rightward, upward = fitted[0, -1] - fitted[0, 0], fitted[-1, 0] - fitted[0, 0]
        if abs(upward) > abs(rightward):
            return f"{'above' if upward > 0 else 'below'} a straight line"
        return f"to the {'right' if rightward > 0 else 'left'} of a straight line"
    if len(lines) > 1:
        return f"in patches, edged by {len(lines)} curves"
    if (lines[0][0] == lines[0][-1]).all():
        return f"{'outside' if boundary.calls_corner_yes else 'inside'} a closed curve"
    return "on one side of a curve"


def _stand_in(analysis: Analysis, asked: Candidate) -> str:
    model, fitted = analysis.model, analysis.fitted
    assert fitted is not None
    if fitted.is_firth:
        return (
            "The groups are separated: with no penalty the weights would grow for ever, "
            "so Firth’s fit stands in."
        )
    if asked.degree > 1 and not bendable(model):
        return "Categories have no powers, so the degree changes nothing."
    if with_degree(model, asked.degree) != model:
        return f"These columns cannot be fitted at degree {asked.degree}, so it is lowered."
    return "" if model.ridge == asked.ridge else awkward.stand_in(analysis)


def _scope(plane: Plane) -> str:
    sample, second = plane.analysis.sample, plane.up.predictor
    if second is None:
        return "There is one predictor, so a dot’s height means nothing."
    if not plane.uses_second:
        return f"The fit ignores {shortened(second.name)}."
    if not (rest := [shortened(each.name, 20) for each in sample.predictors[2:]]):
        return ""
    names = listed(rest) if len(rest) <= 2 else f"{len(rest)} other columns"
    return f"The shading holds {names} at the mean or reference; each row is called with its own."


def _verdict(unseen: Unseen) -> str:
    """To beat the truth on the training rows, and lose on fresh ones, is to overfit."""
    analysis, sample, fitted = unseen.analysis, unseen.analysis.sample, unseen.analysis.fitted
    if fitted is None or (loss := unseen.loss) is None or sample.is_case_control:
        return ""
    training, true_log_odds = log_loss(fitted.scored), sample.rows.true_log_odds
    if unseen.truth is None or true_log_odds is None:
        return "Compare models on the held-out rows, though choosing by them flatters the winner."
    if loss - log_loss(unseen.truth) < CLOSE_TO_THE_TRUTH:
        return "On fresh rows its log loss is close to the truth’s own."
    if training < log_loss(Scored(true_log_odds, sample.y)):
        return (
            "Overfitting: it beats the truth on its training rows, and loses to it on fresh ones."
        )
    if analysis.true_coef is None:
        return "Underfitting: these terms cannot take the truth’s shape."
    brake = "Firth’s fit" if fitted.is_firth else "the penalty"
    return f"Underfitting: {brake} holds the weights back too far."


def _key(plane: Plane) -> str:
    sample = plane.analysis.sample
    if len(sample.y) > MAX_DOTS:
        dots = f"{MAX_DOTS} rows are drawn; hollow ones are wrong calls."
    elif sample.weights is not None:
        dots = "Each mark stands for many; hollow ones are wrong calls."
    else:
        dots = "Hollow marks are wrong calls."
    return joined("Deeper shading is surer." if plane.uses_second else "", dots)


def description(plane: Plane, boundary: Boundary | None, up_title: str) -> str:
    story = plane.analysis.sample.story
    calls = f" The fit predicts “{story.yes.call}” {where(plane, boundary)}." if boundary else ""
    return f"The {story.rows} as dots. Across: {story.x_axis}. Up: {up_title}.{calls}"


def loss_slots(unseen: Unseen, threshold: float) -> dict[str, str]:
    fitted, loss, truth = unseen.analysis.fitted, unseen.loss, unseen.truth
    slots = dict.fromkeys(["training_loss", "unseen_loss", "true_loss"], NONE) | {
        "unseen_loss_name": "Fresh log loss" if unseen.is_fresh else "Held-out log loss",
        "training_loss_note": "no fit",
        "unseen_loss_note": "no fit",
        "true_loss_note": "no known truth" if fitted else "no fit",
    }
    if fitted is None:
        return slots
    slots["training_loss"] = number(log_loss(fitted.scored), 3)
    slots["training_loss_note"] = f"{percent(accuracy([fitted.scored], threshold))} called right"
    if loss is None:
        slots["unseen_loss_note"] = "too few rows to hold out" if unseen.is_done else "working…"
    else:
        source = f"of {FRESH_ROWS:,}" if unseen.is_fresh else f"in {FOLDS} folds"
        slots["unseen_loss"] = number(loss, 3)
        slots["unseen_loss_note"] = f"{percent(accuracy(unseen.parts, threshold))} right {source}"
    if truth:
        slots["true_loss"] = number(log_loss(truth), 3)
        slots["true_loss_note"] = "on those fresh rows"
    return slots


def neuron_slots(plane: Plane, across: float, up: float) -> dict[str, str]:
    """A wire shows its weight where the input has one weight only."""
    analysis, fitted = plane.analysis, plane.analysis.fitted
    slots = dict.fromkeys(["weight_across", "weight_up", "bias", "point_sum", "point_chance"], NONE)
    slots["bias_title"] = "+ bias"
    if fitted is None or (coef := fitted.fit.coef) is None:
        return slots
    terms = len(coef) - 1
    is_plain = analysis.degree == 1 and not plane.has_category and terms <= 2
    for slot, side, at, weights in (
        ("weight_across", plane.across, across, coef[1:2]),
        ("weight_up", plane.up, up, coef[2:3]),
    ):
        if side.levels:
            slots[slot] = shortened(side.levels[int(np.floor(at + 0.5))], 9)
        else:
            slots[slot] = f"× {significant(weights[0], 3)}" if is_plain and len(weights) else ""
    if not plane.uses_second:
        slots["weight_up"] = "unused"
    log_odds = float(plane.log_odds_at(np.array([across]), np.array([up]))[0])
    return slots | {
        "bias_title": "+ bias" if is_plain else f"{terms} weight{'s' if terms > 1 else ''}",
        "bias": number(coef[0]) if is_plain else "+ bias",
        "point_sum": number(log_odds),
        "point_chance": chance(float(sigmoid(log_odds))),
    }
