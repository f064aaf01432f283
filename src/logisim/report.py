"""What `logisim fit` prints: a summary for a student, or JSON for a program."""

import json
import textwrap
from collections.abc import Iterator, Sequence

from logisim.analysis import Scored
from logisim.data.table import Table
from logisim.logistic import Floats
from logisim.regression import Fit
from logisim.separation import Status
from logisim.wording import slope
from logisim.wording.measures import Measure, likelihood_measures, prediction_measures
from logisim.wording.numbers import exact_percent, exponential, significant
from logisim.wording.text import as_plain, joined

WIDTH = 88
MOST_CELLS_PROFILED = 200_000  # beyond this, profile limits take seconds and match Wald's

SEPARATION = {
    Status.COMPLETE: "Complete separation: the predictors split the two outcomes perfectly.",
    Status.QUASI: "Quasi-separation: the predictors split the two outcomes perfectly, "
    "apart from rows that lie exactly on the dividing line.",
}


def as_json(table: Table, fit: Fit, threshold: float) -> str:
    scored = _scored(table, fit)
    ranking = scored.ranking if scored else None
    answer = {
        "status": fit.status,
        "method": fit.method,
        "n": fit.n,
        "events": fit.events,
        "dropped_rows": table.dropped_rows,
        "terms": fit.terms,
        "coef": fit.coef,
        "se": fit.se,
        "wald_ci": fit.wald_ci,
        "profile_ci": fit.profile_ci,
        "loglik": fit.loglik,
        "deviance": fit.deviance,
        "null_deviance": fit.null_deviance,
        "likelihood_ratio": fit.likelihood_ratio and fit.likelihood_ratio._asdict(),
        "aic": fit.aic,
        "mcfadden": fit.mcfadden,
        "nagelkerke": fit.nagelkerke,
        "auc": ranking and ranking.auc,
        "auc_ci": ranking and ranking.auc_ci,
        "brier": scored and scored.brier,
        "confusion": ranking and ranking.confusion(threshold)._asdict(),
    }
    return json.dumps(answer, indent=2, allow_nan=False, default=lambda array: array.tolist())


def as_summary(table: Table, fit: Fit, threshold: float) -> str:
    return "\n\n".join(_sections(table, fit, threshold))


def _sections(table: Table, fit: Fit, threshold: float) -> Iterator[str]:
    left_out = f"Rows left out for a missing value: {table.dropped_rows:,}."
    yield _paragraph(
        joined(
            f"Logistic regression for the chance that {table.outcome} is “{table.event}” (a yes).",
            f"{fit.n:,} rows used: {fit.events:,} yes and {fit.n - fit.events:,} no.",
            left_out if table.dropped_rows else "",
        )
    )
    if fit.status is not Status.OK:
        yield _paragraph(
            f"{SEPARATION[fit.status]} A steeper curve always fits better, "
            "so no maximum-likelihood estimate exists."
        )
    if (scored := _scored(table, fit)) is None:
        yield "For finite estimates, run again with --method firth."
        return
    if fit.method == "firth":
        yield "Everything below is for Firth’s penalised estimate."
    yield from _coefficients(table, fit)
    yield _measures("How well it fits", likelihood_measures(fit))
    yield _measures("How well it predicts these same rows", prediction_measures(scored, threshold))
    calls = scored.ranking.confusion(threshold)
    yield _columns(
        [
            [f"At a threshold of {exact_percent(threshold)}", "predicted no", "predicted yes"],
            ["really yes", f"{calls.fn:,}", f"{calls.tp:,}"],
            ["really no", f"{calls.tn:,}", f"{calls.fp:,}"],
        ]
    )


def _coefficients(table: Table, fit: Fit) -> Iterator[str]:
    assert fit.coef is not None and fit.se is not None and fit.wald_ci is not None
    profile = fit.profile_ci if table.x.size <= MOST_CELLS_PROFILED else None
    kind, limits = ("Wald", fit.wald_ci) if profile is None else ("profile", profile)
    rows = [["Term", "Estimate", "Std. error", f"95% {kind} interval", "Odds ratio"]]
    for term, name in enumerate(fit.terms):
        estimate, se = significant(fit.coef[term]), significant(fit.se[term])
        ratio = exponential(fit.coef[term]) if term else ""
        rows.append([name, estimate, se, " to ".join(map(significant, limits[term])), ratio])
    yield _columns(rows)

    heading = "What it says" + ", among rows alike in the other predictors" * (len(fit.coef) > 2)
    readings = [
        _paragraph(_reading(name, coef, own, kind), first="  - ", rest="    ")
        for name, coef, own in zip(fit.terms[1:], fit.coef[1:], limits[1:], strict=True)
    ]
    yield "\n".join([heading, *readings])


def _reading(name: str, coef: float, limits: Floats, kind: str) -> str:
    holds_one = limits[0] <= 0 <= limits[1]
    interval = f"95% {kind} interval: {slope.ratio_limits(limits)}."
    if holds_one:
        return as_plain(f"{slope.cannot_tell('a yes', name)} Odds ratio’s {interval}")
    return as_plain(
        f"{slope.comparison(f'Rows with {name} higher by 1', 'a yes', coef)} {interval}"
    )


def _scored(table: Table, fit: Fit) -> Scored | None:
    return None if fit.coef is None else Scored(fit.log_odds(table.x), table.y)


def _measures(heading: str, measures: list[Measure]) -> str:
    lines = [heading]
    for name, value, meaning in measures:
        lines += [f"  {name:<24}{value}", _paragraph(meaning, first=" " * 6, rest=" " * 6)]
    return "\n".join(lines)


def _columns(rows: Sequence[Sequence[str]]) -> str:
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "   ".join([name.ljust(first), *map(str.rjust, cells, others)]).rstrip()
        for name, *cells in rows
    )


def _paragraph(text: str, first: str = "", rest: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=rest)
