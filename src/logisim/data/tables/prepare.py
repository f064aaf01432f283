"""`prepare`: from a sheet and a choice of its columns to a table that can be fitted."""

from collections.abc import Sequence

import numpy as np

from logisim.data.tables.choice import Choice
from logisim.data.tables.column import Column
from logisim.data.tables.labels import listing, quoted
from logisim.data.tables.limits import Limits
from logisim.data.tables.outcome import Rows, from_counts, from_labels
from logisim.data.tables.sheet import Sheet
from logisim.data.tables.table import Predictor, Table
from logisim.errors import DataError

FEW_LEVELS = 12  # so many may each occur once in a small table; more are names, not categories


def prepare(sheet: Sheet, choice: Choice, limits: Limits) -> Table:
    outcome = sheet.column(choice.outcome)
    trials = None if choice.trials is None else sheet.column(choice.trials)
    responses = [outcome, trials] if trials else [outcome]
    columns, notes = _predictor_columns(sheet, choice, responses)
    chosen = [*responses, *columns]
    for column in chosen:
        if column.problem:
            raise DataError(column.problem)
        if chosen.count(column) > 1:
            raise DataError(
                f"The column {quoted(column.name)} is chosen twice. It can be the outcome, "
                "the trials or one predictor."
            )
    rows, left_out = _complete_rows(chosen, trials, sheet.lines)
    if trials:
        outcomes = from_counts(outcome, trials, rows, sheet.lines, limits)
    else:
        outcomes = from_labels(outcome, rows, choice.event, sheet.lines)

    references = {sheet.column(name): level for name, level in choice.references}
    if stray := [column.name for column in references if column not in columns]:
        raise DataError(f"{listing(stray)} has a reference level, but is not a predictor.")
    levels = [_levels(column, outcomes.rows, references.get(column)) for column in columns]
    ends = np.cumsum([max(len(own) - 1, 1) for own in levels]).tolist()
    limits.check_model(len(outcomes.rows), ends[-1])

    x, predictors = np.empty((ends[-1], len(outcomes.rows))), []
    for column, own, start, end in zip(columns, levels, [0, *ends], ends, strict=False):
        values = column.values[outcomes.rows]
        x[start:end] = np.equal.outer(own[1:], values) if own else values
        predictors.append(Predictor(column.name, slice(start, end), tuple(map(column.label, own))))
    return Table(
        x.T,
        outcomes.y,
        tuple(predictors),
        outcome.name,
        outcomes.event,
        outcomes.non_event,
        trials=trials.name if trials else None,
        dropped_rows=sheet.rows - len(rows),
        left_out=tuple(left_out),
        notes=(*notes, *(note for column in chosen for note in column.notes)),
    )


def _predictor_columns(
    sheet: Sheet, choice: Choice, responses: list[Column]
) -> tuple[list[Column], list[str]]:
    if choice.predictors:
        return [sheet.column(name) for name in choice.predictors], []
    others = [column for name in sheet.names if (column := sheet.column(name)) not in responses]
    empty = [column for column in others if column.is_empty]
    if len(empty) == len(others):
        raise DataError(f"A fit needs a predictor besides the outcome {quoted(choice.outcome)}.")
    notes = [f"The column {quoted(column.name)} has no values and was skipped." for column in empty]
    return [column for column in others if column not in empty], notes


def _complete_rows(
    chosen: list[Column], trials: Column | None, lines: Sequence[int]
) -> tuple[Rows, list[str]]:
    """A row is counted under the first reason that applies, so that the counts add up."""
    reasons = [(column.missing, f"{quoted(column.name)} is missing") for column in chosen]
    if trials:
        reasons.append((trials.values == 0, f"{quoted(trials.name)} is 0"))
    kept, sentences = np.ones(len(lines), dtype=bool), []
    for applies, reason in reasons:
        if len(lost := np.flatnonzero(applies & kept)):
            count = "1 row was" if len(lost) == 1 else f"{len(lost):,} rows were"
            where = ", ".join(str(lines[row]) for row in lost[:3]) + ", …" * (len(lost) > 3)
            plural = "s" * (len(lost) > 1)
            sentences.append(f"{count} left out because {reason} (line{plural} {where}).")
            kept[lost] = False
    if not kept.any():
        raise DataError(f"No row has a value in every chosen column. {' '.join(sentences)}")
    return np.flatnonzero(kept), sentences


def _levels(column: Column, rows: Rows, reference: str | None) -> list[float]:
    """Those that occur in the rows used, the reference first. Empty for a number."""
    if column.is_number and reference is None:
        return []
    name = quoted(column.name)
    if not column.levels:
        raise DataError(
            f"The predictor {name} has more than {column.most_levels} different numbers, "
            "too many to be categories with a reference level."
        )
    levels: list[float] = np.unique(column.values[rows]).tolist()
    labels = [column.label(level) for level in levels]
    if len(levels) == 1:
        raise DataError(
            f"The predictor {name} is constant ({listing(labels)} in every row used). Leave it out."
        )
    if len(levels) > max(FEW_LEVELS, len(rows) / 2):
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
