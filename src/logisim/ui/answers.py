"""The reader's questions in the chooser's terms: a button for each answer, or where to look."""

from dataclasses import replace
from typing import NamedTuple

from logisim.data.tables.choice import NO_COUNT, Choice
from logisim.data.tables.column import Column
from logisim.data.tables.labels import quoted
from logisim.data.tables.question import Question, Remedy, Setting
from logisim.data.tables.reading import NO_HEADER, Code, Reading

MAX_BUTTONS = 5  # for one remedy
# The control to use, where a question has too many answers for buttons.
CONTROLS = {
    Setting.HEADER: "Column names",
    Setting.WORKSHEET: "Worksheet",
    Setting.PREDICTOR: "Predictor",
    Setting.EVENT: "Counts as yes",
    Setting.AGAINST: "Counts as no",
    Setting.TRIALS: "Counts",
    Setting.FAILURES: "Counts",
}


class Answer(NamedTuple):
    label: str
    reading: Reading
    choice: Choice


def ask(
    question: Question, reading: Reading, choice: Choice, outcome: Column | None
) -> tuple[str, list[Answer]]:
    sentences, answers = [str(question)], []
    for remedy in question.remedies:
        readings = _readings(remedy, question.column or "", reading)
        choices = _choices(remedy, choice, outcome)
        answers += [Answer(label, each, choice) for label, each in readings.items()]
        answers += [Answer(label, reading, each) for label, each in choices.items()]
        if not readings and not choices:
            sentences.append(f"{remedy.when}, use “{CONTROLS[remedy.setting]}”.")
    return " ".join(sentences), answers


def _readings(remedy: Remedy, column: str, reading: Reading) -> dict[str, Reading]:
    label = _statement(remedy)
    match remedy.setting:
        case Setting.HEADER:
            return {
                "No line has names" if line == NO_HEADER else f"Names are on line {line}": (
                    reading.with_header(line)
                )
                for line in map(int, remedy.values or remedy.options)
            }
        case Setting.WORKSHEET:
            return {f"Read {quoted(name)}": Reading(worksheet=name) for name in remedy.options}
        case Setting.CATEGORY:
            return {label: replace(reading, categories=(*reading.categories, column))}
        case Setting.MISSING:
            codes = (Code(text, column) for text in remedy.values)
            return {label: replace(reading, missing=(*reading.missing, *codes))}
        case Setting.NOT_MISSING:
            return {label: replace(reading, as_written=(*reading.as_written, column))}
        case Setting.MATCH_CASE | Setting.IGNORE_CASE:
            return {label: replace(reading, match_case=remedy.setting is Setting.MATCH_CASE)}
    return {}


def _choices(remedy: Remedy, choice: Choice, outcome: Column | None) -> dict[str, Choice]:
    label = _statement(remedy)
    rows = dict(zip(outcome.levels, outcome.level_rows, strict=True)) if outcome else {}
    rest = [level for level in rows if level not in (*choice.events, *choice.against)]
    match remedy.setting, remedy.values:
        case Setting.TRIALS, (name,):
            return {label: choice.counted(trials=name)}
        case Setting.FAILURES, (name,):
            return {label: choice.counted(failures=name)}
        case Setting.COUNT, (name,):
            return {label: choice.counted(count=name)}
        case Setting.NO_COUNT, _:
            return {label: choice.counted(count=NO_COUNT)}
        case Setting.EVENT, _ if len(rest) <= MAX_BUTTONS:
            return {f"Yes is {quoted(level)}": choice.with_events((level,)) for level in rest}
        case Setting.AGAINST, _ if choice.events and 0 < len(rest) < MAX_BUTTONS:
            rarest = min(rest, key=rows.__getitem__)
            others = tuple(level for level in rest if level != rarest)
            return {
                f"Leave out {quoted(rarest)}": choice.with_against(others),
                f"{quoted(rarest)} is yes too": (
                    choice.with_events((*choice.events, rarest)).with_against(others)
                ),
                f"All but {quoted(' or '.join(choice.events))} are no": (
                    choice.with_against(tuple(rest))
                ),
            }
    return {}


def _statement(remedy: Remedy) -> str:
    """“If it means missing” becomes “It means missing”."""
    return remedy.when.removeprefix("If ").capitalize()
