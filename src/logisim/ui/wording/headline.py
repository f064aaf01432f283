"""The fitted equation and the few numbers under every view."""

from logisim.data.sample import Story
from logisim.formatting.numbers import (
    NONE,
    bare,
    interval,
    multiplier,
    number,
    share,
    share_interval,
    significant,
)
from logisim.formatting.text import shortened
from logisim.results.analysis import Analysis, Fitted
from logisim.ui.wording.awkward import is_mostly_luck
from logisim.ui.wording.sigmoid import whose, x_value
from logisim.ui.wording.slope import per_step, ratio_limits

# By slot. Those without a name here are named by `headline_slots`.
HEADLINE_FIGURES = {"beta0": "", "beta1": "", "ratio": "", "half": "", "auc": "AUC"}


def headline_slots(analysis: Analysis, withheld: bool = False) -> dict[str, str]:
    """`withheld` while the fitted curve is switched off, so that a class can guess first."""
    fitted, sample, story = analysis.fitted, analysis.sample, analysis.sample.story
    slots = _names(analysis)
    if fitted is None or withheld:
        reason = "the fit is hidden" if fitted else "one outcome only"
        reasons = {f"{name}_note": reason for name in HEADLINE_FIGURES}
        return slots | dict.fromkeys(HEADLINE_FIGURES, NONE) | reasons
    slots |= _intervals(fitted, story) | _half(analysis, fitted)
    slots |= {
        "beta0": bare(fitted.intercept),
        "beta1": bare(_slope(analysis, fitted), story.slope_decimals),
        "ratio": multiplier(fitted.curve.beta1 * story.ratio_step),
        "auc": share(fitted.scored.ranking.auc),
    }
    if is_mostly_luck(sample):
        fewer = min(sample.events, sample.n - sample.events)
        slots["auc_note"] = f"mostly luck: only {fewer} {'yes' if fewer == sample.events else 'no'}"
    if not analysis.has_one_slope:
        reason = "changes with x" if analysis.squared else "differs by group"
        slots |= {"ratio": NONE, "ratio_note": reason}
    return slots


def linear_part(analysis: Analysis, withheld: bool = False) -> str:
    """β₀ + β₁x as MathML: with numbers if there is a fit, and with symbols if not."""
    if (fitted := analysis.fitted) is None or withheld:
        beta = "<msub><mi>β</mi><mn>{}</mn></msub>"
        return f"{beta.format(0)}<mo>+</mo>{beta.format(1)}<mi>x</mi>"
    slope, products = _slope(analysis, fitted), analysis.model.products
    terms = [(slope, number(abs(slope), analysis.sample.story.slope_decimals), "<mi>x</mi>")]
    if products[1:2] == ((0, 0),) and fitted.fit.coef is not None:
        bend = float(fitted.fit.coef[2])  # x² can be large, so a small β₂ still needs its digits
        square = '<msup class="long"><mi>x</mi><mn>2</mn></msup>'
        terms.append((bend, significant(abs(bend), 3), square))
    slopes = "".join(
        f"<mo>{'−' if coef < 0 else '+'}</mo><mn>{size}</mn>{x}" for coef, size, x in terms
    )
    rest = '<mo>+</mo><mi class="long">…</mi>' if len(products) > len(terms) else ""
    return f"<mn>{number(fitted.intercept)}</mn>{slopes}{rest}"


def _slope(analysis: Analysis, fitted: Fitted) -> float:
    """The model's own β₁. The curve's takes in products with the predictors that are held."""
    assert fitted.fit.coef is not None
    return fitted.curve.beta1 if analysis.has_one_slope else float(fitted.fit.coef[1])


def _names(analysis: Analysis) -> dict[str, str]:
    sample, kind = analysis.sample, whose(analysis.fitted)
    names = {
        "beta0_name": f"{kind} β₀",
        "beta1_name": f"{kind} β₁",
        "ratio_name": f"{kind} odds ratio",
        "half_name": "50% point" if kind == "Penalised" else f"{kind} 50% point",  # fits one line
    }
    if sample.story.ratio_step != 1 and analysis.has_one_slope:
        ratio = "Odds ratio" if kind == "Fitted" else f"{kind} ratio"  # short, to fit one line
        names["ratio_name"] = ratio + per_step(sample.story.ratio_step)
    if len(sample.levels) > 2:
        first, second = (shortened(level, 8) for level in sample.levels[:2])
        names |= {"beta1_name": f"{kind} β₁, {second}", "ratio_name": f"Odds, {second} ÷ {first}"}
    if analysis.interaction:
        by = sample.predictors[1]
        where = shortened(by.levels[0], 12) if by.levels else f"{shortened(by.name, 8)} at 0"
        names["beta1_name"] = f"{kind} β₁, {where}"
    return names


def _intervals(fitted: Fitted, story: Story) -> dict[str, str]:
    limits = fitted.scored.ranking.auc_ci
    auc = {"auc_note": f"95%: {share_interval(*limits)}" if limits else "0.5 is guessing"}
    if fitted.is_firth or (wald := fitted.fit.wald_ci) is None:
        missing = f"95%: {NONE} ({'separated' if fitted.is_firth else 'penalised'})"
        return auc | dict.fromkeys(["beta0_note", "beta1_note", "ratio_note"], missing)
    intercept, slope = wald[:2].tolist()
    return auc | {
        "beta0_note": f"95%: {interval(*intercept)}",
        "beta1_note": f"95%: {interval(slope[0], slope[1], story.slope_decimals)}",
        "ratio_note": f"95%: {ratio_limits(wald[1] * story.ratio_step)}",
    }


def _half(analysis: Analysis, fitted: Fitted) -> dict[str, str]:
    sample, story, halves = analysis.sample, analysis.sample.story, fitted.curve.crossings(0.5)
    if sample.levels:
        return {"half": NONE, "half_note": "x is a category"}
    if not fitted.curve.is_line:
        where = " and ".join(
            number(x, 1) if story.x_decimals is None else x_value(story, x) for x in halves
        )
        notes = {0: "never reached", 1: f"one: {where}", 2: f"two: {where}"}
        return {"half": NONE, "half_note": notes.get(len(halves), "there are several")}
    if not halves:
        return {"half": NONE, "half_note": "the fit is flat"}
    note = "with the rest held" if analysis.adjusted else "−β₀ / β₁"
    if len(sample.predictors) == 2 and analysis.adjusted and (by := sample.predictors[1]).levels:
        note = f"for {shortened(by.levels[0], 14)}"
    is_on_plot = sample.x_range[0] <= halves[0] <= sample.x_range[1]
    return {"half": x_value(story, halves[0]), "half_note": note if is_on_plot else "off the plot"}
