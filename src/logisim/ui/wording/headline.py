"""The fitted equation and the few numbers under every view."""

from logisim.data.sample import Story
from logisim.formatting.numbers import (
    NONE,
    bare,
    exponential,
    interval,
    number,
    share,
    share_interval,
    significant,
)
from logisim.results.analysis import Analysis, Fitted
from logisim.ui.wording.awkward import is_mostly_luck
from logisim.ui.wording.sigmoid import x_value
from logisim.ui.wording.slope import per_step, ratio_limits

# By slot. Those without a name here are named by `headline_slots`.
HEADLINE_FIGURES = {"beta0": "", "beta1": "", "ratio": "", "half": "", "auc": "AUC"}


def headline_slots(analysis: Analysis, withheld: bool = False) -> dict[str, str]:
    """`withheld` while the fitted curve is switched off, so that a class can guess first."""
    fitted, story = analysis.fitted, analysis.sample.story
    whose = "Firth’s" if fitted and fitted.is_firth else "Fitted"
    names = {
        "beta0_name": f"{whose} β₀",
        "beta1_name": f"{whose} β₁",
        "ratio_name": f"{whose} odds ratio",
        "half_name": f"{whose} 50% point",
    }
    if story.ratio_step != 1 and not analysis.squared:
        ratio = "Odds ratio" if whose == "Fitted" else "Firth’s ratio"  # short, to fit one line
        names["ratio_name"] = ratio + per_step(story.ratio_step)
    if fitted is None or withheld:
        reason = "the fit is hidden" if fitted else "one outcome only"
        reasons = {f"{name}_note": reason for name in HEADLINE_FIGURES}
        return names | dict.fromkeys(HEADLINE_FIGURES, NONE) | reasons
    curve, halves = fitted.curve, [] if analysis.sample.levels else fitted.curve.crossings(0.5)
    slots = names | _intervals(fitted, story)
    slots |= {
        "beta0": bare(fitted.intercept),
        "beta1": bare(curve.beta1, story.slope_decimals),
        "auc": share(fitted.scored.ranking.auc),
    }
    if is_mostly_luck(sample := analysis.sample):
        events = min(sample.events, sample.n - sample.events)
        slots["auc_note"] = (
            f"mostly luck: only {events} {'yes' if events == sample.events else 'no'}"
        )
    if analysis.squared:
        where = " and ".join(
            number(x, 1) if story.x_decimals is None else x_value(story, x) for x in halves
        )
        return slots | {
            "ratio": NONE,
            "ratio_note": "changes with x",
            "half": NONE,
            "half_note": f"two: {where}" if halves else "never reached",
        }
    return slots | {
        "ratio": f"×{exponential(curve.beta1 * story.ratio_step)}",
        "half": x_value(story, halves[0]) if halves else NONE,
        "half_note": _half_note(analysis, halves),
    }


def linear_part(analysis: Analysis, withheld: bool = False) -> str:
    """β₀ + β₁x as MathML: with numbers if there is a fit, and with symbols if not."""
    if (fitted := analysis.fitted) is None or withheld:
        beta = "<msub><mi>β</mi><mn>{}</mn></msub>"
        return f"{beta.format(0)}<mo>+</mo>{beta.format(1)}<mi>x</mi>"
    curve, story = fitted.curve, analysis.sample.story
    rest = '<mo>+</mo><mi class="long">…</mi>' * analysis.adjusted
    terms = [(curve.beta1, number(abs(curve.beta1), story.slope_decimals), "<mi>x</mi>")]
    if curve.beta2:  # x² can be large, so a small β₂ still needs its digits
        square = '<msup class="long"><mi>x</mi><mn>2</mn></msup>'
        terms.append((curve.beta2, significant(abs(curve.beta2), 3), square))
    slopes = "".join(
        f"<mo>{'−' if coef < 0 else '+'}</mo><mn>{size}</mn>{x}" for coef, size, x in terms
    )
    return f"<mn>{number(fitted.intercept)}</mn>{slopes}{rest}"


def _intervals(fitted: Fitted, story: Story) -> dict[str, str]:
    limits = fitted.scored.ranking.auc_ci
    auc = f"95% DeLong: {share_interval(*limits)}" if limits else "0.5 is guessing"
    if fitted.is_firth or (wald := fitted.fit.wald_ci) is None:
        missing = f"95% Wald: {NONE} (separated)"
        return {
            "beta0_note": missing,
            "beta1_note": missing,
            "ratio_note": missing,
            "auc_note": auc,
        }
    (low0, high0), (low1, high1) = wald[:2].tolist()
    decimals = story.slope_decimals
    return {
        "beta0_note": f"95% Wald: {interval(low0, high0)}",
        "beta1_note": f"95% Wald: {interval(low1, high1, decimals)}",
        "ratio_note": f"95% Wald: {ratio_limits(wald[1] * story.ratio_step)}",
        "auc_note": auc,
    }


def _half_note(analysis: Analysis, halves: list[float]) -> str:
    low, high = analysis.sample.x_range
    if not halves:
        return "x is a category" if analysis.sample.levels else "the fit is flat"
    return (
        ("with the rest held" if analysis.adjusted else "−β₀ / β₁")
        if low <= halves[0] <= high
        else "off the plot"
    )
