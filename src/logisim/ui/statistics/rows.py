"""The rows of the All statistics dialog."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from logisim.formatting.numbers import NONE, exponential, number, significant
from logisim.formatting.text import as_plain, counted, shortened
from logisim.results.analysis import Analysis
from logisim.ui.wording import awkward
from logisim.ui.wording.measures import likelihood_measures, prediction_measures
from logisim.ui.wording.sigmoid import x_value

MAX_PROFILE_WORK = 3_000_000  # rows × terms³


class Row(NamedTuple):
    name: str
    true: str
    estimate: str
    se: str
    wald: str
    profile: str
    meaning: str


def all_statistics(analysis: Analysis, threshold: float) -> dict[str, Any]:
    sample, fitted, story = analysis.sample, analysis.fitted, analysis.sample.story
    trouble = None
    if fitted is None:
        trouble = awkward.one_outcome(sample)
    elif fitted.is_firth:
        trouble = awkward.separated(analysis)
    return {
        "tally": f"{sample.n:,} {story.rows}: {counted(sample.events, story.yes.noun)} (yes) "
        f"and {counted(sample.n - sample.events, story.no.noun)} (no).",
        "trouble": as_plain(f"{trouble.sentence} {trouble.note}") if trouble else "",
        "firth": fitted is not None and fitted.is_firth,
        "rows": _rows(analysis),
        "likelihood": likelihood_measures(fitted.fit if fitted and not fitted.is_firth else None),
        "prediction": prediction_measures(fitted.scored if fitted else None, threshold),
    }


def _rows(analysis: Analysis) -> list[Row]:
    story, truth, fitted = analysis.sample.story, analysis.sample.truth, analysis.fitted
    fit = fitted.fit if fitted else None
    ordinary = fit if fitted and not fitted.is_firth else None

    true_coef = analysis.true_coef
    # Each profile limit costs several fits.
    profiled = fit is not None and fit.n * len(fit.terms) ** 3 <= MAX_PROFILE_WORK

    def row(name: str, term: int, shown: Callable[[float], str], meaning: str) -> Row:
        def between(limits: Any) -> str:
            return NONE if limits is None else " to ".join(map(shown, limits[term]))

        se = ordinary.se if ordinary else None
        return Row(
            name,
            NONE if true_coef is None else shown(true_coef[term]),
            shown(fit.coef[term]) if fit and fit.coef is not None else NONE,
            "" if shown is exponential else NONE if se is None else shown(se[term]),
            between(ordinary and ordinary.wald_ci),
            between(fit and fit.profile_ci) if profiled or not fit else "too slow here",
            meaning,
        )

    true_half, fitted_half = (
        " and ".join(x_value(story, x) for x in curve.crossings(0.5))
        if curve and not analysis.sample.levels
        else ""
        for curve in (truth, fitted.curve if fitted else None)
    )
    slope = partial(number, decimals=story.slope_decimals + 1)
    rest = ", the rest held still" * analysis.adjusted
    if analysis.squared:
        slopes = [
            row("β₁", 1, slope, "The slope of the log-odds at x = 0 only."),
            row("β₂", 2, slope, "How the log-odds bend. With it there is no single odds ratio."),
        ]
    else:
        slopes = [
            row("β₁", 1, slope, f"What one more unit of x adds to the log-odds{rest}."),
            row(
                "Odds ratio",
                1,
                exponential,
                f"What one more unit of x multiplies the odds by{rest}.",
            ),
        ]
    held = analysis.sample.others.terms if analysis.sample.others and analysis.adjusted else ()
    others = [
        row(
            shortened(name), term, significant, "What it adds to the log-odds, the rest held still."
        )
        for term, name in enumerate(held, start=2 + analysis.squared)
    ]
    zero = "with every predictor at 0" if held else "at x = 0"
    return [
        row("β₀", 0, partial(number, decimals=3), f"The log-odds of {story.event} {zero}."),
        *slopes,
        *others,
        Row(
            "50% point",
            true_half or NONE,
            fitted_half or NONE,
            "",
            "",
            "",
            "There is none, as x is a category."
            if analysis.sample.levels
            else f"Where the odds are 1{rest}. A flat curve has no such point.",
        ),
    ]
