"""A `Choice` of columns as the values of link keys, and back.

With `by_name`, a token is a column's or level's name. Without, it is only its position.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from logisim.data.tables.choice import NO_COUNT, Choice, Level
from logisim.data.tables.sheet import Sheet
from logisim.errors import DataError

# In the order in which they are applied.
CHOICE_KEYS = (
    *("outcome", "trials", "failures", "count", "event", "against"),
    *("predictor", "adjust", "category", "log", "reference", "without"),
)
NOTHING_CHOSEN = Choice("", ("",))
NO_COUNT_TOKEN = "none"


def token(name: str | None, among: Sequence[str], by_name: bool) -> str:
    """Empty if there is no such name. Commas and colons part tokens, so a name's are escaped."""
    if name is None or name not in among:
        return ""
    return name.replace(",", "%2C").replace(":", "%3A") if by_name else str(among.index(name))


def tokens(sheet: Sheet, choice: Choice, by_name: bool) -> dict[str, str]:
    """Whatever the sheet does not have is left out."""

    def several(names: Iterable[str | None], among: Sequence[str] = sheet.names) -> str:
        return ",".join(filter(None, (token(name, among, by_name) for name in names)))

    def levels(pairs: Iterable[Level]) -> str:
        return ",".join(
            f"{several([name])}:{several([level], _levels(sheet, name))}"
            for name, level in pairs
            if level in _levels(sheet, name)
        )

    outcomes = _levels(sheet, choice.outcome)
    return {
        "outcome": several([choice.outcome]),
        "trials": several([choice.trials]),
        "failures": several([choice.failures]),
        "count": NO_COUNT_TOKEN if choice.count == NO_COUNT else several([choice.count]),
        "event": several(choice.events, outcomes),
        "against": several(choice.against, outcomes),
        "predictor": several(choice.predictors[:1]),
        "adjust": several(choice.predictors[1:]),
        "category": several(choice.categories),
        "log": several(choice.logs),
        "reference": levels(choice.references),
        "without": levels(choice.without),
    }


def differences(sheet: Sheet, start: Choice, goal: Choice, by_name: bool) -> dict[str, str]:
    """The keys that turn `start` into `goal`, including any that an earlier key clears."""
    changes: dict[str, str] = {}
    reached = tokens(sheet, start, by_name)
    for key, wanted in tokens(sheet, goal, by_name).items():
        if wanted != reached[key]:
            changes[key] = wanted
            reached = tokens(sheet, changed_choice(sheet, start, changes, by_name), by_name)
    return changes


def changed_choice(
    sheet: Sheet, choice: Choice, changes: Mapping[str, str], by_name: bool
) -> Choice:
    """Raises `DataError` if a token names nothing."""
    for key in CHOICE_KEYS:
        if key in changes:
            choice = _changed(sheet, choice, key, changes[key], by_name)
    # A column has one job at a time, so a new job takes it out of the adjustments.
    first, *others = choice.predictors
    taken = {first, *choice.responses}
    return replace(choice, predictors=(first, *(name for name in others if name not in taken)))


def _changed(sheet: Sheet, choice: Choice, key: str, text: str, by_name: bool) -> Choice:
    def one(text: str, among: Sequence[str] = sheet.names) -> str:
        for name in among:
            if text == token(name, among, by_name) or (by_name and text == name):
                return name
        raise DataError(f"There is no such column or value as “{text}”.")

    def several(among: Sequence[str] = sheet.names) -> tuple[str, ...]:
        parts = [text] if by_name and text in among else filter(None, text.split(","))
        return tuple(dict.fromkeys(one(part, among) for part in parts))

    def levels() -> tuple[Level, ...]:
        pairs = (part.partition(":") for part in dict.fromkeys(text.split(",")) if part)
        return tuple((one(n), one(level, _levels(sheet, one(n)))) for n, _, level in pairs)

    match key:
        case "outcome":
            return choice.with_outcome(one(text))
        case "trials" if text:
            return choice.counted(trials=one(text))
        case "failures" if text:
            return choice.counted(failures=one(text))
        case "count" if text:
            return choice.counted(count=NO_COUNT if text == NO_COUNT_TOKEN else one(text))
        case "trials":
            return replace(choice, trials=None)
        case "failures":
            return replace(choice, failures=None)
        case "count":
            return replace(choice, count=None)
        case "event":
            return choice.with_events(several(_levels(sheet, choice.outcome)))
        case "against":
            return choice.with_against(several(_levels(sheet, choice.outcome)))
        case "predictor":
            return replace(choice, predictors=(one(text), *choice.predictors[1:]))
        case "adjust":
            return replace(choice, predictors=(choice.predictors[0], *several()))
        case "category":
            return replace(choice, categories=several())
        case "log":
            return replace(choice, logs=several())
        case "reference":
            return replace(choice, references=tuple(dict(levels()).items()))
    return replace(choice, without=levels())


def _levels(sheet: Sheet, name: str) -> tuple[str, ...]:
    return sheet.column(name).levels if name in sheet.names else ()
