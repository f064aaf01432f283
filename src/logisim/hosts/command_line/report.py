"""What `logisim fit` prints: a summary for a student, or JSON for a program."""

import json
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from logisim.data.tables.table import Predictor, Table
from logisim.errors import DataError
from logisim.formatting.numbers import NONE, exact_percent, exponential
from logisim.formatting.text import as_plain
from logisim.results.summary import Summary
from logisim.stats.logistic import Floats
from logisim.stats.model import Model, Term
from logisim.stats.printout import aligned
from logisim.stats.regression import Fit, fit_logistic
from logisim.stats.separation import Status
from logisim.ui.wording import regression_table as words
from logisim.ui.wording import slope
from logisim.ui.wording.measures import Measure, likelihood_measures, prediction_measures

WIDTH = 88
MAX_CELLS_PROFILED = 200_000  # beyond this, profile limits take seconds and match Wald's
MAX_TERMS_PROFILED = 50
MAX_CELLS_CRUDE = 1_000_000  # beyond this, the crude fits would double the wait
MAX_WORK_TESTED = 10_000_000  # cells × terms; the same, for the test of each term

SEPARATION = {
    Status.COMPLETE: "Complete separation: the predictors split the two outcomes perfectly.",
    Status.QUASI: "Quasi-separation: the predictors split the two outcomes perfectly, "
    "apart from rows that lie exactly on the dividing line.",
}


class Effect(NamedTuple):
    """A term's coefficient and its 95 % limits."""

    coef: float
    limits: Floats


def as_json(table: Table, fit: Fit, summary: Summary | None, threshold: float) -> str:
    scored = summary.scored if summary else None
    ranking = scored.ranking if scored else None
    crude = summary and _crude(table, summary)
    tests = summary.term_tests if summary else None
    goodness = summary.goodness_of_fit if summary else None
    answer = {
        "status": fit.status,
        "method": fit.method,
        "n": fit.n,
        "events": fit.events,
        "dropped_rows": table.dropped_rows,
        "left_out": table.left_out,
        "event": table.event,
        "references": {each.name: each.levels[0] for each in table.predictors if each.levels},
        "terms": fit.terms,
        "coef": fit.coef,
        "se": fit.se,
        "z": fit.z,
        "p": fit.p,
        "df_residual": fit.df_residual,
        "wald_ci": fit.wald_ci,
        "profile_ci": fit.profile_ci,
        "crude": crude
        and {
            "coef": [effect and effect.coef for effect in crude],
            "ci": [effect and effect.limits for effect in crude],
            "ci_kind": _kind(table, fit).lower(),
        },
        "loglik": fit.loglik,
        "deviance": fit.deviance,
        "null_deviance": fit.null_deviance,
        "likelihood_ratio": fit.likelihood_ratio and fit.likelihood_ratio._asdict(),
        "term_tests": tests
        and [
            {"term": term.name, "df": df, "statistic": statistic, "p": p}
            for term, (statistic, df, p) in tests.items()
        ],
        "goodness_of_fit": goodness and goodness._asdict(),
        "aic": fit.aic,
        "mcfadden": fit.mcfadden,
        "nagelkerke": fit.nagelkerke,
        "auc": ranking and ranking.auc,
        "auc_ci": ranking and ranking.auc_ci,
        "brier": scored and scored.brier,
        "confusion": ranking and ranking.confusion(threshold)._asdict(),
    }
    return json.dumps(answer, indent=2, allow_nan=False, default=lambda array: array.tolist())


def as_summary(table: Table, fit: Fit, summary: Summary | None, threshold: float) -> str:
    return "\n\n".join(filter(None, _sections(table, fit, summary, threshold)))


def _sections(table: Table, fit: Fit, summary: Summary | None, threshold: float) -> Iterator[str]:
    yield _introduction(table, fit)
    if fit.status is not Status.OK:
        yield _paragraph(
            f"{SEPARATION[fit.status]} A steeper curve always fits better, "
            "so no maximum-likelihood estimate exists."
        )
    if summary is None:
        yield from (_by_outcome(table, predictor) for predictor in table.predictors)
        yield "For finite estimates, run again with --method firth."
        return
    if fit.method == "firth":
        yield "Everything below is for Firth’s penalised estimate."
    yield from _standard_table(table, summary)
    yield from _odds_ratios(table, summary)
    scored = summary.scored
    yield _measures("How well it fits", likelihood_measures(fit))
    yield _measures("How well it predicts these same rows", prediction_measures(scored, threshold))
    calls = scored.ranking.confusion(threshold)
    yield aligned(
        [
            [f"At a threshold of {exact_percent(threshold)}", "predicted no", "predicted yes"],
            ["really yes", f"{calls.fn:,}", f"{calls.tp:,}"],
            ["really no", f"{calls.tn:,}", f"{calls.fp:,}"],
        ]
    )


def _introduction(table: Table, fit: Fit) -> str:
    yes, no = f"{fit.events:,} yes", f"{fit.n - fit.events:,} no"
    if table.trials:
        about = (
            f"Logistic regression for the chance that one of the “{table.trials}” counts as "
            f"“{table.outcome}” (a yes). {fit.n:,} trials used: {yes} and {no}."
        )
    elif table.failures:
        about = (
            f"Logistic regression for the chance of being counted in “{table.outcome}” (a yes) "
            f"and not in “{table.failures}”. {fit.n:,} individuals used: {yes} and {no}."
        )
    else:
        used = f"individuals, as counted in “{table.count}”" if table.count else "rows used"
        about = (
            f"Logistic regression for the chance that {table.outcome} is “{table.event}” (a yes) "
            f"and not “{table.non_event}”. {fit.n:,} {used}: {yes} and {no}."
        )
    references = (
        f"The reference level of {predictor.name} is “{predictor.levels[0]}”."
        for predictor in table.predictors
        if predictor.levels
    )
    return "\n".join(map(_paragraph, [about, *table.left_out, *references]))


def _by_outcome(table: Table, predictor: Predictor) -> str:
    """Where no estimate exists, this shows why: an empty cell, or ranges that do not overlap."""
    groups = [table.x[rows, predictor.columns] for rows in (table.y, ~table.y)]
    if predictor.levels:
        weights = np.ones(len(table.y)) if table.weights is None else table.weights
        sizes = [weights[rows] for rows in (table.y, ~table.y)]
        counts = [[w.sum() - (w @ x).sum(), *(w @ x)] for w, x in zip(sizes, groups, strict=True)]
        rows = [
            [f"  {level}", f"{yes:,.0f}", f"{no:,.0f}"]
            for level, yes, no in zip(predictor.levels, *counts, strict=True)
        ]
    else:
        rows = [
            [f"  {name}", *(f"{end(x):z.15g}" for x in groups)]
            for name, end in (("lowest", np.min), ("highest", np.max))
        ]
    return aligned([[predictor.name, "yes", "no"], *rows])


def _standard_table(table: Table, summary: Summary) -> Iterator[str]:
    kind = _kind(table, summary.fit)
    rows = words.coefficients(summary.model, summary.fit, words.limits_of(summary.fit, kind))
    heads = ["Term", "Estimate", "Std. error", "z", "p", "Odds ratio", f"95% {kind} interval"]
    cells = (
        [*row[:5], row.ratio + ("*" if row.caveat else ""), row.ratio_interval] for row in rows
    )
    yield aligned([heads, *cells])
    yield "\n".join(
        _paragraph(f"* {row.name}: {row.caveat}.", rest="  ") for row in rows if row.caveat
    )
    yield aligned(words.deviance_rows(summary))
    yield _paragraph(words.goodness_of_fit(summary))
    if _cells(table, summary.fit) * len(summary.model.terms) > MAX_WORK_TESTED:
        yield "The test of each term is skipped for a table this large; --json has it."
    elif tests := words.term_test_rows(summary):
        yield f"Dropping each term in turn (likelihood-ratio tests)\n{aligned(tests)}"


def _odds_ratios(table: Table, summary: Summary) -> Iterator[str]:
    model, fit, kind = summary.model, summary.fit, _kind(table, summary.fit)
    limits = words.limits_of(fit, kind)
    assert fit.coef is not None and limits is not None
    effects = list(map(Effect, fit.coef[1:], limits[1:], strict=True))
    several = len(table.predictors) > 1
    if crude := _crude(table, summary):
        header = [f"Odds ratios (95% {kind} interval)", "Crude", "Adjusted"]
        rows = zip(table.terms, map(_ratio, crude), map(_ratio, effects), strict=True)
        yield aligned([header, *rows])
        yield _paragraph(
            "A crude odds ratio comes from that predictor alone, on the same rows; an adjusted "
            "one compares rows alike in the other predictors."
        )
    elif several and not _interacts(model):
        yield _paragraph(
            "These odds ratios are adjusted. Crude ones are skipped for a table this large; "
            "to get one, fit a single --predictor."
        )
    readings = [
        _reading(predictor, level, effect, kind)
        for predictor in table.predictors
        if not words.caveat(Term.of(predictor), model)
        for level, effect in zip(
            predictor.levels[1:] or [None], effects[predictor.columns], strict=True
        )
    ]
    readings += [
        f"The model lets the odds ratio of {term.powers[0][0].name} depend on "
        f"{term.powers[1][0].name}, and the other way round, so neither has a single one."
        for term in model.terms[len(table.predictors) :]
    ]
    heading = "What it says" + (", among rows alike in the other predictors" if several else "")
    yield "\n".join([heading, *(_paragraph(each, first="  - ", rest="    ") for each in readings)])


def _cells(table: Table, fit: Fit) -> int:
    return len(table.y) * (len(fit.terms) - 1)


def _kind(table: Table, fit: Fit) -> words.IntervalKind:
    small = _cells(table, fit) <= MAX_CELLS_PROFILED and len(fit.terms) - 1 <= MAX_TERMS_PROFILED
    return "profile" if small else "Wald"


def _interacts(model: Model) -> bool:
    return len(model.terms) > len(model.predictors)


def _crude(table: Table, summary: Summary) -> list[Effect | None] | None:
    """Each term's effect with its predictor fitted alone.

    Beside an interaction there is no one adjusted effect to compare it with.
    """
    if len(table.predictors) == 1 or table.x.size > MAX_CELLS_CRUDE or _interacts(summary.model):
        return None
    effects: list[Effect | None] = [None] * len(table.terms)
    for predictor in table.predictors:
        with suppress(DataError):  # one that does not settle need not cost the user the rest
            alone = fit_logistic(
                table.x[:, predictor.columns], table.y, summary.fit.method, weights=table.weights
            )
            limits = words.limits_of(alone, _kind(table, summary.fit))
            if alone.coef is not None and limits is not None:
                effects[predictor.columns] = map(Effect, alone.coef[1:], limits[1:], strict=True)
    return effects


def _ratio(effect: Effect | None) -> str:
    return f"{exponential(effect.coef)} ({slope.ratio_limits(effect.limits)})" if effect else NONE


def _reading(predictor: Predictor, level: str | None, effect: Effect, kind: str) -> str:
    interval = f"95% {kind} interval: {slope.ratio_limits(effect.limits)}."
    if level is None:
        change, rows = predictor.name, f"Rows with {predictor.name} higher by 1"
    else:
        reference = predictor.levels[0]
        change = f"{predictor.name} “{level}” in place of “{reference}”"
        rows = f"Rows with {predictor.name} “{level}”, compared with “{reference}”,"
    if effect.limits[0] <= 0 <= effect.limits[1]:
        return as_plain(f"{slope.cannot_tell('a yes', change)} Odds ratio’s {interval}")
    return as_plain(f"{slope.comparison(rows, 'a yes', effect.coef)} {interval}")


def _measures(heading: str, measures: list[Measure]) -> str:
    lines = [heading]
    for name, value, meaning in measures:
        lines += [f"  {name:<24}{value}", _paragraph(meaning, first=" " * 6, rest=" " * 6)]
    return "\n".join(lines)


def _paragraph(text: str, first: str = "", rest: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=rest)
