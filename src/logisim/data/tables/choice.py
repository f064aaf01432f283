"""Which columns to fit, and a first guess at that."""

from collections.abc import Sequence
from dataclasses import dataclass

from logisim.data.tables.column import Column
from logisim.data.tables.labels import key
from logisim.data.tables.sheet import Sheet

YES_AND_NO = {
    *(("1", "0"), ("1", "-1"), ("yes", "no"), ("y", "n"), ("true", "false"), ("t", "f")),
    *(("pass", "fail"), ("passed", "failed"), ("success", "failure")),
    *(("positive", "negative"), ("present", "absent"), ("+", "-")),
    *(("ja", "nein"), ("wahr", "falsch"), ("oui", "non"), ("vrai", "faux")),
    *(("sí", "no"), ("si", "no"), ("verdadero", "falso")),
}
OUTCOME_NAMES = {"y", "outcome", "target", "response", "event", "class", "label", "survived"}
TRIALS_NAMES = {"n", "trials", "total", "tested", "exposed", "attempts"}
ID_NAMES = {"id", "index", "row", "no", "#"}


@dataclass(frozen=True)
class Choice:
    outcome: str
    predictors: tuple[str, ...]  # if empty, every other column
    event: str | None = None  # the outcome that counts as yes, if that is not evident
    trials: str | None = None  # with this column, the outcome counts successes
    references: tuple[tuple[str, str], ...] = ()  # (column, level); numbers become categories


def evident_yes(first: str, second: str) -> str | None:
    if (key(first), key(second)) in YES_AND_NO:
        return first
    return second if (key(second), key(first)) in YES_AND_NO else None


def suggest(sheet: Sheet) -> Choice | None:
    """None if no column can be an outcome, or none a predictor."""
    usable = [column for name in sheet.names if not (column := sheet.column(name)).problem]
    varying = [column for column in usable if len(column.levels) != 1]
    event = trials = None
    if pairs := [column for column in varying if len(column.levels) == 2]:
        outcome = max(reversed(pairs), key=_likeness_to_outcome)  # outcomes tend to come last
        event = evident_yes(*outcome.levels) or outcome.levels[1]
    counts = _counts(usable)
    if counts and not (pairs and any(_likeness_to_outcome(outcome))):
        (outcome, trials), event = counts, None
    elif not pairs:
        return None
    others = [column for column in varying if column.name not in (outcome.name, trials)]
    if not others:
        return None
    predictor = max(others, key=_likeness_to_predictor)
    return Choice(outcome.name, (predictor.name,), event, trials)


def _likeness_to_outcome(column: Column) -> tuple[bool, bool]:
    return key(column.name) in OUTCOME_NAMES, evident_yes(*column.levels) is not None


def _likeness_to_predictor(column: Column) -> tuple[bool, bool, bool]:
    values = column.values
    numbers_rows = len(values) > 20 and bool((values[1:] - values[:-1] == 1).all())
    is_id = numbers_rows or key(column.name).replace("_", " ").split(" ")[-1] in ID_NAMES
    return not is_id, column.is_number and len(column.levels) != 2, len(column.levels) == 2


def _counts(columns: Sequence[Column]) -> tuple[Column, str] | None:
    """A column named like a number of trials, and the last whole numbers that fit inside it."""
    whole = [
        column
        for column in columns
        if column.is_number
        and (((column.values % 1 == 0) & (column.values >= 0)) | column.missing).all()
    ]
    for trials in (column for column in whole if key(column.name) in TRIALS_NAMES):
        for successes in reversed(whole):
            if successes is not trials and not (successes.values > trials.values).any():
                return successes, trials.name
    return None
