"""The standard table as text, in the order of R's `summary` and `drop1`."""

from dataclasses import replace
from typing import Literal, NamedTuple

from logisim.data.tables.table import Predictor
from logisim.formatting.numbers import (
    NONE,
    exponential,
    fixed,
    interval,
    number,
    p_value,
    ratio_interval,
    significant,
)
from logisim.formatting.text import listed, shortened
from logisim.results.summary import Deviances, Summary
from logisim.stats.logistic import Floats
from logisim.stats.model import Model, Term, Variable
from logisim.stats.regression import Fit
from logisim.stats.separation import Status

type IntervalKind = Literal["profile", "Wald"]
type Rows = list[list[str]]  # the header first

INTERCEPT = "Intercept"
TEST_HEADS = ["Without", "df", "Deviance", "AIC", "χ²", "p"]


class Coefficient(NamedTuple):
    name: str
    estimate: str = NONE
    se: str = NONE
    z: str = NONE
    p: str = NONE
    interval: str = NONE
    ratio: str = NONE
    ratio_interval: str = NONE
    caveat: str = ""  # why its ratio is not simply the odds ratio of its predictor


def coefficients(model: Model, fit: Fit | None, limits: Floats | None) -> list[Coefficient]:
    """One row for each coefficient. Whatever does not exist is a dash."""
    rows = [Coefficient(INTERCEPT, ratio="", ratio_interval="")]
    for term in model.terms:
        rows += [Coefficient(name, caveat=caveat(term, model)) for name in short(term).names]
    if fit is None or fit.coef is None:
        return rows
    has_ratio = [False, *(not bends(term, model) for term in model.terms for _ in term.products)]
    se, z, p = fit.se, fit.z, fit.p
    for at, row in enumerate(rows):
        row = row._replace(estimate=significant(fit.coef[at]))
        if has_wald(fit) and se is not None and z is not None and p is not None:
            row = row._replace(se=significant(se[at]), z=fixed(z[at]), p=p_cell(p[at]))
        if limits is not None:
            low, high = limits[at]
            row = row._replace(interval=interval(low, high, _decimals(limits[at])))
        if has_ratio[at]:
            between = NONE if limits is None else ratio_interval(*limits[at])
            row = row._replace(ratio=exponential(fit.coef[at]), ratio_interval=between)
        rows[at] = row
    return rows


def has_wald(fit: Fit) -> bool:
    """Wald's standard errors, tests and intervals fail under separation, and for a ridge fit."""
    return fit.se is not None and fit.status is Status.OK


def limits_of(fit: Fit, kind: IntervalKind) -> Floats | None:
    return fit.profile_ci if kind == "profile" else fit.wald_ci


def bends(term: Term, model: Model) -> bool:
    """Whether a predictor in it has a square or higher power, and so no one odds ratio."""
    raised = {predictor for each in model.terms for predictor, power in each.powers if power > 1}
    return any(predictor in raised for predictor, _ in term.powers)


def caveat(term: Term, model: Model) -> str:
    if bends(term, model):
        return "the log-odds bend, so there is no one odds ratio"
    own = dict(term.powers)
    wider = (each for each in model.terms if each.contains(term))
    partners = dict.fromkeys(p for each in wider for p, _ in each.powers if p not in own)
    where = f"only where {listed([at_zero(p) for p in partners])}" if partners else ""
    return ", ".join(filter(None, ["a ratio of odds ratios" if len(own) > 1 else "", where]))


def short(term: Term) -> Term:
    """Column and level are shortened apart, so that a long name keeps its level."""
    return replace(term, powers=tuple((_short(each), power) for each, power in term.powers))


def deviance_rows(summary: Summary) -> Rows:
    """Grouped data get a column for their batches, and one for the individuals in them."""
    columns = {f"{summary.fit.n:,} individuals": summary.of_individuals}
    if summary.batches:
        columns = {f"{summary.batches.size:,} batches": summary.deviances} | columns
    names = ["Counted as", "Null deviance", "Residual deviance", "AIC"]
    cells = ([head, *_deviance_cells(each)] for head, each in columns.items())
    rows = [list(row) for row in zip(names, *cells, strict=True)]
    return rows if summary.batches else rows[1:]


def term_test_rows(summary: Summary) -> Rows:
    """Empty unless the fit is by maximum likelihood."""
    whole = summary.deviances
    if summary.term_tests is None or whole.aic is None:
        return []
    rows = [TEST_HEADS]
    for term, (rise, df, p) in summary.term_tests.items():
        after = whole.residual + rise, whole.aic + rise - 2 * df
        rows.append([short(term).name, str(df), *map(fixed, after), fixed(rise), p_cell(p)])
    return rows


def goodness_of_fit(summary: Summary) -> str:
    """Empty unless the data are grouped."""
    test, batches = summary.goodness_of_fit, summary.batches
    if test is None or batches is None:
        return ""
    if test.p is None:
        return "With a coefficient for each batch the fit matches them all, so it cannot be tested."
    result = (
        f"Goodness of fit: deviance {fixed(test.deviance)} on {test.df:,} df "
        f"(Pearson’s χ² {number(test.pearson)})"
    )
    small = f"{batches.small_counts:,} of the {2 * batches.size:,} expected counts"
    if batches.small_counts > batches.size:
        return f"{result}. The batches are too small for a test: {small} are under 5."
    verdict = (
        "The batches stray further from the fit than luck easily explains."
        if test.p < 0.05
        else "Luck could explain how far the batches stray from the fit."
    )
    is_rough = batches.small_counts > 0.4 * batches.size
    rough = f" The test is rough, with {small} under 5." if is_rough else ""
    return f"{result}, {p_value(test.p)}. {verdict}{rough}"


def p_cell(p: float) -> str:
    """As in R, a p below the precision of a number is only bounded."""
    return "< 2×10⁻¹⁶" if p < 2e-16 else fixed(p, 3) if p >= 0.01 else significant(p, 2)


def _deviance_cells(each: Deviances) -> list[str]:
    return [
        f"{fixed(each.null)} on {each.null_df:,} df",
        fixed(each.residual) + ("" if each.df is None else f" on {each.df:,} df"),
        NONE if each.aic is None else fixed(each.aic),
    ]


def _decimals(limits: Floats) -> int:
    """Enough for three digits of the larger limit."""
    exponent = int(f"{abs(limits).max():e}".partition("e")[2])
    return min(max(2 - exponent, 2), 9)


def at_zero(predictor: Variable) -> str:
    value = shortened(predictor.levels[0]) if predictor.levels else "0"
    return f"{shortened(predictor.name)} is {value}"


def _short(predictor: Variable) -> Predictor:
    levels = tuple(shortened(level, 40) for level in predictor.levels)
    is_distinct = len(set(levels)) == len(levels)
    name = shortened(predictor.name, 40)
    return Predictor(name, predictor.columns, levels if is_distinct else predictor.levels)
