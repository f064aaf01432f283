"""`prepare`: from a sheet and a choice of its columns to a table that can be fitted."""

from collections.abc import Sequence

import numpy as np

from logisim.data.tables.choice import Choice
from logisim.data.tables.column import Variable
from logisim.data.tables.counts import find_frequency
from logisim.data.tables.identifiers import is_identifier
from logisim.data.tables.labels import listing, on_lines, quoted
from logisim.data.tables.limits import Limits
from logisim.data.tables.outcome import (
    Outcomes,
    Rows,
    from_failures,
    from_labels,
    from_trials,
    values_named,
)
from logisim.data.tables.question import Question, Remedy, Setting
from logisim.data.tables.sheet import Sheet
from logisim.data.tables.table import Predictor, Table
from logisim.errors import DataError
from logisim.stats.logistic import Bools, Floats

FEW_LEVELS = 12  # so many may each occur once in a small table; more are names, not categories


def prepare(sheet: Sheet, choice: Choice, limits: Limits) -> Table:
    """Raises `DataError`, which is a `Question` if a setting can lift it."""
    outcome = sheet.variable(choice.outcome)
    counting = [name for name in (choice.trials, choice.failures, choice.count) if name]
    if len(counting) > 1:
        raise DataError("Choose only one column of trials, of noes or of counts.")
    counter = sheet.variable(counting[0]) if counting else None
    responses = [outcome, counter] if counter else [outcome]
    columns, notes = _predictor_columns(sheet, choice, responses)
    chosen = [*responses, *columns]
    _check_columns(chosen, outcome if choice.against else None)
    if not counter and choice.count is None:
        _check_rows_are_individuals(sheet, choice, outcome)

    reasons = [(column.missing, f"{quoted(column.name)} is missing") for column in chosen]
    reasons += [*_other_reasons(choice, outcome, counter), *_unwanted_levels(choice, columns)]
    rows, left_out = _kept_rows(reasons, sheet.lines)
    if counter and choice.trials:
        outcomes = from_trials(outcome, counter, rows, limits)
    elif counter and choice.failures:
        outcomes = from_failures(outcome, counter, rows, limits)
    else:
        outcomes = from_labels(outcome, counter, rows, choice, limits)

    references = {sheet.own_name(name): level for name, level in choice.references}
    x, predictors = _terms(columns, references, choice, outcomes, limits)
    counted_by = counter.name if counter else None
    return Table(
        x,
        outcomes.y,
        predictors,
        outcome.name,
        outcomes.event,
        outcomes.non_event,
        trials=counted_by if choice.trials else None,
        failures=counted_by if choice.failures else None,
        count=counted_by if choice.count else None,
        sheet_rows=outcomes.rows,
        weights=outcomes.weights,
        dropped_rows=sheet.rows - len(rows),
        left_out=tuple(left_out),
        notes=(*notes, *(note for column in chosen for note in column.notes)),
    )


def _predictor_columns(
    sheet: Sheet, choice: Choice, responses: list[Variable]
) -> tuple[list[Variable], list[str]]:
    if choice.predictors:
        return [sheet.variable(name) for name in choice.predictors], []
    taken = {column.name for column in responses}
    categories = [*sheet.reading.categories, *(name for name, _ in choice.references)]
    wanted = set(map(sheet.own_name, categories))
    columns, notes = [], []
    for column in (sheet.variable(name) for name in sheet.names if name not in taken):
        name = quoted(column.name)
        if column.is_empty:
            notes.append(f"The column {name} has no values and was skipped.")
        elif column.name not in wanted and is_identifier(column):
            notes.append(f"The column {name} was skipped as row numbers or identifiers.")
        else:
            columns.append(column)
    if not columns:
        needs = f"A fit needs a predictor besides the outcome {quoted(choice.outcome)}."
        remedies = [Remedy("To use it all the same", Setting.PREDICTOR)] if notes else []
        raise Question(" ".join([needs, *notes]), *remedies)
    return columns, notes


def _check_columns(chosen: list[Variable], settled: Variable | None) -> None:
    """An outcome is `settled` once its yes and no are named: any other value is left out."""
    names = [column.name for column in chosen]
    for column in chosen:
        if column.mistake:
            raise column.question(column.mistake)
        if names.count(column.name) > 1:
            raise DataError(
                f"The column {quoted(column.name)} is chosen twice. It can be the outcome, "
                "a count or one predictor."
            )
    for column in chosen:
        if column.doubt and not (column is settled and column.is_number):
            raise column.question(column.doubt)


def _check_rows_are_individuals(sheet: Sheet, choice: Choice, outcome: Variable) -> None:
    if name := find_frequency(sheet, outcome, set(map(sheet.own_name, choice.predictors))):
        raise Question(
            f"The column {quoted(name)} may say how many individuals each row stands for.",
            Remedy("If it does", Setting.COUNT, (name,)),
            Remedy("If each row is one individual", Setting.NO_COUNT),
            column=name,
        )


def _other_reasons(
    choice: Choice, outcome: Variable, counter: Variable | None
) -> list[tuple[Bools, str]]:
    """For leaving out a row in which nothing is missing."""
    reasons = []
    if counter and choice.failures:
        nobody = (outcome.values == 0) & (counter.values == 0)
        reasons.append((nobody, f"{quoted(outcome.name)} and {quoted(counter.name)} are 0"))
    elif counter:
        # A yes out of no trials stays in, to be refused.
        nobody = (counter.values == 0) & ~((outcome.values > 0) & bool(choice.trials))
        reasons.append((nobody & counter.is_number, f"{quoted(counter.name)} is 0"))
    if choice.events and choice.against:
        named = values_named(outcome, (*choice.events, *choice.against))
        others = ~np.isin(outcome.values, named) & ~outcome.missing
        labels = [outcome.label(value) for value in np.unique(outcome.values[others])[:7]]
        reasons.append((others, f"{quoted(outcome.name)} is {listing(labels)}"))
    return reasons


def _unwanted_levels(choice: Choice, columns: list[Variable]) -> list[tuple[Bools, str]]:
    return [
        (column.values == column.value_of(level), f"{quoted(name)} is {quoted(level)}")
        for column in columns
        for name, level in choice.without
        if name == column.name
    ]


def _kept_rows(reasons: list[tuple[Bools, str]], lines: Sequence[int]) -> tuple[Rows, list[str]]:
    """A row is counted under the first reason that applies, so that the counts add up."""
    kept, sentences = np.ones(len(lines), dtype=bool), []
    for applies, reason in reasons:
        if len(lost := np.flatnonzero(applies & kept)):
            count = "1 row was" if len(lost) == 1 else f"{len(lost):,} rows were"
            where = on_lines([lines[row] for row in lost[:4].tolist()])
            sentences.append(f"{count} left out because {reason} ({where}).")
            kept[lost] = False
    if not kept.any():
        raise DataError(f"No row has a value in every chosen column. {' '.join(sentences)}")
    return np.flatnonzero(kept), sentences


def _terms(
    columns: list[Variable],
    references: dict[str, str],
    choice: Choice,
    outcomes: Outcomes,
    limits: Limits,
) -> tuple[Floats, tuple[Predictor, ...]]:
    if stray := sorted(references.keys() - {column.name for column in columns}):
        raise DataError(f"{listing(stray)} has a reference level, but is not a predictor.")
    rows = outcomes.rows
    individuals = len(rows) if outcomes.weights is None else outcomes.weights.sum()
    categories = {*references, *choice.categories}
    levels = [
        _levels(column, rows, individuals, references.get(column.name))
        if column.name in categories or not column.is_number
        else []
        for column in columns
    ]
    ends = np.cumsum([max(len(own) - 1, 1) for own in levels]).tolist()
    limits.check_model(len(rows), ends[-1])

    x, predictors = np.empty((ends[-1], len(rows))), []
    for column, own, start, end in zip(columns, levels, [0, *ends], ends, strict=False):
        name, values = column.name, column.values[rows]
        if name in choice.logs:
            name, values = f"log({name})", _logarithms(column, rows, is_category=bool(own))
        x[start:end] = np.equal.outer(own[1:], values) if own else values
        predictors.append(Predictor(name, slice(start, end), tuple(map(column.label, own))))
    return x.T, tuple(predictors)


def _logarithms(column: Variable, rows: Rows, is_category: bool) -> Floats:
    name, values = quoted(column.name), column.values[rows]
    if is_category:
        raise DataError(f"The predictor {name} holds categories, which have no logarithm.")
    if (values <= 0).any():
        row = rows[np.argmax(values <= 0)]
        raise DataError(
            f"Only numbers above 0 have a logarithm, and {name} is "
            f"{quoted(column.label(column.values[row]))} on line {column.context.lines[row]}."
        )
    return np.log(values)


def _levels(column: Variable, rows: Rows, individuals: float, reference: str | None) -> list[float]:
    """Those that occur in the rows used, the reference first."""
    name = quoted(column.name)
    if not len(column.distinct):
        raise DataError(
            f"The predictor {name} has more than {column.context.max_levels} different numbers, "
            "too many to be categories."
        )
    levels: list[float] = np.unique(column.values[rows]).tolist()
    labels = [column.label(level) for level in levels]
    if len(levels) == 1:
        raise DataError(
            f"The predictor {name} is constant ({listing(labels)} in every row used). Leave it out."
        )
    if len(levels) > max(FEW_LEVELS, individuals / 2):
        raise DataError(
            f"The predictor {name} has {len(levels)} different labels in {len(rows)} rows "
            f"({listing(labels, most=3)}), too many to be categories. Leave it out, or if it "
            "holds measurements, write them as bare numbers."
        )
    first = levels[0] if reference is None else column.value_of(reference)
    if first is None or first not in levels:
        raise DataError(
            f"The predictor {name} has no level {quoted(reference or '')} in the rows used. "
            f"Its levels are {listing(labels, most=FEW_LEVELS)}."
        )
    return [first, *(level for level in levels if level != first)]
