"""Crude and adjusted odds ratios, side by side."""

from logisim.formatting.numbers import NONE, multiplier
from logisim.formatting.text import capitalised
from logisim.results.analysis import Analysis
from logisim.ui.wording.slope import per_step, ratio_limits


def among_alike(analysis: Analysis, sentence: str) -> str:
    """Says that a sentence about the slope holds the other predictors still, if it does."""
    others = analysis.sample.others
    if others is None or not analysis.adjusted:
        return sentence
    return f"Adjusted for {others.title}, {sentence[0].lower()}{sentence[1:]}"


def comparison(analysis: Analysis) -> dict[str, object] | None:
    """None if there is nothing to adjust for, or no single odds ratio."""
    others = analysis.sample.others
    if others is None or len(analysis.sample.predictors) < 2 or len(analysis.sample.levels) > 2:
        return None
    if not analysis.has_one_slope or analysis.model.ridge:
        return None
    crude = analysis.variant()
    # The model on show may hold powers of the other predictor too.
    adjusted = analysis if analysis.adjusted else analysis.variant(adjusted=True)
    per = per_step(analysis.sample.story.ratio_step)
    held = ""
    if not analysis.adjusted:
        held = f"The crude fit ignores {others.title}"
        held += "; the true curve holds it at its average." if analysis.sample.truth else "."
    return {
        "ratios": [
            (f"Crude odds ratio{per}", *_ratio(crude), not analysis.adjusted),
            (capitalised(f"adjusted for {others.title}"), *_ratio(adjusted), analysis.adjusted),
        ],
        "held": held,
    }


def _ratio(analysis: Analysis) -> tuple[str, str]:
    if (fitted := analysis.fitted) is None:
        return NONE, "one outcome only"
    step = analysis.sample.story.ratio_step
    ratio = multiplier(fitted.curve.beta1 * step)
    if fitted.is_firth or fitted.fit.wald_ci is None:
        return ratio, "Firth’s estimate (separated)"
    return ratio, f"95%: {ratio_limits(fitted.fit.wald_ci[1] * step)}"
