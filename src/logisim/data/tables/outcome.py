"""Read an outcome as yes and no: from its labels, or from counts of each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logisim.data.tables.choice import Choice
from logisim.data.tables.column import Variable
from logisim.data.tables.counts import are_opposites, is_named_noes, is_named_trials
from logisim.data.tables.labels import evident_yes, listing, quoted
from logisim.data.tables.limits import Limits
from logisim.data.tables.question import Question, Remedy, Setting
from logisim.errors import DataError
from logisim.stats.logistic import Bools, Floats

Rows = NDArray[np.intp]


class Outcomes(NamedTuple):
    rows: Rows  # of the sheet
    y: Bools
    weights: Floats | None
    event: str
    non_event: str


def values_named(column: Variable, labels: Sequence[str]) -> list[float]:
    values = []
    for label in labels:
        value = column.value_of(label)
        if value is None or value not in column.values:
            held = listing(
                [column.label(own) for own in np.unique(column.values[~column.missing])[:7]]
            )
            raise DataError(
                f"The outcome {quoted(column.name)} holds {held}, but not {quoted(label)}."
            )
        values.append(value)
    return list(dict.fromkeys(values))


def from_labels(
    column: Variable, count: Variable | None, rows: Rows, choice: Choice, limits: Limits
) -> Outcomes:
    values = column.values[rows]
    yes, no = _sides(column, rows, choice)
    y = np.isin(values, yes)
    if y.all() or not y.any():
        held = listing([column.label(value) for value in np.unique(values)])
        raise DataError(
            f"The outcome {quoted(column.name)} is {held} in every row used; "
            "a fit needs both a yes and a no."
        )
    weights = None if count is None else _counts(count, rows, limits)
    event, non_event = (" or ".join(map(column.label, side)) for side in (yes, no))
    return Outcomes(rows, y, weights, event, non_event)


def _sides(column: Variable, rows: Rows, choice: Choice) -> tuple[list[float], list[float]]:
    """The values that count as yes, and as no. One value left over takes the side not named."""
    values, name = column.values[rows], quoted(column.name)
    distinct, sizes = np.unique(values, return_counts=True)
    labels = [column.label(value) for value in distinct[:7]]
    yes, no = values_named(column, choice.events), values_named(column, choice.against)
    if both := [column.label(value) for value in yes if value in no]:
        raise DataError(f"In the outcome {name}, {listing(both)} cannot be both yes and no.")
    if (yes and no) or len(distinct) == 1:
        return yes, no
    rest = distinct[~np.isin(distinct, yes + no)].tolist()
    if len(rest) <= 1:
        return yes or rest, no or rest
    if len(distinct) == 2:
        if (event := evident_yes(*labels)) is None:
            raise Question(
                f"The outcome {name} holds {listing(labels)}. Which of them counts as yes?",
                Remedy("To say which", Setting.EVENT),
                column=column.name,
            )
        return (rest[:1], rest[1:]) if event == labels[0] else (rest[1:], rest[:1])
    rarest = distinct[np.argmin(sizes)]
    remedies = [] if yes else [Remedy("To say which values count as yes", Setting.EVENT)]
    if not no:
        remedies.append(Remedy("To say which values count as no", Setting.AGAINST))
    if column.holds_counts:
        remedies.append(Remedy("If it counts yeses out of a total", Setting.TRIALS))
        remedies.append(Remedy("If it counts yeses beside a column of noes", Setting.FAILURES))
    raise Question(
        f"The outcome {name} must have two values, not {len(distinct):,}: {listing(labels)}. "
        f"The rarest is {quoted(column.label(rarest))}, on line "
        f"{column.context.lines[rows[np.argmax(values == rarest)]]}.",
        *remedies,
        column=column.name,
    )


def from_trials(successes: Variable, trials: Variable, rows: Rows, limits: Limits) -> Outcomes:
    yes, total = _counts(successes, rows, limits), _counts(trials, rows, limits)
    as_noes = Remedy("If it counts the noes", Setting.FAILURES, (trials.name,))
    if (excess := yes > total).any():
        at = np.argmax(excess)
        raise Question(
            f"On line {trials.context.lines[rows[at]]}, {quoted(successes.name)} is {yes[at]:,.0f},"
            f" which is more than the {total[at]:,.0f} trials in {quoted(trials.name)}.",
            as_noes,
            column=trials.name,
        )
    names = successes.name, trials.name
    is_noes = are_opposites(*names) or are_opposites(*names[::-1]) or is_named_noes(trials.name)
    if is_noes and not is_named_trials(trials.name):
        raise Question(
            f"The column {quoted(trials.name)} is named like a count of noes, not of all trials. "
            "If it does count all trials, rename it “total”.",
            as_noes,
            column=trials.name,
        )
    return _from_counts(successes.name, rows, yes, total - yes)


def from_failures(successes: Variable, failures: Variable, rows: Rows, limits: Limits) -> Outcomes:
    yes, no = _counts(successes, rows, limits), _counts(failures, rows, limits)
    is_total = is_named_trials(failures.name) and not are_opposites(successes.name, failures.name)
    if is_total and (yes <= no).all():
        raise Question(
            f"The column {quoted(failures.name)} is named like a count of all trials, not of "
            "noes. If it does count the noes, rename it “failures”.",
            Remedy("If it counts all trials", Setting.TRIALS, (failures.name,)),
            column=failures.name,
        )
    return _from_counts(successes.name, rows, yes, no)


def _from_counts(name: str, rows: Rows, yes: Floats, no: Floats) -> Outcomes:
    if not yes.any() or not no.any():
        raise DataError(
            f"The outcome {quoted(name)} counts {'every' if yes.any() else 'no'} trial "
            "as a success; a fit needs both successes and failures."
        )
    weights = np.column_stack([yes, no]).ravel()
    kept = weights > 0
    y = np.tile([True, False], len(rows))
    return Outcomes(np.repeat(rows, 2)[kept], y[kept], weights[kept], name, f"not {name}")


def _counts(column: Variable, rows: Rows, limits: Limits) -> Floats:
    values = column.values[rows]
    if (wrong := (values < 0) | (values % 1 != 0) | (not column.is_number)).any():
        row = rows[np.argmax(wrong)]
        raise DataError(
            f"The column {quoted(column.name)} must hold counts (0, 1, 2, …), but holds "
            f"{quoted(column.label(column.values[row]))} on line {column.context.lines[row]}."
        )
    if np.minimum(values, limits.individuals + 1).sum() > limits.individuals:
        raise DataError(
            f"The counts in {quoted(column.name)} add up to more than the limit of "
            f"{limits.individuals:,} individuals."
        )
    return values
